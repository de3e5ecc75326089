"""Expectimax over the learned value. Each seat plays for itself, with all its moves, money actions included.

The tree grows where it matters most: at the leaves that are likeliest to be reached. They are valued many
to a batch. The budget is in positions, never in seconds, so a seeded game repeats on every machine.
"""

from collections.abc import Sequence
from operator import itemgetter, mul
from typing import Final

import numpy as np

from engine.network import Network
from zooloretto import moves
from zooloretto.bots.learned.candidates import candidates
from zooloretto.bots.learned.draws import likely_draws
from zooloretto.bots.learned.value import utilities, values
from zooloretto.chapters.trucks import turn_over
from zooloretto.state import State

DOUBT: Final = 0.04
"""A move that trails the best by this much utility is taken never to be made."""
LEAST_REACH: Final = 0.01
BATCH_COST: Final = 30
"""What numpy spends on a batch of any size, in positions."""
_UNSETTLED: Final = ("tile", "load", "place")


class Node:
    """`worth` holds each seat's utility, and then each seat's chance of winning."""

    __slots__ = ("children", "odds", "state", "worth")

    def __init__(self, state: State) -> None:
        self.state = state
        self.worth: Sequence[float] = ()
        self.children: list[Node] = []
        self.odds: list[float] = []
        """Of each child, where a tile is drawn."""

    def chance(self, seat: int) -> float:
        return self.worth[len(self.state.zoos) + seat]

    def grow(self) -> list["Node"]:
        """Add the next turn, or the rest of this one. Returns the new leaves."""
        state = self.state
        if state.phase != "tile":
            self.children = [Node(after) for _, after in candidates(state)]
            return self.children
        draws = likely_draws(state)
        self.odds = [chance for _, chance in draws]
        self.children = [Node(turn_over(state, moves.tile(tile), None)) for tile, _ in draws]
        return [leaf for loading in self.children for leaf in loading.grow()]

    def back_up(self) -> None:
        for child in self.children:
            if child.children:
                child.back_up()
        worths = [child.worth for child in self.children]
        if self.odds:
            self.worth = [sum(map(mul, self.odds, column)) for column in zip(*worths, strict=True)]
        else:
            self.worth = max(worths, key=itemgetter(self.state.turn))

    def leaves(self, reach: float, found: list[tuple[float, "Node"]]) -> None:
        """Collect those that can grow, each with a measure of how likely play is to get there."""
        if not self.children:
            if self.state.to_act is not None:
                found.append((reach, self))
            return
        seat = self.state.turn
        shares = self.odds or [_plausibility(self.worth[seat] - child.worth[seat]) for child in self.children]
        for share, child in zip(shares, self.children, strict=True):
            if reach * share >= LEAST_REACH:
                child.leaves(reach * share, found)


def _plausibility(gap: float) -> float:
    return 0.9 * (1 - gap / DOUBT) ** 2 if gap < DOUBT else 0.0


def _rate(network: Network, leaves: Sequence[Node]) -> None:
    rated = values(network, [leaf.state for leaf in leaves])
    for leaf, worth in zip(leaves, np.hstack([utilities(rated), rated[..., 0]]).tolist(), strict=True):
        leaf.worth = worth


def look_ahead(network: Network, states: Sequence[State]) -> list[Node]:
    """A valued node for each state. A draw is averaged over the tiles that it may bring."""
    nodes = [Node(state) for state in states]
    leaves = [leaf for node in nodes for leaf in (node.grow() if node.state.phase in _UNSETTLED else [node])]
    _rate(network, leaves)
    for node in nodes:
        if node.children:
            node.back_up()
    return nodes


def deepen(network: Network, nodes: Sequence[Node], seat: int, leanings: Sequence[float], budget: int) -> int:
    """Search on from the seat's choices, until one is clearly best or so many positions have been valued.

    Returns the index of the best.
    """
    while True:
        ratings = [node.worth[seat] + lean for node, lean in zip(nodes, leanings, strict=True)]
        best = max(ratings)
        rivals = [
            (node, best - rating)
            for node, rating in zip(nodes, ratings, strict=True)
            if best - rating < DOUBT
        ]
        found: list[tuple[float, Node]] = []
        for node, gap in rivals if len(rivals) > 1 and budget > 0 else ():
            node.leaves(1 - gap / DOUBT, found)
        if not found:
            return ratings.index(best)
        found.sort(key=itemgetter(0), reverse=True)
        leaves: list[Node] = []
        for reach, node in found:
            if len(leaves) >= budget or reach < found[0][0] / 4:
                break
            leaves += node.grow()
        _rate(network, leaves)
        budget -= len(leaves) + BATCH_COST
        for node, _ in rivals:
            if node.children:
                node.back_up()
