"""Turns away whatever is not a Meeple client. The words are read in a browser or a log, so stay English."""

from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

_NOT_A_PAGE = "This is a Meeple game server, not a web page. Connect with: meeple join ADDRESS\n"


def door(sockets: set[ServerConnection], most: int) -> type[ServerConnection]:
    """A kind of connection that is counted in `sockets` from the first moment, before any handshake."""

    class Counted(ServerConnection):
        _heard = False

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            sockets.add(self)
            if len(sockets) > most:
                transport.abort()

        def data_received(self, data: bytes) -> None:
            first, self._heard = not self._heard, True
            # The library would hang up on these without a word.
            if first and not b"GET ".startswith(data[:4]):
                self.transport.write(self.respond(HTTPStatus.BAD_REQUEST, _NOT_A_PAGE).serialize())
                self.transport.close()
            else:
                super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            sockets.discard(self)
            super().connection_lost(exc)

    return Counted


def turn_away_strays(connection: ServerConnection, request: Request) -> Response | None:
    if "Origin" in request.headers:
        return connection.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect to this Meeple server.\n")
    if "Upgrade" not in request.headers:
        return connection.respond(HTTPStatus.UPGRADE_REQUIRED, _NOT_A_PAGE)
    return None
