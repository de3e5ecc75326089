"""Expectimax over the learned value. Each seat plays for itself, with all its moves, money actions included.

The tree grows where it matters most: at the leaves that are likeliest to be reached. They are valued many
to a batch. The budget is in positions, never in seconds, so a seeded game repeats on every machine.
"""

from collections.abc import Sequence
from operator import itemgetter, mul
from typing import Final

import numpy as np

from zooloretto import moves
from zooloretto.bots.learned.candidates import Candidates
from zooloretto.bots.learned.value import utilities, values
from zooloretto.chapters.rounds import is_last_round
from zooloretto.chapters.trucks import turn_over
from zooloretto.model.tiles import BAG_TILES, FEMALE, KIND, MALE, STALLS, Tile
from zooloretto.moves import Move
from zooloretto.state import State

DOUBT: Final = 0.04
"""A move that trails the best by this much utility is taken never to be made."""
LAST_DOUBT: Final = 0.2
"""The same in the last round, where the search can get to the true result, and one point can decide it."""
LEAST_REACH: Final = 0.005
BATCH_COST: Final = 30
"""What numpy spends on a batch of any size, in positions."""


_MATE = {MALE[name]: FEMALE[name] for name in MALE} | {FEMALE[name]: MALE[name] for name in MALE}


def likely_draws(state: State) -> list[tuple[Tile, float]]:
    """Tiles of the bag, with chances that add up to 1. Those that come to much the same are tried as one."""
    zoos = [zoo for zoo, truck in zip(state.zoos, state.took, strict=True) if truck is None]
    about = {tile for zoo in zoos for home in zoo.enclosures if home.room for tile in home.animals}
    about.update(*[tiles for tiles in state.trucks if tiles])
    built = [[stall for home in zoo.enclosures for stall in home.stalls] for zoo in zoos]
    groups: dict[object, tuple[Tile, int]] = {}
    for tile, count in zip(BAG_TILES, state.bag, strict=True):
        if not count:
            continue
        key: object = tile
        if tile in STALLS:
            key = tile in about, *[tile in stalls for stalls in built]
        elif tile in _MATE and _MATE[tile] not in about:
            key = KIND[tile]
        first, earlier = groups.get(key, (tile, 0))
        groups[key] = first, earlier + count
    total = sum(state.bag)
    return [(tile, count / total) for tile, count in groups.values()]


class Node:
    __slots__ = ("children", "moves", "odds", "state", "worth")

    def __init__(self, state: State) -> None:
        self.state = state
        self.worth: Sequence[float] = ()
        """Each seat's utility, and then each seat's chance of winning."""
        self.children: Sequence[Node] = ()
        self.moves: Sequence[Move] = ()
        """To each child, where a player chooses."""
        self.odds: Sequence[float] = ()
        """Of each child, where a tile is drawn."""

    def chance(self, seat: int) -> float:
        return self.worth[len(self.state.zoos) + seat]

    def grow(self, candidates: Candidates) -> list["Node"]:
        """Add the next turn, or the rest of this one. Returns the new leaves."""
        if self.state.phase != "tile":
            self.moves, afters = zip(*candidates.of(self.state), strict=True)
            self.children = leaves = list(map(Node, afters))
            return leaves
        tiles, self.odds = zip(*likely_draws(self.state), strict=True)
        self.children = [Node(turn_over(self.state, moves.tile(tile), None)) for tile in tiles]
        return [leaf for loading in self.children for leaf in loading.grow(candidates)]

    def back_up(self) -> None:
        for child in self.children:
            if child.children:
                child.back_up()
        worths = [child.worth for child in self.children]
        if self.odds:
            self.worth = [sum(map(mul, self.odds, column)) for column in zip(*worths, strict=True)]
        elif worths:
            self.worth = max(worths, key=itemgetter(self.state.turn))

    def leaves(self, reach: float, doubt: float, found: list[tuple[float, "Node"]]) -> None:
        """Collect those that can grow, each with a measure of how likely play is to get there."""
        if not self.children:
            if self.state.to_act is not None:
                found.append((reach, self))
            return
        seat = self.state.turn
        shares = self.odds or [
            0.9 * max(0.0, 1 - (self.worth[seat] - child.worth[seat]) / doubt) ** 2 for child in self.children
        ]
        for share, child in zip(shares, self.children, strict=True):
            if reach * share >= LEAST_REACH:
                child.leaves(reach * share, doubt, found)


def _rate(leaves: Sequence[Node]) -> None:
    rated = values([leaf.state for leaf in leaves])
    for leaf, worth in zip(leaves, np.hstack([utilities(rated), rated[..., 0]]).tolist(), strict=True):
        leaf.worth = worth


def look_ahead(states: Sequence[State]) -> list[Node]:
    """A valued node for each state, at the end of the turn. A draw is averaged over its tiles."""
    nodes, candidates = list(map(Node, states)), Candidates()
    leaves = []
    for node in nodes:
        leaves += [node] if node.state.phase in ("turn", "over") else node.grow(candidates)
    _rate(leaves)
    for node in nodes:
        node.back_up()
    return nodes


def search(state: State, leanings: dict[Move, float], budget: int) -> dict[Move, Node]:
    """A valued node for each move."""
    afters = [state.apply(move) for move in leanings]
    nodes = deepen(afters, [*leanings.values()], state.turn, budget, is_last_round(state))
    return dict(zip(leanings, nodes, strict=True))


def deepen(
    states: Sequence[State], leanings: Sequence[float], seat: int, budget: int, last_round: bool
) -> list[Node]:
    """A valued node for each state. It goes on until one, with its leaning, is clearly best for the seat.

    `budget` is how many positions it may value beyond the turn.
    """
    # In the last round even a clear favourite is looked into, since the true result is within reach.
    doubt, fewest = (LAST_DOUBT, 1) if last_round else (DOUBT, 2)
    nodes, candidates = look_ahead(states), Candidates()
    while budget > 0:
        ratings = [node.worth[seat] + lean for node, lean in zip(nodes, leanings, strict=True)]
        reaches = [1 - (max(ratings) - rating) / doubt for rating in ratings]
        contenders = [(reach, node) for reach, node in zip(reaches, nodes, strict=True) if reach > 0]
        found: list[tuple[float, Node]] = []
        for reach, node in contenders:
            node.leaves(reach, doubt, found)
        if len(contenders) < fewest or not found:
            break
        budget -= _grow_likeliest(found, candidates, budget) + BATCH_COST
        for _, node in contenders:
            node.back_up()
    return nodes


def _grow_likeliest(found: list[tuple[float, Node]], candidates: Candidates, budget: int) -> int:
    """Returns how many positions it has valued."""
    found.sort(key=itemgetter(0), reverse=True)
    grown, leaves = [], list[Node]()
    for reach, node in found:
        if len(leaves) >= budget or reach < found[0][0] / 4:
            break
        leaves += node.grow(candidates)
        grown.append(node)
    _rate(leaves)
    for node in grown:
        if node.moves:
            candidates.note(node.state, node.moves, [child.worth[node.state.turn] for child in node.children])
    return len(leaves)
