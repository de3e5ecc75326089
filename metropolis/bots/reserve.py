"""The cash kept against the rents ahead."""

from functools import lru_cache
from itertools import compress
from operator import mul

from engine.core.protocols import Seat
from metropolis.bots.chain import turn_ahead
from metropolis.bots.income import rents
from metropolis.bots.styles import Style
from metropolis.model.board import SIZE
from metropolis.state import State


@lru_cache(maxsize=SIZE)
def _likely(square: int) -> tuple[bool, ...]:
    return tuple(chance > 0.01 for chance in turn_ahead(square))


@lru_cache(maxsize=1024)
def _danger(row: tuple[int, ...], square: int) -> tuple[float, int]:
    return sum(map(mul, turn_ahead(square), row)), max(compress(row, _likely(square)))


def rents_ahead(state: State, seat: Seat) -> tuple[float, int]:
    """The rent that a seat can expect to pay in its next turn, and the worst that is at all likely."""
    expected, worst = 0.0, 0
    rows, square = rents(state), state.at[seat]
    for other in state.table.others[seat]:
        rent, most = _danger(rows[other], square)
        expected += rent
        if most > worst:
            worst = most
    return expected, worst


def reserve(state: State, seat: Seat, style: Style) -> int:
    expected, worst = rents_ahead(state, seat)
    return round(style.cushion + min(style.caution * expected, worst))
