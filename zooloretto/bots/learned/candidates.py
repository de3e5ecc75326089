"""What a player can make of a decision: each move with the position that it leads to."""

from typing import TypeAlias

from zooloretto import moves
from zooloretto.bots.plans import Plan, highest_scoring, likely_places, plans
from zooloretto.bots.sensible import sensible_moves
from zooloretto.chapters import rounds
from zooloretto.chapters.referee import EFFECTS
from zooloretto.moves import Move
from zooloretto.state import State

Candidate: TypeAlias = tuple[Move, State]


def placed(state: State) -> list[tuple[Plan, State]]:
    """In the phase `place`: each plan worth a thought, and the position after it."""
    seat, zoos, coins = state.turn, list(state.zoos), list(state.coins)
    if rounds.is_last_round(state):
        ways = [highest_scoring(zoos[seat], state.hand, state.setup.boxed)]
    else:
        ways = plans(zoos[seat], state.hand, state.setup.boxed, likely_places)
    found = []
    for plan in ways:
        zoos[seat], coins[seat] = plan.zoo, state.coins[seat] + plan.earned
        after = rounds.end_turn(state, state.trucks, state.took, tuple(zoos), tuple(coins), None)
        found.append((plan, after))
    return found


def candidates(state: State) -> list[Candidate]:
    """A move that leaves a hand comes once for each way of placing it. No position is left with a hand."""
    if state.phase == "place":
        return [(moves.place(state.turn, *plan.steps[0]), end) for plan, end in placed(state)]
    found = []
    for move in sensible_moves(state):
        after = EFFECTS[move.verb](state, move, None)
        if after.phase == "place":
            found += [(move, end) for _, end in placed(after)]
        else:
            found.append((move, after))
    return found
