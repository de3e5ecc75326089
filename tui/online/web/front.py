"""Serves the page, and admits visitors within the limits."""

import asyncio
import hmac
import json
import logging
import re
import secrets
import socket
import ssl
from contextlib import suppress
from html import escape
from ipaddress import ip_address
from pathlib import Path
from string import Template
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from engine.online.server.guest import LOCAL
from engine.online.server.listening import Port, counted_address
from engine.online.server.server import Server
from engine.online.wire.address import LOOPBACK
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.limits import MESSAGE_BYTES
from engine.online.wire.proof import person_id
from engine.record import Player
from tui.online.web.channels import HEARTBEAT_SECONDS, Channel, Socket, Stream
from tui.online.web.process import VisitorProcess
from tui.online.web.visit import MOST_PLAYERS, Start, Visit
from tui.words.i18n import LANGUAGES, N_, catalogue

COOKIE = "meeple-seats"
OLD_COOKIE = "meeple"
"""Meeple 0.1's, which went to every server at an address. The one that knows it takes it over."""
COOKIE_SECONDS = 365 * 86_400
PLAYERS = range(1, MOST_PLAYERS + 1)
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
    "moved": N_("This seat is now open in another tab."),
    "again": N_("Start again"),
}

# The library would print a traceback for every stray request.
_library_log = logging.getLogger(f"{__name__}.aiohttp")
_library_log.setLevel(logging.CRITICAL)


class _Visitor(NamedTuple):
    cookie: str
    address: str
    transport: asyncio.Transport | None
    process: VisitorProcess


