"""Stopping, a last round, more time and a take-back: each needs everyone who is still in the game."""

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


def vote(
    match: Match, proposal: Proposal | None, seat: Seat, request: Propose, own_decision: int | None
) -> Proposal | None:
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
    at = None
    if request.what == "take-back":
        at = own_decision if request.at is None else request.at
        if at is None:
            raise Refused.of("no-take-back")
        if at not in (own_decision, proposal and proposal.at):
            raise Refused.of("stale")
    if proposal is None or (proposal.what, proposal.minutes, proposal.at) != (request.what, minutes, at):
        return Proposal(what=request.what, at=at, minutes=minutes, agreed=[seat], round=match.state.round)
    return proposal.model_copy(update={"agreed": [*dict.fromkeys([*proposal.agreed, seat])]})


def undecided(match: Match, proposal: Proposal | None) -> list[Seat]:
    return sorted(_voters(match).difference(proposal.agreed)) if proposal else []


def all_agree(match: Match, proposal: Proposal, gone: Collection[Seat]) -> bool:
    needed = _voters(match).difference(gone)
    return bool(needed) and needed <= {*proposal.agreed}


def settle(match: Match, proposal: Proposal, gone: Collection[Seat]) -> Proposal | None:
    """Carry it out if all agree. It lapses after the next round, since a yes was to the game as it stood."""
    if match.state.round > proposal.round + 1 or match.time_called:
        return None
    if not all_agree(match, proposal, gone):
        return proposal
    if proposal.minutes:
        match.add_time(60 * proposal.minutes)
    elif proposal.what == "stop":
        match.stop_and_count()
    else:
        match.last_round()
    return None
