"""The cash kept against the rents ahead."""

from engine.core.protocols import Seat
from metropolis.bots.chain import turn_ahead
from metropolis.bots.income import earnings
from metropolis.bots.styles import Style
from metropolis.state import State

LIKELY = 0.01


def reserve(state: State, seat: Seat, style: Style) -> int:
    """A multiple of the rent to expect in the next turn, up to the worst that is at all likely."""
    expected, worst, chances = 0.0, 0, turn_ahead(state.at[seat])
    for other in state.table.others[seat]:
        for square, rent in earnings(state, other).rents:
            expected += chances[square] * rent
            if rent > worst and chances[square] > LIKELY:
                worst = rent
    return round(style.cushion + min(style.caution * expected, worst))
