"""The tiles that a look-ahead tries for a draw. Tiles that come to much the same are tried as one."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist
from typing import TypeAlias

from engine.core.protocols import Seat
from zooloretto.model.tiles import BAG_TILES, FEMALE, KIND, MALE, STALLS, Tile
from zooloretto.model.zoo import Zoo
from zooloretto.state import State

_MATE = {MALE[name]: FEMALE[name] for name in MALE} | {FEMALE[name]: MALE[name] for name in MALE}

Draws: TypeAlias = list[tuple[Tile, float]]


def likely_draws(state: State, seats: Sequence[Seat]) -> Draws:
    """The bag's tiles with their chances. Those that come to the same thing in this round are one."""
    zoos: list[Zoo] = [state.zoos[seat] for seat in seats]
    about = {tile for zoo in zoos for home in zoo.enclosures if home.room for tile in home.animals}
    about.update(state.hand, *[tiles for tiles in state.trucks if tiles])
    groups: dict[object, tuple[Tile, int]] = {}
    for tile, count in zip(BAG_TILES, state.bag, strict=True):
        if not count:
            continue
        key: object = tile
        if tile in STALLS:
            key = tile in about, *[any(tile in home.stalls for home in zoo.enclosures) for zoo in zoos]
        elif tile in _MATE and _MATE[tile] not in about:
            key = tile = KIND[tile]
        first, earlier = groups.get(key, (tile, 0))
        groups[key] = first, earlier + count
    total = sum(state.bag)
    return [(tile, count / total) for tile, count in groups.values()]


def rough_draws(draws: Draws, effects: Callable[[Tile], Sequence[float]], most: int) -> Draws:
    """At most so many tiles. One that is rare, or has the effects of another, gives that one its chance."""
    chances = dict(draws)
    if len(chances) <= most:
        return draws
    known = {tile: effects(tile) for tile in chances}
    gaps = {(one, other): dist(known[one], known[other]) for one, other in combinations(chances, 2)}
    while len(chances) > most:
        pair = min(
            combinations(chances, 2), key=lambda two: min(chances[two[0]], chances[two[1]]) * gaps[two]
        )
        rarer, kept = sorted(pair, key=chances.__getitem__)
        chances[kept] += chances.pop(rarer)
    return list(chances.items())
