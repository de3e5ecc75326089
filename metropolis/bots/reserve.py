"""The cash kept against the rents ahead, and whether jail is the safer place."""

from functools import lru_cache
from itertools import compress
from operator import mul

from engine.core.protocols import Seat
from metropolis.bots.chain import turn_ahead
from metropolis.bots.income import incomes, rents
from metropolis.bots.styles import Style
from metropolis.model.board import BAIL, DEEDS, SALARY, SIZE
from metropolis.moves import Bail, Move, Pardon
from metropolis.state import State

SALARY_PER_ROLL = SALARY / 6
OPEN_DEED_VALUE = 4
"""What each deed still with the bank adds to the worth of one roll."""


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


def safer_in_jail(state: State, seat: Seat) -> bool:
    """Whether a roll around the board costs more rent than its salary and the deeds left are worth."""
    earned = incomes(state)
    unowned = len(DEEDS) - sum(state.estate.owned).bit_count()
    return sum(earned) - earned[seat] + BAIL / 2 > SALARY_PER_ROLL + OPEN_DEED_VALUE * unowned


def way_out(state: State, seat: Seat, style: Style) -> Move | None:
    """A pardon or the bail, unless the prisoner had better try for doubles."""
    if style.reads_the_board and safer_in_jail(state, seat):
        return None
    if cards := state.estate.cards(seat):
        return Pardon(seat, cards[0])
    return Bail(seat) if state.cash[seat] >= BAIL + style.cushion else None
