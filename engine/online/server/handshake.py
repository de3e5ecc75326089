"""Opens WebSockets, and turns away whatever is no Meeple client. Its words are for a browser or a log."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from engine.online.server.certificate import ServerTls
from engine.online.server.listening import Port, is_loopback, listening_socket
from engine.online.wire.address import LOOPBACK
from engine.online.wire.limits import MESSAGE_BYTES
from engine.online.wire.proof import CHALLENGE, HINT_LENGTH, PROOF, REACH, proof

PING_SECONDS = 20

_NOT_A_PAGE = "This is a Meeple game server, not a web page. Connect with: meeple join ADDRESS\n"
_NEEDS_TLS = "This Meeple server needs TLS. Update Meeple, and join with the line that its host gave you.\n"

# The library would print a traceback for every stray request.
_library_log = logging.getLogger(f"{__name__}.websockets")
_library_log.setLevel(logging.CRITICAL)


class Connection(ServerConnection):
    listener: "Listener"
    _heard = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.listener.connections.add(self)
        if len(self.listener.connections) > self.listener.most:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        first, self._heard = not self._heard, True
        # The library would hang up on these without a word.
        if first and not b"GET ".startswith(data[:4]):
            self.transport.write(self.respond(HTTPStatus.BAD_REQUEST, _NOT_A_PAGE).serialize())
            self.transport.close()
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.listener.connections.discard(self)
        super().connection_lost(exc)


class Listener:
    """A server's ports. It counts each connection from the first moment, and cuts off any past `most`."""

    def __init__(
        self,
        handler: Callable[[ServerConnection], Awaitable[None]],
        people: Callable[[set[str]], Iterable[str]],
        most: int,
        seconds: float,
    ) -> None:
        """`people` are the ids of all for whom the server holds something, those with seats first."""
        self._handler, self._people, self.most, self._seconds = handler, people, most, seconds
        self.connections: set[Connection] = set()
        self._ports: list[Port | asyncio.Server] = []

    async def listen(self, bound: socket.socket, tls: ServerTls | None, also_clear: bool) -> None:
        def respond(connection: ServerConnection, request: Request, response: Response) -> Response:
            secure = connection.transport.get_extra_info("ssl_object") is not None
            if "Origin" in request.headers:
                return connection.respond(
                    HTTPStatus.FORBIDDEN, "Web pages may not connect to this Meeple server.\n"
                )
            if "Upgrade" not in request.headers:
                return connection.respond(HTTPStatus.UPGRADE_REQUIRED, _NOT_A_PAGE)
            if tls and not (secure or also_clear):
                return connection.respond(HTTPStatus.UPGRADE_REQUIRED, _NEEDS_TLS)
            response.headers[REACH] = "local" if local else "network"
            for challenge in request.headers.get_all(CHALLENGE)[:1]:
                response.headers[PROOF] = self._prove(challenge, tls.fingerprint if tls and secure else "")
            return response

        def connection() -> Connection:
            protocol = ServerProtocol(max_size=MESSAGE_BYTES, logger=_library_log)
            made = Connection(protocol, library, ping_interval=PING_SECONDS)
            made.listener = self
            return made

        local = is_loopback(bound) and (also_clear or not tls)
        # `Port` does the accepting. The library insists on a socket of its own, which nobody is told of.
        library = await serve(
            self._handler,
            sock=listening_socket(LOOPBACK, 0),
            create_connection=lambda *_, **__: connection(),  # type: ignore[arg-type]
            process_response=respond,
            open_timeout=self._seconds,
            server_header=None,
            logger=_library_log,
        )
        self._ports += [library.server, Port(bound, connection, tls and tls.context, self._seconds)]

    def _prove(self, challenge: str, certificate: str) -> str:
        nonce, *hints = challenge.split(" ")
        wanted = set(hints)
        person = next((person for person in self._people(wanted) if person[:HINT_LENGTH] in wanted), None)
        return proof(person, nonce, certificate) if person else "none"

    def close(self) -> None:
        for port in self._ports:
            port.close()
        for connection in [*self.connections]:
            connection.transport.abort()
