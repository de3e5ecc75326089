"""How much time and how many requests each person at a table has left, so that nobody can stall it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import inf

from engine.core.protocols import Seat
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.limits import Limits
from engine.online.wire.refusals import Refused


class Allowances:
    def __init__(self, limits: Limits, time: Timekeeping, banks: dict[Seat, float]) -> None:
        self._limits, self._time = limits, time
        self.banks = banks.copy()
        """Of those whose bank has been touched."""
        self._deciding: dict[Seat, float] = defaultdict(float)
        self._on_floor: dict[Seat, float] = defaultdict(float)
        self._away: dict[Seat, float] = defaultdict(float)
        self._floor_requests: Counter[Seat] = Counter()
        self._extra = 0.0

    def charge(self, seconds: float, asked: Seat | None, holder: Seat | None, away: Iterable[Seat]) -> None:
        if asked is not None:
            self._deposit(asked, -max(seconds - self.uncharged(asked), 0))
            self._deciding[asked] += seconds
        if holder is not None:
            self._on_floor[holder] += seconds
        for seat in away:
            self._away[seat] += seconds

    def bank(self, seat: Seat) -> float:
        return self.banks.get(seat, self._time.setup.bank_seconds or inf)

    def _deposit(self, seat: Seat, seconds: float) -> None:
        """An empty bank stays empty."""
        if 0 < (bank := self.bank(seat)) < inf:
            self.banks[seat] = round(max(bank + seconds, 0), 3)

    def add_increment(self, seat: Seat) -> None:
        self._deposit(seat, self._time.setup.increment_seconds or 0)

    def uncharged(self, seat: Seat) -> float:
        return max(self._extra - self._deciding[seat], 0)

    def new_decision(self, extra: float) -> None:
        """`extra` is the time that screens need to show what led to it."""
        self._deciding.clear()
        self._extra = extra

    def new_turn(self) -> None:
        self._floor_requests.clear()
        for seat, used in self._on_floor.items():
            self._on_floor[seat] = max(used - self._limits.floor_seconds_per_turn, 0)

    def returned(self, seat: Seat) -> None:
        self._away.pop(seat, None)

    def request_floor(self, seat: Seat) -> None:
        if self._floor_requests[seat] >= self._limits.floor_requests or self.floor(seat) <= 0:
            raise Refused.of("floor-limit")
        self._floor_requests[seat] += 1

    def decision(self, seat: Seat) -> float:
        used = self._deciding[seat] - self._extra
        banked = max(self.bank(seat) + self.uncharged(seat), self._time.assured_seconds - used)
        return min((self._time.setup.decision_seconds or inf) - used, banked)

    def floor(self, seat: Seat) -> float:
        return self._limits.floor_seconds - min(self._on_floor[seat], self._limits.floor_seconds)

    def grace(self, seat: Seat) -> float:
        return self._limits.grace_seconds - self._away[seat]
