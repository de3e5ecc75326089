"""Who plays after whom, by which rules, and what else seldom changes."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.options import Rules


class Seating(NamedTuple):
    order: tuple[Seat, ...]
    out: tuple[Seat, ...]
    """The bankrupt seats, earliest first."""
    playing: tuple[Seat, ...]
    others: tuple[tuple[Seat, ...], ...]
    """For each seat, the other players still in, in turn order after it."""
    ends_round: tuple[bool, ...]
    """For each seat, whether the turn wraps around the order after it."""
    rules: Rules
    time_called: bool = False
    pot: int = 0
    """What lies on Free Parking (H4)."""
    unlapped: tuple[Seat, ...] = ()
    """The seats that must still pass GO before they may buy (H8)."""

    @property
    def max_rounds(self) -> int | None:
        return self.rules.max_rounds

    def reseated(self, order: tuple[Seat, ...], out: tuple[Seat, ...]) -> "Seating":
        return Seating._make(seat_table(order, out, self.rules)[:6] + self[6:])


@lru_cache(maxsize=1024)
def seat_table(order: tuple[Seat, ...], out: tuple[Seat, ...], rules: Rules) -> Seating:
    def still_in(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(seat for seat in seats if seat not in out)

    places = [order.index(seat) for seat in range(len(order))]
    others = tuple(still_in(order[place + 1 :] + order[:place]) for place in places)
    ends_round = tuple(not still_in(order[place + 1 :]) for place in places)
    return Seating(order, out, still_in(order), others, ends_round, rules)
