"""What `hard` would tell a person: where tiles go best, what a truck is worth, and who is likely to win."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat
from zooloretto import moves
from zooloretto.bots.learned.choosing import best_plan
from zooloretto.bots.learned.search import Node, deepen, look_ahead, search
from zooloretto.bots.learned.value import POINT
from zooloretto.bots.sensible import sensible_moves
from zooloretto.bots.styles import LEVELS, REVIEWER, Style
from zooloretto.chapters.rounds import is_last_round
from zooloretto.chapters.scoring import score, scores
from zooloretto.chapters.trucks import unload
from zooloretto.model.tiles import Tile
from zooloretto.moves import Move
from zooloretto.state import State

POINTS_A_TILE = 0.9
"""What each tile still to be drawn adds to the sum of all the final scores, between good players."""


class Worth(NamedTuple):
    points: int
    coins: int


class RankedMove(NamedTuple):
    move: Move
    chance: float
    """The mover's chance of winning."""


def best_placement(state: State) -> list[Move]:
    """The moves, in order, with which `hard` would place the hand. Empty outside `place`."""
    if state.phase != "place":
        return []
    return [moves.place(state.turn, tile, place) for tile, place in best_plan(state).steps]


def best_of(state: State, choices: Sequence[Move]) -> Move:
    """The one of these legal moves that leaves the mover best placed, without a search."""
    nodes = dict(zip(choices, look_ahead([state.apply(move) for move in choices]), strict=True))
    return max(choices, key=lambda move: nodes[move].worth[state.turn])


def truck_worth(state: State, seat: Seat, tiles: Sequence[Tile]) -> Worth:
    """What a truck of these tiles, placed in the best way, does to the seat's score and coins."""
    placing = unloading(state, seat, tiles)
    plan = best_plan(placing)
    earned = placing.coins[seat] - state.coins[seat] + plan.earned
    return Worth(score(plan.zoo) - score(state.zoos[seat]), earned)


def unloading(state: State, seat: Seat, tiles: Sequence[Tile], truck: int | None = None) -> State:
    """As if the seat had just taken a truck with these tiles, whoever's turn it is."""
    hand, earned = unload(tuple(sorted(tiles)))
    trucks, took, coins = list(state.trucks), list(state.took), list(state.coins)
    coins[seat] += earned
    if took[seat] is None:
        took[seat] = truck = _most_like(state, tiles) if truck is None else truck
        trucks[truck] = None
    placing = state._replace(phase="place", to_act=seat, turn=seat, hand=hand)
    return placing._replace(trucks=tuple(trucks), took=tuple(took), coins=tuple(coins))


def _most_like(state: State, tiles: Sequence[Tile]) -> int:
    """The truck in the middle that is most like these tiles."""
    differences = [
        (len({*tiles} ^ {*held}) + abs(len(tiles) - len(held)), truck)
        for truck, held in enumerate(state.trucks)
        if held is not None
    ]
    return min(differences)[1]


def ranked_moves(state: State, also: Iterable[Move] = (), *, deep: bool = False) -> list[RankedMove]:
    """The moves worth a thought and the legal ones of `also`, by the mover's chance of winning, best first.

    They are as `hard` sees them, or if `deep` after a longer search. It is empty if no player is to act.
    """
    if state.to_act != (seat := state.turn):
        return []
    ranked = _searched(state, also, REVIEWER if deep else LEVELS["hard"])
    return [RankedMove(move, node.chance(seat)) for move, node in ranked]


def _searched(state: State, also: Iterable[Move], style: Style) -> list[tuple[Move, Node]]:
    """Best first."""
    seat, choices = state.turn, dict.fromkeys([*sensible_moves(state), *filter(state.is_legal, also)], 0.0)
    nodes = search(state, choices, style.budget_in(state))
    return sorted(nodes.items(), key=lambda pair: (-pair[1].chance(seat), -pair[1].worth[seat]))


def _valued(state: State) -> Node:
    """In the last round, by the review's own search, since one point can turn the estimate on its head."""
    if not is_last_round(state):
        return look_ahead([state])[0]
    if state.phase == "tile":
        return deepen([state], [0.0], state.turn, REVIEWER.last_budget, last_round=True)[0]
    return _searched(state, (), REVIEWER)[0][1]


@lru_cache(maxsize=64)
def _foretold(state: State) -> tuple[list[float], list[float]]:
    """Each seat's chance of winning, and its final lead over the table's mean."""
    node = _valued(state)
    chances = [node.chance(seat) for seat in range(len(state.zoos))]
    return chances, [(utility - chance) / POINT for utility, chance in zip(node.worth, chances, strict=False)]


def expected_scores(state: State) -> list[float]:
    """Each seat's expected final score."""
    points = scores(state)
    if state.to_act is None:
        return list(map(float, points))
    waiting = len(state.hand) + sum(len(tiles) for tiles in state.trucks if tiles)
    to_come = waiting + max(0, sum(state.bag) - state.setup.last_round_at)
    return [(sum(points) + POINTS_A_TILE * to_come) / len(points) + lead for lead in _foretold(state)[1]]


def win_chances(state: State) -> list[float]:
    """Each seat's chance of winning, in any phase. They add up to 1, and a shared win is split."""
    if winners := state.winners:
        return [(seat in winners) / len(winners) for seat in range(len(state.zoos))]
    chances = _foretold(state)[0]
    return [chance / sum(chances) for chance in chances]
