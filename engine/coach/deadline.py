"""When a recorded game was going to end. A state does not know the clock, so the coach has to tell it."""

from functools import cached_property
from typing import Any

from engine.coach.turn_adviser import adviser_for
from engine.core import timing
from engine.match import Match


class Deadline:
    def __init__(self, match: Match) -> None:
        self.match, self.adviser = match, adviser_for(match.game)
        call = match.game.time_call()
        self.called = next((at for at, (_, move) in enumerate(match.history) if move == call), None)
        """The index of the move that called time."""

    @cached_property
    def _by_the_clock(self) -> int | None:
        """A record has no time for each move, so the pace is taken to have been even."""
        match, header = self.match, self.match.header
        if self.called is not None and header.last_round is None:
            now = match.state_at(self.called).round
            turns = {state.turn for state, _ in match.history[: self.called] if state.round == now}
            return int(now - (2 * len(turns) <= len(match.players)))
        if header.clock and header.last_round and not header.clock.left:
            return header.last_round
        left = timing.rounds_left(
            header.model_copy(update={"last_round": None}), match.state_at(0).round, match.state.round
        )
        return None if left is None else int(match.state.round + left)

    def last_round(self, at: int) -> int | None:
        """The round that the players could expect to be the last, after so many moves."""
        header, now = self.match.header, self.match.state_at(at).round
        if header.last_round and now >= header.last_round:
            return header.last_round
        started = header.clock.from_round if header.clock else None
        return None if started and now < started else self._by_the_clock

    def state_at(self, at: int, as_of: int | None = None) -> Any:
        """The state after so many moves, with the end that was in sight then, or after `as_of` moves."""
        state, last = self.match.state_at(at), self.last_round(at if as_of is None else as_of)
        return state if last is None else self.adviser.ending_after(state, last)
