"""The ways to place a hand."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from zooloretto.chapters.placing import places_for, put
from zooloretto.chapters.scoring import score
from zooloretto.model.tiles import ANIMALS, KIND, Tile, Tiles, minus
from zooloretto.model.zoo import BARN, Place, Zoo

Places: TypeAlias = Callable[[Zoo, Tile], list[Place]]


class Plan(NamedTuple):
    steps: tuple[tuple[Tile, Place], ...]
    zoo: Zoo
    earned: int


def likely_places(zoo: Zoo, tile: Tile) -> list[Place]:
    """An animal goes with its own species if there is room, and a new kind of stall on a stall space."""
    if tile in ANIMALS:
        kind, own = KIND[tile], []
        for home in zoo.enclosures:
            if home.species == kind and home.room:
                own.append(home.place)
        return own or places_for(zoo, tile)
    places = places_for(zoo, tile)
    if len(places) > 2 or (len(places) == 2 and all(tile not in home.stalls for home in zoo.enclosures)):
        places.remove(BARN)
    return places


@lru_cache(maxsize=2048)
def plans(zoo: Zoo, hand: Tiles, boxed: bool, places: Places) -> list[Plan]:
    """One plan for each zoo that the hand can make: the one that earns most."""
    if not hand:
        return [Plan((), zoo, 0)]
    found: dict[Zoo, Plan] = {}
    # Order matters only among animals of one species.
    for tile in dict.fromkeys([tile for tile in hand if KIND[tile] == KIND[hand[0]]]):
        rest = minus(hand, tile)
        for place in places(zoo, tile):
            after, coins = put(zoo, tile, place, boxed)
            for steps, end, earned in plans(after, rest, boxed, places) if rest else [((), after, 0)]:
                if end not in found or found[end].earned < coins + earned:
                    found[end] = Plan(((tile, place), *steps), end, coins + earned)
    return list(found.values())


@lru_cache(maxsize=2048)
def highest_scoring(zoo: Zoo, hand: Tiles, boxed: bool) -> Plan:
    """The plan for the last round, when prospects count for nothing."""
    ways = plans(zoo, hand, boxed, places_for)
    return max(ways, key=lambda plan: (score(plan.zoo), plan.earned, -len(plan.zoo.barn)))
