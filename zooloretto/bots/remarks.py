"""Why a CPU makes a move, in a line, for hints."""

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from zooloretto.formats.vocabulary import VOCABULARY
from zooloretto.model.tiles import Tile
from zooloretto.model.zoo import Place


class ZooRemark(Remark):
    vocabulary = VOCABULARY


class OnlyMove(ZooRemark):
    template = N_("There is no other move.")


class NothingToTake(ZooRemark):
    template = N_("The trucks are empty, and no money action is worth its price.")


class WaitsForMore(ZooRemark):
    template = N_("No truck is good enough yet to leave the round for.")


class DrawsAlone(ZooRemark):
    template = N_("Nobody else can take a truck now, and another tile is likely to help.")


class BuildsOwnTruck(ZooRemark):
    template = N_("The {tile:tile} makes {truck:truck} better for your zoo.")
    tile: Tile
    truck: int


class SpoilsTruck(ZooRemark):
    template = N_("The {tile:tile} spoils {truck:truck} for {rival:player}.")
    tile: Tile
    truck: int
    rival: Seat


class LeastHarm(ZooRemark):
    template = N_("The {tile:tile} does you the least harm on {truck:truck}.")
    tile: Tile
    truck: int


class TakesPoints(ZooRemark):
    template = N_("Taking {truck:truck} raises your score by {points} at once.")
    truck: int
    points: int


class TakesProspects(ZooRemark):
    template = N_("What is on {truck:truck} should pay off later, and waiting may spoil it.")
    truck: int


class CutsLosses(ZooRemark):
    template = N_("No truck helps you, and {truck:truck} is the safest way out of the round.")
    truck: int


class Breeds(ZooRemark):
    template = N_("It brings a pair together, and a young {species:species} is born.")
    species: str


class Fills(ZooRemark):
    template = N_("It fills {place:place}.")
    place: Place


class GainsPoints(ZooRemark):
    template = N_("It raises your score by {points}.")
    points: int


class JoinsItsKind(ZooRemark):
    template = N_("It brings {place:place} closer to full.")
    place: Place


class StartsEnclosure(ZooRemark):
    template = N_("The {species:species} has the best prospects in {place:place}.")
    species: str
    place: Place


class BacksEnclosure(ZooRemark):
    template = N_("With a stall beside it, {place:place} scores even if it stays half empty.")
    place: Place


class KeepsRoom(ZooRemark):
    template = N_("The {tile:tile} can wait in the barn: the room is worth more to other tiles.")
    tile: Tile


class MakesRoom(ZooRemark):
    template = N_("Another enclosure gives more animals a home.")


class Rearranges(ZooRemark):
    template = N_("It leaves your zoo better placed for the tiles still to come.")
