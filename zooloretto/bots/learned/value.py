"""The learned value of a position: each seat's chance of winning, and the lead that it will end with."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Final

import numpy as np

from engine.network import Floats, Network, shipped_network
from zooloretto.bots.learned.encoding import row
from zooloretto.bots.learned.features import FEATURES, features_of_rows
from zooloretto.chapters.scoring import merits
from zooloretto.options import Setup
from zooloretto.state import State

WEIGHTS: Final = Path(__file__).with_name("weights.npz")

LEAD_UNIT: Final = 5
"""The points in one unit of the network's second output, which is the lead over the table's mean."""
POINT: Final = 0.03
"""The chance of winning that a CPU would give for a point of lead. So it plays on when lost, or far ahead."""
TIE_BREAK: Final = 0.01
"""The points that a coin counts for in the lead, so that none is wasted when the result is certain."""
REMEMBERED: Final = 4000
"""Positions. One search meets many of those that the last few have valued."""


def shipped() -> Network:
    return shipped_network(WEIGHTS, FEATURES)


def result(state: State) -> Floats:
    """(seat, output) of a game that is over."""
    points, winners = [own + TIE_BREAK * coins for own, coins in merits(state)], state.winners
    mean = sum(points) / len(points)
    return np.array(
        [((seat in winners) / len(winners), (own - mean) / LEAD_UNIT) for seat, own in enumerate(points)]
    )


@lru_cache(maxsize=4)
def _memory(setup: Setup) -> list[dict[bytes, Floats]]:
    """The values by row. When it is full it is replaced, not emptied, as another thread may be reading."""
    return [{}]


def values(states: Sequence[State]) -> Floats:
    """(position, seat, output), for states of one setup in the phase `turn`, `tile` or `over`."""
    setup, rows = states[0].setup, [*map(row, states)]
    memory = _memory(setup)
    if len(memory[0]) > REMEMBERED:
        memory[0] = {}
    # numpy adds up a batch of one in another order, so such a value is never mixed with the others.
    known = memory[0] if rows[1:] else {}
    if new := [each for each in rows if each not in known]:
        batch = new * 2 if len(new) == 1 < len(rows) else new
        known.update(zip(batch, shipped().values(features_of_rows(setup, batch)), strict=True))
    return with_results(np.array([known[each] for each in rows]), states)


def with_results(found: Floats, states: Sequence[State]) -> Floats:
    """The network's values, with the true result wherever the game is over."""
    for index, state in enumerate(states):
        if state.to_act is None:
            found[index] = result(state)
    return found


def utilities(values: Floats) -> Floats:
    """(position, seat): what each seat plays for."""
    return values[..., 0] + POINT * LEAD_UNIT * values[..., 1]
