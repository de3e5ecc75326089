"""One connection to a server. The person behind it may have others."""

import asyncio
from contextlib import suppress
from functools import partial

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from engine.online.server.database import Database
from engine.online.wire.limits import Limits
from engine.online.wire.news import News, Refusal
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Who

GOODBYE_SECONDS = 10
LOCAL = "local"
"""The address of whoever connects from the server's own machine."""


class Guest:
    who: Who
    device = ""
    """The id of the connection's secret."""
    player = ""
    """The same, unless a personal code has made this a device of somebody else."""
    person = ""
    """Whichever of the two it goes by at its table."""

    def __init__(self, connection: ServerConnection, address: str, limits: Limits, disk: Database) -> None:
        self.connection, self.address, self._limits = connection, address, limits
        self.id, self._disk = str(connection.id), disk
        self.offered: set[str] = set()
        """The ids of the records that this connection has been sent."""
        self.dismissal: asyncio.Task[None] | None = None

    def send(self, news: News | str) -> None:
        """It leaves once all that it may tell of is on the disk. A slow reader holds up nobody."""
        self._disk.when_stored(partial(self._write, news if isinstance(news, str) else news.text()))

    def _write(self, text: str) -> None:
        if self.check_reading():
            broadcast((self.connection,), text)

    def check_reading(self) -> bool:
        transport = self.connection.transport
        if self.dismissal or transport.is_closing():
            return False
        if transport.get_write_buffer_size() > self._limits.unread_bytes:
            self.dismiss(Refused.of("not-reading"), final=False)
        return not self.dismissal

    def refuse(self, refusal: Refused, request_id: int | None = None) -> None:
        self.send(Refusal(id=request_id, code=refusal.code, values=refusal.values))

    def warn(self, refusal: Refused, request_id: int | None = None) -> None:
        """A refusal that does not wait for the disk."""
        self._write(Refusal(id=request_id, code=refusal.code, values=refusal.values).text())

    def dismiss(self, refusal: Refused, final: bool = True) -> None:
        """Say why, and hang up."""
        if not self.dismissal:
            broadcast(
                (self.connection,), Refusal(code=refusal.code, values=refusal.values, final=final).text()
            )
            self.dismissal = asyncio.create_task(self._hang_up(refusal.code))

    async def _hang_up(self, reason: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await self.connection.close(CloseCode.POLICY_VIOLATION, reason)
        self.connection.transport.abort()
