"""When a CPU plays a person's seat, and when the person has it back."""

from collections import Counter
from typing import NamedTuple

from engine.core.protocols import Seat, State
from engine.match import Match
from engine.online.wire.limits import Limits
from engine.online.wire.refusals import Refused
from engine.record import Why


class Attendance(NamedTuple):
    present: frozenset[Seat] = frozenset()
    watched: bool = False
    """By a player or a spectator."""
    silenced: frozenset[Seat] = frozenset()
    removed: frozenset[Seat] = frozenset()


class StandIns:
    def __init__(self, match: Match, limits: Limits, over_days: bool) -> None:
        self._match, self._limits, self._over_days = match, limits, over_days
        self._timeouts: Counter[Seat] = Counter()
        self._covered = {seat for seat in range(len(match.players)) if self._absence(seat) == "slow"}
        """Late people for whom a CPU makes just one decision. A restart forgives earlier delays."""

    def _absence(self, seat: Seat) -> Why:
        handovers = reversed(self._match.header.handovers)
        return next((entry.why for entry in handovers if entry.seat == seat), "back")

    def hand_over(self, seat: Seat, why: Why) -> None:
        if seat in self._match.resigned():
            raise Refused.of("resigned")
        if why != "back":
            self._covered.discard(seat)
        if why != self._absence(seat) and seat not in self._covered:
            self._match.hand_over(seat, why)

    def welcome_back(self, present: frozenset[Seat]) -> None:
        for seat in present - self._match.people:
            if self._absence(seat) == "dropped":
                self._match.hand_over(seat, "back")

    def late(self, seat: Seat) -> None:
        self._match.hand_over(seat, "slow")
        self._timeouts[seat] += 1
        if self._over_days or self._timeouts[seat] < self._limits.timeouts:
            self._covered.add(seat)

    def decided(self, seat: Seat) -> None:
        self._timeouts[seat] = 0

    def played(self, before: State) -> None:
        """A decision ends when another is to act, or a turn begins. Over days, an auction is one decision."""
        game, state = self._match.game, self._match.state
        if self._over_days and game.lot(before) is not None and game.lot(before) == game.lot(state):
            return
        for seat in [*self._covered]:
            if seat != state.to_act or game.begins_turn(before, state):
                self._covered.discard(seat)
                self._match.hand_over(seat, "back")
