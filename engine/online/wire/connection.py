"""What carries messages between a client and a server: a WebSocket, or a queue inside one process."""

import asyncio
import socket
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from aiohttp import ClientWebSocketResponse, web


class Connection(Protocol):
    @property
    def unread(self) -> int:
        """How many of the bytes that were sent still wait at this end."""

    def send(self, text: str) -> None:
        """It never waits or fails."""

    async def receive(self) -> str | bytes:
        """Raises `ConnectionError` once the connection has ended."""

    def close(self, reason: str = "") -> None:
        """End it, after what has been sent."""


class WebSocket:
    def __init__(self, ws: "ClientWebSocketResponse | web.WebSocketResponse") -> None:
        self._ws, self._loop = ws, asyncio.get_running_loop()
        self.socket = ws.get_extra_info("socket")

    @property
    def unread(self) -> int:
        """Only a server keeps count."""
        return 0

    def send(self, text: str) -> None:
        self._loop.create_task(self._send(text))  # Tasks start in their order.

    async def _send(self, text: str) -> None:
        with suppress(OSError):
            await self._ws.send_str(text)

    async def receive(self) -> str | bytes:
        if isinstance(data := (await self._ws.receive()).data, str | bytes):
            return data
        raise ConnectionError

    def close(self, reason: str = "") -> None:
        self._loop.call_soon(cut_off, self.socket)


def cut_off(connected: socket.socket | None) -> None:
    """Unlike closing its transport, this does not wait for a peer that has stopped reading."""
    if connected:
        with suppress(OSError):
            connected.shutdown(socket.SHUT_RDWR)


class InMemory:
    """One end of a connection with no socket. `peer` is the other."""

    def __init__(self, peer: "InMemory | None" = None) -> None:
        self.peer, self.unread = peer or InMemory(self), 0
        self._arrived: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, text: str) -> None:
        self.unread += len(text)
        self.peer._arrived.put_nowait(text)

    async def receive(self) -> str:
        if (text := await self._arrived.get()) is None:
            raise ConnectionError
        self.peer.unread -= len(text)
        return text

    def close(self, reason: str = "") -> None:
        for end in (self, self.peer):
            end._arrived.put_nowait(None)
