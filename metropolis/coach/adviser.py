"""Metropolis's adviser: what the coach needs to know of this game."""

from collections.abc import Sequence

from engine.core.adviser import Adviser, Contrast, Rated
from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis import moves
from metropolis.bots.advice import built_out, ranked_moves, win_chances
from metropolis.bots.levels import make_bot
from metropolis.bots.player import with_clock
from metropolis.coach import claims
from metropolis.moves import Move
from metropolis.state import State


class MetropolisAdviser(Adviser):
    def rate(self, state: State, seat: Seat, also: Sequence[Move] = (), *, deep: bool = True) -> list[Rated]:
        experts = make_bot("expert", 0).choose(state, seat, ()) if deep else None
        also = [*also, experts] if experts else also
        rated = [Rated(entry.move, entry.chance) for entry in ranked_moves(state, seat, also)]
        idle = [] if seat == state.to_act else [Rated(None, win_chances(state)[seat])]
        return sorted([*idle, *rated], key=lambda each: -each.chance)

    def stays_open(self, state: State, played: Move, other: Move | None) -> bool:
        return state.phase == "turn" and isinstance(other, moves.Offer) and not isinstance(played, moves.Roll)

    def contrast(self, state: State, seat: Seat, move: Move | None, other: Move | None) -> Contrast:
        return claims.contrast(state, seat, move, other)

    def values(self, outcomes: Sequence[State], seat: Seat) -> Sequence[float]:
        return [win_chances(outcome)[seat] for outcome in outcomes]

    def alike(self, state: State, move: Move | None, other: Move | None) -> bool:
        """Two first steps are alike if they lead to the same houses and mortgages, at the same cost."""
        steps = [step for step in (move, other) if isinstance(step, claims.BUILDING_STEPS)]
        if move == other or state.phase != "turn" or len(steps) < 2:
            return move == other
        ends = (built_out(state.apply(step), step.seat) for step in steps)
        return len({(end.estate, end.mortgaged, end.cash) for end in ends}) == 1

    def explain(self, state: State, move: Move) -> Remark | None:
        """An offer needs no ranking: it is set against there being no deal."""
        if isinstance(move, moves.Offer) and state.is_legal(move):
            return next((it.claim for it in self.causes(state, move.seat, move, None) if it.claim), None)
        return super().explain(state, move)

    def ending_after(self, state: State, last_round: int) -> State:
        return with_clock(state, max(last_round - state.round, 0))

    def skill(self, state: State, played: Move, better: Move | None) -> str:
        if state.phase in ("buy", "auction"):
            return N_("What to bid")
        if claims.deal_of(state, played) or claims.deal_of(state, better):
            return N_("Which deal to take")
        if state.phase != "turn":
            return N_("How to pay")
        jail = any(isinstance(move, moves.Bail | moves.Pardon) for move in (played, better))
        return N_("When to stay in jail") if jail else N_("Where to build")

    def topic(self, state: State, played: Move, better: Move | None) -> object:
        if isinstance(played, moves.Roll) and better:
            return better.verb  # What is left undone at one roll is mostly still there at the next.
        return state.round, state.turn, state.phase, self.habit(state, played, better)

    def habit(self, state: State, played: Move, better: Move | None) -> str:
        if deal := claims.deal_of(state, played):
            return N_("Selling too cheaply") if deal.give.squares else N_("Paying too much in trades")
        if state.phase in ("buy", "auction"):
            price, right = (claims.price_of(state, move) or 0 for move in (played, better))
            return N_("Paying too much for deeds") if price > right else N_("Letting good deeds go")
        if claims.deal_of(state, better):
            return N_("Passing up good trades")
        if state.phase != "turn":
            return N_("Raising money the costly way")
        if isinstance(played, moves.Bail | moves.Pardon):
            return N_("Leaving jail when it is the safer place")
        if isinstance(played, moves.Roll):
            jailed = isinstance(better, moves.Bail | moves.Pardon)
            return N_("Staying in jail too long") if jailed else N_("Building too slowly")
        if isinstance(played, moves.Build | moves.Unmortgage):
            return N_("Spending in the wrong place, or too much")
        return N_("Giving up rent without need")
