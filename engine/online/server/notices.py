"""Tells the host's channels of games over days: whose move it is, a deadline that is near, and who won.

A wait is read from its table's listing, so no table is loaded for it, and one that has ended is never told.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from engine.core.protocols import Seat
from engine.online.server.store import Store
from engine.online.wire.limits import Limits
from engine.online.wire.news import Summary

NEAR_SECONDS = 6 * 3600
LINES_AT_ONCE = 5
"""Services limit both the length of a message and how often one comes."""
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS, GIVE_UP_SECONDS = 5, 300, 3600

_UNTOLD_WAITS = """
SELECT code, summary, listings.due FROM listings WHERE listings.due > ?2 AND NOT EXISTS (
    SELECT 1 FROM told_waits AS told WHERE channel = ?1 AND told.code = listings.code
    AND told.due = listings.due AND (near = 1 OR listings.due > ?3)
) ORDER BY listings.due
"""

log = logging.getLogger(__name__)


class Channel(Protocol):
    id: str
    """The same at each start, and no secret."""
    name: str

    async def send(self, text: str) -> bool: ...


class Wording(Protocol):
    def wait(self, table: Summary, seconds: float, near: bool) -> str: ...

    def result(self, table: Summary, winners: Sequence[Seat]) -> str: ...


class _Line(NamedTuple):
    text: str
    tick_off: Callable[[], None]


class Notices:
    def __init__(self, store: Store, limits: Limits, now: Callable[[], float]) -> None:
        self._store, self._limits, self._now = store, limits, now
        self._telling: dict[str, asyncio.Task[None]] = {}

    def start(
        self, channels: Sequence[Channel], wording: Wording, is_present: Callable[[str, Seat], bool]
    ) -> None:
        """Each channel has its own task, so that one that is slow holds up no other."""
        self._wording, self._is_present = wording, is_present
        for key, channel in {channel.id: channel for channel in channels}.items():
            self._telling[key] = asyncio.create_task(self._keep_telling(channel))

    def close(self) -> None:
        for task in self._telling.values():
            task.cancel()

    def game_ended(self, table: Summary, winners: Sequence[Seat]) -> None:
        self._store.write("DELETE FROM told_waits WHERE code = ?", table.code)
        for channel in self._telling if winners and table.days_per_move else ():
            text = self._wording.result(table, winners)
            self._store.write("INSERT INTO untold_results VALUES (?, ?)", channel, text)

    def _untold(self, channel: str) -> Iterator[_Line]:
        store, now = self._store, self._now()
        for code, stored, due in store.read(_UNTOLD_WAITS, channel, now, now + NEAR_SECONDS):
            table, near = Summary.model_validate_json(stored), due <= now + NEAR_SECONDS
            seat = table.asked
            if seat is not None and seat < len(table.names) and not self._is_present(code, seat):
                sql = "INSERT OR REPLACE INTO told_waits VALUES (?, ?, ?, ?)"
                text = self._wording.wait(table, due - now, near)
                yield _Line(text, partial(store.write, sql, channel, code, due, near))
        for number, text in store.read("SELECT rowid, text FROM untold_results WHERE channel = ?", channel):
            sql = "DELETE FROM untold_results WHERE rowid = ?"
            yield _Line(str(text).encode(errors="replace").decode(), partial(store.write, sql, number))

    async def _keep_telling(self, channel: Channel) -> None:
        while True:
            await asyncio.sleep(self._limits.sweep_seconds)
            try:
                await self._tell(channel)
            except Exception:
                log.exception("Notices to %s failed.", channel.name)

    async def _tell(self, channel: Channel) -> None:
        failed_at: float | None = None
        while True:
            await self._store.stored()
            if not (lines := [*islice(self._untold(channel.id), LINES_AT_ONCE)]):
                return
            if await channel.send("\n".join(line.text for line in lines)):
                if failed_at is not None:
                    log.warning("Notices reach %s again.", channel.name)
                failed_at = None
            elif failed_at is not None and self._now() - failed_at >= GIVE_UP_SECONDS:
                log.error(
                    "Notices have not reached %s for an hour, so %d are dropped.", channel.name, len(lines)
                )
            else:
                if failed_at is None:
                    failed_at = self._now()
                    log.error("A notice did not reach %s. It is tried again for an hour.", channel.name)
                await self._wait(min(max(self._now() - failed_at, FIRST_RETRY_SECONDS), LAST_RETRY_SECONDS))
                continue
            for line in lines:
                line.tick_off()

    async def _wait(self, seconds: float) -> None:
        until = self._now() + seconds
        while self._now() < until:
            await asyncio.sleep(self._limits.sweep_seconds)
