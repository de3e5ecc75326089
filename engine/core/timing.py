"""When a game's time is up: by its clock, or because the players have agreed on a last round."""

from engine.core.errors import BadSetup
from engine.core.phrases import N_
from engine.record import Record

LEAST_MINUTES: float = 1
MOST_MINUTES = 1440
USUAL_ROUND_SECONDS = 40.0
"""Counts as one more round played, so that the first few do not set the pace alone."""


def check_minutes(minutes: float | None) -> None:
    """For a game that people set up, at home or on a server."""
    if minutes is not None and not LEAST_MINUTES <= minutes <= MOST_MINUTES:
        template = N_("A timed game lasts {least} to {most} minutes.")
        raise BadSetup(template, least=LEAST_MINUTES, most=MOST_MINUTES)


def is_up(record: Record, round_now: int) -> bool:
    if record.last_round is not None and round_now > record.last_round:
        return True
    return record.clock is not None and not record.clock.left and not record.clock.finish_round


def rounds_left(record: Record, first_round: int, round_now: int) -> float | None:
    """How many rounds probably remain at the pace so far, or None if no end is in sight."""
    guesses = [] if record.last_round is None else [max(record.last_round - round_now + 0.5, 0)]
    if clock := record.clock:
        played = round_now - (clock.from_round or first_round)
        pace = (clock.used + USUAL_ROUND_SECONDS) / (max(played, 0) + 1)
        guesses.append(clock.left / pace + (0.5 if clock.finish_round else 0))
    return min(guesses, default=None)
