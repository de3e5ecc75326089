"""Metropolis's adviser: what the coach needs to know of this game."""

from collections.abc import Sequence

from engine.core.adviser import Adviser, Contrast, CounterOffer, Pattern, Rated
from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis import moves
from metropolis.bots.advice import built_out, ranked_moves, win_chances
from metropolis.bots.levels import make_bot
from metropolis.bots.player import with_clock
from metropolis.coach import claims
from metropolis.coach.bargains import bargains
from metropolis.moves import Move
from metropolis.state import State


def _is_aimless(state: State, move: Move) -> bool:
    """Whether it raises cash that no debt and no house needs. The estimate can be too fond of cash."""
    if state.phase != "turn" or not isinstance(move, moves.Mortgage | moves.Sell | moves.Raze):
        return False
    end, without = built_out(state.apply(move), move.seat), built_out(state, move.seat)
    more = sum(end.estate.houses) - sum(without.estate.houses)
    return more <= 0 and (end.cash, end.mortgaged) != (without.cash, without.mortgaged)


class MetropolisAdviser(Adviser):
    def rate(self, state: State, seat: Seat, also: Sequence[Move] = (), *, deep: bool = True) -> list[Rated]:
        experts = make_bot("expert", 0).choose(state, seat, ()) if deep else None
        also = [*also, experts] if experts else also
        ranked = ranked_moves(state, seat, also)
        rated = [
            Rated(it.move, it.chance) for it in ranked if it.move in also or not _is_aimless(state, it.move)
        ]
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

    def counter_offer(self, history: Sequence[tuple[State, Move]], at: int) -> CounterOffer | None:
        if not isinstance(history[at][1], moves.Decline):
            return None
        later, end = [move for _, move in history[at - 1 :]], 0
        while (
            [type(move) for move in later[end : end + 3]] == [moves.Offer, moves.Decline, moves.Offer]
            and later[end + 2].seat == later[end + 1].seat
            and vars(later[end + 2])["to"] == later[end].seat
        ):
            end += 2
        agreed = any(isinstance(move, moves.Accept) for move in later[end + 1 : end + 2])
        return CounterOffer(later[2], agreed) if end else None

    def patterns(self, history: Sequence[tuple[State, Move]], seat: Seat) -> list[Pattern]:
        return bargains(history, seat)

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
            if deal.give.cash:
                return N_("Paying too much in trades")
            return N_("Selling too cheaply") if deal.get.cash else N_("Swapping for less than you give")
        if state.phase in ("buy", "auction"):
            price, right = (claims.price_of(state, move) or 0 for move in (played, better))
            return N_("Paying too much for deeds") if price > right else N_("Letting good deeds go")
        if claims.deal_of(state, better):
            return N_("Passing up good trades")
        if state.phase != "turn":
            return N_("Raising money the costly way")
        if isinstance(played, moves.Bail | moves.Pardon):
            return N_("Leaving jail when it is the safer place")
        if isinstance(played, moves.Roll) and better:
            if isinstance(better, moves.Bail | moves.Pardon):
                return N_("Staying in jail too long")
            builds = built_out(state.apply(better), played.seat).estate.houses != state.estate.houses
            return N_("Building too slowly") if builds else N_("Leaving deeds mortgaged")
        if isinstance(played, moves.Build | moves.Unmortgage):
            return N_("Spending in the wrong place, or too much")
        return N_("Giving up rent without need")
