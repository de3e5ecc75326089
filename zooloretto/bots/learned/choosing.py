"""The move of `hard` or `expert`."""

from functools import lru_cache

from engine.core.protocols import History
from zooloretto import moves
from zooloretto.bots.circles import goes_back, has_spent_enough
from zooloretto.bots.learned.candidates import placed
from zooloretto.bots.learned.search import search
from zooloretto.bots.learned.value import utilities, values
from zooloretto.bots.plans import Plan
from zooloretto.bots.sensible import sensible_moves
from zooloretto.bots.styles import Style
from zooloretto.chapters import money
from zooloretto.moves import Move
from zooloretto.state import State

LEANING = 0.05
"""The utility of a point of a temperament's leaning."""


@lru_cache(maxsize=256)
def best_plan(state: State) -> Plan:
    """In the phase `place`."""
    ways = placed(state)
    if len(ways) == 1:
        return ways[0][0]
    return ways[int(utilities(values([end for _, end in ways]))[:, state.turn].argmax())][0]


def choose(state: State, style: Style, history: History) -> Move:
    seat = state.turn
    if state.phase == "place":
        return moves.place(seat, *best_plan(state).steps[0])
    may_spend = not has_spent_enough(history, seat)
    choices = [
        move
        for move in sensible_moves(state)
        if move.verb not in money.ACTIONS or (may_spend and not goes_back(state, move, history))
    ]
    if len(choices) == 1:
        return choices[0]
    leanings = {move: LEANING * style.lean(move.verb) for move in choices}
    nodes = search(state, leanings, style.budget_in(state))
    return max(choices, key=lambda move: nodes[move].worth[seat] + leanings[move])
