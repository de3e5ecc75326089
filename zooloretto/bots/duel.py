"""A round between two players, played out in every way to its end.

It is the game of `lookahead`. But with two players one number says it all, the lead, and the trucks are
small, so every position can be valued in a small part of the time that the general search would take.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import comb, inf, prod
from operator import mul

from engine.protocols import Seat
from engine.search import Branch
from zooloretto.bots.draws import Draws, rough_draws
from zooloretto.bots.lookahead import DRAWING, Node, RoundModel, Stakes, Truck, with_tile
from zooloretto.tiles import Tile

FEWEST_KINDS = 4
"""Of tile: with fewer, the round would be too unlike the real one."""
TRUCKS = 3
"""How many trucks the round must begin with."""


def _positions(nodes: Sequence[Node], kinds: int) -> int:
    """In how many ways so many kinds of tile can be added to the trucks of these nodes."""
    return sum([prod([comb(kinds + room, room) for room, _ in trucks]) for _, trucks, _, _ in nodes])


def leads(model: RoundModel, root: Node, branches: Sequence[Branch[Node]], steps: int) -> list[float]:
    """What each branch is worth to the mover at the root. Like tiles are merged until the steps suffice."""
    _, trucks, seats, _ = root
    nodes = [node for node, _, _ in branches]
    seat, all_stakes = seats[0], list(dict.fromkeys([stakes for stakes, _, _, _ in nodes]))

    def effects(tile: Tile) -> list[float]:
        loaded = [with_tile(truck, tile) for truck in trucks if truck[0]]
        return [gain for stakes in all_stakes for truck in loaded for gain in stakes[truck]]

    kinds = len(model.draws)
    while kinds > FEWEST_KINDS and _positions(nodes, kinds) > steps:
        kinds -= 1
    draws = rough_draws(model.draws, effects, kinds)
    shares = [1.0 if player == seat else model.rivalry for player in range(2)]
    duels = {stakes: _Duel(stakes, draws, shares) for stakes in all_stakes}
    return [duels[node[0]].lead(node, seat) + (paid[seat] if paid else 0.0) for node, paid, _ in branches]


class _Load:
    """A truck with some tiles on it. There is one object for each, which makes it a quick key."""

    __slots__ = ("after", "gains")

    def __init__(self, gains: Sequence[float], after: Sequence["_Load"]) -> None:
        self.gains = gains
        """For each seat. Minus infinity while it is empty, since it cannot be taken."""
        self.after = after
        """With each of the draws added. Empty once it is full."""


class _Duel:
    """Values the nodes of one set of zoos. What it remembers lasts for one decision."""

    def __init__(self, stakes: Stakes, draws: Draws, shares: Sequence[float]) -> None:
        """`shares` is how much each seat's gains count."""
        self._stakes, self._shares = stakes, shares
        self._tiles, self._chances = zip(*draws, strict=True)
        self._load = cache(self._load_of)
        self._alone = cache(self._best_alone)
        self._together = cache(self._best_together)

    def lead(self, node: Node, seat: Seat) -> float:
        """What the seat will gain in the rest of the round, less what its rival will."""
        _, trucks, seats, tile = node
        if not seats:
            return 0.0
        mover, loads = seats[0], [self._load(truck) for truck in trucks]
        if len(seats) == 2:
            both: Callable[..., float] = self._draw_together if tile == DRAWING else self._together
            lead = both(mover, *loads)
        else:
            one: Callable[..., float] = self._draw_alone if tile == DRAWING else self._alone
            lead = one(mover, *loads)
        return lead if mover == seat else -lead

    def _load_of(self, truck: Truck) -> _Load:
        gains = list(map(mul, self._stakes[truck], self._shares)) if truck[1] else [-inf, -inf]
        return _Load(gains, [self._load(with_tile(truck, tile)) for tile in self._tiles] if truck[0] else ())

    def _best_alone(self, seat: Seat, a: _Load, b: _Load) -> float:
        return max(a.gains[seat], b.gains[seat], self._draw_alone(seat, a, b))

    def _draw_alone(self, seat: Seat, a: _Load, b: _Load) -> float:
        alone, ways = self._alone, []
        if a.after:
            ways.append([alone(seat, more, b) for more in a.after])
        if b.after:
            ways.append([alone(seat, a, more) for more in b.after])
        return self._average(max, ways) if ways else -inf

    def _best_together(self, seat: Seat, a: _Load, b: _Load, c: _Load) -> float:
        alone, rival = self._alone, 1 - seat
        return max(
            a.gains[seat] - alone(rival, b, c),
            b.gains[seat] - alone(rival, a, c),
            c.gains[seat] - alone(rival, a, b),
            self._draw_together(seat, a, b, c),
        )

    def _draw_together(self, seat: Seat, a: _Load, b: _Load, c: _Load) -> float:
        together, rival, ways = self._together, 1 - seat, []
        if a.after:
            ways.append([together(rival, more, b, c) for more in a.after])
        if b.after:
            ways.append([together(rival, a, more, c) for more in b.after])
        if c.after:
            ways.append([together(rival, a, b, more) for more in c.after])
        return -self._average(min, ways) if ways else -inf

    def _average(self, best: Callable[..., float], ways: list[list[float]]) -> float:
        """Over the draws, of the best of the trucks that each could go on."""
        total: float = sum(map(mul, self._chances, map(best, *ways) if len(ways) > 1 else ways[0]))
        return total
