"""A plan for buildings and mortgages, with a row for each deed."""

from collections.abc import Callable
from functools import partial

from metropolis import SQUARES, View
from metropolis.refusals import Reason
from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, LESS, MORE, RIGHT, TOGGLE
from tui.kit.listing import Listing
from tui.kit.stack import Stack
from tui.kit.text import cut, pad, width_of
from tui.metropolis.play.names import bank_stock, square_colour
from tui.metropolis.play.planner import Planner
from tui.metropolis.play.planning import MORTGAGE, RAZE, PlanDraft
from tui.metropolis.table.holdings import deed_mark
from tui.metropolis.table.panels.base import LEAST_WIDE, BoardView, MetropolisPanel, steady_text
from tui.metropolis.table.panels.cash_bar import draw_raised
from tui.metropolis.table.short_names import buildings_mark, fitted_name
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

NAME_CELLS, STEPPER_CELLS = 20, 17
NOTE_ROWS = 2


class AssetsPanel(MetropolisPanel):
    large, widest = True, 70
    draft: PlanDraft

    def __init__(self, view: BoardView, draft: PlanDraft) -> None:
        super().__init__(view, draft)
        self.help_topic = "settle" if self.game.phase == "settle" else "building"
        self.listing = Listing()
        self.choose_square(draft.first_deed() or 0)

    def cursor(self) -> int | None:
        return deeds[min(self.listing.cursor, len(deeds) - 1)] if (deeds := self.draft.deeds) else None

    def preview(self) -> View:
        return self.draft.planner.after

    def choose_square(self, square: int) -> bool:
        if owned := square in self.draft.deeds:
            self.listing.cursor = self.draft.deeds.index(square)
        return owned

    # Drawing

    def size(self, width: int, height: int) -> tuple[int, int]:
        """With rows to spare, so that it stands still as its buttons come and go."""
        width, rows = super().size(width, height)
        return width, min(rows + 5 - bool(self.draft.due), height)

    def parts(self, stack: Stack) -> None:
        stack.block(self._draw_balance, 2 + bool(self.draft.due))
        if deeds := self.draft.deeds:
            stack.block(self._draw_headings, 1)
            draw_row = partial(self._draw_deed, deeds, self.draft.squares, stack.width < LEAST_WIDE)
            stack.listing(self.listing, len(deeds), draw_row)
            stack.gap(0, grows=True)
            steady_text(stack, NOTE_ROWS, self._note())
        else:
            stack.text("", _("You have no deeds yet."), style="dim")
        stack.buttons(self.buttons())

    def _draw_balance(self, canvas: Canvas) -> None:
        (before, after), balance = self.draft.cash, self.draft.balance()
        canvas.put(0, 0, cut(balance, canvas.width), "bold" * bool(self.draft.due))
        if self.draft.due:
            draw_raised(
                canvas.sub(0, 1), self.draft.due, [(_("cash"), before), (_("raised"), after - before)]
            )
        else:
            stock = bank_stock(self.preview())
            canvas.right(
                int(width_of(balance) + width_of(stock) >= canvas.width or canvas.width < 66), stock, "dim"
            )

    def _draw_headings(self, canvas: Canvas) -> None:
        canvas.put(4, 0, _("Deeds"), "dim")
        canvas.sub(NAME_CELLS + 3, 0, STEPPER_CELLS).centre(0, _("Buildings"), "dim")
        if canvas.width >= LEAST_WIDE:
            canvas.put(NAME_CELLS + STEPPER_CELLS + 4, 0, _("Rent"), "dim")

    def _draw_deed(self, deeds: list[int], changed: list[int], narrow: bool, row: Canvas, index: int) -> None:
        square = deeds[index]
        deed = self.preview().deed(square)
        first = index == 0 or SQUARES[deeds[index - 1]].group != deed.printed.group
        band = styled("█" if first else "▌", square_colour(square))
        row.put(0, 0, deed_mark(square, colourless=True) if row.sheet.colourless else band)
        row.put(2, 0, fitted_name(square, NAME_CELLS - 2), "bold" if square in changed else "")
        mark = styled(_("mortgaged"), "bad") if deed.mortgaged else buildings_mark(deed.houses)
        if self.draft.due and not mark:
            mark = styled(f"+{money(deed.printed.mortgage_value)}", "dim")
        buttons = "bold gold" if index == self.listing.cursor else "dim"
        x = row.put(NAME_CELLS + 1, 0, " − ", buttons, partial(self._step, Planner.less, square))
        x = row.put(x, 0, pad(mark or styled("·", "faint"), STEPPER_CELLS - 6, "centre"))
        x = row.put(x, 0, " + ", buttons, partial(self._step, Planner.more, square))
        if narrow:
            row.put(2, 1, cut(Line(styled(_("Rent"), "dim"), " ", self.draft.rent(square)), NAME_CELLS + 2))
        else:
            row.put(x + 1, 0, cut(self.draft.rent(square), row.width - x - 1))

    def _note(self) -> Words:
        """Why the last step could not be made, or else what the next would cost."""
        costs = styled(self.question[f"deed-{self.cursor()}"].help, "dim")
        return self.question.lines[-1] if self.draft.refusal else costs

    # Keys

    def typed(self, key: str, text: str | None) -> bool:
        self.draft.refusal = None
        return False

    def _step(self, change: Callable[[Planner, int], Reason | None], square: int) -> None:
        self.choose_square(square)
        self.draft.step(change, square)

    def buttons(self) -> list[Choice]:
        buttons = keyed(self.question)
        if (square := self.cursor()) is not None:
            deed = self.preview().deed(square)
            undoing = _("Do not mortgage") if square in self.draft.squares else _("Lift")
            key, change = (RAZE, Planner.raze) if deed.houses else (MORTGAGE, Planner.toggle_mortgage)
            buttons.insert(1, Choice(key, partial(self._step, change, square), undoing * deed.mortgaged))
        return buttons + [Choice(BACK, self.close)] * (self in self.table.panels)

    def actions(self) -> list[Choice]:
        if (square := self.cursor()) is None:
            return self.buttons()
        more, less, toggle, raze = (
            partial(self._step, change, square)
            for change in (Planner.more, Planner.less, Planner.toggle_mortgage, Planner.raze)
        )
        confirm, *others = self.buttons()
        return [
            confirm,
            Choice(RIGHT, more, _("build or lift"), _("build"), listed=self.game.phase == "turn"),
            Choice(LEFT, less, _("sell or mortgage"), _("sell"), listed=self.game.phase in ("turn", "debt")),
            *self.listing.actions(),
            *others,
            Choice(MORE, more, _("build or lift"), listed=False),
            Choice(LESS, less, _("sell or mortgage"), listed=False),
            Choice(MORTGAGE, toggle, listed=False),
            Choice(TOGGLE, toggle, _(MORTGAGE.name), listed=False),
            Choice(RAZE, raze, listed=False),
        ]
