"""What tiles and money actions are worth to one zoo."""

from functools import lru_cache
from math import inf
from operator import itemgetter

from zooloretto.bots.plans import likely_places
from zooloretto.bots.sensible import is_wasteful
from zooloretto.bots.simple.valuation import Valuation
from zooloretto.chapters.money import ACTIONS
from zooloretto.chapters.placing import put
from zooloretto.model.tiles import COIN, Tiles
from zooloretto.model.zoo import BARN, COSTS, Zoo
from zooloretto.moves import Move

BEAM = 2
"""How many ways of placing a truck's first tiles are followed up."""

_FIRST = itemgetter(0)


class Appraisal(dict[Tiles, float]):
    """For the tiles of a truck: how much taking them adds to the zoo's value."""

    def __init__(self, valuation: Valuation, zoo: Zoo, coins: int) -> None:
        self._valuation, self._zoo, self._coins = valuation, zoo, coins
        self._actions: dict[Move, float] = {}
        self.base = valuation.value(zoo, coins)
        self._ways: dict[Tiles, list[tuple[float, Zoo, int]]] = {(): [(self.base, zoo, coins)]}

    def __missing__(self, tiles: Tiles) -> float:
        gain = self[tiles] = (self._ways.get(tiles) or self._best_ways(tiles))[0][0] - self.base
        return gain

    def of_action(self, action: Move) -> float:
        """How much a money action adds to the zoo's value, its cost included."""
        if action not in self._actions:
            gain = -inf
            if not is_wasteful(self._zoo, action):
                boxed = self._valuation.outlook.setup.boxed
                zoo, earned = ACTIONS[action.verb](self._zoo, action, boxed, None)
                gain = self._valuation.value(zoo, self._coins + earned - COSTS[action.verb]) - self.base
            self._actions[action] = gain
        return self._actions[action]

    def _best_ways(self, tiles: Tiles) -> list[tuple[float, Zoo, int]]:
        tile, value = tiles[-1], self._valuation.value
        boxed = self._valuation.outlook.setup.boxed
        ways = []
        for _, zoo, coins in self._ways.get(tiles[:-1]) or self._best_ways(tiles[:-1]):
            if tile == COIN:
                ways.append((value(zoo, coins + 1), zoo, coins + 1))
                continue
            places = likely_places(zoo, tile)
            if len(places) > 2 and places[-1] == BARN:  # with two places to choose from, the barn is no help
                places.pop()
            for place in places:
                after, earned = put(zoo, tile, place, boxed)
                ways.append((value(after, coins + earned), after, coins + earned))
        if len(ways) > 1:
            ways.sort(key=_FIRST, reverse=True)
            del ways[BEAM:]
        self._ways[tiles] = ways
        return ways


appraisal_for = lru_cache(maxsize=32)(Appraisal)
