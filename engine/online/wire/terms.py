"""What a table's terms must be. A client checks them too, to give the reason in its own language."""

from collections.abc import Sequence

from engine.core.errors import BadSetup
from engine.core.phrases import N_
from engine.core.registry import load_game
from engine.core.timing import check_minutes
from engine.match import Match
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Setup
from engine.record import Player

DAYS = range(1, 15)
LEAST_DECISION_SECONDS: float = 5
LEAST_BANK_SECONDS, MOST_BANK_SECONDS, MOST_INCREMENT_SECONDS = 60, 86_400, 3600


def new_match(setup: Setup, players: Sequence[Player]) -> Match:
    check_minutes(setup.minutes)
    if (setup.decision_seconds or LEAST_DECISION_SECONDS) < LEAST_DECISION_SECONDS:
        raise BadSetup(N_("A decision needs at least {least} seconds."), least=LEAST_DECISION_SECONDS)
    if (setup.bank_seconds, setup.increment_seconds) != (None, None) and not (
        LEAST_BANK_SECONDS <= (setup.bank_seconds or 0) <= MOST_BANK_SECONDS
        and 0 <= (setup.increment_seconds or 0) <= MOST_INCREMENT_SECONDS
    ):
        raise Refused.of(
            "bad-bank", least=LEAST_BANK_SECONDS, most=MOST_BANK_SECONDS, added=MOST_INCREMENT_SECONDS
        )
    if setup.days_per_move is not None:
        if setup.days_per_move not in DAYS:
            raise Refused.of("bad-days", least=DAYS[0], most=DAYS[-1])
        if setup.minutes or setup.decision_seconds or setup.bank_seconds:
            raise Refused.of("over-days")
    game, finish_round = load_game(setup.game), bool(setup.finish_round)
    return Match.new(game, players, setup.options, minutes=setup.minutes, finish_round=finish_round)
