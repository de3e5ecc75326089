"""A round between two players, played out in every way to its end.

It is the game of `lookahead`. But with two players one number says it all, the lead, and the trucks are
small. So every position can be valued in tables, from the full trucks back to the present ones, in a
small part of the time that the general search would take.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from math import comb, inf, prod
from operator import mul
from typing import NamedTuple, TypeAlias

from engine.core.protocols import Seat
from engine.search import Branch
from zooloretto.bots.draws import Draws
from zooloretto.bots.lookahead import DRAWING, Node, RoundModel, Stakes, Truck, with_tile

TRUCKS = 3
"""How many trucks the round must begin with."""
FEWEST_KINDS = 4
"""Of tile: with fewer, the round would be too unlike the real one."""


def _positions(nodes: Sequence[Node], kinds: int) -> int:
    """In how many ways so many kinds of tile can be added to the trucks of these nodes."""
    return sum([prod([comb(kinds + room, room) for room, _ in trucks]) for _, trucks, _, _ in nodes])


def leads(model: RoundModel, root: Node, branches: Sequence[Branch[Node]], steps: int) -> list[float] | None:
    """What each branch is worth to the mover at the root, or None if that would take too many steps."""
    seat, nodes = root[2][0], [node for node, _, _ in branches]
    kinds = len(model.draws)
    while _positions(nodes, kinds) > steps:
        if kinds <= FEWEST_KINDS:
            return None
        kinds -= 1

    shares = [1.0 if player == seat else model.rivalry for player in range(2)]
    duel = _Duel(model.roughly(root, branches, kinds).draws, shares)
    return [duel.lead(node, seat) + (paid[seat] if paid else 0.0) for node, paid, _ in branches]


class _Load(NamedTuple):
    """One way in which a truck may come to be loaded."""

    added: int
    gains: Sequence[float]
    """For each seat. Minus infinity while it is empty, since it cannot be taken."""
    after: Sequence[int]
    """Where it stands among the truck's loads with each of the draws added. Empty once it is full."""


_Loads: TypeAlias = list[_Load]
"""All of one truck's, each after those that it can lead to. The last is the truck as it is."""
_Row: TypeAlias = list[float]
"""For each load of a truck, what the position is worth to the player who has just loaded."""


class _Duel:
    def __init__(self, draws: Draws, shares: Sequence[float]) -> None:
        """`shares` is how much each seat's gains count."""
        self._tiles, self._chances = [tile for tile, _ in draws], [chance for _, chance in draws]
        self._shares = shares

    def lead(self, node: Node, seat: Seat) -> float:
        """What the seat will gain in the rest of the round, less what its rival will."""
        stakes, trucks, seats, tile = node
        if not seats:
            return 0.0
        loads = [self._loads(stakes, truck) for truck in trucks]
        if len(seats) == 1:
            lead = self._alone(seats[0], loads[0], loads[1], tile == DRAWING)[-1][-1]
        else:
            lead = self._together(seats[0], loads[0], loads[1], loads[2], tile == DRAWING)
        return lead if seats[0] == seat else -lead

    def _loads(self, stakes: Stakes, start: Truck) -> _Loads:
        loads: _Loads = []
        places: dict[Truck, int] = {}
        layers: list[dict[Truck, list[Truck]]] = [{start: []}]
        for _ in range(start[0]):
            layers[-1] = {truck: [with_tile(truck, tile) for tile in self._tiles] for truck in layers[-1]}
            layers.append({fuller: [] for after in layers[-1].values() for fuller in after})
        for layer in reversed(layers):
            for truck, after in layer.items():
                gains = list(map(mul, stakes[truck], self._shares)) if truck[1] else [-inf, -inf]
                loads.append(_Load(start[0] - truck[0], gains, [places[fuller] for fuller in after]))
                places[truck] = len(places)
        return loads

    def _alone(self, seat: Seat, first: _Loads, second: _Loads, must_draw: bool = False) -> list[_Row]:
        table: list[_Row] = []
        for a in first:
            takings = [max(a.gains[seat], b.gains[seat]) for b in second]
            if must_draw and not a.added:
                takings[-1] = -inf
            table.append(self._row(second, takings, [table[fuller] for fuller in a.after], 1))
        return table

    def _together(self, seat: Seat, first: _Loads, second: _Loads, third: _Loads, must_draw: bool) -> float:
        # By the seat that takes a truck: what its rival then makes of the other two.
        no_first, no_second, no_third = (
            [self._alone(1 - taker, *rest) for taker in range(2)]
            for rest in ((second, third), (first, third), (first, second))
        )
        table: list[list[_Row]] = []
        for i, a in enumerate(first):
            table.append([])
            for j, b in enumerate(second):
                takings = []
                for k, c in enumerate(third):
                    mover = (seat + a.added + b.added + c.added) % 2
                    takings.append(
                        max(
                            a.gains[mover] - no_first[mover][j][k],
                            b.gains[mover] - no_second[mover][i][k],
                            c.gains[mover] - no_third[mover][i][j],
                        )
                    )
                if must_draw and not (a.added or b.added):
                    takings[-1] = -inf
                on_first, on_second = [table[n][j] for n in a.after], [table[i][n] for n in b.after]
                if on_first and on_second:
                    on_first = [list(map(max, x, y)) for x, y in zip(on_first, on_second, strict=True)]
                table[i].append(self._row(third, takings, on_first or on_second, -1))
        return -table[-1][-1][-1]

    def _row(self, loads: _Loads, takings: list[float], elsewhere: list[_Row], sign: int) -> _Row:
        """The better of taking and drawing. `elsewhere` has each draw loaded on the best other truck."""
        row: _Row = []
        chances = self._chances
        others = zip(*elsewhere, strict=True) if elsewhere else repeat([-inf] * len(chances))
        for load, taking, other in zip(loads, takings, others, strict=False):
            best: Iterable[float] = map(max, other, map(row.__getitem__, load.after)) if load.after else other
            row.append(sign * max(taking, sum(map(mul, chances, best))))
        return row
