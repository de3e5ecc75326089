"""Who plays after whom, and for how long."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat


class Table(NamedTuple):
    order: tuple[Seat, ...]
    out: tuple[Seat, ...]
    """The bankrupt seats, earliest first."""
    max_rounds: int | None
    time_called: bool
    playing: tuple[Seat, ...]
    others: tuple[tuple[Seat, ...], ...]
    """For each seat, the other players still in, in turn order after it."""
    ends_round: tuple[bool, ...]
    """For each seat, whether the turn wraps around the order after it."""


@lru_cache(maxsize=1024)
def seat_table(
    order: tuple[Seat, ...], out: tuple[Seat, ...], max_rounds: int | None, time_called: bool = False
) -> Table:
    def still_in(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(seat for seat in seats if seat not in out)

    places = [order.index(seat) for seat in range(len(order))]
    others = tuple(still_in(order[place + 1 :] + order[:place]) for place in places)
    ends_round = tuple(not still_in(order[place + 1 :]) for place in places)
    return Table(order, out, max_rounds, time_called, still_in(order), others, ends_round)
