"""One connection to a server, and the person behind it."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from engine.online.wire.limits import Bucket, Limits
from engine.online.wire.news import News, Refusal
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Who

GOODBYE_SECONDS = 10


class Guest:
    who: Who
    person = ""
    """Both are set by the greeting."""

    def __init__(self, connection: ServerConnection, address: str, limits: Limits) -> None:
        self.connection, self.address, self._limits = connection, address, limits
        self.messages, self.excess = Bucket(limits.messages), Bucket(limits.messages)
        self.chat = Bucket(limits.chat)
        self.dismissal: asyncio.Task[None] | None = None

    def send(self, news: News | str) -> None:
        """Never waits, so one slow reader holds up nobody."""
        if self.check_reading():
            broadcast((self.connection,), news if isinstance(news, str) else news.text())

    def check_reading(self) -> bool:
        transport = self.connection.transport
        if self.dismissal or transport.is_closing():
            return False
        if transport.get_write_buffer_size() > self._limits.unread_bytes:
            self.dismiss(Refused.of("not-reading"), final=False)
        return not self.dismissal

    def refuse(self, refusal: Refused, request_id: int | None = None) -> None:
        self.send(Refusal(id=request_id, code=refusal.code, values=refusal.values))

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
