"""What tiles are worth to one zoo, and where they are best put."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from zooloretto.bots.close_valuation import CloseValuation
from zooloretto.bots.outlook import Outlook
from zooloretto.bots.valuation import Valuation
from zooloretto.bots.weights import Weights
from zooloretto.chapters.placing import places_for, put
from zooloretto.model.tiles import COIN, KIND, Tile, Tiles, minus
from zooloretto.model.zoo import BARN, Place, Zoo

BEAM = 2
"""How many ways of placing a truck's first tiles a quick appraisal follows up."""

_FIRST = itemgetter(0)
_weights_at = lru_cache(maxsize=128)(Weights.at)


class Plan(NamedTuple):
    steps: tuple[tuple[Tile, Place], ...]
    zoo: Zoo
    coins: int


@lru_cache(maxsize=8)
def valuation_for(outlook: Outlook, weights: Weights) -> Valuation:
    kind = CloseValuation if weights.close else Valuation
    return kind(outlook, _weights_at(weights, outlook.rounds))


def _likely_places(zoo: Zoo, tile: Tile) -> list[Place]:
    """With its own species if there is room, or else anywhere."""
    kind = KIND[tile]
    return [home.place for home in zoo.enclosures if home.room and home.species == kind] or places_for(
        zoo, tile
    )


def best_plan(valuation: Valuation, zoo: Zoo, coins: int, hand: Tiles, thorough: bool = True) -> Plan:
    """The best order and places for the hand. If `thorough`, every legal way is tried."""
    boxed = valuation.outlook.setup.boxed
    places = places_for if thorough else _likely_places
    seen = set()

    def plans(plan: Plan, rest: Tiles) -> Iterator[Plan]:
        if not rest:
            yield plan
        for tile in dict.fromkeys(rest):
            later = minus(rest, tile)
            for place in places(plan.zoo, tile):
                after, earned = put(plan.zoo, tile, place, boxed)
                if (key := (after, plan.coins + earned, later)) not in seen:
                    seen.add(key)
                    yield from plans(Plan((*plan.steps, (tile, place)), after, plan.coins + earned), later)

    return max(plans(Plan((), zoo, coins), hand), key=lambda plan: valuation.value(plan.zoo, plan.coins))


class Appraisal:
    """The quick form of `best_plan`, for the many trucks that a look-ahead meets."""

    def __init__(self, valuation: Valuation, zoo: Zoo, coins: int) -> None:
        self._valuation = valuation
        self.base = valuation.value(zoo, coins)
        self._ways: dict[Tiles, list[tuple[float, Zoo, int]]] = {(): [(self.base, zoo, coins)]}

    def gain(self, tiles: Tiles) -> float:
        """How much taking these tiles adds to the zoo's value."""
        return self._best_ways(tiles)[0][0] - self.base

    def _best_ways(self, tiles: Tiles) -> list[tuple[float, Zoo, int]]:
        if (ways := self._ways.get(tiles)) is not None:
            return ways
        tile, value = tiles[-1], self._valuation.value
        boxed = self._valuation.outlook.setup.boxed
        ways = []
        for _, zoo, coins in self._best_ways(tiles[:-1]):
            if tile == COIN:
                ways.append((value(zoo, coins + 1), zoo, coins + 1))
                continue
            places = _likely_places(zoo, tile)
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
