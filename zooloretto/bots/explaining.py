"""Picks the remark that fits a move."""

from engine.core.phrases import Remark
from engine.core.protocols import Seat
from zooloretto.bots import remarks
from zooloretto.bots.advice import truck_worth
from zooloretto.bots.appraisal import appraisal_for
from zooloretto.bots.lookahead import seats_in
from zooloretto.bots.valuation import Valuation
from zooloretto.model.tiles import KIND, STALLS, Tiles, plus
from zooloretto.model.zoo import BARN
from zooloretto.moves import Move
from zooloretto.state import State
from zooloretto.view import View


def explain(state: State, move: Move, valuation: Valuation) -> Remark | None:
    """The plainest true thing to say for a legal move. There is nothing to say for chance."""
    if move.verb == "tile":
        return None
    if len(state.legal_moves()) == 1:
        return remarks.OnlyMove()
    if move.verb == "draw":
        if not any(state.trucks):
            return remarks.NothingToTake()
        return remarks.DrawsAlone() if len(seats_in(state)) == 1 else remarks.WaitsForMore()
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
            return remarks.SpoilsTruck(tile, move.truck, rival)
    return remarks.BuildsOwnTruck(tile, move.truck) if own > 0 else remarks.LeastHarm(tile, move.truck)


def _for_take(state: State, move: Move, valuation: Valuation) -> Remark:
    tiles = state.trucks[move.truck] or ()
    points = truck_worth(state, move.seat, tiles).points
    if points > 0:
        return remarks.TakesPoints(move.truck, points)
    helps = _gain(state, move.seat, tiles, valuation) > 0
    return remarks.TakesProspects(move.truck) if helps else remarks.CutsLosses(move.truck)


def _for_zoo_move(state: State, move: Move) -> Remark:
    preview = View(state).preview(move)
    if preview.births:
        return remarks.Breeds(preview.births[0].species)
    if preview.filled:
        return remarks.Fills(preview.filled[0])
    if preview.points > 0:
        return remarks.GainsPoints(preview.points)
    if move.verb == "expand":
        return remarks.MakesRoom()
    if move.verb == "place" and move.place == BARN:
        return remarks.KeepsRoom(move.tile)
    if move.verb == "swap" or (home := state.zoos[move.seat].at(move.place)) is None:
        return remarks.Rearranges()
    if move.tile in STALLS:
        return remarks.BacksEnclosure(move.place)
    return (
        remarks.JoinsItsKind(move.place)
        if home.animals
        else remarks.StartsEnclosure(KIND[move.tile], move.place)
    )
