"""Taking and lifting mortgages (M16)."""

from collections.abc import Mapping

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.model.board import DEEDS, SQUARES, mask_of
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import SEATS, Mortgage, Move, Unmortgage
from metropolis.refusals import Reason

MORTGAGE = tuple({square: Mortgage(seat, square) for square in DEEDS} for seat in SEATS)
UNMORTGAGE = tuple({square: Unmortgage(seat, square) for square in DEEDS} for seat in SEATS)

_DEAREST_LIFT = max(deed.lift_cost for deed in DEEDS.values())
_LIFTABLE = tuple(
    mask_of(square for square, deed in DEEDS.items() if deed.lift_cost <= cash)
    for cash in range(_DEAREST_LIFT)
)
"""The deeds whose mortgage each small amount of cash could lift."""

_THIRD = (1 << 14) - 1
"""The mask of the first third of the board."""
_MORTGAGES: dict[Seat, list[dict[int, tuple[Move, ...]]]] = {}
_LIFTS: dict[Seat, list[dict[int, tuple[Move, ...]]]] = {}


def _by_deeds(moves: Mapping[int, Move]) -> list[dict[int, tuple[Move, ...]]]:
    """For each third of the board, a seat's moves for every set of its deeds: 2,816 sets in all."""
    thirds: list[dict[int, tuple[Move, ...]]] = [{0: ()}, {0: ()}, {0: ()}]
    for square, move in moves.items():
        sets = thirds[square // 14]
        sets |= {deeds | 1 << square % 14: (*listed, move) for deeds, listed in sets.items()}
    return thirds


def mortgage_moves(seat: Seat, deeds: int) -> tuple[Move, ...]:
    if seat not in _MORTGAGES:
        _MORTGAGES[seat] = _by_deeds(MORTGAGE[seat])
    low, middle, high = _MORTGAGES[seat]
    return low[deeds & _THIRD] + middle[deeds >> 14 & _THIRD] + high[deeds >> 28]


def lift_moves(seat: Seat, deeds: int, cash: int) -> tuple[Move, ...]:
    if cash < _DEAREST_LIFT and not (deeds := deeds & _LIFTABLE[cash]):
        return ()
    if seat not in _LIFTS:
        _LIFTS[seat] = _by_deeds(UNMORTGAGE[seat])
    low, middle, high = _LIFTS[seat]
    return low[deeds & _THIRD] + middle[deeds >> 14 & _THIRD] + high[deeds >> 28]


def why_not_mortgage(state: StateOrDraft, move: Mortgage) -> Reason | None:
    square, estate = move.square, state.estate
    if square not in DEEDS:
        return refusals.NotADeed()
    if estate.owners[square] != move.seat:
        return refusals.NotOwner(move.seat, square)
    if state.mortgaged >> square & 1:
        return refusals.AlreadyMortgaged(square)
    if estate.built >> square & 1:
        return refusals.ColourBuilt(str(SQUARES[square].colour))
    return None


def mortgage(draft: Draft, move: Mortgage) -> None:
    square = move.square
    amount = SQUARES[square].mortgage_value
    draft.mortgaged |= 1 << square
    draft.add_cash(move.seat, amount)
    if draft.watched:
        draft.tell(events.Mortgaged(move.seat, square, amount))


def why_not_lift(state: StateOrDraft, move: Unmortgage) -> Reason | None:
    seat, square = move.seat, move.square
    if square not in DEEDS:
        return refusals.NotADeed()
    if state.estate.owners[square] != seat:
        return refusals.NotOwner(seat, square)
    if not state.mortgaged >> square & 1:
        return refusals.NotMortgaged(square)
    if state.cash[seat] < SQUARES[square].lift_cost:
        return refusals.NeedsCash(seat, SQUARES[square].lift_cost, state.cash[seat]).under("M16")
    return None


def lift(draft: Draft, move: Unmortgage) -> None:
    square = move.square
    amount = SQUARES[square].lift_cost
    draft.mortgaged ^= 1 << square
    draft.add_cash(move.seat, -amount)
    if draft.watched:
        draft.tell(events.Unmortgaged(move.seat, square, amount))
