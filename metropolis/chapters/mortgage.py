"""Taking and lifting mortgages (M16)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.model.board import DEEDS, SQUARES, mask_of, squares_in
from metropolis.model.draft import Draft
from metropolis.moves import SEATS, Mortgage, Move, Unmortgage
from metropolis.refusals import Reason

if TYPE_CHECKING:
    from metropolis.state import State

MORTGAGE = tuple({square: Mortgage(seat, square) for square in DEEDS} for seat in SEATS)
UNMORTGAGE = tuple({square: Unmortgage(seat, square) for square in DEEDS} for seat in SEATS)

_DEAREST_LIFT = max(deed.lift_cost for deed in DEEDS.values())
_LIFTABLE = tuple(
    mask_of(square for square, deed in DEEDS.items() if deed.lift_cost <= cash)
    for cash in range(_DEAREST_LIFT)
)
"""The deeds whose mortgage each small amount of cash could lift."""


_LOW, _MIDDLE, _HIGH = (mask_of(range(first, first + 14)) for first in (0, 14, 28))


class _MovesByDeeds(dict[int, tuple[Move, ...]]):
    """A seat's moves for any set of deeds in one third of the board: at most 2,816 sets in all."""

    def __init__(self, moves: Mapping[int, Move]) -> None:
        self._moves = moves

    def __missing__(self, deeds: int) -> tuple[Move, ...]:
        self[deeds] = listed = tuple([self._moves[square] for square in squares_in(deeds)])
        return listed


_MORTGAGES = tuple(map(_MovesByDeeds, MORTGAGE))
_LIFTS = tuple(map(_MovesByDeeds, UNMORTGAGE))


def mortgage_moves(seat: Seat, deeds: int) -> tuple[Move, ...]:
    listed = _MORTGAGES[seat]
    return listed[deeds & _LOW] + listed[deeds & _MIDDLE] + listed[deeds & _HIGH]


def lift_moves(seat: Seat, deeds: int, cash: int) -> tuple[Move, ...]:
    listed = _LIFTS[seat]
    if cash < _DEAREST_LIFT:
        deeds &= _LIFTABLE[cash]
    return listed[deeds & _LOW] + listed[deeds & _MIDDLE] + listed[deeds & _HIGH]


def why_not_mortgage(state: State, move: Mortgage) -> Reason | None:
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


def why_not_lift(state: State, move: Unmortgage) -> Reason | None:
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
