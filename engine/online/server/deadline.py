"""How long a table of days waits: for a decision, and for the answer to an offer."""

from pydantic import BaseModel

from engine.online.wire.limits import DAY


class Deadline(BaseModel, frozen=True):
    """Its times are those of the server's `Uptime`."""

    decision: float
    offered: float | None = None
    """When the offer that now waits was made."""

    @property
    def time(self) -> float:
        return self.decision if self.offered is None else self.offered + DAY

    def after_offer(self, now: float) -> "Deadline":
        return Deadline(decision=self.decision, offered=now)

    def after_answer(self, now: float) -> "Deadline":
        """The wait for the answer is not held against the one who must decide."""
        return Deadline(decision=self.decision + max(now - (self.offered or now), 0))
