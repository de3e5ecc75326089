"""What a move made happen, in the order that it happened."""

from typing import Literal, TypeAlias

from engine.core.facts import Event
from engine.core.protocols import Seat
from zooloretto.model.tiles import Tile, Tiles
from zooloretto.model.zoo import Place

Log: TypeAlias = list[Event] | None
"""Where a rule notes its events. `apply` passes None, and so pays nothing for them."""


class RoundBegan(Event):
    round: int
    first: Seat


class TurnBegan(Event):
    seat: Seat


class TileDrawn(Event):
    seat: Seat
    tile: Tile
    from_end_pile: bool


class LastRoundBegan(Event):
    """The tile just drawn made this round the last (Z11)."""

    round: int


class TileLoaded(Event):
    seat: Seat
    tile: Tile
    truck: int


class TruckTaken(Event):
    seat: Seat
    truck: int
    tiles: Tiles
    """Coin tiles included."""


class CoinsMoved(Event):
    """Every change in anyone's coins is one of these. None is the bank."""

    payer: Seat | None
    payee: Seat | None
    amount: int
    reason: str
    """The word "truck" for coin tiles, "filling", or the verb of the money action paid for."""


class TilePlaced(Event):
    """From the truck just taken."""

    seat: Seat
    tile: Tile
    place: Place


class TileMoved(Event):
    """From the barn."""

    seat: Seat
    tile: Tile
    place: Place


class StallShifted(Event):
    seat: Seat
    tile: Tile
    source: Place
    place: Place


class AnimalsSwapped(Event):
    """`first_animals` went from `first` to `second`, which may be the barn, and the others came back."""

    seat: Seat
    first: Place
    second: Place
    first_species: str
    second_species: str
    first_animals: Tiles
    second_animals: Tiles


class TileBought(Event):
    seat: Seat
    seller: Seat
    tile: Tile
    place: Place


class TileDiscarded(Event):
    seat: Seat
    tile: Tile


class ZooExpanded(Event):
    seat: Seat
    place: Place


class YoungBorn(Event):
    seat: Seat
    species: str
    parents: Place
    place: Place
    """The parents' enclosure, or the barn if that was full."""


class EnclosureFilled(Event):
    seat: Seat
    place: Place
    species: str
    coins: int
    """What it earned by Z9, which may be nothing. A `CoinsMoved` follows if not."""


class TruckCleared(Event):
    """Nobody took this truck, and its tiles leave the game (Z10)."""

    truck: int
    tiles: Tiles


TieBreak: TypeAlias = Literal["none", "coins", "shared"]


class GameOver(Event):
    winners: tuple[Seat, ...]
    scores: tuple[int, ...]
    coins: tuple[int, ...]
    tie_break: TieBreak
    """It is "none" if one score was highest, "coins" if coins chose one winner, otherwise "shared"."""
