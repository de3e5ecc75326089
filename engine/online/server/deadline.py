"""How long a table of days waits: for a decision, and for the answer to an offer."""

from pydantic import BaseModel

from engine.online.wire.limits import Limits


class Deadline(BaseModel, frozen=True):
    """Its times are seconds since 1970, so that they outlast a restart."""

    decision: float
    offers: float | None = None
    """All the offers before one throw share this, so that many hold the table no longer than one."""
    offered: float | None = None
    """When the offer that now waits was made."""

    @property
    def time(self) -> float:
        return self.decision if self.offered is None or self.offers is None else self.offers

    def after_offer(self, now: float, limits: Limits) -> "Deadline":
        offers = max(self.offers or now + limits.offer_seconds, now + limits.least_offer_seconds)
        return Deadline(decision=self.decision, offers=offers, offered=now)

    def after_answer(self, now: float) -> "Deadline":
        """The wait for the answer is not held against the one who must decide."""
        return Deadline(decision=self.decision + now - (self.offered or now), offers=self.offers)
