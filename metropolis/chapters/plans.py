"""Turns the buildings and mortgages that a player wants into moves in a legal order."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis import refusals
from metropolis.model.board import COLOURS, DEEDS, HOTEL, LOTS, SQUARES
from metropolis.moves import PAY, Build, Mortgage, Move, Raze, Sell, Unmortgage
from metropolis.refusals import Reason
from metropolis.state import State


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    """Legal in this order. With a refusal, they are only the part that could be done."""
    after: State
    refusal: Reason | None


def make_plan(state: State, seat: Seat, houses: Mapping[int, int], mortgaged: Mapping[int, bool]) -> Plan:
    """For a debtor or a buyer, the plan stops as soon as cash covers the sum, as the rules demand."""
    if not houses.keys() <= LOTS.keys():
        return Plan((), state, refusals.NotALot())
    if not mortgaged.keys() <= DEEDS.keys():
        return Plan((), state, refusals.NotADeed())
    made: list[Move] = []
    while (wanted := list(_wanted(state, seat, houses, mortgaged))) and not state.is_legal(PAY[seat]):
        move = next(filter(state.is_legal, wanted), None)
        if move is None:
            return Plan(tuple(made), state, state.why_not(wanted[0]))
        made.append(move)
        state = state.apply(move)
    return Plan(tuple(made), state, None)


def _wanted(
    state: State, seat: Seat, houses: Mapping[int, int], mortgaged: Mapping[int, bool]
) -> Iterator[Move]:
    """The steps still to take: first those that free cash and houses, then those that use them."""
    standing = state.estate.houses
    for colour, lots in COLOURS.items():
        if any(standing[lot] for lot in lots) and not any(houses.get(lot, standing[lot]) for lot in lots):
            yield Raze(seat, colour)
    surplus = [lot for lot, level in houses.items() if level < standing[lot]]
    for lot in sorted(surplus, key=lambda lot: (standing[lot] == HOTEL, -standing[lot], lot)):
        yield Sell(seat, lot)
    changes = [square for square in sorted(mortgaged) if mortgaged[square] != state.mortgaged >> square & 1]
    yield from (Mortgage(seat, square) for square in changes if mortgaged[square])
    yield from (Unmortgage(seat, square) for square in changes if not mortgaged[square])

    def urgency(lot: int) -> tuple[bool, int, int]:
        # A colour that ends in hotels goes first, since it hands its houses back.
        colour = COLOURS[str(SQUARES[lot].colour)]
        return all(houses.get(other) != HOTEL for other in colour), colour[0], standing[lot]

    for lot in sorted((lot for lot, level in houses.items() if level > standing[lot]), key=urgency):
        yield Build(seat, lot)
