"""The title screen: scenery above the first question's choices, in columns."""

from dataclasses import replace
from functools import partial

from tui.kit.buttons import sideways
from tui.kit.canvas import Canvas
from tui.kit.form_page import draw_help
from tui.kit.keys import NEXT, PREVIOUS
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.scenery import draw_scenery
from tui.kit.tabs import draw_tabs
from tui.kit.text import cut, pad
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Draft
from tui.play.title import QUIT, RULES, Title
from tui.words.i18n import _
from tui.words.line import Words

_MENU_ROWS = 6


class TitlePage(Page):
    draft: Title

    def __init__(self) -> None:
        super().__init__(Title())
        self.column, self.listings = 0, [Listing(), Listing(), Listing()]
        self._may_continue = True

    def status(self) -> Words:
        return self.question.lines[0]

    def resumed(self) -> None:
        self.draft.resumed()

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        super().open(draft, instead_of)
        if self.app.page is not self:
            self.draft.stop_looking()

    def close(self) -> None:
        self.app.exit()

    def _current(self) -> Choice:
        """The cursor leaves Continue once that turns out to lead nowhere."""
        if self._may_continue and not self.draft.may_continue:
            self.listings[0].cursor = self.listings[0].cursor or 1
        self._may_continue = self.draft.may_continue
        choices, listing = [*self.draft.groups().values()][self.column], self.listings[self.column]
        listing.count, listing.cursor = len(choices), min(listing.cursor, len(choices) - 1)
        current: Choice = self.question[choices[listing.cursor].id]
        return current

    def draw(self, canvas: Canvas) -> None:
        help, groups = self._current().help, [*self.draft.groups().items()]
        if canvas.upright:
            above, menu = canvas.split(0, (_MENU_ROWS + 1) * canvas.touch)
            draw_scenery(above.sub(height=above.height - 3), self.app.palette)
            draw_help(above.sub(0, above.height - 3).inset(1), help, "text")
            tabs = [(index, pad(it[0], canvas.width // 3 - 3, "centre")) for index, it in enumerate(groups)]
            draw_tabs(menu.sub(1), tabs, self.column, partial(setattr, self, "column"))
            self._draw_column(menu.sub(0, canvas.touch).fill("panel"), self.column, groups[self.column][1])
            return
        margin = 0 if canvas.height < 30 else 1
        menu_top = canvas.height - _MENU_ROWS - 4 - 2 * margin
        draw_scenery(canvas.sub(height=menu_top - margin), self.app.palette)
        menu = canvas.sub(0, menu_top).middle(min(canvas.width - 2, 102), canvas.height - menu_top)
        width = menu.width // 3
        for index, (title, choices) in enumerate(groups):
            box = menu.sub(index * width, 0, width, _MENU_ROWS + 2)
            box.frame(title, "gold" if index == self.column else "faint")
            self._draw_column(box.inset(1, 1), index, choices)
        draw_help(menu.sub(0, _MENU_ROWS + 2 + margin, height=2).inset(2), help, "text")

    def _draw_column(self, canvas: Canvas, column: int, choices: list[Choice]) -> None:
        listing, focused = self.listings[column], column == self.column

        def draw_row(row: Canvas, index: int) -> None:
            end = row.sub(width=row.width - 1).right(0, choices[index].note, "dim")
            current = focused and index == listing.cursor
            row.put(0, 0, cut(choices[index].words, end), "bold" if current else "")

        listing.draw(canvas, len(choices), draw_row, partial(self._clicked, column), focused=focused)

    def _clicked(self, column: int) -> None:
        self.column = column
        self.perform(self._current())

    def _move(self, step: int) -> None:
        row = self.listings[self.column].cursor
        self.column = (self.column + step) % len(self.listings)
        self.listings[self.column].cursor = row

    def actions(self) -> list[Choice]:
        return [
            replace(self._current(), name=CONFIRM, key=CONFIRM, label="", brief=""),
            *self.listings[self.column].actions(),
            *sideways(self._move, _("select")),
            Choice(NEXT, partial(self._move, 1), listed=False),
            Choice(PREVIOUS, partial(self._move, -1), listed=False),
            self.question[RULES.id],
            self.question[QUIT.id],
        ]
