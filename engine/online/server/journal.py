"""A running game in the store: an entry for each change, which are now and then folded into one."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.server.days_off import TimeOff
from engine.online.server.store import Store
from engine.online.wire.limits import DAY
from engine.online.wire.news import Lapse, Proposal, Seconds, Update
from engine.record import Record
from engine.record_file import record_data


class Deadline(BaseModel, frozen=True):
    """How long a table of days waits for a decision, or for the answer to an offer, by the `Uptime`."""

    decision: float
    offered: float | None = None
    """When the offer that now waits was made."""
    began: float = 0

    def time(self, off: TimeOff) -> float:
        """An offer runs out even on a day off, which costs nothing and lets the others play on."""
        return off.postpone(self.began, self.decision) if self.offered is None else self.offered + DAY

    def after_offer(self, now: float) -> "Deadline":
        return Deadline(decision=self.decision, offered=now, began=self.began)

    def after_answer(self, now: float) -> "Deadline":
        """The wait for the answer is not held against the one who must decide."""
        return Deadline(decision=self.decision + max(now - (self.offered or now), 0), began=self.began)


class Pending(BaseModel, frozen=True):
    """What is open at a table, and is no part of the game's record."""

    paused: bool = False
    proposal: Proposal | None = None
    highest_bids: dict[Seat, int] = {}
    deadline: Deadline | None = None
    missed: dict[Seat, int] = {}
    """The deadlines that each has missed since their last decision."""
    away_since: dict[Seat, float] = {}
    """For those who are not here, and for whom the game does not wait."""
    decisions: dict[Seat, int] = {}
    """Where each person's latest decision that called for no chance begins."""
    banks: dict[Seat, Seconds] = {}
    time_off: dict[Seat, TimeOff] = {}
    lapses: dict[int, Lapse] = {}
    """The latest moves, by index, that declined an offer for someone who did not answer."""


def replay(header: dict[str, Any], entries: Iterable[dict[str, Any]]) -> tuple[Match, Pending]:
    """`header` is the record as the game began."""
    record: dict[str, Any] = {**header, "moves": [], "handovers": []}
    pending: dict[str, Any] = {}
    for entry in entries:
        record |= entry.get("record", {})
        record["moves"] += entry.get("moves", ())
        record["handovers"] += entry.get("handovers", ())
        if "clock" in entry:
            record["clock"] = record["clock"] | {"used": entry["clock"]}
        pending = entry.get("pending", pending)
        # Version 1 had an entry for each of these two.
        if "why" in entry:
            record["handovers"].append({"move": len(record["moves"]), **entry})
        if "paused" in entry:
            pending = entry
    return Match(Record.model_validate(record)), Pending.model_validate(pending)


class Journal:
    def __init__(self, store: Store, code: str) -> None:
        self._store, self._code = store, code
        self._pending = Pending()

    def read(self, header: dict[str, Any]) -> tuple[Match, Pending]:
        match, self._pending = replay(header, self._store.journal(self._code))
        return match, self._pending

    def add(self, update: Update, pending: Pending) -> None:
        entry: dict[str, Any] = {"moves": update.moves} if update.moves else {}
        if update.handovers:
            entry["handovers"] = [handover.model_dump() for handover in update.handovers]
        if pending != self._pending:
            self._pending, entry["pending"] = pending, pending.model_dump(exclude_defaults=True)
        if entry:
            clock = update.status.clock
            self._store.append(self._code, entry if clock is None else entry | {"clock": clock})

    def fold(self, match: Match, pending: Pending) -> None:
        self._pending = pending
        entry = {"record": record_data(match.record()), "pending": pending.model_dump(exclude_defaults=True)}
        self._store.clear_journal(self._code)
        self._store.append(self._code, entry)
