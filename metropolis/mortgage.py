"""Taking and lifting mortgages (M16)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.protocols import Seat
from metropolis import events, refusals
from metropolis.board import DEEDS, SQUARES, mask_of, squares_in
from metropolis.draft import Draft
from metropolis.moves import SEATS, Mortgage, Move, Unmortgage
from metropolis.refusals import Reason

if TYPE_CHECKING:
    from metropolis.state import State

MORTGAGE = tuple({square: Mortgage(seat, square) for square in DEEDS} for seat in SEATS)
UNMORTGAGE = tuple({square: Unmortgage(seat, square) for square in DEEDS} for seat in SEATS)

DEAREST_LIFT = max(deed.lift_cost for deed in DEEDS.values())
LIFTABLE = tuple(
    mask_of(square for square, deed in DEEDS.items() if deed.lift_cost <= cash)
    for cash in range(DEAREST_LIFT)
)
"""The deeds whose mortgage each small amount of cash could lift."""


@lru_cache(maxsize=8192)
def mortgage_moves(seat: Seat, deeds: int) -> tuple[Move, ...]:
    return tuple(map(MORTGAGE[seat].__getitem__, squares_in(deeds)))


@lru_cache(maxsize=8192)
def lift_moves(seat: Seat, deeds: int) -> tuple[Move, ...]:
    return tuple(map(UNMORTGAGE[seat].__getitem__, squares_in(deeds)))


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
