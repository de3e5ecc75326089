"""Z6: the money actions. Each has a check, and an effect on the player's own zoo."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

from engine.core.phrases import Refusal
from engine.core.protocols import Seat
from zooloretto import events, moves
from zooloretto import refusals as no
from zooloretto.chapters import rounds
from zooloretto.chapters.placing import note_arrival, places_for, put, settle, why_not_put
from zooloretto.events import CoinsMoved, Log
from zooloretto.model.tiles import ANIMALS, KIND, SPECIES, Tiles, minus, of_kind, plus
from zooloretto.model.zoo import BARN, COSTS, NUMBER, SELLERS_SHARE, Enclosure, Zoo, enclosure
from zooloretto.moves import Move
from zooloretto.state import State


def why_not_move(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    if move.tile not in zoo.barn:
        return no.NotInBarn(move.tile)
    if move.place == BARN:
        return no.AlreadyInBarn(move.tile)
    return why_not_put(zoo, move.tile, move.place)


def _move(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    if log is not None:
        log.append(events.TileMoved(move.seat, move.tile, move.place))
    return put(zoo.with_barn(minus(zoo.barn, move.tile)), move.tile, move.place, boxed, move.seat, log)


def why_not_shift(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    source = zoo.at(move.source)
    if source is None or move.tile not in source.stalls:
        return no.NoSuchStall(move.tile, move.source)
    if move.place == move.source:
        return no.SamePlace()
    return why_not_put(zoo, move.tile, move.place)


def _shift(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    if log is not None:
        log.append(events.StallShifted(move.seat, move.tile, move.source, move.place))
    source = zoo.enclosures[NUMBER[move.source]]
    vacated = enclosure(source.number, source.animals, minus(source.stalls, move.tile))
    return put(zoo.rebuilt(vacated, zoo.barn), move.tile, move.place, boxed)


def why_not_swap(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    if move.source == move.place:
        return no.SamePlace()
    if (first := zoo.at(move.source)) is None:
        return no.NoSuchEnclosure(move.source)
    if not first.animals:
        return no.NoAnimalsToSwap(move.source)
    if move.place == BARN:
        if move.tile not in SPECIES:
            return no.SwapWholeSpecies()
        group = of_kind(zoo.barn, move.tile)
        return _why_not_replace(first, group) if group else no.NotInBarn(move.tile)
    if (second := zoo.at(move.place)) is None:
        return no.NoSuchEnclosure(move.place)
    if not second.animals:
        return no.NoAnimalsToSwap(move.place)
    return _why_not_replace(first, second.animals) or _why_not_replace(second, first.animals)


def _why_not_replace(home: Enclosure, group: Tiles) -> Refusal | None:
    if KIND[group[0]] == home.species:
        return no.SameSpecies()
    if len(group) > home.plot.spaces:
        return no.GroupTooLarge(KIND[group[0]], len(group), home.place, home.plot.spaces)
    return None


def _swap(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    first, second = zoo.enclosures[NUMBER[move.source]], zoo.at(move.place)
    out, barn = first.animals, zoo.barn
    if second is None:
        back = of_kind(barn, move.tile)
        barn = plus(tuple([tile for tile in barn if tile not in back]), *out)
        homes = [(first, back)]
    else:
        back = second.animals
        homes = [(first, back), (second, out)]
    if log is not None:
        species = KIND[out[0]], KIND[back[0]]
        log.append(events.AnimalsSwapped(move.seat, move.source, move.place, *species, out, back))
    for home, animals in homes:
        came = settle(home, animals)
        if log is not None:
            note_arrival(log, move.seat, home, came)
        if came.born_outside:
            barn = plus(barn, *came.born_outside)
        zoo = zoo.rebuilt(came.enclosure, barn)
    return zoo, 0


def why_not_buy(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    if move.seller == move.seat or not 0 <= move.seller < len(state.zoos):
        return no.NoSuchSeller()
    if move.tile not in state.zoos[move.seller].barn:
        return no.NotForSale(move.seller, move.tile)
    return why_not_put(zoo, move.tile, move.place)


def _buy(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    if log is not None:
        log.append(events.TileBought(move.seat, move.seller, move.tile, move.place))
    return put(zoo, move.tile, move.place, boxed, move.seat, log)


def why_not_discard(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    return None if move.tile in zoo.barn else no.NotInBarn(move.tile)


def _discard(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    if log is not None:
        log.append(events.TileDiscarded(move.seat, move.tile))
    return zoo.with_barn(minus(zoo.barn, move.tile)), 0


def why_not_expand(state: State, zoo: Zoo, move: Move) -> Refusal | None:
    return None if len(zoo.enclosures) < state.setup.most_enclosures else no.FullyExpanded()


def _expand(zoo: Zoo, move: Move, boxed: bool, log: Log) -> tuple[Zoo, int]:
    opened = enclosure(len(zoo.enclosures))
    if log is not None:
        log.append(events.ZooExpanded(move.seat, opened.place))
    return Zoo((*zoo.enclosures, opened), zoo.barn), 0


_CHECKS: Final[dict[str, Callable[[State, Zoo, Move], Refusal | None]]] = {
    "move": why_not_move,
    "shift": why_not_shift,
    "swap": why_not_swap,
    "buy": why_not_buy,
    "discard": why_not_discard,
    "expand": why_not_expand,
}
ACTIONS: Final[dict[str, Callable[[Zoo, Move, bool, Log], tuple[Zoo, int]]]] = {
    "move": _move,
    "shift": _shift,
    "swap": _swap,
    "buy": _buy,
    "discard": _discard,
    "expand": _expand,
}
"""By verb: the player's zoo after a legal action, and the coins that it earns by Z9."""


