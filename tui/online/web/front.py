"""Serves the page, and admits visitors within the limits. `textual-serve` supplies the terminal."""

import asyncio
import hmac
import logging
import re
import secrets
import socket
import ssl
from contextlib import suppress
from html import escape
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server as TextualServer

from engine.online.server.guest import LOCAL
from engine.online.server.listening import Port, counted_address
from engine.online.server.server import Server
from engine.online.wire.address import Address
from engine.online.wire.limits import MESSAGE_BYTES
from engine.online.wire.proof import person_id
from tui.online.web.relay import ENDED, REFUSED, relay, window
from tui.online.web.visit import Visit, VisitorProcess
from tui.prefs.i18n import LANGUAGES, N_, catalogue

COOKIE = "meeple"
COOKIE_SECONDS = 365 * 86_400
HEARTBEAT_SECONDS = 20
SOCKETS_PER_VISITOR = 20
_FILES = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_WORDS = {
    "starting": N_("Starting…"),
    "lost": N_("The connection is lost. Meeple is trying to reconnect."),
    "ended": N_("Your visit has ended."),
    "full": N_("The server has no room for another visitor. Try again later."),
    "cookie": N_("This page needs its cookie, which is the key to your seat."),
    "input": N_("The page sent something that the server does not take."),
    "again": N_("Start again"),
}

# The library would print a traceback for every stray request.
_library_log = logging.getLogger(f"{__name__}.aiohttp")
_library_log.setLevel(logging.CRITICAL)


class _Visitor(NamedTuple):
    cookie: str
    tab: str
    window: int
    address: str
    process: VisitorProcess


class Front:
    def __init__(self, server: Server, inside: Address, host: str, public_url: str | None) -> None:
        self._server, self._inside = server, inside
        self._public = urlsplit((public_url or "").lower())
        own = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), own, f"{own}.local", self._public.hostname} - {None}
        self._library = TextualServer("")
        self.visitors: list[_Visitor] = []
        self._listener: Port | None = None
        self._in_use: set[object] = set()

    async def listen(self, bound: socket.socket, tls: ssl.SSLContext | None) -> None:
        app = web.Application(client_max_size=MESSAGE_BYTES, middlewares=[_only_https] if tls else [])
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/page.js", self._script),
                web.get("/ws/{tab:[a-z0-9]{1,32}}", self._terminal),
                web.get("/download/{key}", self._library.handle_download),
                web.static("/static", self._library.statics_path),
            ]
        )
        runner = web.AppRunner(app, access_log=None, logger=_library_log, keepalive_timeout=HEARTBEAT_SECONDS)
        await runner.setup()
        assert runner.server is not None
        self._handlers = runner.server
        self._listener = Port(bound, self._accept, tls, self._server.limits.greeting_seconds)

    def _accept(self) -> asyncio.Protocol:
        """Past the limit, the oldest connection that is no visitor's makes room."""
        connections = self._handlers.connections
        if len(connections) >= SOCKETS_PER_VISITOR * max(self._server.limits.visitors, 1):
            for idle in [
                each for each in connections if each.transport and each.transport not in self._in_use
            ][:1]:
                idle.force_close()
        return self._handlers()

    def close(self) -> None:
        for visitor in self.visitors:
            visitor.process.kill()
        if self._listener:
            self._listener.close()
            for connection in self._handlers.connections:
                if connection.transport:
                    connection.transport.abort()

    def _check_origin(self, request: web.Request) -> None:
        """A name that is not this machine's may be a foreign page's own, pointed here."""
        host = request.host.lower()
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                ip_address(name)
            origin = urlsplit(request.headers.get("Origin", f"//{host}").lower()).netloc
        except ValueError:
            text = "This Meeple server does not go by that name. Its host can allow it with --public-url.\n"
            raise web.HTTPForbidden(text=text) from None
        if not origin or origin not in (host, self._public.netloc):
            raise web.HTTPForbidden(text="Other web pages may not connect to this Meeple server.\n")

    async def _page(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        language = _language(request)
        words = {key: escape(catalogue(language).gettext(text)) for key, text in _WORDS.items()}
        text = Template((_FILES / "page.html").read_text("utf-8")).substitute(words, language=language)
        response = web.Response(text=text, content_type="text/html", headers=_HEADERS)
        cookie = _cookie(request) or secrets.token_urlsafe(24)
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=request.secure
            or (self._public.scheme, self._public.netloc) == ("https", request.host.lower()),
        )
        return response

    async def _script(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(_FILES / "page.js", headers={"Content-Type": "text/javascript"})

    async def _terminal(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        connection = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MESSAGE_BYTES)
        await connection.prepare(request)
        visitor = self._admit(request, connection)
        if isinstance(visitor, str):
            await connection.close(code=REFUSED, message=visitor.encode())
            return connection
        self._in_use.add(transport := request.transport)
        try:
            await visitor.process.start(*window(request.query.get("width"), request.query.get("height")))
            fault = await relay(connection, visitor.process, self._server.limits)
        finally:
            visitor.process.kill()
            self._in_use.discard(transport)
            self.visitors = [other for other in self.visitors if other is not visitor]
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await connection.close(code=REFUSED if fault else ENDED, message=fault.encode())
        await visitor.process.reap()
        return connection

    def _admit(self, request: web.Request, connection: web.WebSocketResponse) -> _Visitor | str:
        """The visitor, or the word for why not. Each tab of one browser is a player of its own."""
        cookie, tab, limits = _cookie(request), request.match_info["tab"], self._server.limits
        if cookie is None:
            return "cookie"
        address = counted_address(
            request.remote or "127.0.0.1", request.headers.getall("X-Forwarded-For", [])
        )
        for earlier in [other for other in self.visitors if (other.cookie, other.tab) == (cookie, tab)]:
            earlier.process.kill()
            self.visitors.remove(earlier)
        neighbours = sum(other.address == address != LOCAL for other in self.visitors)
        if len(self.visitors) >= limits.visitors or neighbours >= limits.visitors_per_address:
            return "full"
        taken = [other.window for other in self.visitors if other.cookie == cookie]
        number = next(number for number in count(1) if number not in taken)
        secret = hmac.new(cookie.encode(), str(number).encode(), "sha256").hexdigest()
        lobby, person = self._server.lobby, person_id(secret)
        code = lobby.table_to_return_to(person)
        visit = Visit(
            host=self._inside.host,
            port=self._inside.port,
            secret=secret,
            address="127.0.0.1" if address == LOCAL else address,
            language=_language(request),
            has_password=self._server.has_password,
            seated_as=lobby.rooms[code].seating.occupant(person).player if code else None,
        )
        process = VisitorProcess(
            visit,
            write_bytes=connection.send_bytes,
            write_str=connection.send_str,
            close=connection.close,
            download_manager=self._library.download_manager,
        )
        self.visitors.append(_Visitor(cookie, tab, number, address, process))
        return self.visitors[-1]


@web.middleware
async def _only_https(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A link typed without https:// still leads to the page."""
    if not request.secure:
        raise web.HTTPTemporaryRedirect(request.url.with_scheme("https"))
    return await handler(request)


def _cookie(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{32}", cookie) else None


def _language(request: web.Request) -> str:
    wanted = [item.strip()[:2].lower() for item in request.headers.get("Accept-Language", "").split(",")]
    return next((code for code in wanted if code in LANGUAGES), "en")
