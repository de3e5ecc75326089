"""What `hard` would tell a person: where tiles go best, what a truck is worth, and who is likely to win."""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from engine.core.protocols import Seat
from zooloretto import moves
from zooloretto.bots.appraisal import best_plan, valuation_for
from zooloretto.bots.lookahead import RoundModel, Stakes, seats_in, trucks_of
from zooloretto.bots.outlook import outlook_for_placing, outlook_of
from zooloretto.bots.valuation import Valuation
from zooloretto.bots.weights import fitted, table_name, tuned
from zooloretto.chapters.scoring import score
from zooloretto.chapters.trucks import unload
from zooloretto.model.tiles import Tile
from zooloretto.moves import Move
from zooloretto.state import State

_plan = lru_cache(maxsize=256)(best_plan)


class Worth(NamedTuple):
    points: int
    coins: int


def _valuation(state: State) -> Valuation:
    return valuation_for(outlook_for_placing(state), tuned(state.setup.players))


def best_placement(state: State) -> list[Move]:
    """The moves, in order, that place the hand for the best expected final score. Empty outside `place`."""
    if state.phase != "place":
        return []
    seat = state.turn
    plan = _plan(_valuation(state), state.zoos[seat], state.coins[seat], state.hand)
    return [moves.place(seat, tile, place) for tile, place in plan.steps]


def truck_worth(state: State, seat: Seat, tiles: tuple[Tile, ...] | list[Tile]) -> Worth:
    """What a truck of these tiles, placed in the best way, does to the seat's score and coins."""
    zoo, coins = state.zoos[seat], state.coins[seat]
    hand, earned = unload(tuple(sorted(tiles)))
    plan = _plan(_valuation(state), zoo, coins + earned, hand)
    return Worth(score(plan.zoo) - score(zoo), plan.coins - coins)


def expected_scores(state: State) -> list[float]:
    """Each seat's expected final score, with the truck that it is likely to get in this round."""
    valuation = valuation_for(outlook_of(state), tuned(state.setup.players))
    values = [valuation.value(zoo, coins) for zoo, coins in zip(state.zoos, state.coins, strict=True)]
    if state.phase == "place":
        seat = state.turn
        plan = _plan(valuation, state.zoos[seat], state.coins[seat], state.hand)
        values[seat] = valuation.value(plan.zoo, plan.coins)
    seats, trucks = seats_in(state), trucks_of(state)
    model = RoundModel(len(values), 0.0, [], patience=(0.5, 0.5, 0.5))
    node = Stakes(valuation, state, seats, []), tuple(sorted(trucks.values())), seats, ""
    if state.phase == "load":
        loading = (*node[:3], state.hand[0])
        ways = [model.estimate(after) for after, _, _ in model.branches(loading)]
        gains = max(ways, key=lambda way: way[state.turn] - sum(way) / len(way))
    else:
        gains = model.estimate(node)
    return [value + gain for value, gain in zip(values, gains, strict=True)]


def time_left(state: State) -> float:
    """In rounds, with what remains of this one."""
    return outlook_of(state).rounds + state.took.count(None) / len(state.took)


def chances_from(scores: list[float], rounds: float, floor: float, growth: float) -> list[float]:
    """A lead counts for less, the more rounds remain in which to lose it."""
    spread, best = sqrt(floor + growth * rounds), max(scores)
    odds = [exp((score - best) / spread) for score in scores]
    return [share / sum(odds) for share in odds]


def win_chances(state: State) -> list[float]:
    """Each seat's chance of winning, in any phase. They add up to 1, and a shared win is split."""
    if winners := state.winners:
        return [(seat in winners) / len(winners) for seat in range(len(state.zoos))]
    floor, growth = fitted()["spread"][table_name(state.setup.players)]
    return chances_from(expected_scores(state), time_left(state), floor, growth)
