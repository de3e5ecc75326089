"""Moves, and a constructor for each verb. Equal moves share one object, which keeps histories small."""

from functools import lru_cache
from typing import Any, NamedTuple

from engine.core.protocols import CHANCE, Seat
from zooloretto.model.tiles import Tile
from zooloretto.model.zoo import BARN, NUMBER, Place


class Move(NamedTuple):
    """`str(move)` is its notation. Fields that a verb does not use are empty."""

    seat: Any
    """A seat, or `CHANCE` for the verb "tile"."""
    verb: str
    tile: Tile = ""
    """In a swap with the barn, the species that leaves it."""
    place: Place = ""
    """Where the tile goes; the second place of a swap."""
    source: Place = ""
    """Where a shifted stall stands; the first place of a swap."""
    truck: int = -1
    seller: Seat = -1

    def __str__(self) -> str:
        return f"{self.seat} {self.verb} {_ARGUMENTS.get(self.verb, '').format(self)}".rstrip()


_ARGUMENTS = {
    "tile": "{0.tile}",
    "load": "{0.truck}",
    "take": "{0.truck}",
    "place": "{0.tile} {0.place}",
    "move": "{0.tile} {0.place}",
    "shift": "{0.tile} {0.source} {0.place}",
    "swap": "{0.source} {0.place} {0.tile}",
    "buy": "{0.seller} {0.tile} {0.place}",
    "discard": "{0.tile}",
}

_shared = lru_cache(maxsize=8192, typed=True)


@_shared
def draw(seat: Seat) -> Move:
    return Move(seat, "draw")


@_shared
def tile(tile: Tile) -> Move:
    """Chance turns this tile over."""
    return Move(CHANCE, "tile", tile)


@_shared
def load(seat: Seat, truck: int) -> Move:
    return Move(seat, "load", truck=truck)


@_shared
def take(seat: Seat, truck: int) -> Move:
    return Move(seat, "take", truck=truck)


@_shared
def place(seat: Seat, tile: Tile, place: Place) -> Move:
    return Move(seat, "place", tile, place)


@_shared
def move(seat: Seat, tile: Tile, place: Place) -> Move:
    """From the barn to an enclosure or a stall space."""
    return Move(seat, "move", tile, place)


@_shared
def shift(seat: Seat, stall: Tile, source: Place, place: Place) -> Move:
    return Move(seat, "shift", stall, place, source)


@_shared
def swap(seat: Seat, first: Place, second: Place, species: str = "") -> Move:
    """The places may come in either order. If one is the barn, name the species that leaves it."""
    if NUMBER.get(first, 0) > NUMBER.get(second, 0):
        first, second = second, first
    return Move(seat, "swap", species if second == BARN else "", second, first)


@_shared
def buy(seat: Seat, seller: Seat, tile: Tile, place: Place) -> Move:
    return Move(seat, "buy", tile, place, seller=seller)


@_shared
def discard(seat: Seat, tile: Tile) -> Move:
    return Move(seat, "discard", tile)


@_shared
def expand(seat: Seat) -> Move:
    return Move(seat, "expand")
