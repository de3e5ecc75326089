"""Who won, and in what order the rest finished."""

from collections.abc import Sequence
from typing import Any

from engine.core.game import AnyGame
from engine.core.protocols import Seat
from engine.record import Reason, Result


def standings(game: AnyGame, state: Any, reason: Reason, quitters: Sequence[Seat] = ()) -> Result:
    """Those who resigned or forfeited rank last whatever their score, the earliest of them lowest."""
    ranks = [
        (quitters.index(seat) if seat in quitters else len(quitters), seat in state.winners, merit)
        for seat, merit in enumerate(game.merits(state))
    ]
    places = [1 + sum(other > rank for other in ranks) for rank in ranks]
    winners = [seat for seat, place in enumerate(places) if place == 1]
    return Result(winners=winners, places=places, scores=list(game.scores(state)), reason=reason)