def _why_not_afford(state: State, verb: str) -> Refusal | None:
    if verb == "shift" and not state.setup.boxed:
        return no.StallsStay()
    coins = state.coins[state.turn]
    return None if coins >= COSTS[verb] else no.TooFewCoins(COSTS[verb], coins)


def why_not_pay_for(state: State, move: Move) -> Refusal | None:
    return _why_not_afford(state, move.verb) or _CHECKS[move.verb](state, state.zoos[move.seat], move)


def why_none(state: State, verb: str) -> Refusal:
    """Why no action with this verb is listed."""
    zoo = state.zoos[state.turn]
    if verb == "expand" and (refusal := why_not_expand(state, zoo, moves.expand(state.turn))):
        return refusal
    if refusal := _why_not_afford(state, verb):
        return refusal
    if verb in ("move", "discard"):
        return no.NothingFits() if zoo.barn else no.BarnIsEmpty()
    return {"shift": no.NoStallToShift, "swap": no.NoSwapPossible, "buy": no.NothingForSale}[verb]()


def pay_for(state: State, move: Move, log: Log) -> State:
    seat, verb = move.seat, move.verb
    zoos, coins = [*state.zoos], [*state.coins]
    share = 0
    if verb == "buy":
        share, seller = SELLERS_SHARE, zoos[move.seller]
        zoos[move.seller] = seller.with_barn(minus(seller.barn, move.tile))
        coins[move.seller] += share
    if log is not None:
        log.append(CoinsMoved(seat, None, COSTS[verb] - share, verb))
        if share:
            log.append(CoinsMoved(seat, move.seller, share, verb))
    zoos[seat], earned = ACTIONS[verb](zoos[seat], move, state.setup.boxed, log)
    coins[seat] += earned - COSTS[verb]
    return rounds.end_turn(state, state.trucks, state.took, tuple(zoos), tuple(coins), log)


def actions(state: State) -> list[Move]:
    """The legal money actions: the tabled form of the checks above."""
    seat = state.turn
    zoo, coins = state.zoos[seat], state.coins[seat]
    found = []
    if zoo.barn and coins >= COSTS["move"]:
        found += barn_moves(seat, zoo)
    if state.setup.boxed and coins >= COSTS["shift"]:
        found += shifts(seat, zoo)
    if coins >= COSTS["swap"]:
        found += swaps(seat, zoo)
    if coins >= COSTS["buy"]:
        found += [
            moves.buy(seat, seller, tile, place)
            for seller, other in enumerate(state.zoos)
            if other.barn and seller != seat
            for tile in dict.fromkeys(other.barn)
            for place in places_for(zoo, tile)
        ]
    if zoo.barn and coins >= COSTS["discard"]:
        found += [moves.discard(seat, tile) for tile in dict.fromkeys(zoo.barn)]
    if coins >= COSTS["expand"] and len(zoo.enclosures) < state.setup.most_enclosures:
        found.append(moves.expand(seat))
    return found


def barn_moves(seat: Seat, zoo: Zoo) -> list[Move]:
    return [
        moves.move(seat, tile, target.place)
        for tile in dict.fromkeys(zoo.barn)
        for target in zoo.enclosures
        if tile in target.accepts
    ]


def shifts(seat: Seat, zoo: Zoo) -> list[Move]:
    return [
        moves.shift(seat, stall, source.place, place)
        for source in zoo.enclosures
        for stall in dict.fromkeys(source.stalls)
        for place in places_for(zoo, stall)
        if place != source.place
    ]


@lru_cache(maxsize=256)
def swaps(seat: Seat, zoo: Zoo) -> Sequence[Move]:
    in_barn: dict[str, int] = {}
    for tile in zoo.barn:
        if tile in ANIMALS:
            species = KIND[tile]
            in_barn[species] = in_barn.get(species, 0) + 1
    found = []
    for first in zoo.enclosures:
        if not first.animals:
            continue
        spaces = first.plot.spaces
        for second in zoo.enclosures[first.number + 1 :]:
            fit = 0 < len(second.animals) <= spaces and len(first.animals) <= second.plot.spaces
            if fit and first.species != second.species:
                found.append(moves.swap(seat, first.place, second.place))
        for species, count in in_barn.items():
            if count <= spaces and species != first.species:
                found.append(moves.swap(seat, first.place, BARN, species))
    return found
