"""Zooloretto as a PettingZoo environment. docs/learning.md lists its actions and observations."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import Any, get_args

from engine.core.game import Options
from engine.core.protocols import Seat
from engine.learning import Action, Encoding, GameEnv, one_hot, seats_from
from engine.solo import Decisions, Opponents, Policy, PolicyBot, SoloEnv, list_opponents
from zooloretto.game import GAME
from zooloretto.model.tiles import COIN, KIND, STALLS, Tiles
from zooloretto.model.zoo import BARN, Enclosure
from zooloretto.moves import Move
from zooloretto.state import Phase, State
from zooloretto.view import View, ZooView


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
    game = GAME

    def __init__(self, start: View) -> None:
        zoo = start.zoo(0)
        self.players, self.species = start.players, start.species
        self.homes = [*(home.place for home in zoo.enclosures), *(plot.place for plot in zoo.unopened)]
        kept = [*(tile for tile, kind in KIND.items() if kind in self.species), *STALLS]
        self.tiles = [*kept, COIN]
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
        return [(self._action(move), move) for move in state.legal_moves()]

    def _action(self, move: Move) -> Action:
        if move.verb in ("load", "take"):
            return move.verb, move.truck
        if move.verb == "buy":
            return move.verb, (move.seller - move.seat) % self.players, move.tile, move.place
        return tuple(str(move).split()[1:])

    def features(self, state: State, seat: Seat) -> Mapping[str, Sequence[float]]:
        view, seats = View(state), seats_from(seat, self.players)
        unseen = view.unseen
        blocks: dict[str, Sequence[float]] = {
            "phase": one_hot(view.phase, get_args(Phase)),
            "turn": one_hot(view.turn, seats),
            "clock": [view.draw_pile / 10, view.end_pile / 10, view.last_round],
            "unseen": [unseen.get(tile, 0) for tile in self.tiles],
            "hand": self._counts(view.hand),
        }
        for truck in view.trucks:
            blocks[f"truck_{truck.number}"] = [truck.taken, truck.room, *self._counts(truck.tiles)]
        for place, other in enumerate(seats):
            blocks |= self._zoo(f"zoo_{place}", view.zoo(other))
        return blocks

    def _zoo(self, name: str, zoo: ZooView) -> dict[str, Sequence[float]]:
        points = max(zoo.score, 0) / 10, max(-zoo.score, 0) / 10
        blocks: dict[str, Sequence[float]] = {
            name: [zoo.coins, zoo.sitting_out, *points],
            f"{name}_barn": self._counts(zoo.barn),
        }
        opened = {home.place: home for home in zoo.enclosures}
        return blocks | {f"{name}_{place}": self._enclosure(opened.get(place)) for place in self.homes}

    def _enclosure(self, home: Enclosure | None) -> list[float]:
        if home is None:
            return [0, 0, 0, *self._counts(())]
        return [1, home.room, home.stall_room, *self._counts(home.animals + home.stalls)]

    def _counts(self, tiles: Tiles) -> list[float]:
        return [*map(tiles.count, self.tiles)]
