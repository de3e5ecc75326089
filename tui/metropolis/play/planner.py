"""A plan for buildings and mortgages, changed a step at a time. The engine judges every step."""

from collections.abc import Iterable, Mapping

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, Move, State, View, moves, refusals
from metropolis.chapters.plans import Plan
from metropolis.model.board import HOTEL
from metropolis.refusals import Reason


class Planner:
    """Each change returns why it cannot be made, or None once it is."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.now, self.seat = View(state), seat
        self.plan = Plan((), state, None)

    @property
    def after(self) -> View:
        return View(self.plan.after)

    def adopt(self, steps: Iterable[Move]) -> None:
        """Take over as many of these moves as are legal, short of paying."""
        made, state = [], self.now.state
        for move in steps:
            if not isinstance(move, moves.Pay) and state.is_legal(move):
                made.append(move)
                state = state.apply(move)
        self.plan = Plan(tuple(made), state, None)

    def _change(self, houses: Mapping[int, int], mortgaged: Mapping[int, bool]) -> Reason | None:
        deeds = [self.after.deed(square) for square in self.now.player(self.seat).deeds]
        plan = self.now.plan(
            self.seat,
            {deed.printed.square: deed.houses for deed in deeds if deed.printed.colour} | dict(houses),
            {deed.printed.square: deed.mortgaged for deed in deeds} | dict(mortgaged),
        )
        if plan.refusal:
            return plan.refusal
        covered = self.plan.after.is_legal(moves.Pay(self.seat))
        if covered and plan.after.cash[self.seat] >= self.plan.after.cash[self.seat]:
            return self.plan.after.why_not(moves.Mortgage(self.seat, next(iter(houses or mortgaged))))
        self.plan = plan
        return None

    def _build(self, square: int, step: int) -> Reason | None:
        """Where only evenness forbids the step, it is made on another lot of the colour."""
        refusal = self._change({square: self.after.deed(square).houses + step}, {})
        if isinstance(refusal, refusals.BuildEvenly | refusals.SellEvenly):
            lots = sorted(
                GROUPS[str(SQUARES[square].group)], key=lambda lot: step * self.after.deed(lot).houses
            )
            return self._change({lots[0]: self.after.deed(lots[0]).houses + step}, {})
        return refusal

    def more(self, square: int) -> Reason | None:
        """Lift the mortgage, or else build."""
        deed = self.after.deed(square)
        if deed.mortgaged:
            return self.toggle_mortgage(square)
        if deed.houses < HOTEL:
            return self._build(square, 1)
        unfinished = [lot for lot in GROUPS[str(deed.printed.group)] if self.after.deed(lot).houses < HOTEL]
        return self._build(unfinished[0], 1) if unfinished else refusals.FullyBuilt(square)

    def less(self, square: int) -> Reason | None:
        """Sell a building of the colour, or else mortgage."""
        deed = self.after.deed(square)
        if deed.mortgaged:
            return refusals.AlreadyMortgaged(square)
        built = [lot for lot in (square, *GROUPS[str(deed.printed.group)]) if self.after.deed(lot).houses]
        return self._build(built[0], -1) if built else self.toggle_mortgage(square)

    def toggle_mortgage(self, square: int) -> Reason | None:
        wanted = not self.after.deed(square).mortgaged
        refusal = self._change({}, {square: wanted})
        # A plan mortgages before it builds, so its own refusal would blame the buildings.
        return (refusal and wanted and self.plan.after.why_not(moves.Mortgage(self.seat, square))) or refusal

    def raze(self, square: int) -> Reason | None:
        if (colour := SQUARES[square].colour) is None:
            return refusals.NotALot()
        if not any(self.after.deed(lot).houses for lot in GROUPS[colour]):
            return refusals.NothingToRaze(self.seat, colour)
        return self._change(dict.fromkeys(GROUPS[colour], 0), {})
