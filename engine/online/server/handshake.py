"""Opens WebSockets, and turns away whatever is no Meeple client. Its words are for a browser or a log."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from http import HTTPStatus

from aiohttp import WSCloseCode, web

from engine.online.server.certificate import ServerTls
from engine.online.server.listening import Port, counted_address, is_loopback
from engine.online.wire.connection import Connection, WebSocket, cut_off
from engine.online.wire.limits import MESSAGE_BYTES
from engine.online.wire.proof import CHALLENGE, HINT_LENGTH, PROOF, REACH, proof

PING_SECONDS = 30
"""Of silence. The answer may take half as long again."""
GOODBYE_SECONDS = 10

_NOT_A_PAGE = "This is a Meeple game server, not a web page. Connect with: meeple join ADDRESS\n"
_NEEDS_TLS = "This Meeple server needs TLS. Update Meeple, and join with the line that its host gave you.\n"

# The library would print a traceback for every stray request.
_library_log = logging.getLogger(f"{__name__}.aiohttp")
_library_log.setLevel(logging.CRITICAL)


class _Http(web.RequestHandler):
    listener: "Listener"
    _heard = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.listener.sockets[self] = connected = transport.get_extra_info("socket")
        if len(self.listener.sockets) > self.listener.most:
            cut_off(connected)

    def data_received(self, data: bytes) -> None:
        first, self._heard = not self._heard, True
        # The library would answer these in its own words.
        if first and self.transport and not b"GET ".startswith(data[:4]):
            self.transport.write(f"HTTP/1.1 400 Bad Request\r\n\r\n{_NOT_A_PAGE}".encode())
            self.force_close()
        else:
            super().data_received(data)

    def connection_lost(self, exc: BaseException | None) -> None:
        self.listener.sockets.pop(self, None)
        super().connection_lost(exc)


class _Response(web.WebSocketResponse):
    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        if code == WSCloseCode.MESSAGE_TOO_BIG:
            message = f"A message may have {MESSAGE_BYTES} bytes.".encode()
        return await super().close(code=code, message=message, drain=drain)


class _Accepted(WebSocket):
    """`close` only ends the receiving. Whoever was receiving then says `goodbye`."""

    def __init__(self, ws: _Response, request: web.BaseRequest) -> None:
        super().__init__(ws)
        self._request = request
        self._reason: str | None = None
        self._waiting: asyncio.Timeout | None = None

    @property
    def unread(self) -> int:
        transport = self._request.transport
        return transport.get_write_buffer_size() if transport and not transport.is_closing() else 0

    async def receive(self) -> str | bytes:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._waiting:
                    if self._reason is None:
                        return await super().receive()
        finally:
            self._waiting = None
        raise ConnectionError

    def close(self, reason: str = "") -> None:
        if self._reason is None and self._waiting:
            self._waiting.reschedule(0)
        self._reason = reason

    async def goodbye(self) -> None:
        await asyncio.sleep(0)  # What has been sent goes first.
        code = WSCloseCode.POLICY_VIOLATION if self._reason else WSCloseCode.OK
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await self._ws.close(code=code, message=(self._reason or "").encode())
        cut_off(self.socket)


def _turn_away(status: HTTPStatus, text: str) -> web.Response:
    response = web.Response(status=status, text=text)
    response.force_close()
    return response


class Listener:
    """A server's ports. It counts each connection from the first moment, and cuts off any past `most`."""

    def __init__(
        self,
        handler: Callable[[Connection, str], Awaitable[None]],
        people: Callable[[set[str]], Iterable[str]],
        most: int,
        seconds: float,
    ) -> None:
        """`people` are the ids of all for whom the server holds something, those with seats first."""
        self._handler, self._people, self.most, self._seconds = handler, people, most, seconds
        self.sockets: dict[_Http, socket.socket] = {}
        self._ports: list[Port] = []

    def listen(self, bound: socket.socket, tls: ServerTls | None, also_clear: bool) -> None:
        async def respond(request: web.BaseRequest) -> web.StreamResponse:
            if "Origin" in request.headers:
                return _turn_away(HTTPStatus.FORBIDDEN, "Web pages may not connect to this Meeple server.\n")
            # The library's limit is the first size that it refuses.
            ws = _Response(heartbeat=PING_SECONDS, compress=False, max_msg_size=MESSAGE_BYTES + 1)
            if not ws.can_prepare(request):
                return _turn_away(HTTPStatus.UPGRADE_REQUIRED, _NOT_A_PAGE)
            # Not `request.secure`, which believes the URL of the request.
            secure = request.get_extra_info("ssl_object") is not None
            if tls and not (secure or also_clear):
                return _turn_away(HTTPStatus.UPGRADE_REQUIRED, _NEEDS_TLS)
            ws.headers[REACH] = "local" if local else "network"
            if challenge := request.headers.get(CHALLENGE):
                ws.headers[PROOF] = self._prove(challenge, tls.fingerprint if tls and secure else "")
            address = counted_address(str(request.remote), request.headers.getall("X-Forwarded-For", []))
            await ws.prepare(request)
            await self._handler(connection := _Accepted(ws, request), address)
            await connection.goodbye()
            return ws

        def protocol() -> _Http:
            made = _Http(
                http, loop=loop, keepalive_timeout=self._seconds, logger=_library_log, access_log=_library_log
            )
            made.listener = self
            return made

        local = is_loopback(bound) and (also_clear or not tls)
        http, loop = web.Server(respond), asyncio.get_running_loop()
        self._ports.append(Port(bound, protocol, tls and tls.context, self._seconds))

    def _prove(self, challenge: str, certificate: str) -> str:
        nonce, *hints = challenge.split(" ")
        wanted = set(hints)
        person = next((person for person in self._people(wanted) if person[:HINT_LENGTH] in wanted), None)
        return proof(person, nonce, certificate) if person else "none"

    def close(self) -> None:
        for port in self._ports:
            port.close()
        for connected in self.sockets.values():
            cut_off(connected)
