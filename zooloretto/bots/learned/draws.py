"""The tiles that the search tries for a draw. Tiles that come to much the same are tried as one."""

from zooloretto.model.tiles import BAG_TILES, FEMALE, KIND, MALE, STALLS, Tile
from zooloretto.state import State

_MATE = {MALE[name]: FEMALE[name] for name in MALE} | {FEMALE[name]: MALE[name] for name in MALE}


def likely_draws(state: State) -> list[tuple[Tile, float]]:
    """Tiles of the bag, with chances that add up to 1."""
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
