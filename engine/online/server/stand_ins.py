"""When a CPU plays a person's seat, and when the person has it back."""

from collections.abc import Collection
from typing import NamedTuple

from engine.core.protocols import Seat, State
from engine.match import Match
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.refusals import Refused
from engine.record import Why


class Attendance(NamedTuple):
    present: frozenset[Seat] = frozenset()
    watched: bool = False
    """By a player or a spectator."""
    silenced: frozenset[Seat] = frozenset()
    removed: frozenset[Seat] = frozenset()


class StandIns:
    def __init__(self, match: Match, timekeeping: Timekeeping, often_late: Collection[Seat]) -> None:
        self._match, self._timekeeping = match, timekeeping
        self._covered = self._late().difference(often_late)
        """Late people for whom a CPU makes just one decision."""

    def _late(self) -> set[Seat]:
        latest = {entry.seat: entry.why for entry in self._match.header.handovers}
        return {seat for seat, why in latest.items() if why == "slow"}

    @property
    def kept(self) -> set[Seat]:
        """Late people whose seats a CPU keeps until they return."""
        return self._late() - self._covered

    @property
    def deserted(self) -> bool:
        """Whether seats are kept, and no person is left to play against."""
        match = self._match
        staying = match.people | self._covered
        return bool(self.kept) and not any(match.game.is_playing(match.state, seat) for seat in staying)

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

    def late(self, seat: Seat, keep: bool) -> None:
        self._match.hand_over(seat, "slow")
        if not keep:
            self._covered.add(seat)

    def played(self, before: State) -> None:
        """A decision ends when another is to act, or a turn begins. Over days, an auction is one decision."""
        game, state = self._match.game, self._match.state
        lot = game.lot(before) if self._timekeeping.auction_is_one_decision else None
        if lot is not None and lot == game.lot(state):
            return
        for seat in [*self._covered]:
            if seat != state.to_act or game.begins_turn(before, state):
                self._covered.discard(seat)
                self._match.hand_over(seat, "back")
