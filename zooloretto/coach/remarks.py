"""The reasons for a move. Each is a claim about the state, said to the player who moves.

What a truck would give a player is what comes of unloading it as `hard` would.
"""

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from zooloretto.formats.vocabulary import VOCABULARY
from zooloretto.model.tiles import Tile
from zooloretto.model.zoo import Place


class ZooRemark(Remark):
    vocabulary = VOCABULARY


# What a zoo gains or is burdened with. Each ends one of the sentences below.


class Young(ZooRemark):
    template = N_("a young {species:species} from a pair")
    species: str


class Full(ZooRemark):
    template = N_("a full enclosure of {species:herd}, worth {points:points}")
    species: str
    points: int


class Herd(ZooRemark):
    template = N_("more {species:herd}, making {count} in an enclosure for {spaces}")
    species: str
    count: int
    spaces: int


class Start(ZooRemark):
    template = N_("a start on {species:herd} ({count} of {spaces}, with {unseen} more unseen)")
    species: str
    count: int
    spaces: int
    unseen: int


class TiedUp(ZooRemark):
    template = N_("an enclosure for {spaces} tied up by {species:herd}")
    spaces: int
    species: str


class Stall(ZooRemark):
    template = N_("the {tile:tile}, worth {points:points}")
    tile: Tile
    points: int


class Coins(ZooRemark):
    template = N_("{coins:money} to spend")
    coins: int


class Stored(ZooRemark):
    template = N_("the {tile:tile} in the barn")
    tile: Tile


# Loading


class BuildsOwnTruck(ZooRemark):
    template = N_("It makes {truck:truck} better for you, with {gain}.")
    truck: int
    gain: Remark


class SpoilsTruck(ZooRemark):
    template = N_("It spoils {truck:truck} for {rival:player}, who would be left with {burden}.")
    truck: int
    rival: Seat
    burden: Remark


class KeepsOwnTruck(ZooRemark):
    template = N_("It keeps {truck:truck} clear of a tile that would leave you with {burden}.")
    truck: int
    burden: Remark


class DeniesGain(ZooRemark):
    template = N_("On {truck:truck}, the {tile:tile} could give {rival:player} {gain}.")
    truck: int
    tile: Tile
    rival: Seat
    gain: Remark


class FillsTruck(ZooRemark):
    template = N_("It fills {truck:truck}, so nothing more can be put on it.")
    truck: int


class LeavesRoom(ZooRemark):
    template = N_("It leaves {truck:truck} with room for {count} more.")
    truck: int
    count: int


# Taking or drawing


class TakesGain(ZooRemark):
    template = N_("Taking {truck:truck} gives you {gain}.")
    truck: int
    gain: Remark


class SecuresGain(ZooRemark):
    template = N_("Taking {truck:truck} now makes sure of {gain}.")
    truck: int
    gain: Remark


class AvoidsBurden(ZooRemark):
    template = N_("Taking {truck:truck} would leave you with {burden}.")
    truck: int
    burden: Remark


class TakesFirst(ZooRemark):
    template = N_("If you leave {truck:truck}, it could give {rival:player} {gain}.")
    truck: int
    rival: Seat
    gain: Remark


class LeavesBurden(ZooRemark):
    template = N_("It leaves {truck:truck}, which would saddle {rival:player} with {burden}.")
    truck: int
    rival: Seat
    burden: Remark


class WaitsForGain(ZooRemark):
    template = N_("If you stay in, {truck:truck} may still give you {gain}.")
    truck: int
    gain: Remark


class RisksBarn(ZooRemark):
    template = N_(
        "Your zoo has no room for {count} of the {total} unseen tiles, and one may land on {truck:truck}."
    )
    count: int
    total: int
    truck: int


class TooEarly(ZooRemark):
    template = N_(
        "You would end the round with only {count:tile_count} from {truck:truck}, while {fit} of "
        "the {total} unseen tiles fit your zoo."
    )
    count: int
    truck: int
    fit: int
    total: int


class AllWouldFit(ZooRemark):
    template = N_(
        "You would end the round with only {count:tile_count} from {truck:truck}, while your zoo "
        "has room for any tile that comes."
    )
    count: int
    truck: int


# In the zoo


class Expands(ZooRemark):
    template = N_("It adds an enclosure for {spaces}, with {total} tiles still unseen.")
    spaces: int
    total: int


class LeavesFor(ZooRemark):
    template = N_("It leaves {place:place} for {gain}.")
    place: Place
    gain: Remark


class BacksEnclosure(ZooRemark):
    template = N_(
        "This way a stall can stand by {place:place}, "
        "which then scores 1 for each animal while it is far from full."
    )
    place: Place


class Regroups(ZooRemark):
    template = N_("It moves your {species:herd} to {place:place}, where they score {points:points}.")
    species: str
    place: Place
    points: int


class EarnsCoins(ZooRemark):
    template = N_("It fills an enclosure, which earns you {coins:money}.")
    coins: int


class GainsAt(ZooRemark):
    template = N_("In {place:place}, it gives you {gain}.")
    place: Place
    gain: Remark


class KeepsEnclosure(ZooRemark):
    template = N_(
        "It keeps {place:place}, with its {spaces} spaces, free for something better than {species:herd}."
    )
    place: Place
    spaces: int
    species: str


class MakesRoom(ZooRemark):
    template = N_("It moves your {species:herd} to {place:place}, which has room for {count} more.")
    species: str
    place: Place
    count: int


class ClearsBarn(ZooRemark):
    template = N_("It leaves no {tile:tile} in your barn, which saves {points:points}.")
    tile: Tile
    points: int


class KeepsCoins(ZooRemark):
    template = N_("It keeps the {coins:money} that a money action would spend for no points.")
    coins: int


class SavesForLater(ZooRemark):
    template = N_("It keeps {coins:money} for later, which is worth more than {points:points} now.")
    judges = True
    coins: int
    points: int


class CostsLess(ZooRemark):
    template = N_("It leaves you {coins:money} more to spend.")
    coins: int


class SavesToExpand(ZooRemark):
    template = N_("Spending would leave you {left:money}, and expanding your zoo costs {cost:money}.")
    left: int
    cost: int


class StaysIn(ZooRemark):
    template = N_("It keeps you in the round without drawing, so {rival:player} must choose first.")
    rival: Seat
