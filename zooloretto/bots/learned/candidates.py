"""What a player can make of a decision: each move with the position that it leads to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, TypeAlias

from zooloretto import moves
from zooloretto.bots.plans import Plan, highest_scoring, likely_places, plans
from zooloretto.bots.sensible import sensible_moves
from zooloretto.chapters import rounds
from zooloretto.chapters.dispatch import EFFECTS
from zooloretto.model.zoo import Zoo
from zooloretto.moves import Move
from zooloretto.state import State

Candidate: TypeAlias = tuple[Move, State]

HOPELESS: Final = 0.04
"""A money action is hopeless if it trails the best way of staying in the round by this much utility."""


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


def _key(state: State) -> tuple[int, bool, Zoo]:
    return state.round, rounds.is_last_round(state), state.zoos[state.turn]


class Candidates:
    """Lists them, less the money actions that were found hopeless for the same zoo in the same round."""

    def __init__(self) -> None:
        self._hopeless: defaultdict[tuple[int, bool, Zoo], set[Move]] = defaultdict(set)

    def of(self, state: State) -> list[Candidate]:
        """A move that leaves a hand comes once for each way of placing it. No position has a hand."""
        if state.phase == "place":
            return [(moves.place(state.turn, *plan.steps[0]), end) for plan, end in placed(state)]
        found = []
        for move in sensible_moves(state, self._hopeless.get(_key(state), ())):
            after = EFFECTS[move.verb](state, move, None)
            if after.phase == "place":
                found += [(move, end) for _, end in placed(after)]
            else:
                found.append((move, after))
        return found

    def note(self, state: State, made: Sequence[Move], utilities: Sequence[float]) -> None:
        """Learn from what each candidate was worth to the player."""
        if state.phase == "turn" and not rounds.is_last_round(state):
            staying = [pair for pair in zip(utilities, made, strict=True) if pair[1].verb != "take"]
            least = max([utility for utility, _ in staying], default=0.0) - HOPELESS
            self._hopeless[_key(state)].update(
                [move for utility, move in staying if utility < least and move.verb != "draw"]
            )
