"""What a record's handovers mean: who was away, who left for good, and the places that follow."""

from typing import NamedTuple

from engine.core.protocols import Seat
from engine.match import Match, places_by
from engine.record import Why

GONE: tuple[Why, ...] = ("dropped", "slow")
"""Only a server gives these reasons."""


class Absence(NamedTuple):
    since: int
    """The number of moves."""
    why: Why
    """The latest reason. Removing one who has gone already changes nothing."""


def absences(match: Match) -> tuple[list[tuple[Seat, range]], dict[Seat, Absence]]:
    """Each span of moves that a seat's owner missed, and those who never came back, the earliest first."""
    spans, total = [], len(match.history)
    away: dict[Seat, Absence] = {}
    for handover in sorted(match.header.handovers, key=lambda entry: entry.move):
        seat = handover.seat
        if handover.why != "back":
            since, why = away.get(seat, (handover.move, handover.why))
            away[seat] = Absence(since, why if why in GONE and handover.why == "stand-in" else handover.why)
        elif seat in away:
            spans.append((seat, range(away.pop(seat).since, min(handover.move, total))))
    return [*spans, *((seat, range(absence.since, total)) for seat, absence in away.items())], away


def still_away(match: Match) -> dict[Seat, Absence]:
    return absences(match)[1]


def left_for_good(match: Match) -> list[Seat]:
    """Those who went from an online game and never came back.

    A stand-in must have played for them in more than one round, so that neither a connection lost at the
    very end nor leaving once bankrupt costs a place.
    """
    return [
        seat
        for seat, (since, why) in still_away(match).items()
        if why in GONE
        and len({state.round for state, move in match.history[since:] if move.seat == seat}) > 1
    ]


def earned_places(match: Match) -> list[int]:
    """The result's places, but whoever left for good ranks with those who resigned: the earliest lowest."""
    places = match.result.places if match.result else []
    if not (left := left_for_good(match)):
        return places
    quitters = [seat for seat in still_away(match) if seat in left or seat in match.resigned()]
    return places_by([-place for place in places], quitters)
