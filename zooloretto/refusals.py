"""Why a move is illegal, in words for players."""

from engine.core.phrases import N_, Refusal
from engine.core.protocols import Seat
from zooloretto.formats.vocabulary import VOCABULARY
from zooloretto.model.tiles import Tile
from zooloretto.model.zoo import Place


class ZooRefusal(Refusal):
    vocabulary = VOCABULARY


class GameIsOver(ZooRefusal):
    rule = "Z11"
    template = N_("The game is over.")


class NotAMove(ZooRefusal):
    rule = "Z4"
    template = N_("That is not a move of Zooloretto.")


class NotYourTurn(ZooRefusal):
    rule = "Z2"
    template = N_("It is the turn of {seat:player}.")
    seat: Seat


class SittingOut(ZooRefusal):
    rule = "Z5"
    template = N_("Having taken a truck, {seat:player} sits out the rest of the round.")
    seat: Seat


class TileComesFirst(ZooRefusal):
    rule = "Z4"
    template = N_("A tile is being drawn.")


class NobodyIsDrawing(ZooRefusal):
    rule = "Z4"
    template = N_("Nobody is drawing a tile now.")


class LoadFirst(ZooRefusal):
    rule = "Z4"
    template = N_("Load the {tile:tile} on a truck first.")
    tile: Tile


class PlaceFirst(ZooRefusal):
    rule = "Z5"
    template = N_("Place the tiles from your truck first.")


class NothingToLoad(ZooRefusal):
    rule = "Z4"
    template = N_("Draw a tile before loading a truck.")


class NothingToPlace(ZooRefusal):
    rule = "Z5"
    template = N_("Take a truck before placing tiles.")


class NoRoomOnTrucks(ZooRefusal):
    rule = "Z4"
    template = N_("You cannot draw: every truck in the middle is full.")


class NotInBag(ZooRefusal):
    rule = "Z1"
    template = N_("There is no {tile:tile} left to draw.")
    tile: Tile


class NoSuchTruck(ZooRefusal):
    rule = "Z2"
    template = N_("This game has no {truck:truck}.")
    truck: int


class TruckIsGone(ZooRefusal):
    rule = "Z5"
    template = N_("Somebody has already taken {truck:truck}.")
    truck: int


class TruckIsFull(ZooRefusal):
    rule = "Z4"
    template = N_("There is no room on {truck:truck}.")
    truck: int


class TruckIsEmpty(ZooRefusal):
    rule = "Z5"
    template = N_("You cannot take {truck:truck}: it is empty.")
    truck: int


class TrucksAreEmpty(ZooRefusal):
    rule = "Z5"
    template = N_("Every truck in the middle is empty.")


class NotInHand(ZooRefusal):
    rule = "Z5"
    template = N_("You have no {tile:tile} to place.")
    tile: Tile


class NoSuchEnclosure(ZooRefusal):
    rule = "Z3"
    template = N_("Your zoo has no {place:place}.")
    place: Place


class EnclosureIsFull(ZooRefusal):
    rule = "Z7"
    template = N_("There is no room in {place:place}.")
    place: Place


class OtherSpecies(ZooRefusal):
    rule = "Z7"
    template = N_("One species to an enclosure: {place:place} is home to the {species:species}.")
    place: Place
    species: str


class NoStallSpace(ZooRefusal):
    rule = "Z7"
    template = N_("There is no free stall space beside {place:place}.")
    place: Place


class TooFewCoins(ZooRefusal):
    rule = "Z6"
    template = N_("Not enough coins: this costs {cost:money}, and you have {coins:money}.")
    cost: int
    coins: int


class NotInBarn(ZooRefusal):
    rule = "Z6"
    template = N_("There is no {tile:tile} in your barn.")
    tile: Tile


class AlreadyInBarn(ZooRefusal):
    rule = "Z6"
    template = N_("The {tile:tile} is in the barn already.")
    tile: Tile


class BarnIsEmpty(ZooRefusal):
    rule = "Z6"
    template = N_("Your barn is empty.")


class NothingFits(ZooRefusal):
    rule = "Z7"
    template = N_("Nothing in your barn fits anywhere in your zoo.")


class StallsStay(ZooRefusal):
    rule = "Z6"
    template = N_("A stall stays where it was placed, except in the boxed rules.")


class NoSuchStall(ZooRefusal):
    rule = "Z6"
    template = N_("There is no {tile:tile} beside {place:place}.")
    tile: Tile
    place: Place


class NoStallToShift(ZooRefusal):
    rule = "Z6"
    template = N_("You have no stall beside an enclosure.")


class SamePlace(ZooRefusal):
    rule = "Z6"
    template = N_("Choose two different places.")


class NoAnimalsToSwap(ZooRefusal):
    rule = "Z6"
    template = N_("A swap needs animals on both sides, and {place:place} has none.")
    place: Place


class SwapWholeSpecies(ZooRefusal):
    rule = "Z6"
    template = N_("A swap with the barn takes all the animals of one species, and no stall.")


class SameSpecies(ZooRefusal):
    rule = "Z6"
    template = N_("A swap needs two different species.")


class GroupTooLarge(ZooRefusal):
    rule = "Z6"
    template = N_("The {species:species} group of {count} does not fit the {spaces} spaces of {place:place}.")
    species: str
    count: int
    place: Place
    spaces: int


class NoSwapPossible(ZooRefusal):
    rule = "Z6"
    template = N_("You have no two groups of different species that fit each other's places.")


class NoSuchSeller(ZooRefusal):
    rule = "Z6"
    template = N_("You can buy only from another player at this table.")


class NotForSale(ZooRefusal):
    rule = "Z6"
    template = N_("There is no {tile:tile} in the barn of {seller:player}.")
    seller: Seat
    tile: Tile


class NothingForSale(ZooRefusal):
    rule = "Z6"
    template = N_("The other players' barns are empty.")


class FullyExpanded(ZooRefusal):
    rule = "Z6"
    template = N_("Your zoo cannot be expanded any further.")
