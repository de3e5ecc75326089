"""Zooloretto's adviser: what the coach needs to know of this game."""

from collections.abc import Sequence

from engine.coach.turn_adviser import TurnAdviser
from engine.core.adviser import Contrast, Rated
from engine.core.phrases import N_
from engine.core.protocols import Seat
from zooloretto.bots.advice import ranked_moves, truck_worth, win_chances
from zooloretto.chapters import money
from zooloretto.coach import claims
from zooloretto.moves import Move
from zooloretto.state import State


def _best_for_a_rival(state: State, load: Move) -> int:
    """In points, the most that a rival who is still in the round could take after this load."""
    after = state.apply(load)
    rivals = [seat for seat, took in enumerate(state.took) if took is None and seat != load.seat]
    worths = (truck_worth(after, seat, tiles) for seat in rivals for tiles in after.trucks if tiles)
    return max((worth.points for worth in worths), default=0)


class ZooAdviser(TurnAdviser):
    def rate(self, state: State, seat: Seat, also: Sequence[Move] = (), *, deep: bool = True) -> list[Rated]:
        if seat != state.to_act:
            return [Rated(None, win_chances(state)[seat])]
        return [Rated(*ranked) for ranked in ranked_moves(state, also, deep=deep)]

    def contrast(self, state: State, seat: Seat, move: Move, other: Move) -> Contrast:
        return claims.contrast(state, move, other)

    def values(self, outcomes: Sequence[claims.Outcome], seat: Seat) -> list[float]:
        return claims.values(outcomes, seat)

    def alike(self, state: State, move: Move, other: Move) -> bool:
        if move.verb == other.verb == "place":
            return claims.placed(state, move) == claims.placed(state, other)
        if move.verb == other.verb and move.verb in ("load", "take"):
            spaces = state.setup.truck_spaces
            return len({(state.trucks[n], spaces[n]) for n in (move.truck, other.truck)}) == 1
        return move == other

    def skill(self, state: State, played: Move, better: Move) -> str:
        if state.phase != "turn":
            return N_("Where to load") if state.phase == "load" else N_("Where to place")
        spends = played.verb in money.ACTIONS or better.verb in money.ACTIONS
        return N_("What to buy") if spends else N_("When to take")

    def habit(self, state: State, played: Move, better: Move) -> str:
        if played.verb == "load":
            suits = _best_for_a_rival(state, played) > _best_for_a_rival(state, better)
            return N_("Loading tiles where they suit a rival") if suits else N_("Loading the wrong truck")
        if played.verb == "place":
            return N_("Putting tiles in the wrong place")
        if played.verb in money.ACTIONS:
            spends = better.verb in money.ACTIONS
            return N_("Spending coins on the wrong thing") if spends else N_("Spending coins on too little")
        if better.verb in money.ACTIONS:
            return N_("Missing good uses for coins")
        if played.verb == "draw":
            return N_("Staying in rounds too long")
        return N_("Leaving rounds too early") if better.verb == "draw" else N_("Taking the wrong truck")
