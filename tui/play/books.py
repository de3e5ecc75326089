"""The rule books: Markdown from each game's plug-in, read into blocks that any front can lay out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from engine.core.errors import GameError
from engine.core.game import Options
from engine.storage.textfiles import read_text
from tui.play.inputs import PickOne
from tui.play.installed import table_names
from tui.play.keys import Key
from tui.play.plugin import RuleChange, load_game_plugin
from tui.play.questions import Choice, Draft, Question
from tui.play.rule_changes import rule_changes
from tui.prefs.settings import settings
from tui.words.i18n import N_, _, language
from tui.words.line import Line, Words, styled

_TOPICS = re.compile(r"<!-- topics: (.*) -->\n")
_RULE_NUMBER = re.compile(r"\*\*(\w+)\*\*")
# Markdown's own emphasis fails between a punctuation mark and a Japanese letter.
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*|\*(.+?)\*")


OTHER_GAME = Key("book.other-game", "o", N_("other game"))


class Block(NamedTuple):
    kind: str
    """`paragraph`, `amendment` and `cell` have words. The others have parts:
    `blockquote`, `bullet_list` and `ordered_list` of `list_item`, and `table` of `row`, its head first.
    """
    words: Words = ""
    parts: Sequence["Block"] = ()


class Section(NamedTuple):
    title: str
    topics: list[str]
    """The phases and panels that `?` opens it for."""
    markdown: str
    changes: Sequence[RuleChange] = ()
    """Those of the game in hand. Each is repeated under the rules that it amends."""
    lists_changes: bool = False

    def blocks(self) -> list[Block]:
        if self.lists_changes:
            items = [Block("list_item", parts=[Block("paragraph", it.sentence)]) for it in self.changes]
            return [Block("bullet_list", parts=items)]
        tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(self.markdown))
        return [*_blocks(tree.children, self.changes)]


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


def _blocks(nodes: Sequence[SyntaxTreeNode], changes: Sequence[RuleChange] = ()) -> Iterator[Block]:
    for node in nodes:
        if node.type == "table":
            rows = [
                [Block("cell", _inline(it)) for it in row.children]
                for part in node.children
                for row in part.children
            ]
            yield Block("table", parts=[Block("row", parts=row) for row in rows])
        elif node.type in ("blockquote", "bullet_list", "ordered_list", "list_item"):
            yield Block(node.type, parts=[*_blocks(node.children)])
        else:
            yield Block("paragraph", _inline(node))
            number = _RULE_NUMBER.match(node.children[0].content)
            for change in changes:
                if number and number[1] in change.amends:
                    yield Block("amendment", Line(styled(_("In this game:"), "bold"), " ", change.sentence))


def _read_out(blocks: Sequence[Block]) -> Iterator[Words]:
    for block in blocks:
        if block.kind == "row":
            yield Line.join("; ", filter(None, [cell.words for cell in block.parts]))
        elif block.kind == "ordered_list":
            for number, item in enumerate(block.parts, 1):
                yield Line(f"{number}. ", Line.join(" ", _read_out(item.parts)))
        else:
            yield from _read_out(block.parts) if block.parts else [block.words]


def read_out(section: Section) -> list[str]:
    """A line for the title, and for each paragraph or row of a table."""
    return [section.title, *map(str, _read_out(section.blocks()))]


class RuleBook(Draft):
    def __init__(self, game: str, topic: str = "", options: Options | None = None) -> None:
        """`options` are those of the game in hand."""
        self._changes = {} if options is None else {game: rule_changes(game, options)}
        self._open(game, topic)

    def _open(self, game: str, topic: str = "") -> None:
        self.game, self.sections = game, sections(game, self._changes.get(game, ()))
        self.chapter = next((index for index, part in enumerate(self.sections) if topic in part.topics), 0)

    def next_game(self) -> None:
        names = table_names()
        self._open(names[(names.index(self.game) + 1) % len(names)])

    def question(self) -> Question:
        title, *lines = read_out(self.sections[self.chapter])
        chapters = [(index, part.title) for index, part in enumerate(self.sections)]
        turn = PickOne("chapter", _("Contents"), chapters, self.chapter, self.setter("chapter"))
        other = [] if self._changes else [Choice(OTHER_GAME, self.next_game)]
        return Question("book", title, lines, [turn, *other])
