"""How to play: a game's rule book, with its contents beside it."""

from functools import partial
from itertools import accumulate

from tui.kit.buttons import sideways
from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.text import wrap
from tui.play.books import OTHER_GAME, RuleBook
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, menu
from tui.table.book_lines import section_lines
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

CONTENTS = Key("book.contents", "c", N_("Contents"))

CONTENTS_WIDTH = 20
WIDEST_TEXT = 84


class RuleBookPage(Page):
    draft: RuleBook

    def __init__(self, draft: RuleBook) -> None:
        super().__init__(draft)
        self.scroller = Scroller()
        self._lines: list[Line] = []
        self._starts: list[int] = []
        self._laid_out = "", 0

    def heading(self) -> Words:
        return Line(_("How to play"), "  ", _(load_game_plugin(self.draft.game).title))

    def _lay_out(self, width: int) -> None:
        chapters = [section_lines(section, width) for section in self.draft.sections]
        self._lines = [line for chapter in chapters for line in chapter]
        self._starts = [0, *accumulate(map(len, chapters[:-1]))]
        self._laid_out = self.draft.game, width
        self._turn_to(self.draft.chapter)

    def _turn_to(self, chapter: int) -> None:
        self.draft.chapter = chapter % len(self.draft.sections)
        self.scroller.top = self._starts[self.draft.chapter] if self._starts else 0

    def draw(self, canvas: Canvas) -> None:
        side = CONTENTS_WIDTH if canvas.width < 110 else CONTENTS_WIDTH + 10
        canvas = canvas.middle(side + WIDEST_TEXT, canvas.height)
        text = canvas.inset(1) if canvas.upright else canvas.sub(side + 2, 1, canvas.width - side - 3)
        if (self.draft.game, text.width - 2) != self._laid_out:
            self._lay_out(text.width - 2)
        # Blank lines at the end let the last chapter reach the top, like the others.
        spare = max(self._starts[-1] + text.height - len(self._lines), 0)
        self.scroller.draw_lines(text, [*self._lines, *[""] * spare])
        self.draft.chapter = sum(start <= self.scroller.top for start in self._starts) - 1
        if not canvas.upright:
            self._draw_contents(canvas.sub(width=side).fill("panel").sub(0, 1))

    def _list_contents(self) -> Draft:
        chapters = enumerate(self.draft.sections)
        choices = [Choice(str(index), partial(self._turn_to, index), it.title) for index, it in chapters]
        return menu(_("Contents"), choices, str(self.draft.chapter))

    def _draw_contents(self, canvas: Canvas) -> None:
        titles = [wrap(section.title, canvas.width - 3) for section in self.draft.sections]
        gap = int(sum(map(len, titles)) + len(titles) - 1 <= canvas.height)
        y = 0
        for index, lines in enumerate(titles):
            entry = canvas.sub(0, y, height=len(lines)).on_click(partial(self._turn_to, index))
            if index == self.draft.chapter:
                entry.tint("select")
            entry.put(0, 0, "▸" if index == self.draft.chapter else "·", "gold")
            entry.sub(2).lines(0, lines, "bold" if index == self.draft.chapter else "dim")
            y += len(lines) + gap

    def actions(self) -> list[Choice]:
        return [
            Choice(CONFIRM, partial(self.scroller.move, self.scroller.height - 1), _("read on")),
            Choice(CONTENTS, self._list_contents, listed=self.upright),
            *self.scroller.actions(),
            *sideways(lambda way: self._turn_to(self.draft.chapter + way), _("chapter")),
            Choice(NEXT, partial(self._turn_to, self.draft.chapter + 1), listed=False),
            Choice(OTHER_GAME, self.draft.next_game),
            Choice(BACK, self.close),
        ]
