"""The rest of a round as a small game of its own, for `engine.search`.

Until a player takes a truck their zoo hardly changes, so a round comes down to who ends up with which
tiles. A node holds only the trucks and who is still in, and taking a truck pays what it is worth.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from engine.core.protocols import CHANCE, Actor, Seat
from engine.search import Branch, Values
from zooloretto.bots.appraisal import appraisal_for
from zooloretto.bots.draws import Draws, rough_draws
from zooloretto.bots.valuation import Valuation
from zooloretto.model.tiles import Tile, Tiles
from zooloretto.state import State

Truck: TypeAlias = tuple[int, Tiles]
"""Its free spaces, and its tiles."""

DRAWING = "?"

USUAL_TILE = 1.3
"""What a tile not yet drawn is taken to be worth, by a player who does not count the tiles."""

Node: TypeAlias = tuple["Stakes", tuple[Truck, ...], tuple[Seat, ...], Tile]
"""The zoos, the trucks in the middle (sorted), the players still in from the next to act, and the
tile being loaded: `DRAWING` before it is seen, and empty at the start of a turn."""


class Stakes(dict[Truck, list[float]]):
    """For one set of zoos: what each truck is worth to each player who is still in."""

    def __init__(self, valuation: Valuation, state: State, seats: Sequence[Seat], tiles: Draws) -> None:
        self._players = len(state.zoos)
        self._appraisals = {
            seat: appraisal_for(valuation, state.zoos[seat], state.coins[seat]) for seat in seats
        }
        self.hope = [USUAL_TILE] * self._players
        """What a free space is worth to each player."""
        for seat, appraisal in self._appraisals.items() if tiles else ():
            gains = [(appraisal.gain((tile,)), chance) for tile, chance in tiles]
            # A bad tile can often be left to someone else.
            self.hope[seat] = sum([chance * (gain if gain > 0 else gain / 2) for gain, chance in gains])

    def __missing__(self, truck: Truck) -> list[float]:
        gains = self[truck] = [0.0] * self._players
        for seat, appraisal in self._appraisals.items():
            gains[seat] = appraisal.gain(truck[1])
        return gains

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


def with_tile(truck: Truck, tile: Tile) -> Truck:
    return truck[0] - 1, tuple(sorted((*truck[1], tile)))


def seats_in(state: State) -> tuple[Seat, ...]:
    """The players still in the round, from the one whose turn it is."""
    players = len(state.took)
    order = [(state.turn + step) % players for step in range(players)]
    return tuple([seat for seat in order if state.took[seat] is None])


def trucks_of(state: State) -> dict[int, Truck]:
    spaces = state.setup.truck_spaces
    return {n: (spaces[n] - len(tiles), tiles) for n, tiles in enumerate(state.trucks) if tiles is not None}


class RoundModel(NamedTuple):
    players: int
    rivalry: float
    """How much a point for one rival counts against a point of one's own."""
    draws: Draws
    patience: tuple[float, float, float] = (0.2, 0.6, 1.0)
    """The share of a free space's worth that goes to the next to act, to those after, and to the last."""

    def payoff(self, gains: Sequence[float]) -> Values:
        """What each player makes of everyone's gains."""
        rivalry = self.rivalry
        shared = rivalry * sum(gains)
        return [gain * (1 + rivalry) - shared for gain in gains]

    def roughly(self, root: Node, branches: Sequence[Branch[Node]], kinds: int) -> "RoundModel":
        """With only so many kinds of tile, told apart by what they do to the trucks at the root."""

        def effects(tile: Tile) -> list[float]:
            loaded = [with_tile(truck, tile) for truck in root[1] if truck[0]]
            return [gain for node, _, _ in branches for truck in loaded for gain in node[0][truck]]

        return self._replace(draws=rough_draws(self.draws, effects, kinds))

    def mover(self, node: Node) -> Actor | None:
        _, _, seats, tile = node
        if tile == DRAWING:
            return CHANCE
        return seats[0] if seats else None

    def outcomes(self, node: Node) -> Sequence[tuple[Node, float]]:
        stakes, trucks, seats, _ = node
        return [((stakes, trucks, seats, tile), chance) for tile, chance in self.draws]

    def branches(self, node: Node) -> Sequence[Branch[Node]]:
        stakes, trucks, seats, tile = node
        if tile:
            return [self.load(node, truck) for truck in dict.fromkeys(trucks) if truck[0]]
        loaded = [truck for truck in trucks if truck[1]]
        if len(loaded) > 1 and len(seats) != 2:
            loaded = [max(loaded, key=lambda truck: stakes[truck][seats[0]])]
        found = [self.take(node, truck) for truck in loaded]
        if trucks[-1][0]:
            found.append(self.draw(node))
        return found

    def draw(self, node: Node) -> Branch[Node]:
        return (node[0], node[1], node[2], DRAWING), None, 0

    def load(self, node: Node, truck: Truck) -> Branch[Node]:
        stakes, trucks, seats, tile = node
        after = list(trucks)
        after[trucks.index(truck)] = with_tile(truck, tile)
        after.sort()
        return (stakes, tuple(after), seats[1:] + seats[:1], ""), None, 1

    def take(self, node: Node, truck: Truck) -> Branch[Node]:
        stakes, trucks, seats, _ = node
        index = trucks.index(truck)
        gains = [0.0] * self.players
        gains[seats[0]] = stakes[truck][seats[0]]
        return (stakes, trucks[:index] + trucks[index + 1 :], seats[1:], ""), self.payoff(gains), 1

    def estimate(self, node: Node) -> Values:
        """As if the players now picked trucks in turn, each with some hope for the free spaces."""
        stakes, trucks, seats, tile = node
        gains = [0.0] * self.players
        if tile:
            seats = seats[1:] + seats[:1]
        if not seats:
            return gains
        rows = [(stakes[truck], truck[0]) for truck in trucks]
        last = seats[-1]
        hope = stakes.hope[last] * self.patience[2]
        for_last = [row[last] + room * hope for row, room in rows]
        patience = self.patience[0]
        for seat in seats[:-1]:
            hope = stakes.hope[seat] * patience
            own = [row[seat] + room * hope for row, room in rows]
            pick = own.index(max(own))
            if len(seats) == 2 and pick != (coveted := for_last.index(max(for_last))):
                second, best = sorted(for_last)[-2:]
                if own[coveted] + self.rivalry * (best - second) > own[pick]:
                    pick = coveted
            gains[seat] = own[pick]
            del rows[pick], for_last[pick]
            patience = self.patience[1]
        gains[last] = max(for_last)
        return self.payoff(gains)
