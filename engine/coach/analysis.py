"""The best few moves at one moment of a game, each with its chance and its reason."""

from typing import Any, NamedTuple

from engine.coach.deadline import Deadline
from engine.core.adviser import Adviser, Rated
from engine.core.phrases import Remark
from engine.core.protocols import CHANCE, Move, Seat
from engine.match import Match


class Candidate(NamedTuple):
    move: Move | None
    chance: float
    reason: Remark
    played: bool = False
    counter: Move | None = None
    """The offer that the played refusal made way for, and whose chance it has."""


class Analysis(NamedTuple):
    seat: Seat | None
    """None if chance is to move, or the game is over."""
    state: Any
    moves: list[Candidate]
    """Best first. The one that was played is among them, however bad."""
    trade: Move | None = None
    """The best offer that there was to make, which is among them too."""


def mover(match: Match, at: int) -> Seat | None:
    """Who decided after `at` moves, even if it was out of turn, or else who is to."""
    seats = [*(move.seat for _, move in match.history[at : at + 1]), match.state_at(at).to_act]
    return next((seat for seat in seats if isinstance(seat, int)), None)


def analyse(match: Match, at: int, most: int = 3, seat: Seat | None = None) -> Analysis:
    """For the seat to act after `at` moves, or for another that may act out of turn."""
    deadline = Deadline(match)
    state, adviser = deadline.state_at(at), deadline.adviser
    if state.to_act in (CHANCE, None):
        return Analysis(None, state, [])
    seat = state.to_act if seat is None else seat
    played = [move for _, move in match.history[at : at + 1] if move.seat == seat]
    ranking = adviser.rate(state, seat, played)
    own = next((rated for rated in ranking if rated.move in played), None)
    counter = adviser.counter_offer(match.history, at) if own else None
    if own and counter:
        countered = adviser.rate(deadline.state_at(at + 1), seat, [counter.offer], deep=False)
        own = Rated(own.move, dict(countered)[counter.offer])
        ranking = [own if rated.move == own.move else rated for rated in ranking]
    offers = [rated for rated in ranking if rated.move and match.game.is_offer(rated.move)]
    others = [rated for rated in ranking if rated is own or rated not in offers]
    # An offer that is rated no higher than other moves would be refused, or is not worth making.
    plain = max(rated.chance for rated in ranking if rated not in offers)
    trade = offers[0] if offers and offers[0].chance > plain else None
    shown = [*_distinct(adviser, state, others, own, most), *filter(None, [trade])]
    shown = sorted(dict.fromkeys(shown), key=lambda rated: -rated.chance)
    best = shown[0]

    def candidate(rated: Rated) -> Candidate:
        if own and adviser.is_clear(rated.chance, own.chance):
            reason = adviser.reason(state, seat, rated, own)
        elif rated is not best:
            reason = adviser.reason(state, seat, rated, best)
        else:
            reason = adviser.reason_among(state, seat, best, ranking)
        return Candidate(*rated, reason, rated is own, counter.offer if counter and rated is own else None)

    return Analysis(seat, state, [*map(candidate, shown)], trade.move if trade else None)


def _distinct(
    adviser: Adviser, state: Any, ranking: list[Rated], own: Rated | None, most: int
) -> list[Rated]:
    """The best that really differ, and the one played, which stands for any that are like it."""
    kept: list[Rated] = []
    for rated in ranking:
        if len(kept) < most and not any(adviser.alike(state, each.move, rated.move) for each in kept):
            kept.append(own if own and adviser.alike(state, own.move, rated.move) else rated)
    return [*kept, own] if own else kept
