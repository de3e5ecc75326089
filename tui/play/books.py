"""The rule books: Markdown from each game's plug-in, laid out in cells so that Japanese wraps properly."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from engine.core.errors import GameError
from engine.storage.textfiles import read_text
from tui.kit.text import Line, pad, styled, wrap
from tui.play.plugin import load_game_plugin
from tui.prefs.i18n import N_, language
from tui.prefs.settings import settings

_TOPICS = re.compile(r"<!-- topics: (.*) -->\n")
# Markdown's own emphasis fails between a punctuation mark and a Japanese letter.
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*|\*(.+?)\*")


class Section(NamedTuple):
    title: str
    topics: list[str]
    """The phases and panels that `?` opens it for."""
    markdown: str


def book_markdown(game: str) -> str:
    """The book in the user's language."""
    if folder := load_game_plugin(game).books:
        for code in (language(), "en"):
            if (file := folder / f"book.{code}.md").exists():
                return read_text(file)
    raise GameError(N_("The game {name:quoted} has no rule book."), name=game)


def sections(game: str) -> list[Section]:
    """The opening words, under the book's title, and then each chapter."""
    found = []
    for part in re.split(r"^#+ ", book_markdown(game), flags=re.MULTILINE)[1:]:
        title, body = part.split("\n", 1)
        found.append(Section(title, " ".join(_TOPICS.findall(body)).split(), _TOPICS.sub("", body)))
    return found


def _inline(node: SyntaxTreeNode) -> Line:
    parts = _EMPHASIS.split(node.children[0].content)
    styles = ("", "bold", "italic info")
    return Line(
        *[
            styled(part.replace("$", settings.currency), styles[index % 3])
            for index, part in enumerate(parts)
            if part
        ]
    )


def _hanging(mark: Line, rest: Line, nodes: Sequence[SyntaxTreeNode], width: int) -> Iterator[Line]:
    for index, line in enumerate(_blocks(nodes, width - mark.width)):
        yield Line(rest if index else mark, line)


def _table(node: SyntaxTreeNode, width: int) -> Iterator[Line]:
    rows = [[_inline(cell) for cell in row.children] for part in node.children for row in part.children]
    widths = [max(cell.width for cell in column) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(rows):
        cells = [wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
        for index in range(max(map(len, cells))):
            line = [
                pad(Line(*cell[index : index + 1]), size) for cell, size in zip(cells, widths, strict=True)
            ]
            yield styled(Line.join("  ", line), "" if number else "bold")
        if not number:
            yield styled("  ".join("─" * size for size in widths), "faint")


def _blocks(nodes: Sequence[SyntaxTreeNode], width: int) -> Iterator[Line]:
    for index, node in enumerate(nodes):
        if index:
            yield Line()
        if node.type == "table":
            yield from _table(node, width)
        elif node.type == "blockquote":
            bar = styled("│ ", "good")
            yield from _hanging(bar, bar, node.children, width)
        elif node.type.endswith("_list"):
            for number, item in enumerate(node.children, 1):
                mark = styled(f"{number}. " if node.type == "ordered_list" else "• ", "gold")
                yield from _hanging(mark, Line(" " * mark.width), item.children, width)
        else:
            yield from wrap(_inline(node), width)


def section_lines(section: Section, width: int) -> list[Line]:
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(section.markdown))
    return [*wrap(styled(section.title, "bold gold"), width), Line(), *_blocks(tree.children, width), Line()]
