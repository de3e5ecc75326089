"""Z7 to Z9: where a tile may go, the young that it brings, and the coins for filling an enclosure."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.core.facts import Event
from engine.core.phrases import Refusal
from engine.core.protocols import Seat
from zooloretto import moves
from zooloretto import refusals as no
from zooloretto.chapters import rounds
from zooloretto.events import CoinsMoved, EnclosureFilled, Log, TilePlaced, YoungBorn
from zooloretto.model.tiles import ANIMALS, FEMALE, KIND, MALE, YOUNG, Tile, Tiles, minus, plus
from zooloretto.model.zoo import BARN, NUMBER, PLACES, Enclosure, Place, Zoo, enclosure
from zooloretto.moves import Move
from zooloretto.state import State, new_state, replaced


class Arrival(NamedTuple):
    """What comes of tiles arriving at an enclosure."""

    enclosure: Enclosure
    coins: int = 0
    born_inside: int = 0
    born_outside: Tiles = ()
    """The young that found no room, and go to the barn."""


def why_not_put(zoo: Zoo, tile: Tile, place: Place) -> Refusal | None:
    if place == BARN:
        return None
    if (target := zoo.at(place)) is None:
        return no.NoSuchEnclosure(place)
    if tile not in ANIMALS:
        return None if target.stall_room else no.NoStallSpace(place)
    if target.species not in (None, KIND[tile]):
        return no.OtherSpecies(place, target.species or "")
    return None if target.room else no.EnclosureIsFull(place)


@lru_cache(maxsize=1 << 14)
def settle(home: Enclosure, animals: Tiles) -> Arrival:
    """Z8: these animals are now all that the enclosure holds, and each pair among them has a young."""
    species = KIND[animals[0]]
    male, female, young = MALE[species], FEMALE[species], YOUNG[species]
    pairs = min(animals.count(male), animals.count(female))
    inside = min(pairs, home.plot.spaces - len(animals))
    for _ in range(pairs):
        animals = plus(minus(minus(animals, male), female), species, species)
    animals += (young,) * inside
    return Arrival(enclosure(home.number, animals, home.stalls), 0, inside, (young,) * (pairs - inside))


@lru_cache(maxsize=1 << 15)
def arrival(target: Enclosure, tile: Tile, boxed: bool) -> Arrival:
    """One tile, placed, moved or bought, arrives where it fits."""
    if tile not in ANIMALS:
        return Arrival(enclosure(target.number, target.animals, plus(target.stalls, tile)))
    settled = settle(target, plus(target.animals, tile))
    took_last_space = target.room == 1 or (boxed and not settled.enclosure.room)
    return settled._replace(coins=target.plot.coins) if took_last_space else settled


def note_arrival(log: list[Event], seat: Seat, before: Enclosure, came: Arrival) -> None:
    after = came.enclosure
    species, place = after.species or "", after.place
    log += [YoungBorn(seat, species, place, place)] * came.born_inside
    log += [YoungBorn(seat, species, place, BARN)] * len(came.born_outside)
    if before.room and not after.room:
        log.append(EnclosureFilled(seat, place, species, came.coins))
    if came.coins:
        log.append(CoinsMoved(None, seat, came.coins, "filling"))


def put(zoo: Zoo, tile: Tile, place: Place, boxed: bool, seat: Seat = 0, log: Log = None) -> tuple[Zoo, int]:
    """The zoo with the tile in a place where it fits, and the coins that this earns."""
    if place == BARN:
        return zoo.with_barn(plus(zoo.barn, tile)), 0
    target = zoo.enclosures[NUMBER[place]]
    came = arrival(target, tile, boxed)
    if log is not None:
        note_arrival(log, seat, target, came)
    barn = plus(zoo.barn, *came.born_outside) if came.born_outside else zoo.barn
    return zoo.rebuilt(came.enclosure, barn), came.coins


def places_for(zoo: Zoo, tile: Tile) -> list[Place]:
    """Where the tile fits, the barn last."""
    places = []
    for target in zoo.enclosures:
        if tile in target.accepts:
            places.append(target.place)
    places.append(BARN)
    return places


def placements(state: State) -> list[Move]:
    enclosures, found = state.zoos[state.turn].enclosures, []
    for tile in dict.fromkeys(state.hand):
        by_number = _to_each_place(state.turn, tile)
        for target in enclosures:
            if tile in target.accepts:
                found.append(by_number[target.number])
        found.append(by_number[-1])  # the barn
    return found


@cache
def _to_each_place(seat: Seat, tile: Tile) -> list[Move]:
    return [moves.place(seat, tile, place) for place in PLACES]


def why_not_place(state: State, move: Move) -> Refusal | None:
    if move.tile not in state.hand:
        return no.NotInHand(move.tile)
    return why_not_put(state.zoos[move.seat], move.tile, move.place)


def place(state: State, move: Move, log: Log) -> State:
    setup, _, _, seat, round, trucks, took, hand, zoos, coins, bag = state
    if log is not None:
        log.append(TilePlaced(seat, move.tile, move.place))
    zoo, earned = put(zoos[seat], move.tile, move.place, setup.boxed, seat, log)
    zoos = replaced(zoos, seat, zoo)
    if earned:
        coins = replaced(coins, seat, coins[seat] + earned)
    if len(hand) > 1:
        hand = minus(hand, move.tile)
        return new_state((setup, "place", seat, seat, round, trucks, took, hand, zoos, coins, bag))
    return rounds.end_turn(state, trucks, took, zoos, coins, log)
