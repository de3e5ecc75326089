"""The clock of every deadline. It stands still while the server is off, asleep or unable to write."""

import asyncio
from collections.abc import Callable

from engine.online.server.store import Store
from engine.online.wire.limits import Limits

CHECK_SECONDS = 0.25
SAVE_SECONDS = 60
"""A kill sets the clock back by at most this, which only lengthens deadlines."""


class Uptime:
    """It runs only a little way beyond the last moment at which the server was awake and had written all."""

    def __init__(
        self, store: Store, limits: Limits, calendar: Callable[[], float], resumed: Callable[[], object]
    ) -> None:
        self._store, self._calendar, self._resumed = store, calendar, resumed
        self._lead = self._lead_left = limits.unchecked_seconds
        self._read_at = calendar()
        stopped_at = store.uptime()
        self._behind = 0.0 if stopped_at is None else self._read_at - stopped_at
        self._checking = asyncio.create_task(self._check())

    def now(self) -> float:
        """The seconds since 1970, less all that did not count."""
        moment = self._calendar()
        passed, self._read_at = moment - self._read_at, moment
        counted = min(max(passed, 0), self._lead_left)
        self._lead_left -= counted
        self._behind += passed - counted
        return moment - self._behind

    def on_calendar(self, time: float) -> float:
        """When this clock will show that time, unless it stops again."""
        self.now()
        return time + self._behind

    def close(self) -> None:
        self._checking.cancel()
        self._store.save_uptime(self.now())

    async def _check(self) -> None:
        saved, behind = self.now(), self._behind
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            await self._store.stored()
            now, self._lead_left = self.now(), self._lead
            if now - saved >= SAVE_SECONDS:
                self._store.save_uptime(saved := now)
            if self._behind - behind >= 1:
                behind = self._behind
                asyncio.get_running_loop().call_soon(self._resumed)
