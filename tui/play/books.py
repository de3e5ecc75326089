"""The rule books: Markdown from each game's plug-in, laid out in cells so that Japanese wraps properly."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from engine.core.errors import GameError
from engine.storage.textfiles import read_text
from tui.kit.text import pad, width_of, wrap
from tui.play.plugin import RuleChange, load_game_plugin
from tui.prefs.settings import settings
from tui.words.i18n import N_, _, language
from tui.words.line import Line, Words, styled

_TOPICS = re.compile(r"<!-- topics: (.*) -->\n")
_RULE_NUMBER = re.compile(r"\*\*(\w+)\*\*")
# Markdown's own emphasis fails between a punctuation mark and a Japanese letter.
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*|\*(.+?)\*")


class Section(NamedTuple):
    title: str
    topics: list[str]
    """The phases and panels that `?` opens it for."""
    markdown: str
    changes: Sequence[RuleChange] = ()
    """Those of the game in hand. Each is repeated under the rules that it amends."""
    lists_changes: bool = False


def book_markdown(game: str) -> str:
    """The book in the user's language."""
    if folder := load_game_plugin(game).books:
        for code in (language(), "en"):
            if (file := folder / f"book.{code}.md").exists():
                return read_text(file)
    raise GameError(N_("The game {name:quoted} has no rule book."), name=game)


def sections(game: str, changes: Sequence[RuleChange] = ()) -> list[Section]:
    """Any changes, the opening words under the book's title, and then each chapter."""
    found = [Section(_("This game's rules"), [], "", changes, lists_changes=True)] if changes else []
    for part in re.split(r"^#+ ", book_markdown(game), flags=re.MULTILINE)[1:]:
        title, body = part.split("\n", 1)
        found.append(Section(title, " ".join(_TOPICS.findall(body)).split(), _TOPICS.sub("", body), changes))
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
    for index, line in enumerate(_blocks(nodes, width - width_of(mark))):
        yield Line(rest if index else mark, line)


def _table(node: SyntaxTreeNode, width: int) -> Iterator[Line]:
    rows = [[_inline(cell) for cell in row.children] for part in node.children for row in part.children]
    widths = [max(width_of(cell) for cell in column) for column in zip(*rows, strict=True)]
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


def marked_lines(mark: str, words: Words, width: int, repeat: bool = False) -> list[Line]:
    """Wrapped words behind a bullet, or behind a bar that runs down beside them."""
    rows = wrap(words, width - 2)
    return [Line(styled(mark if repeat or not y else " ", "gold"), " ", row) for y, row in enumerate(rows)]


def _amendments(node: SyntaxTreeNode, changes: Sequence[RuleChange], width: int) -> Iterator[Line]:
    number = _RULE_NUMBER.match(node.children[0].content)
    for change in changes:
        if number and number[1] in change.amends:
            words = Line(styled(_("In this game:"), "bold"), " ", change.sentence, style="gold")
            yield from marked_lines("┃", words, width, repeat=True)


def _blocks(
    nodes: Sequence[SyntaxTreeNode], width: int, changes: Sequence[RuleChange] = ()
) -> Iterator[Line]:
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
                yield from _hanging(mark, Line(" " * width_of(mark)), item.children, width)
        else:
            yield from wrap(_inline(node), width)
            yield from _amendments(node, changes, width)


def section_lines(section: Section, width: int) -> list[Line]:
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(section.markdown))
    body = [*_blocks(tree.children, width, section.changes)]
    if section.lists_changes:
        body = [line for change in section.changes for line in marked_lines("•", change.sentence, width)]
    return [*wrap(styled(section.title, "bold gold"), width), Line(), *body, Line()]


def read_out(section: Section) -> list[str]:
    """A line for each paragraph or row of a table, without the marks that frame them."""
    rows = (re.sub("[│┃─•]", "", str(row)).strip() for row in section_lines(section, 10_000))
    return [re.sub(" {2,}", "; ", row) for row in rows]
