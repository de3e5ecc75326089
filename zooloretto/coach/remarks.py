"""The reasons for a move. Each is a claim about the state, said to the player who moves.

What a truck is worth to a player is `worth.top_worth`, the figure that the table shows.
"""

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from zooloretto.formats.vocabulary import VOCABULARY
from zooloretto.model.tiles import Tile
from zooloretto.model.zoo import Place


class ZooRemark(Remark):
    vocabulary = VOCABULARY


# Loading


class SpoilsTruck(ZooRemark):
    template = N_(
        "The {tile:tile} spoils {truck:truck} for {rival:player}, which costs them {points:points}."
    )
    tile: Tile
    truck: int
    rival: Seat
    points: int


class SpoilsPair(ZooRemark):
    template = N_(
        "{rival:player} would get a {species:species} pair from {truck:truck}. "
        "This tile spoils it, which costs them {points:points}."
    )
    rival: Seat
    species: str
    truck: int
    points: int


class DeniesPoints(ZooRemark):
    template = N_(
        "With the {tile:tile}, {other:truck} would be worth {points:points} more to {rival:player} "
        "than any truck is this way."
    )
    tile: Tile
    other: int
    rival: Seat
    points: int


class BuildsOwnTruck(ZooRemark):
    template = N_("The {tile:tile} raises the worth of {truck:truck} to you from {before} to {after:points}.")
    tile: Tile
    truck: int
    before: int
    after: int


class KeepsOwnTruck(ZooRemark):
    template = N_("The {tile:tile} would make {other:truck} worth {points:points} less to you.")
    tile: Tile
    other: int
    points: int


class PartsPair(ZooRemark):
    template = N_(
        "On {other:truck} it would make a {species:species} pair, which {rival:player} has room for."
    )
    other: int
    species: str
    rival: Seat


class GathersOwn(ZooRemark):
    template = N_("That puts {count} tiles that you can use together on {truck:truck}.")
    count: int
    truck: int


class PartsWanted(ZooRemark):
    template = N_("On {other:truck} it would put together {count} tiles that {rival:player} can use.")
    other: int
    count: int
    rival: Seat


class BurdensTruck(ZooRemark):
    template = N_("{rival:player} can use what is on {truck:truck}, but keeps no {species:herd}.")
    rival: Seat
    truck: int
    species: str


class KeepsClean(ZooRemark):
    template = N_("You can use what is on {other:truck}, and you keep no {species:herd}.")
    other: int
    species: str


class MixesSpecies(ZooRemark):
    template = N_("It leaves {count} species on {truck:truck}, and each needs an enclosure of its own.")
    count: int
    truck: int


class FillsTruck(ZooRemark):
    template = N_("It fills {truck:truck}, so nothing more can be put on it.")
    truck: int


class KeepsTrucksSmall(ZooRemark):
    template = N_("On {other:truck} it would offer {rival:player}, who is next, {count} tiles at once.")
    other: int
    rival: Seat
    count: int


class LeavesRoom(ZooRemark):
    template = N_("It leaves {other:truck} with room for {count} more.")
    other: int
    count: int


# Taking or drawing


class TakesMore(ZooRemark):
    template = N_("You get {points:points} from {truck:truck}, and {fewer} from {other:truck}.")
    points: int
    truck: int
    fewer: int
    other: int


class TakesPoints(ZooRemark):
    template = N_("Taking {truck:truck} raises your score by {points:points} at once.")
    truck: int
    points: int


class TakesFirst(ZooRemark):
    template = N_("If you leave {truck:truck}, {rival:player} can take it for {points:points}.")
    truck: int
    rival: Seat
    points: int


class TakesPair(ZooRemark):
    template = N_("With {truck:truck} you get a {species:species} pair, and so a young.")
    truck: int
    species: str


class TakesUseful(ZooRemark):
    template = N_("You can use {count:tile_count} of the {total} on {truck:truck}.")
    count: int
    total: int
    truck: int


class TakesCoins(ZooRemark):
    template = N_("Taking {truck:truck} brings you {coins:money}.")
    truck: int
    coins: int


class RisksBarn(ZooRemark):
    template = N_(
        "Your zoo has no room for {count} of the {total} unseen tiles, and one may land on {truck:truck}."
    )
    count: int
    total: int
    truck: int


class AvoidsLoss(ZooRemark):
    template = N_("Taking {other:truck} would cost you {points:points}.")
    other: int
    points: int


class AvoidsSpecies(ZooRemark):
    template = N_("Taking {other:truck} would bring you {species:herd}, which you do not keep yet.")
    other: int
    species: str


class TooEarly(ZooRemark):
    template = N_(
        "Taking {other:truck} ends your round with "
        "{count:tile_count}, while the trucks have room for {room} more."
    )
    other: int
    count: int
    room: int


class DrawsAlone(ZooRemark):
    template = N_("Nobody else can take a truck now, and {count} of the {total} unseen tiles fit your zoo.")
    count: int
    total: int


# In the zoo


class Breeds(ZooRemark):
    template = N_("It brings a pair together in {place:place}, and a young {species:species} is born.")
    place: Place
    species: str


class Fills(ZooRemark):
    template = N_("It fills {place:place}, which then scores {points:points}.")
    place: Place
    points: int


class GainsPoints(ZooRemark):
    template = N_("It raises your score by {points:points}.")
    points: int


class ScoresMore(ZooRemark):
    template = N_("You end up with {points:points} more than with the {tile:tile} in {other:place}.")
    points: int
    tile: Tile
    other: Place


class JoinsItsKind(ZooRemark):
    template = N_("It brings {place:place} to {count} of {spaces} {species:herd}.")
    place: Place
    count: int
    spaces: int
    species: str


class StartsEnclosure(ZooRemark):
    template = N_("There are {spaces} spaces in {place:place}, and the unseen {species:herd} number {count}.")
    spaces: int
    place: Place
    species: str
    count: int


class KeepsEnclosure(ZooRemark):
    template = N_("It keeps {other:place} free for any species. The unseen {species:herd} number {count}.")
    other: Place
    species: str
    count: int


class BacksEnclosure(ZooRemark):
    template = N_("With a stall beside it, {place:place} scores 1 for each animal while it is far from full.")
    place: Place


class MakesRoom(ZooRemark):
    template = N_(
        "It adds {spaces} spaces. Without them, {count} of the {total} unseen tiles fit only your barn."
    )
    spaces: int
    count: int
    total: int


class AddsSpaces(ZooRemark):
    template = N_("It adds {spaces} spaces, with {total} tiles still unseen.")
    spaces: int
    total: int


class SpendsInTime(ZooRemark):
    template = N_("This is the last round. Once you take a truck, your {coins:money} can buy nothing more.")
    coins: int


class Regroups(ZooRemark):
    template = N_("It gives your {species:herd} room for {count} more.")
    species: str
    count: int


class KeepsCoins(ZooRemark):
    template = N_("It keeps the {coins:money} that a money action would spend for {points:points}.")
    coins: int
    points: int


class SavesToExpand(ZooRemark):
    template = N_("Spending would leave you {left:money}, and expanding your zoo costs {cost:money}.")
    left: int
    cost: int


class StaysIn(ZooRemark):
    template = N_("It keeps you in the round without drawing, so {rival:player} must choose first.")
    rival: Seat
