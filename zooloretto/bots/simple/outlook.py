"""What is still to come: how many rounds, and how many tiles of each kind."""

from typing import NamedTuple

from zooloretto.chapters.rounds import is_last_round
from zooloretto.model.tiles import BAG_INDEX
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
    """The bag, with the tiles that are waiting on trucks put back."""

    def share_drawn(self) -> float:
        """How much of the pool the later rounds will turn over."""
        return min(1.0, max(1.0, self.rounds) * tiles_a_round(self.setup) / max(1, sum(self.pool)))


def tiles_a_round(setup: Setup) -> float:
    return FULLNESS * sum(setup.truck_spaces)


def rounds_left(setup: Setup, tiles: float) -> int:
    """How many rounds follow one that leaves so many tiles in the bag, if any does."""
    return max(1, int((tiles - setup.last_round_at) / tiles_a_round(setup) + 0.9))


def outlook_of(state: State) -> Outlook:
    setup = state.setup
    pool = bytearray(state.bag)
    spaces = waiting = 0
    if None in state.took:
        for tiles, size in zip(state.trucks, setup.truck_spaces, strict=True):
            if tiles is not None:
                spaces += size
                waiting += len(tiles)
                for tile in tiles:
                    pool[BAG_INDEX[tile]] += 1
    if state.phase == "load":
        pool[BAG_INDEX[state.hand[0]]] += 1
        waiting += 1
    spare, free = sum(state.bag) - setup.last_round_at, spaces - waiting
    if spare > free:
        rounds: float = rounds_left(setup, sum(pool) - FULLNESS * spaces)
    else:
        # The round is the last if `spare` more tiles are drawn, and most of the free spaces get filled.
        rounds = max(0.0, round(3 * (spare - free / 3) / (free + 1)) / 4) if spare > 0 else 0.0
    return Outlook(setup, rounds, bytes(pool))


def outlook_for_placing(state: State) -> Outlook:
    """It ignores the trucks, so a truck's tiles are placed just as was foreseen before it was taken."""
    rounds = 0 if is_last_round(state) else rounds_left(state.setup, sum(state.bag))
    return Outlook(state.setup, rounds, state.bag)
