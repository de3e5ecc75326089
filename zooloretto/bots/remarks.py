"""Why a CPU makes a move, in a line, for hints."""

from engine.phrases import N_, Remark
from engine.protocols import Seat
from zooloretto.bots.appraisal import appraisal_for, best_plan
from zooloretto.bots.lookahead import seats_in
from zooloretto.bots.valuation import Valuation
from zooloretto.moves import Move
from zooloretto.scoring import score
from zooloretto.state import State
from zooloretto.tiles import KIND, STALLS, Tile, Tiles, plus
from zooloretto.trucks import unload
from zooloretto.view import View
from zooloretto.vocabulary import VOCABULARY
from zooloretto.zoo import BARN, Place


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


def explain(state: State, move: Move, valuation: Valuation) -> Remark | None:
    """The plainest true thing to say for a legal move. There is nothing to say for chance."""
    if move.verb == "tile":
        return None
    if len(state.legal_moves()) == 1:
        return OnlyMove()
    if move.verb == "draw":
        if not any(state.trucks):
            return NothingToTake()
        return DrawsAlone() if len(seats_in(state)) == 1 else WaitsForMore()
    if move.verb == "load":
        return _for_load(state, move, valuation)
    if move.verb == "take":
        return _for_take(state, move, valuation)
    return _for_zoo_move(state, move)


def _gain(state: State, seat: Seat, tiles: Tiles, valuation: Valuation) -> float:
    return appraisal_for(valuation, state.zoos[seat], state.coins[seat]).gain(tiles)


def _for_load(state: State, move: Move, valuation: Valuation) -> Remark:
    tile, before = state.hand[0], state.trucks[move.truck] or ()
    change = {
        seat: _gain(state, seat, plus(before, tile), valuation) - _gain(state, seat, before, valuation)
        for seat in seats_in(state)
    }
    own = change.pop(move.seat)
    if before and change:
        rival = min(change, key=change.__getitem__)
        if change[rival] < min(0.0, -own) and _gain(state, rival, before, valuation) > 0:
            return SpoilsTruck(tile, move.truck, rival)
    return BuildsOwnTruck(tile, move.truck) if own > 0 else LeastHarm(tile, move.truck)


def _for_take(state: State, move: Move, valuation: Valuation) -> Remark:
    tiles, zoo = state.trucks[move.truck] or (), state.zoos[move.seat]
    hand, earned = unload(tiles)
    points = score(best_plan(valuation, zoo, state.coins[move.seat] + earned, hand).zoo) - score(zoo)
    if points > 0:
        return TakesPoints(move.truck, points)
    helps = _gain(state, move.seat, tiles, valuation) > 0
    return TakesProspects(move.truck) if helps else CutsLosses(move.truck)


def _for_zoo_move(state: State, move: Move) -> Remark:
    preview = View(state).preview(move)
    if preview.births:
        return Breeds(preview.births[0].species)
    if preview.filled:
        return Fills(preview.filled[0])
    if preview.points > 0:
        return GainsPoints(preview.points)
    if move.verb == "expand":
        return MakesRoom()
    if move.verb == "place" and move.place == BARN:
        return KeepsRoom(move.tile)
    if move.verb == "swap" or (home := state.zoos[move.seat].at(move.place)) is None:
        return Rearranges()
    if move.tile in STALLS:
        return BacksEnclosure(move.place)
    return JoinsItsKind(move.place) if home.animals else StartsEnclosure(KIND[move.tile], move.place)
