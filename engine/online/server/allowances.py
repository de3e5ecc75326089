"""How much time and how many requests each person at a table has left, so that nobody can stall it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import inf

from engine.core.protocols import Seat
from engine.online.wire.limits import Limits
from engine.online.wire.refusals import Refused


class Allowances:
    def __init__(self, limits: Limits, decision_seconds: float | None) -> None:
        self._limits, self._per_decision = limits, decision_seconds or inf
        self._deciding: dict[Seat, float] = defaultdict(float)
        self._on_floor: dict[Seat, float] = defaultdict(float)
        self._away: dict[Seat, float] = defaultdict(float)
        self._floor_requests: Counter[Seat] = Counter()
        self._extra = 0.0

    def charge(self, seconds: float, asked: Seat | None, holder: Seat | None, away: Iterable[Seat]) -> None:
        if asked is not None:
            self._deciding[asked] += seconds
        if holder is not None:
            self._on_floor[holder] += seconds
        for seat in away:
            self._away[seat] += seconds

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
        return self._per_decision + self._extra - self._deciding[seat]

    def floor(self, seat: Seat) -> float:
        return self._limits.floor_seconds - min(self._on_floor[seat], self._limits.floor_seconds)

    def grace(self, seat: Seat) -> float:
        return self._limits.grace_seconds - self._away[seat]
