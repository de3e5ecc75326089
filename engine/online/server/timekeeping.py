"""How a table keeps time, and what follows from that."""

from dataclasses import dataclass

from engine.online.wire.limits import DAY, Limits
from engine.online.wire.requests import Setup
from engine.online.wire.terms import LEAST_DECISION_SECONDS


@dataclass(frozen=True)
class Timekeeping:
    """In one sitting: people are expected to be there, and the game stands still when nobody is."""

    setup: Setup

    waits_for_absent = False
    """Whether people come and go, and so keep their seats and are not missed."""
    has_clock = True
    """Whether it can be paused, and time added."""
    has_days_off = False
    plays_forced_moves = False
    auction_is_one_decision = False
    section = 1
    """Of the lobby's list, once the game has begun."""

    @staticmethod
    def of(setup: Setup) -> "Timekeeping":
        return OverDays(setup) if setup.days_per_move else Timekeeping(setup)

    @property
    def move_seconds(self) -> float | None:
        """Until a deadline that holds though nobody is at the table."""
        return None

    @property
    def assured_seconds(self) -> float:
        """What a decision gets, however little is in the bank."""
        return max(self.setup.increment_seconds or 0, LEAST_DECISION_SECONDS)

    def most_offers(self, limits: Limits) -> int:
        return limits.offers

    def vanish_seconds(self, limits: Limits) -> float:
        return limits.vanished_seconds

    def patience(self, limits: Limits, playing: bool) -> float:
        """For how long after the last visit the table is kept."""
        return limits.empty_game_seconds if playing else limits.empty_table_seconds


class OverDays(Timekeeping):
    waits_for_absent = has_days_off = plays_forced_moves = auction_is_one_decision = True
    has_clock = False
    section = 2

    @property
    def move_seconds(self) -> float:
        return (self.setup.days_per_move or 0) * DAY

    def most_offers(self, limits: Limits) -> int:
        return limits.offers_over_days

    def vanish_seconds(self, limits: Limits) -> float:
        return limits.timeouts * self.move_seconds

    def patience(self, limits: Limits, playing: bool) -> float:
        return limits.empty_days_seconds
