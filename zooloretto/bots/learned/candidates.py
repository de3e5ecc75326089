"""What a player can make of a decision: each move with the position that it leads to."""

from typing import TypeAlias

from zooloretto import moves
from zooloretto.bots.plans import Places, Plan, likely_places, plans
from zooloretto.chapters import rounds
from zooloretto.chapters.placing import places_for
from zooloretto.chapters.referee import EFFECTS
from zooloretto.chapters.scoring import score
from zooloretto.model.tiles import KIND, of_kind
from zooloretto.model.zoo import BARN, NUMBER
from zooloretto.moves import Move
from zooloretto.state import State

Candidate: TypeAlias = tuple[Move, State]


def placed(state: State, places: Places) -> list[tuple[Plan, State]]:
    """In the phase `place`: each plan, and the position after it. In the last round only the score counts."""
    seat, zoos, coins = state.turn, list(state.zoos), list(state.coins)
    ways = plans(zoos[seat], state.hand, state.setup.boxed, places)
    if rounds.is_last_round(state):
        best = max([(score(plan.zoo), plan.earned) for plan in ways])
        ways = [plan for plan in ways if (score(plan.zoo), plan.earned) == best]
    found = []
    for plan in ways:
        zoos[seat], coins[seat] = plan.zoo, state.coins[seat] + plan.earned
        found.append((plan, rounds.end_turn(state, state.trucks, state.took, tuple(zoos), tuple(coins), None)))
    return found


def _is_idle(state: State, move: Move) -> bool:
    """Whether it repeats a move with a like truck, or spends coins where they can hardly help."""
    zoo, trucks, spaces = state.zoos[move.seat], state.trucks, state.setup.truck_spaces
    if (truck := move.truck) >= 0:
        return (first := trucks.index(trucks[truck])) != truck and spaces[first] == spaces[truck]
    if move.verb == "buy":
        if move.place == BARN:
            return not of_kind(zoo.barn, KIND[move.tile])
        return move.place not in likely_places(zoo, move.tile)
    if move.verb == "swap" and move.place == BARN:
        out = zoo.enclosures[NUMBER[move.source]].animals
        return len(out) > len(of_kind(zoo.barn, move.tile)) + 1 and not of_kind(zoo.barn, KIND[out[0]])
    return False


def sensible_moves(state: State) -> list[Move]:
    return [move for move in state.legal_moves() if not _is_idle(state, move)]


def candidates(state: State) -> list[Candidate]:
    """A move that leaves a hand comes once for each way of placing it. No position is left with a hand."""
    if state.phase == "place":
        return [(moves.place(state.turn, *plan.steps[0]), end) for plan, end in placed(state, places_for)]
    found = []
    for move in sensible_moves(state):
        after = EFFECTS[move.verb](state, move, None)
        if after.phase == "place":
            found += [(move, end) for _, end in placed(after, likely_places)]
        else:
            found.append((move, after))
    return found
