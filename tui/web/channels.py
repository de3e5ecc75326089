"""The two ways in which a page's lines travel. At the end of either, `receive` raises an `OSError`."""

import asyncio
from typing import Protocol

from aiohttp import WSMsgType, web

HEARTBEAT_SECONDS = 20
_MOST_WAITING = 100
_COMPRESSED_AT_ONCE = 16 * 1024


class Channel(Protocol):
    async def receive(self) -> str: ...

    async def send(self, line: str) -> None: ...


class Socket:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket

    async def receive(self) -> str:
        message = await self._socket.receive()
        if message.type is WSMsgType.BINARY:
            raise ValueError("Not a line of text.")
        if message.type is not WSMsgType.TEXT:
            raise ConnectionResetError
        return str(message.data)

    async def send(self, line: str) -> None:
        if len(line.encode()) <= _COMPRESSED_AT_ONCE:
            return await self._socket.send_str(line)
        # The library would print the failure of a long one that is cancelled while it is being compressed.
        sending = asyncio.ensure_future(self._socket.send_str(line))
        sending.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(sending)


class Stream:
    """One long answer down, and short requests up.

    iPhones are known to refuse a WebSocket to a self-signed server, even after its warning is accepted.
    """

    def __init__(self, response: web.StreamResponse) -> None:
        self._response = response
        self._lines: asyncio.Queue[str] = asyncio.Queue(_MOST_WAITING)

    async def take(self, text: str) -> None:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            for line in text.split("\n"):
                await self._lines.put(line)

    async def receive(self) -> str:
        """A quiet page is sent empty lines, and must answer with one."""
        while True:
            if line := await self._next_line():
                return line

    async def _next_line(self) -> str:
        for _ in range(4):
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS / 4):
                    return await self._lines.get()
            except TimeoutError:
                await self.send("\n")
        raise ConnectionResetError

    async def send(self, line: str) -> None:
        await self._response.write(line.encode())
