"""Stopping, a last round and more time: each needs everyone who is still in the game."""

from collections.abc import Collection

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.wire.news import Proposal
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Propose


def _voters(match: Match) -> set[Seat]:
    """One who is away counts too, or a lost connection would let the leader end the game."""
    seats = {seat for seat, player in enumerate(match.players) if player.level is None}
    seats.difference_update(match.resigned())
    return {seat for seat in seats if match.game.is_playing(match.state, seat)} or seats


def vote(match: Match, proposal: Proposal | None, seat: Seat, request: Propose) -> Proposal | None:
    """A no ends the proposal, and a different proposal replaces it."""
    if seat not in _voters(match):
        raise Refused.of("out-of-game")
    if not request.on:
        return None
    if match.time_called:
        raise Refused.of("time-called")
    minutes = request.minutes if request.what == "add-time" else None
    if request.what == "add-time" and match.game.time_call() is None:
        raise Refused.of("no-clock")
    if request.what == "add-time" and minutes is None:
        raise Refused.of("malformed", place="propose.minutes")
    if proposal is None or (proposal.what, proposal.minutes) != (request.what, minutes):
        return Proposal(what=request.what, minutes=minutes, agreed=[seat], round=match.state.round)
    return proposal.model_copy(update={"agreed": [*dict.fromkeys([*proposal.agreed, seat])]})


def undecided(match: Match, proposal: Proposal | None) -> list[Seat]:
    return sorted(_voters(match).difference(proposal.agreed)) if proposal else []


def settle(match: Match, proposal: Proposal, gone: Collection[Seat]) -> Proposal | None:
    """Carry it out if all agree. It lapses after the next round, since a yes was to the game as it stood."""
    if match.state.round > proposal.round + 1 or match.time_called:
        return None
    needed = _voters(match).difference(gone)
    if not needed or not needed <= {*proposal.agreed}:
        return proposal
    if proposal.minutes:
        match.add_time(60 * proposal.minutes)
    elif proposal.what == "stop":
        match.stop_and_count()
    else:
        match.last_round()
    return None
