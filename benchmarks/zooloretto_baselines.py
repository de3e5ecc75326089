"""The greedy player: the baseline that the Zooloretto bots are measured against.

It takes the best truck once that gains 2 points or it cannot draw, loads where it gains most, and
makes any money action that gains at once. It looks at the score now and nothing else; coins break ties.
"""

from functools import lru_cache

from engine import History, Seat
from zooloretto import Move, State, Tiles
from zooloretto.chapters.money import ACTIONS
from zooloretto.chapters.placing import places_for, put
from zooloretto.chapters.scoring import score
from zooloretto.chapters.trucks import unload
from zooloretto.model.tiles import minus, plus
from zooloretto.model.zoo import Zoo

ENOUGH = 2

Gain = tuple[int, int, int]
"""Points, coins, and the tiles kept out of the barn."""


@lru_cache(maxsize=1 << 14)
def _best_end(zoo: Zoo, hand: Tiles, boxed: bool) -> Gain:
    if not hand:
        return score(zoo), 0, -len(zoo.barn)
    return max(_end(zoo, hand, tile, place, boxed) for tile in set(hand) for place in places_for(zoo, tile))


def _end(zoo: Zoo, hand: Tiles, tile: str, place: str, boxed: bool) -> Gain:
    after, earned = put(zoo, tile, place, boxed)
    points, coins, housed = _best_end(after, minus(hand, tile), boxed)
    return points, coins + earned, housed


def _truck_gain(state: State, tiles: Tiles) -> Gain:
    zoo = state.zoos[state.turn]
    hand, earned = unload(tiles)
    points, coins, housed = _best_end(zoo, hand, state.setup.boxed)
    return points - score(zoo), coins + earned, housed + len(zoo.barn)


class Greedy:
    def __init__(self, seed: int = 0) -> None:
        """It leaves nothing to chance, so the seed is not used."""

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        legal, zoo, boxed = state.legal_moves(), state.zoos[seat], state.setup.boxed
        if state.phase == "place":
            return max(legal, key=lambda move: _end(zoo, state.hand, move.tile, move.place, boxed))

        def truck(move: Move) -> Gain:
            return _truck_gain(state, plus(state.trucks[move.truck] or (), *state.hand))

        def points(move: Move) -> int:
            return score(ACTIONS[move.verb](zoo, move, boxed, None)[0]) - score(zoo)

        if state.phase == "load":
            return max(legal, key=truck)
        action = max((move for move in legal if move.verb in ACTIONS), key=points, default=None)
        if action and points(action) > 0:
            return action
        take = max((move for move in legal if move.verb == "take"), key=truck, default=None)
        draw = next((move for move in legal if move.verb == "draw"), None)
        return take if take and (draw is None or truck(take)[0] >= ENOUGH) else draw
