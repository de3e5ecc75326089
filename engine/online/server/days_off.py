"""A player's days off in one game, during which their deadline stands still."""

from math import ceil

from pydantic import BaseModel

from engine.online.wire.limits import DAY, DAYS_OFF
from engine.online.wire.news import DaysOff, Moment
from engine.online.wire.refusals import Refused


class TimeOff(BaseModel, frozen=True):
    spans: list[tuple[Moment, Moment]] = []
    """From when until when, by the `Uptime`, in order."""

    @property
    def days_left(self) -> int:
        """A day that has begun is used."""
        return max(DAYS_OFF - sum(ceil(round((end - start) / DAY, 6)) for start, end in self.spans), 0)

    def _back_at(self, now: float) -> float:
        return max([now, *(end for _, end in self.spans)])

    def longer(self, days: int, now: float) -> "TimeOff":
        if days > self.days_left:
            raise Refused.of("days-off-limit", most=DAYS_OFF, left=self.days_left)
        start = self._back_at(now)
        return TimeOff(spans=[*self.spans, (start, start + days * DAY)])

    def ended(self, now: float) -> "TimeOff":
        return TimeOff(spans=[(start, min(end, now)) for start, end in self.spans if start < now])

    def postpone(self, began: float, due: float) -> float:
        """When a wait ends that would otherwise last from `began` to `due`."""
        for start, end in self.spans:
            if start < due:
                due += max(end - max(start, began), 0)
        return due

    def shown(self, now: float) -> DaysOff:
        return DaysOff(left=self.days_left, seconds=round(self._back_at(now) - now, 2) or None)
