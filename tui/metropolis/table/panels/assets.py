"""A player's deeds: building, selling, razing, mortgaging and lifting, confirmed as one plan."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import SQUARES, View, moves
from metropolis.bots.advice import least_harmful_payment
from metropolis.refusals import Reason
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, LESS, MORE, RIGHT, TOGGLE
from tui.kit.listing import Listing
from tui.kit.text import cut, pad, width_of
from tui.metropolis.play.holdings import by_group
from tui.metropolis.play.names import bank_stock, buildings_mark, square_colour, square_name
from tui.metropolis.play.narrator import sum_due
from tui.metropolis.play.planning import Planner
from tui.metropolis.table.holdings import deed_mark
from tui.metropolis.table.panels.base import CLEAR, SidePanel, fitted
from tui.metropolis.table.panels.cash_bar import CashSource, draw_raised
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, signed_money

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

MORTGAGE = Key("metropolis.mortgage", "m", N_("Mortgage"))
RAZE = Key("metropolis.raze", "r", N_("Raze"))

NAME_CELLS, STEPPER_CELLS = 18, 17
NOTE_ROWS = 2


class AssetsPanel(SidePanel):
    help_topic = "building"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view, seat)
        self.planner = Planner(self.state, seat)
        self.listing = Listing()
        self.refusal: Reason | None = None
        self.deeds: list[int] = []
        self.refit()

    def refit(self) -> None:
        planned, self.planner = self.planner.plan.moves, Planner(self.state, self.seat)
        self.planner.adopt(planned)
        self.deeds = by_group(self.game.player(self.seat).deeds)
        self.listing.cursor = max(min(self.listing.cursor, len(self.deeds) - 1), 0)
        builds = [move.square for move in self.state.legal_moves(self.seat) if isinstance(move, moves.Build)]
        if builds and not planned:
            self.listing.cursor = self.deeds.index(builds[0])

    @property
    def raising(self) -> bool:
        """Whether the player has a sum to find."""
        return self.game.phase in ("debt", "settle")

    def title(self) -> Words:
        return self.say("{seat:player}: assets", seat=self.seat)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 70), min(max(len(self.deeds), 2) * self.touch + NOTE_ROWS + 9, height)

    def cursor(self) -> int | None:
        return self.deeds[self.listing.cursor] if self.deeds else None

    def lit(self) -> Collection[int]:
        return [square for square in self.deeds if self._planned(square)]

    def preview(self) -> View:
        return self.planner.after

    def choose_square(self, square: int) -> bool:
        if square in self.deeds:
            self.listing.cursor = self.deeds.index(square)
        return square in self.deeds

    def _planned(self, square: int) -> bool:
        return self.planner.after.deed(square) != self.planner.now.deed(square)

    # Drawing

    def draw_heading(self, canvas: Canvas) -> int:
        before, after = (game.player(self.seat).cash for game in (self.planner.now, self.planner.after))
        if self.raising:
            due = sum_due(self.game)
            need = self.say("Still to raise: {short:money} of {due:money}", short=due - after, due=due)
            enough = styled(self.say("✓ This covers the {due:money}.", due=due), "good")
            canvas.put(0, 0, cut(need if after < due else enough, canvas.width), "bold")
            sources = [
                CashSource(_("cash"), before, "good", "█"),
                CashSource(_("raised"), after - before, "info", "▒"),
            ]
            return draw_raised(canvas, 1, due, sources)
        cash = Line(styled(_("Cash"), "dim"), " ", styled(money(before), "bold"))
        if after != before:
            cash = Line(cash, " → ", styled(money(after), "bold"), " (", signed_money(after - before), ")")
        stock = bank_stock(self.planner.after)
        canvas.put(0, 0, cash)
        y = int(width_of(cash) + width_of(stock) >= canvas.width or canvas.width < 66)
        canvas.right(y, stock, "dim")
        return 2

    def draw(self, canvas: Canvas) -> None:
        y = self.draw_heading(canvas)
        notes = NOTE_ROWS + canvas.upright
        end = self.draw_buttons(canvas, self.buttons()) - notes
        if not self.deeds:
            canvas.put(0, y + 1, _("You have no deeds yet."), "dim")
            return
        headings = canvas.sub(2, y)
        headings.put(2, 0, _("Deeds"), "dim")
        headings.sub(NAME_CELLS + 1, 0, STEPPER_CELLS).centre(0, _("Buildings"), "dim")
        if not canvas.upright:
            headings.put(NAME_CELLS + STEPPER_CELLS + 2, 0, _("Rent"), "dim")
        self.listing.draw(canvas.sub(0, y + 1, height=end - y - 1), len(self.deeds), self._draw_deed)
        canvas.lines(end, fitted(self._note(), canvas.width, notes))

    def _draw_deed(self, row: Canvas, index: int) -> None:
        square = self.deeds[index]
        deed, planned = self.planner.after.deed(square), self._planned(square)
        first = index == 0 or SQUARES[self.deeds[index - 1]].group != deed.printed.group
        band = styled("█" if first else "▌", square_colour(square))
        row.put(0, 0, deed_mark(square, colourless=True) if row.sheet.colourless else band)
        row.put(2, 0, square_name(square, NAME_CELLS - 2), "bold" if planned else "")
        mark = styled(_("mortgaged"), "bad") if deed.mortgaged else buildings_mark(deed.houses)
        if self.raising and not mark:
            mark = styled(f"+{money(deed.printed.mortgage_value)}", "dim")
        buttons = "bold gold" if index == self.listing.cursor else "dim"
        x = row.put(NAME_CELLS + 1, 0, " − ", buttons, partial(self._change, Planner.less, index))
        x = row.put(x, 0, pad(mark or styled("·", "faint"), STEPPER_CELLS - 6, "centre"))
        x = row.put(x, 0, " + ", buttons, partial(self._change, Planner.more, index))
        old, new = self._rent(self.planner.now, square), self._rent(self.planner.after, square)
        rent = Line(old) if old == new else Line(styled(f"{old} → ", "dim"), styled(new, "bold gold"))
        if row.upright:
            row.put(2, 1, cut(Line(styled(_("Rent"), "dim"), " ", rent), NAME_CELLS + 2))
        else:
            row.put(x + 1, 0, cut(rent, row.width - x - 1))

    def _rent(self, game: View, square: int) -> str:
        if SQUARES[square].kind == "utility" and game.rent(square):
            return f"{game.rent(square, 1)}×"
        return money(game.rent(square))

    def _note(self) -> Words:
        """Why the last step could not be made, or else what the next would cost."""
        if self.refusal:
            return styled(self.view.narrator.tell(self.refusal), "bad")
        printed, _owner, houses, mortgaged = self.planner.after.deed(self.deeds[self.listing.cursor])
        values = printed._asdict()
        if mortgaged and self.planner.now.deed(printed.square).mortgaged:
            return styled(self.say("Lifting the mortgage costs {lift_cost:money}.", **values), "dim")
        notes = [] if houses else [self.say("A mortgage raises {mortgage_value:money}.", **values)]
        if printed.colour in self.game.player(self.seat).colours:
            template = N_("A building costs {house_cost:money} and sells for {house_refund:money}.")
            notes.insert(0, self.say(template, **values))
        return styled(Line.join(" ", notes), "dim")

    # Keys

    def typed(self, key: str, text: str | None) -> bool:
        self.refusal = None
        return False

    def _change(self, change: Callable[[Planner, int], Reason | None], index: int | None = None) -> None:
        if index is not None:
            self.listing.cursor = index
        self.refusal = change(self.planner, self.deeds[self.listing.cursor])

    def _confirm(self) -> Choice:
        plan, pay = self.planner.plan, moves.Pay(self.seat)
        if self.raising and plan.after.is_legal(pay):
            label = self.say("Pay {price:money}", price=sum_due(self.game))
            return Choice(CONFIRM, partial(self.submit, *plan.moves, pay), label, commits=True)
        if plan.moves:
            return Choice(CONFIRM, partial(self.submit, *plan.moves), _("Confirm"), commits=True)
        if self.game.phase == "settle":
            return self.move_action(CONFIRM, pay, _("Confirm"))
        return Choice(CONFIRM, self.close, _("Close"))

    def buttons(self) -> list[Choice]:
        buttons = [self._confirm()]
        if (square := self.cursor()) is not None:
            deed = self.planner.after.deed(square)
            if deed.houses:
                buttons.append(Choice(RAZE, partial(self._change, Planner.raze)))
            else:
                undoing = _("Do not mortgage") if self._planned(square) else _("Lift")
                label = undoing if deed.mortgaged else ""
                buttons.append(Choice(MORTGAGE, partial(self._change, Planner.toggle_mortgage), label))
        if self.planner.plan.moves:
            buttons.append(Choice(CLEAR, self.planner.clear))
        return buttons + (
            [Choice(BACK, self.close)] if self in self.table.panels and not self.page.upright else []
        )

    def actions(self) -> list[Choice]:
        if not self.deeds:
            return self.buttons()
        more, less = partial(self._change, Planner.more), partial(self._change, Planner.less)
        toggle = partial(self._change, Planner.toggle_mortgage)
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
            Choice(RAZE, partial(self._change, Planner.raze), listed=False),
        ]


class SettlePanel(AssetsPanel):
    """A buyer who is short of cash begins with the least harmful mortgages already chosen."""

    help_topic = "settle"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view, seat)
        self.planner.adopt(least_harmful_payment(self.state))
        self.choose_square(next(iter(self.lit()), 0))

    def title(self) -> Words:
        return self.say(
            "{seat:player}: mortgage to pay for {sale:square}", seat=self.seat, sale=self.game.for_sale
        )
