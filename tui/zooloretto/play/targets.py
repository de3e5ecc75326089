"""The things on the board that a choice can be about."""

from typing import Literal, NamedTuple

from engine.core.protocols import Seat
from tui.play.running_game import RunningGame
from zooloretto import Place, Tile


class Target(NamedTuple):
    """A thing on the board. A place is an enclosure, an expansion or the barn; a tile lies in a place."""

    kind: Literal["pile", "truck", "place", "tile", "zoo", "unseen"]
    number: int = 0
    """The truck, or the seat whose zoo it is in."""
    place: Place = ""
    tile: Tile = ""


PILE = Target("pile")
UNSEEN = Target("unseen")
"""The pile, for a look at what is in it."""


def truck_target(truck: int) -> Target:
    return Target("truck", truck)


def zoo_target(seat: Seat) -> Target:
    return Target("zoo", seat)


def place_target(seat: Seat, place: Place) -> Target:
    return Target("place", seat, place)


def tile_target(seat: Seat, place: Place, tile: Tile) -> Target:
    return Target("tile", seat, place, tile)


def named_targets(session: RunningGame, mover: Seat) -> list[Target]:
    """What the coach's reason is about."""
    places = (place_target(mover, place) for place in session.named("place"))
    return [*map(truck_target, session.named("truck")), *places]
