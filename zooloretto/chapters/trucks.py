"""Z4 and Z5: drawing a tile, loading it, and taking a truck."""

from collections.abc import Sequence
from itertools import compress
from operator import getitem
from typing import Final

from engine.core.phrases import Refusal
from engine.core.protocols import CHANCE
from zooloretto import moves
from zooloretto import refusals as no
from zooloretto.chapters import rounds
from zooloretto.events import CoinsMoved, LastRoundBegan, Log, TileDrawn, TileLoaded, TruckTaken
from zooloretto.model.tiles import BAG_INDEX, BAG_TILES, COIN, COPIES, END_PILE, Tiles, plus
from zooloretto.moves import Move
from zooloretto.options import PLAYER_COUNTS
from zooloretto.state import State, new_state, replaced

_WEIGHTED: Final = [
    [None, *[(moves.tile(tile), count + 1) for count in range(COPIES[tile])]] for tile in BAG_TILES
]
"""By tile and by its number in the bag: the chance move with its weight, or None if it has run out."""
_SEATS: Final = range(max(PLAYER_COUNTS))
_DRAWS: Final = [moves.draw(seat) for seat in _SEATS]
_TAKES: Final = [[moves.take(seat, truck) for truck in _SEATS] for seat in _SEATS]
_LOADS: Final = [[moves.load(seat, truck) for truck in _SEATS] for seat in _SEATS]
"""By seat and by truck. There are never more trucks than the largest table has seats."""


def draw_and_takes(state: State) -> list[Move]:
    seat = state.turn
    takes = compress(_TAKES[seat], state.trucks)  # of those that hold a tile
    return [*takes] if why_not_draw(state) else [_DRAWS[seat], *takes]


def loads(state: State) -> list[Move]:
    seat, spaces, found = state.turn, state.setup.truck_spaces, []
    for truck, tiles in enumerate(state.trucks):
        if tiles is not None and len(tiles) < spaces[truck]:
            found.append(_LOADS[seat][truck])
    return found


def tile_chances(bag: bytes) -> Sequence[tuple[Move, int]]:
    return [*filter(None, map(getitem, _WEIGHTED, bag))]


def why_not_draw(state: State, move: Move | None = None) -> Refusal | None:
    for truck, tiles in enumerate(state.trucks):
        if tiles is not None and len(tiles) < state.setup.truck_spaces[truck]:
            return None
    return _NO_ROOM


_NO_ROOM: Final = no.NoRoomOnTrucks()


def draw(state: State, move: Move, log: Log) -> State:
    setup, _, _, seat, round, trucks, took, hand, zoos, coins, bag = state
    return new_state((setup, "tile", CHANCE, seat, round, trucks, took, hand, zoos, coins, bag))


def why_not_turn_over(state: State, move: Move) -> Refusal | None:
    if move.tile in BAG_INDEX and state.bag[BAG_INDEX[move.tile]]:
        return None
    return no.NotInBag(move.tile)


def turn_over(state: State, move: Move, log: Log) -> State:
    setup, _, _, seat, round, trucks, took, _, zoos, coins, bag = state
    rest = bytearray(bag)
    rest[BAG_INDEX[move.tile]] -= 1
    if log is not None:
        log.append(TileDrawn(seat, move.tile, sum(bag) <= END_PILE))
        if sum(rest) == setup.last_round_at:
            log.append(LastRoundBegan(round))
    return new_state((setup, "load", seat, seat, round, trucks, took, (move.tile,), zoos, coins, bytes(rest)))


def why_not_load(state: State, move: Move) -> Refusal | None:
    truck = move.truck
    if not 0 <= truck < len(state.trucks):
        return no.NoSuchTruck(truck)
    if (tiles := state.trucks[truck]) is None:
        return no.TruckIsGone(truck)
    return None if len(tiles) < state.setup.truck_spaces[truck] else no.TruckIsFull(truck)


def load(state: State, move: Move, log: Log) -> State:
    trucks = [*state.trucks]
    trucks[move.truck] = plus(trucks[move.truck] or (), state.hand[0])
    if log is not None:
        log.append(TileLoaded(move.seat, state.hand[0], move.truck))
    return rounds.end_turn(state, tuple(trucks), state.took, state.zoos, state.coins, log)


def why_not_take(state: State, move: Move) -> Refusal | None:
    truck = move.truck
    if not 0 <= truck < len(state.trucks):
        return no.NoSuchTruck(truck)
    if (tiles := state.trucks[truck]) is None:
        return no.TruckIsGone(truck)
    return None if tiles else no.TruckIsEmpty(truck)


def unload(tiles: Tiles) -> tuple[Tiles, int]:
    """A truck's tiles as the hand to place, and the coins that its coin tiles become."""
    if COIN not in tiles:
        return tiles, 0
    return tuple([tile for tile in tiles if tile != COIN]), tiles.count(COIN)


def take(state: State, move: Move, log: Log) -> State:
    setup, _, _, seat, round, trucks, took, _, zoos, coins, bag = state
    truck = move.truck
    tiles = trucks[truck] or ()
    hand, earned = unload(tiles)
    trucks, took = replaced(trucks, truck, None), replaced(took, seat, truck)
    if earned:
        coins = replaced(coins, seat, coins[seat] + earned)
    if log is not None:
        log.append(TruckTaken(seat, truck, tiles))
        if earned:
            log.append(CoinsMoved(None, seat, earned, "truck"))
    if hand:
        return new_state((setup, "place", seat, seat, round, trucks, took, hand, zoos, coins, bag))
    return rounds.end_turn(state, trucks, took, zoos, coins, log)
