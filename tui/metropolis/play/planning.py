"""Building, selling, razing, mortgaging and lifting, drawn up as one plan and then confirmed."""

from collections.abc import Callable
from functools import partial

from engine.core.protocols import Seat
from metropolis import SQUARES, moves
from metropolis.bots.advice import least_harmful_payment
from metropolis.model.board import HOTEL
from metropolis.refusals import Reason
from tui.metropolis.play.decision import Business
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.keys import CLEAR
from tui.metropolis.play.names import bank_stock, houses_name, rent_now, square_name
from tui.metropolis.play.narrator import sum_due
from tui.metropolis.play.planner import Planner
from tui.metropolis.play.situation import by_group
from tui.play.inputs import Option, PickOne
from tui.play.keys import Key
from tui.play.questions import Choice, Entry, Question, nothing
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, signed_money

MORTGAGE = Key("metropolis.mortgage", "m", N_("Mortgage"))
RAZE = Key("metropolis.raze", "r", N_("Raze"))

MORTGAGED = -1
"""A deed's level is this, or else the number of its houses."""


class PlanDraft(Business):
    """A buyer who is short of cash begins with the least harmful mortgages already chosen."""

    def __init__(self, asker: FloorAsker, seat: Seat) -> None:
        super().__init__(asker, seat)
        self.planner = Planner(self.state, seat)
        self.refusal: Reason | None = None
        """Why the last step could not be made."""
        if self.game.phase == "settle":
            self.planner.adopt(least_harmful_payment(self.state))

    def refit(self) -> None:
        planned, self.planner = self.planner.plan.moves, Planner(self.state, self.seat)
        self.planner.adopt(planned)

    @property
    def deeds(self) -> list[int]:
        return by_group(self.planner.now.player(self.seat).deeds)

    @property
    def squares(self) -> list[int]:
        """The deeds that it changes."""
        return [it for it in self.deeds if self.planner.after.deed(it) != self.planner.now.deed(it)]

    @property
    def due(self) -> int:
        """The sum that the player has to find, if any."""
        return sum_due(self.planner.now) if self.planner.now.phase in ("debt", "settle") else 0

    @property
    def cash(self) -> tuple[int, int]:
        """Before and after."""
        return self.planner.now.player(self.seat).cash, self.planner.after.player(self.seat).cash

    def first_deed(self) -> int | None:
        """The one to look at first."""
        builds = [move.square for move in self.state.legal_moves(self.seat) if isinstance(move, moves.Build)]
        return next(iter(self.squares or builds or self.deeds), None)

    def step(self, change: Callable[[Planner, int], Reason | None], square: int) -> None:
        self.refusal = change(self.planner, square)

    def _level(self, square: int) -> int:
        deed = self.planner.after.deed(square)
        return MORTGAGED if deed.mortgaged else deed.houses

    def _set_level(self, square: int, level: int) -> None:
        """All the way, or not at all. The colour's other lots keep even with it."""
        before, self.refusal = self.planner.plan, None
        while self._level(square) != level and not self.refusal:
            self.step(Planner.more if level > self._level(square) else Planner.less, square)
        if self.refusal:
            self.planner.plan = before

    def _clear(self) -> None:
        self.planner.adopt(())
        self.refusal = None

    # Words

    def balance(self) -> Words:
        (before, after), due = self.cash, self.due
        if after < due:
            return self.say("Still to raise: {short:money} of {due:money}", short=due - after, due=due)
        if due:
            return styled(self.say("✓ This covers the {due:money}.", due=due), "good")
        change = Line(" → ", styled(money(after), "bold"), " (", signed_money(after - before), ")")
        return Line(
            styled(_("Cash"), "dim"), " ", styled(money(before), "bold"), change if after != before else ""
        )

    def rent(self, square: int) -> Line:
        old, new = rent_now(self.planner.now, square), rent_now(self.planner.after, square)
        return Line(old) if old == new else Line(styled(f"{old} → ", "dim"), styled(new, "bold gold"))

    def _costs(self, square: int) -> Line:
        printed, _owner, houses, mortgaged = self.planner.after.deed(square)
        values = printed._asdict()
        if mortgaged and self.planner.now.deed(square).mortgaged:
            return self.say("Lifting the mortgage costs {lift_cost:money}.", **values)
        notes = [] if houses else [self.say("A mortgage raises {mortgage_value:money}.", **values)]
        if printed.colour in self.planner.now.player(self.seat).colours:
            template = N_("A building costs {house_cost:money} and sells for {house_refund:money}.")
            notes.insert(0, self.say(template, **values))
        return Line.join(" ", notes)

    # The question

    def question(self) -> Question:
        title = self.say("{seat:player}: assets", seat=self.seat)
        if self.game.phase == "settle":
            template = N_("{seat:player}: pay for {sale:square}")
            title = self.say(template, seat=self.seat, sale=self.game.for_sale)
        lines = [self.balance()] if self.deeds else [self.balance(), _("You have no deeds yet.")]
        lines += [Line(square_name(it), ": ", _("Rent"), " ", self.rent(it)) for it in self.squares]
        lines += [] if self.due else [Line("(", bank_stock(self.planner.after), ")")]
        lines += [styled(self.narrator.tell(self.refusal), "bad")] if self.refusal else []
        entries: list[Entry] = [self._confirm(), *map(self._deed, self.deeds), *self._razing()]
        entries += [Choice(CLEAR, self._clear)] * bool(self.planner.plan.moves)
        return Question("plan", title, lines, entries, "confirm")

    def _deed(self, square: int) -> PickOne:
        options = [Option(MORTGAGED, _("mortgaged")), Option(0, _("not mortgaged"))]
        if SQUARES[square].colour in self.planner.now.player(self.seat).colours:
            built = [Option(it, self.say("with {houses}", houses=houses_name(it))) for it in range(1, HOTEL)]
            options[1:] = [Option(0, _("no buildings")), *built, Option(HOTEL, _("Hotel"))]
        options = [option._replace(targets=[square]) for option in options]
        name, level, change = square_name(square), self._level(square), partial(self._set_level, square)
        return PickOne(f"deed-{square}", name, options, level, change, help=self._costs(square))

    def _razing(self) -> list[Choice]:
        built = {SQUARES[it].colour: it for it in self.deeds if self._level(it) > 0}
        return [
            Choice(
                f"raze-{colour}",
                partial(self.step, Planner.raze, lot),
                self.narrator.move(self.planner.plan.after, moves.Raze(self.seat, str(colour))),
                targets=[it for it in self.deeds if SQUARES[it].colour == colour],
            )
            for colour, lot in built.items()
        ]

    def _confirm(self) -> Choice:
        plan, pay = self.planner.plan, moves.Pay(self.seat)
        if self.due and plan.after.is_legal(pay):
            label = self.say("Pay {price:money}", price=self.due)
            return Choice("confirm", partial(self.asker.play, *plan.moves, pay), label, commits=True)
        if plan.moves:
            return Choice("confirm", partial(self.asker.play, *plan.moves), _("Confirm"), commits=True)
        if self.game.phase == "settle":
            return self.choice("confirm", pay, label=_("Confirm"))
        return Choice("confirm", nothing, _("Close"), closes=True)
