"""Zooloretto as a PettingZoo environment. docs/learning.md lists its actions and observations."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, product, zip_longest
from typing import Any, get_args

from engine.core.game import Options
from engine.core.protocols import Seat
from engine.learning import Action, Blocks, Encoding, GameEnv, one_hot, packed, seats_from
from engine.solo import Decisions, Opponents, Policy, PolicyBot, SoloEnv, list_opponents
from zooloretto.chapters.scoring import score
from zooloretto.game import GAME
from zooloretto.model.tiles import BAG_INDEX, COIN, KIND, STALLS, Tiles
from zooloretto.model.zoo import BARN, PLOTS, Enclosure, Zoo
from zooloretto.moves import Move
from zooloretto.state import Phase, State
from zooloretto.view import View


def env(
    players: int = 4,
    options: Options | None = None,
    move_cap: int | None = None,
    render_mode: str | None = None,
) -> Any:
    encoding = ZoolorettoEncoding(View(GAME.start(players, options)))
    return GameEnv(GAME, encoding, players, options, move_cap, render_mode).checked()


def solo_env(
    opponents: Opponents = ("normal",),
    options: Options | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = None,
) -> SoloEnv:
    table = env(len(list_opponents(opponents)) + 1, options, render_mode=render_mode).unwrapped
    return SoloEnv(Decisions(table), opponents, reward)


def as_bot(policy: Policy, players: int = 2, options: Options | None = None) -> PolicyBot:
    return PolicyBot(Decisions(env(players, options).unwrapped), policy, lambda state: state.setup)


class ZoolorettoEncoding(Encoding):
    def __init__(self, start: View) -> None:
        zoo = start.zoo(0)
        self.players, self.species = start.players, start.species
        self.homes = [*(home.place for home in zoo.enclosures), *(plot.place for plot in zoo.unopened)]
        kept = [*(tile for tile, kind in KIND.items() if kind in self.species), *STALLS]
        self.tiles = [*kept, COIN]
        self._tiles = tuple(self.tiles)
        trucks, places = range(len(start.trucks)), [*self.homes, BARN]
        shifts = product(["shift"], STALLS if start.boxed else (), self.homes, places)
        self.actions = [
            ("draw",),
            *product(["load", "take"], trucks),
            *product(["place"], kept, places),
            *product(["move"], kept, self.homes),
            *(shift for shift in shifts if shift[2] != shift[3]),
            *(("swap", *pair) for pair in combinations(self.homes, 2)),
            *product(["swap"], self.homes, [BARN], self.species),
            *product(["buy"], range(1, self.players), kept, places),
            *product(["discard"], kept),
            ("expand",),
        ]

    def menu(self, state: State, seat: Seat) -> Iterable[tuple[Action, Move]]:
        return [(_action(move, self.players), move) for move in state.legal_moves()]

    def features(self, state: State, seat: Seat) -> Blocks:
        # A move changes little, so each part is cached by the fields of the state that it shows.
        view, tiles, players = View(state), self._tiles, self.players
        blocks = {
            **_turn(state.phase, (state.turn - seat) % players, players),
            "clock": [view.draw_pile / 10, view.end_pile / 10, view.last_round],
            "unseen": _unseen(tiles, state.bag),
            "hand": _counts(tiles, state.hand),
        }
        for number, load in enumerate(state.trucks):
            blocks |= _truck(tiles, number, state.setup.truck_spaces[number], load)
        for place, other in enumerate(seats_from(seat, players)):
            out = state.took[other] is not None
            blocks |= _zoo(tiles, len(self.homes), place, state.zoos[other], state.coins[other], out)
        return blocks


_cached = lru_cache(maxsize=4096)


@_cached
def _action(move: Move, players: int) -> Action:
    if move.verb in ("load", "take"):
        return move.verb, move.truck
    if move.verb == "buy":
        return move.verb, (move.seller - move.seat) % players, move.tile, move.place
    return tuple(str(move).split()[1:])


@_cached
def _turn(phase: Phase, place: int, players: int) -> Blocks:
    return packed({"phase": one_hot(phase, get_args(Phase)), "turn": one_hot(place, range(players))})


@_cached
def _unseen(tiles: Tiles, bag: bytes) -> Sequence[float]:
    return array("f", [bag[BAG_INDEX[tile]] if tile in BAG_INDEX else 0 for tile in tiles])


@_cached
def _counts(tiles: Tiles, held: Tiles) -> Sequence[float]:
    counts = array("f", [0]) * len(tiles)
    for tile in held:
        counts[tiles.index(tile)] += 1
    return counts


@_cached
def _truck(tiles: Tiles, number: int, spaces: int, load: Tiles | None) -> Blocks:
    room = 0 if load is None else spaces - len(load)
    return packed({f"truck_{number}": [load is None, room, *_counts(tiles, load or ())]})


@_cached
def _zoo(tiles: Tiles, homes: int, place: int, zoo: Zoo, coins: int, sitting_out: bool) -> Blocks:
    name, points = f"zoo_{place}", score(zoo)
    blocks = {
        name: array("f", [coins, sitting_out, max(points, 0) / 10, max(-points, 0) / 10]),
        f"{name}_barn": _counts(tiles, zoo.barn),
    }
    for plot, home in zip_longest(PLOTS[:homes], zoo.enclosures):
        blocks[f"{name}_{plot.place}"] = _enclosure(tiles, home)
    return blocks


@_cached
def _enclosure(tiles: Tiles, home: Enclosure | None) -> Sequence[float]:
    if home is None:
        return array("f", [0, 0, 0, *_counts(tiles, ())])
    return array("f", [1, home.room, home.stall_room, *_counts(tiles, home.animals + home.stalls)])
