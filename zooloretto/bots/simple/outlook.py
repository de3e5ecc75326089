"""What is still to come: how many rounds, and how many tiles of each kind."""

from bisect import bisect_left
from typing import NamedTuple

from engine.core.protocols import History
from zooloretto.options import Setup
from zooloretto.state import State

FULLNESS = 0.8
"""The share of the trucks' spaces that a round usually fills."""


class Outlook(NamedTuple):
    """It changes as seldom as possible within a round, so that appraisals can be kept."""

    setup: Setup
    rounds: float
    """After this one. Between 0 and 1 it is the chance that there will be another."""
    pool: bytes
    """The bag as the round began."""

    def share_drawn(self) -> float:
        """How much of the pool the later rounds will turn over."""
        return min(1.0, max(1.0, self.rounds) * tiles_a_round(self.setup) / max(1, sum(self.pool)))


def tiles_a_round(setup: Setup) -> float:
    return FULLNESS * sum(setup.truck_spaces)


def outlook_of(state: State, history: History) -> Outlook:
    setup = state.setup
    first = bisect_left(history, state.round, key=lambda entry: entry[0].round)
    pool = history[first][0].bag if first < len(history) else state.bag
    spare, free = sum(state.bag) - setup.last_round_at, -(state.phase == "load")
    for tiles, spaces in zip(state.trucks, setup.truck_spaces, strict=True):
        if tiles is not None and None in state.took:
            free += spaces - len(tiles)
    if spare > free:
        rounds: float = max(1, int((sum(pool) - setup.last_round_at) / tiles_a_round(setup) - 0.1))
    else:
        # The round is the last if `spare` more tiles are drawn, and most of the free spaces get filled.
        rounds = max(0.0, round(3 * (spare - free / 3) / (free + 1)) / 4) if spare > 0 else 0.0
    return Outlook(setup, rounds, pool)