class Front:
    def __init__(self, server: Server, inside_port: int, host: str, public_url: str | None) -> None:
        self._server, self._inside_port = server, inside_port
        self._public = urlsplit((public_url or "").lower())
        own = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), own, f"{own}.local", self._public.hostname} - {None}
        self.visitors: list[_Visitor] = []
        self._id = server.lobby.store.server_id()
        self._streams: dict[tuple[str | None, str], Stream] = {}
        self._listener: Port | None = None

    async def listen(self, bound: socket.socket, tls: ssl.SSLContext | None) -> None:
        app = web.Application(client_max_size=MESSAGE_BYTES, middlewares=[_only_https] if tls else [])
        own = f"/{self._id}"
        app.add_routes(
            [
                web.get("/", self._page),
                web.get(own + r"/{name:(page|channel|screen|input)\.js}", self._script),
                web.get(own + "/ws", self._socket),
                web.get(own + "/stream/{number}", self._stream),
                web.post(own + "/stream/{number}", self._stream_input),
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
            in_use = {None, *(visitor.transport for visitor in self.visitors)}
            for idle in [each for each in connections if each.transport not in in_use][:1]:
                idle.force_close()
        return self._handlers()

    def close(self) -> None:
        for visitor in self.visitors:
            visitor.process.end("ended")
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
        page = Template((_FILES / "page.html").read_text("utf-8"))
        text = page.substitute(words, language=language, server=self._id)
        return web.Response(text=text, content_type="text/html", headers=_HEADERS)

    async def _script(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        text = (_FILES / request.match_info["name"]).read_text("utf-8")
        response = web.Response(text=text, content_type="text/javascript", headers=_HEADERS)
        if request.match_info["name"] == "page.js":
            self._give_cookie(request, response)
        return response

    def _give_cookie(self, request: web.Request, response: web.Response) -> None:
        """With no path it belongs to this server's folder, so the next host on a tunnel is not sent it."""
        old = _cookie(request, OLD_COOKIE)
        people = {person_id(_secret(old, player)) for player in PLAYERS} if old else set()
        if old and people.isdisjoint(self._server.lobby.people(people)):
            old = None
        if old:
            response.del_cookie(OLD_COOKIE)
        response.set_cookie(
            COOKIE,
            _cookie(request) or old or secrets.token_urlsafe(24),
            max_age=COOKIE_SECONDS,
            path="",
            httponly=True,
            samesite="Lax",
            secure=request.secure
            or (self._public.scheme, self._public.netloc) == ("https", request.host.lower()),
        )

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        response = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MESSAGE_BYTES)
        await response.prepare(request)
        await self._visit(request, Socket(response))
        return response

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        key = _cookie(request), request.path
        headers = {**_HEADERS, "Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        self._streams[key] = stream = Stream(response)
        try:
            await response.prepare(request)
            await stream.send("\n")  # Some browsers report no answer until its first byte.
            await self._visit(request, stream)
        finally:
            self._streams.pop(key, None)
        return response

    async def _stream_input(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        if (stream := self._streams.get((_cookie(request), request.path))) is None:
            raise web.HTTPNotFound
        await stream.take((await request.read()).decode(errors="replace"))
        return web.Response(status=204)

    async def _visit(self, request: web.Request, page: Channel) -> None:
        try:
            async with asyncio.timeout(self._server.limits.greeting_seconds):
                visitor = self._admit(request, Start.model_validate_json(await page.receive()))
        except OSError:
            visitor = "lost"
        except ValueError:
            visitor = "input"
        why = visitor if isinstance(visitor, str) else await self._run(visitor, page)
        with suppress(OSError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await page.send(json.dumps(["end", why]) + "\n")

    async def _run(self, visitor: _Visitor, page: Channel) -> str:
        self.visitors.append(visitor)
        try:
            return await visitor.process.run(page)
        finally:
            self.visitors = [other for other in self.visitors if other is not visitor]

    def _admit(self, request: web.Request, start: Start) -> _Visitor | str:
        """The visitor, or the word for why not. Each tab of one browser is a player of its own."""
        if (cookie := _cookie(request)) is None:
            return "cookie"
        limits, lobby = self._server.limits, self._server.lobby
        address = counted_address(request.remote or LOOPBACK, request.headers.getall("X-Forwarded-For", []))
        tabs = {other.process.visit.player: other for other in self.visitors if other.cookie == cookie}
        if earlier := tabs.pop(start.tab.player or 0, None):
            self._show_out(earlier, "moved")
        free = [player for player in PLAYERS if player not in tabs]
        if not (free and self._make_room(address)):
            return "full"
        # A new tab is a player who has games and no tab, if there is one.
        player = start.tab.player or max(
            free, key=lambda it: bool(lobby.seats_of(person_id(_secret(cookie, it))))
        )
        seated = {other: self._seated_as(_secret(cookie, other)) for other in tabs}
        visit = Visit(
            start=start,
            port=self._inside_port,
            secret=_secret(cookie, player),
            player=player,
            address=LOOPBACK if address == LOCAL else address,
            language=_language(request),
            has_password=self._server.has_password,
            seated_as=self._seat_in_link(start.invited_to) or self._seated_as(_secret(cookie, player)),
            other_tabs={other: who.name for other, who in seated.items() if who},
        )
        return _Visitor(cookie, address, request.transport, VisitorProcess(visit, limits))

    def _make_room(self, address: str) -> bool:
        """An idle visit ends only for another's sake, since a tab may wait for days for its move."""
        limits = self._server.limits
        rivals = [other for other in self.visitors if other.address == address != LOCAL]
        if len(rivals) < limits.visitors_per_address:
            if len(self.visitors) < limits.visitors:
                return True
            rivals = self.visitors
        idlest = min(rivals, key=lambda other: other.process.last_input, default=None)
        if idlest is None or monotonic() - idlest.process.last_input < limits.idle_visitor_seconds:
            return False
        self._show_out(idlest, "ended")
        return True

    def _show_out(self, visitor: _Visitor, why: str) -> None:
        visitor.process.end(why)
        self.visitors.remove(visitor)

    def _seat_in_link(self, code: str | None) -> Player | None:
        """Whom a personal link belongs to, so that it asks for no name."""
        table_code, key = split_code(read_code(code or ""))
        table = self._server.lobby.tables.get(table_code) if key else None
        seat = table.seating.seat_with_key(key) if table else None
        occupant = table.seating.seats[seat] if table and seat is not None else None
        return occupant.player if occupant else None

    def _seated_as(self, secret: str) -> Player | None:
        return self._server.lobby.seated_as(person_id(secret))


def _secret(cookie: str, player: int) -> str:
    return hmac.new(cookie.encode(), str(player).encode(), "sha256").hexdigest()


@web.middleware
async def _only_https(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A link typed without https:// still leads to the page."""
    if not request.secure:
        raise web.HTTPTemporaryRedirect(request.url.with_scheme("https"))
    return await handler(request)


def _cookie(request: web.Request, name: str = COOKIE) -> str | None:
    cookie = request.cookies.get(name, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{32}", cookie) else None


def _language(request: web.Request) -> str:
    wanted = [item.strip()[:2].lower() for item in request.headers.get("Accept-Language", "").split(",")]
    return next((code for code in wanted if code in LANGUAGES), "en")
