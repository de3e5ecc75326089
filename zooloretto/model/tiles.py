"""Z1: the tiles. A tile is its name, such as "panda:m", and a heap of tiles is a sorted tuple."""

from typing import Final, TypeAlias

from engine.core.data import figures

Tile: TypeAlias = str
Tiles: TypeAlias = tuple[Tile, ...]

COIN: Final = "coin"

with figures("zooloretto", "tiles.toml") as _box:
    SPECIES: Final[tuple[str, ...]] = tuple(_box["species"])
    STALLS: Final[tuple[Tile, ...]] = tuple(_box["stalls"])
    END_PILE: Final = int(_box["end_pile"])
    _pairs = int(_box["copies"]["pairs"])
    _of_a_species = {"": int(_box["copies"]["plain"]), ":m": _pairs, ":f": _pairs, ":young": _pairs}
    COPIES: Final[dict[Tile, int]] = {
        **{species + mark: count for species in SPECIES for mark, count in _of_a_species.items()},
        **dict.fromkeys(STALLS, int(_box["copies"]["stall"])),
        COIN: int(_box["copies"]["coin"]),
    }
    """How many of each tile exist."""

KIND: Final = {tile: tile.partition(":")[0] for tile in COPIES}
"""An animal's species. Any other tile is its own kind."""

MALE: Final = {species: f"{species}:m" for species in SPECIES}
FEMALE: Final = {species: f"{species}:f" for species in SPECIES}
YOUNG: Final = {species: f"{species}:young" for species in SPECIES}
ANIMALS: Final = frozenset(tile for tile, kind in KIND.items() if kind in SPECIES)

BAG_TILES: Final = tuple(sorted(COPIES.keys() - YOUNG.values()))
"""What a bag counts, in the order of `State.bag` and of `chances()`. Seeded games depend on it."""
BAG_INDEX: Final = {tile: index for index, tile in enumerate(BAG_TILES)}


def plus(tiles: Tiles, *more: Tile) -> Tiles:
    heap = [*tiles, *more]
    heap.sort()
    return tuple(heap)


def minus(tiles: Tiles, tile: Tile) -> Tiles:
    heap = [*tiles]
    heap.remove(tile)
    return tuple(heap)


def of_kind(tiles: Tiles, kind: str) -> Tiles:
    return tuple([tile for tile in tiles if KIND[tile] == kind])
