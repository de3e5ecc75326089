"""How to play: a game's rule book, with its contents beside it."""

from functools import partial
from itertools import accumulate

from engine.core.game import Options
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.text import wrap
from tui.play.books import section_lines, sections
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.plugin import table_names
from tui.play.questions import Choice
from tui.play.rule_changes import rule_changes
from tui.table.plugin import load_plugin
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

CONTENTS = Key("book.contents", "c", N_("Contents"))
OTHER_GAME = Key("book.other-game", "o", N_("other game"))

CONTENTS_WIDTH = 20
WIDEST_TEXT = 84


class RuleBookPage(Page):
    def __init__(self, game: str, topic: str = "", options: Options | None = None) -> None:
        """`options` are those of the game in hand."""
        super().__init__()
        self.changes = {game: rule_changes(game, options or {})}
        self.scroller = Scroller()
        self._open(game, topic)

    def _open(self, game: str, topic: str = "") -> None:
        self.game, self.sections = game, sections(game, self.changes.get(game, ()))
        self.chapter = next((index for index, part in enumerate(self.sections) if topic in part.topics), 0)
        self._lines: list[Line] = []
        self._starts: list[int] = []
        self._width = 0

    def heading(self) -> Words:
        return Line(_("How to play"), "  ", _(load_plugin(self.game).title))

    def _lay_out(self, width: int) -> None:
        chapters = [section_lines(section, width) for section in self.sections]
        self._lines = [line for chapter in chapters for line in chapter]
        self._starts = [0, *accumulate(map(len, chapters[:-1]))]
        self._width = width
        self._turn_to(self.chapter)

    def _turn_to(self, chapter: int) -> None:
        self.chapter = chapter % len(self.sections)
        self.scroller.top = self._starts[self.chapter] if self._starts else 0

    def draw(self, canvas: Canvas) -> None:
        side = CONTENTS_WIDTH if canvas.width < 110 else CONTENTS_WIDTH + 10
        canvas = canvas.middle(side + WIDEST_TEXT, canvas.height)
        text = canvas.inset(1) if canvas.upright else canvas.sub(side + 2, 1, canvas.width - side - 3)
        if text.width - 2 != self._width:
            self._lay_out(text.width - 2)
        # Blank lines at the end let the last chapter reach the top, like the others.
        spare = max(self._starts[-1] + text.height - len(self._lines), 0)
        self.scroller.draw_lines(text, [*self._lines, *[""] * spare])
        self.chapter = sum(start <= self.scroller.top for start in self._starts) - 1
        if not canvas.upright:
            self._draw_contents(canvas.sub(width=side).fill("panel").sub(0, 1))

    def _list_contents(self) -> None:
        def rows() -> list[Choice]:
            chapters = enumerate(self.sections)
            return [
                Choice("entry", menu.closing(partial(self._turn_to, index)), it.title)
                for index, it in chapters
            ]

        menu = Menu(_("Contents"), rows, width=52)
        menu.form.listing.cursor = self.chapter
        self.open_dialog(menu)

    def _draw_contents(self, canvas: Canvas) -> None:
        titles = [wrap(section.title, canvas.width - 3) for section in self.sections]
        gap = int(sum(map(len, titles)) + len(titles) - 1 <= canvas.height)
        y = 0
        for index, lines in enumerate(titles):
            entry = canvas.sub(0, y, height=len(lines)).on_click(partial(self._turn_to, index))
            if index == self.chapter:
                entry.tint("select")
            entry.put(0, 0, "▸" if index == self.chapter else "·", "gold")
            entry.sub(2).lines(0, lines, "bold" if index == self.chapter else "dim")
            y += len(lines) + gap

    def _next_game(self) -> None:
        names = table_names()
        self._open(names[(names.index(self.game) + 1) % len(names)])

    def actions(self) -> list[Choice]:
        return [
            Choice(CONFIRM, partial(self.scroller.move, self.scroller.height - 1), _("read on")),
            Choice(CONTENTS, self._list_contents, listed=self.upright),
            *self.scroller.actions(),
            Choice(LEFT, partial(self._turn_to, self.chapter - 1), brief=_("chapter")),
            Choice(RIGHT, partial(self._turn_to, self.chapter + 1), brief=_("chapter")),
            Choice(NEXT, partial(self._turn_to, self.chapter + 1), listed=False),
            Choice(OTHER_GAME, self._next_game),
            Choice(BACK, self.close),
        ]
