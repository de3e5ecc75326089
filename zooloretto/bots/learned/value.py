"""The learned value of a position: each seat's chance of winning, and the lead that it will end with."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np

from engine.network import Floats, Network, shipped_network
from zooloretto.bots.learned.features import FEATURES, features
from zooloretto.chapters.scoring import merits
from zooloretto.state import State

WEIGHTS: Final = Path(__file__).with_name("weights.npz")

LEAD_UNIT: Final = 5
"""The points in one unit of the network's second output, which is the lead over the table's mean."""
POINT: Final = 0.03
"""The chance of winning that a CPU would give for a point of lead. So it plays on when lost, or far ahead."""
TIE_BREAK: Final = 0.01
"""The points that a coin counts for in the lead, so that none is wasted when the result is certain."""


def shipped() -> Network:
    return shipped_network(WEIGHTS, FEATURES)


def result(state: State) -> Floats:
    """(seat, output) of a game that is over."""
    points, winners = [own + TIE_BREAK * coins for own, coins in merits(state)], state.winners
    mean = sum(points) / len(points)
    return np.array(
        [((seat in winners) / len(winners), (own - mean) / LEAD_UNIT) for seat, own in enumerate(points)]
    )


def values(network: Network, states: Sequence[State]) -> Floats:
    """(position, seat, output), for states in the phase `turn`, `tile` or `over` at tables of one size."""
    return with_results(network.values(features(states)), states)


def with_results(found: Floats, states: Sequence[State]) -> Floats:
    """The network's values, with the true result wherever the game is over."""
    for index, state in enumerate(states):
        if state.to_act is None:
            found[index] = result(state)
    return found


def utilities(values: Floats) -> Floats:
    """(position, seat): what each seat plays for."""
    return values[..., 0] + POINT * LEAD_UNIT * values[..., 1]
