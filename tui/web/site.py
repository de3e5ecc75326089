"""Serves the page, and admits visitors within the limits."""

import asyncio
import json
import logging
import re
import secrets
import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from time import monotonic
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from engine.online.server.guest import LOCAL
from engine.online.server.listening import Port, allow_open_files, counted_address
from engine.online.server.server import Server
from engine.online.wire.address import LOOPBACK
from engine.online.wire.limits import MESSAGE_BYTES, Buckets
from engine.online.wire.proof import person_id
from tui.play.plugin import load_game_plugins
from tui.prefs.viewer import Viewer
from tui.web.assets import Asset, art, static
from tui.web.channels import HEARTBEAT_SECONDS, Channel, Socket, Stream
from tui.web.markup import render
from tui.web.messages import HELLO, Hello
from tui.web.tab import Tab
from tui.web.visitor import Visitor, secrets_in
from tui.words.i18n import LANGUAGES

COOKIE = "meeple-seats"
CLEAR_COOKIE = "meeple-seats-http"
"""Without TLS, where a browser lets nothing replace a `COOKIE` that it once got by https."""
OLD_COOKIE = "meeple"
"""Meeple 0.1's, which went to every server at an address. The one that knows it takes it over."""
COOKIE_SECONDS = 365 * 86_400
SOCKETS_PER_VISITOR = 8
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
    "form-action 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# The library would print a traceback for every stray request.
_library_log = logging.getLogger(f"{__name__}.aiohttp")
_library_log.setLevel(logging.CRITICAL)


class Site:
    def __init__(self, server: Server, host: str, public_url: str | None) -> None:
        self._server = server
        self._public = urlsplit((public_url or "").lower())
        own = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), own, f"{own}.local", self._public.hostname} - {None}
        self.tabs: list[Tab] = []
        self._in_use: set[asyncio.Transport | None] = set()
        self._arrivals = Buckets(server.limits.greetings)
        self._id = server.lobby.store.server_id()
        self._streams: dict[tuple[tuple[str, ...], str], Stream] = {}
        self._listener: Port | None = None
        load_game_plugins()
        allow_open_files(server.limits.connections + SOCKETS_PER_VISITOR * server.limits.visitors)

    async def listen(self, bound: socket.socket, tls: ssl.SSLContext | None) -> None:
        app = web.Application(client_max_size=MESSAGE_BYTES, middlewares=[_only_https] if tls else [])
        own = f"/{self._id}"
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/art/{name}.svg", self._art),
                web.get(own + "/ws", self._socket),
                web.get(own + "/stream/{number}", self._stream),
                web.post(own + "/stream/{number}", self._stream_input),
                web.get(own + "/{name:.+}", self._static),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None, logger=_library_log, keepalive_timeout=HEARTBEAT_SECONDS)
        await runner.setup()
        assert runner.server is not None
        self._handlers = runner.server
        self._listener = Port(bound, self._accept, tls, self._server.limits.greeting_seconds)

    def _accept(self) -> asyncio.Protocol:
        """Past the limit, the oldest connection that is no visitor's makes room."""
        connections = self._handlers.connections
        if len(connections) >= SOCKETS_PER_VISITOR * max(self._server.limits.visitors, 1):
            in_use = {None, *self._in_use}
            for idle in [each for each in connections if each.transport not in in_use][:1]:
                idle.force_close()
        return self._handlers()

    def close(self) -> None:
        for tab in [*self.tabs]:
            tab.end("lost")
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
        base, language = self._id, _language(request)
        with Viewer(locale=language).looking():
            page = render(
                "page.html", language=language, styles=[f"{base}/all.css"], script=f"{base}/page.js"
            )
        return Asset.of(page.encode(), "text/html").answer(request)

    async def _art(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        return art(request.match_info["name"]).answer(request, "max-age=31536000, immutable")

    async def _static(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        response = static(request.match_info["name"]).answer(request)
        if request.match_info["name"] == "page.js":
            self._give_cookie(request, response)
        return response

    def _give_cookie(self, request: web.Request, response: web.Response) -> None:
        """With no path it belongs to this server's folder, so the next host on a tunnel is not sent it."""
        old = _cookie(request, OLD_COOKIE)
        people = {*map(person_id, secrets_in(old))} if old else set()
        if old and people.isdisjoint(self._server.lobby.people(people)):
            old = None
        if old:
            response.del_cookie(OLD_COOKIE)
        proxied = (self._public.scheme, self._public.netloc) == ("https", request.host.lower())
        secure = request.secure or proxied
        response.set_cookie(
            COOKIE if secure or _cookie(request, COOKIE) else CLEAR_COOKIE,
            next(iter(_cookies(request)), old or secrets.token_urlsafe(24)),
            max_age=COOKIE_SECONDS,
            path="",
            httponly=True,
            samesite="Lax",
            secure=secure,
        )

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        response = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MESSAGE_BYTES)
        await response.prepare(request)
        await self._visit(request, Socket(response))
        return response

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        key = _cookies(request), request.path
        headers = {
            "Content-Type": "text/event-stream",
            "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        }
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
        if (stream := self._streams.get((_cookies(request), request.path))) is None:
            raise web.HTTPNotFound
        await stream.take((await request.read()).decode(errors="replace"))
        return web.Response(status=204)

    async def _visit(self, request: web.Request, page: Channel) -> None:
        transport = request.transport
        try:
            async with asyncio.timeout(self._server.limits.greeting_seconds):
                _kind, hello = HELLO.validate_json(await page.receive())
        except OSError:
            why = "lost"
        except ValueError:
            why = "input"
        else:
            tab = self._admit(request, hello)
            self._in_use.add(transport)
            try:
                why = tab if isinstance(tab, str) else await tab.serve(page, hello)
            finally:
                self._in_use.discard(transport)
        with suppress(OSError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await page.send(json.dumps(["end", why]) + "\n")

    def _admit(self, request: web.Request, hello: Hello) -> Tab | str:
        """The tab, or the word for why not."""
        if not (cookies := _cookies(request)):
            return "cookie"
        address = counted_address(request.remote or LOOPBACK, request.headers.getall("X-Forwarded-For", []))
        if address != LOCAL and not self._arrivals[address].take():
            return "full"
        own = [tab for tab in self.tabs if tab.visitor.cookies == cookies]
        if known := next((tab for tab in own if tab.id == hello.tab), None):
            return known
        if len(own) >= self._server.limits.windows:
            min(own, key=_worth).end("ended")
        if not self._make_room(address):
            return "full"
        visitor = own[0].visitor if own else Visitor(self._server, cookies, _language(request), hello)
        self.tabs.append(tab := Tab(hello.tab or secrets.token_hex(12), visitor, address, self.tabs.remove))
        return tab

    def _make_room(self, address: str) -> bool:
        """An idle tab ends only for another's sake, since it may wait for days for its move."""
        limits = self._server.limits
        rivals = [other for other in self.tabs if other.address == address != LOCAL]
        if len(rivals) < limits.visitors_per_address:
            if len(self.tabs) < limits.visitors:
                return True
            rivals = self.tabs
        idlest = min(rivals, key=_worth, default=None)
        if not idlest or (idlest.attended and monotonic() - idlest.last_input < limits.idle_visitor_seconds):
            return False
        idlest.end("ended")
        return True


def _worth(tab: Tab) -> tuple[bool, float]:
    return tab.attended, tab.last_input


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


@web.middleware
async def _only_https(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A link typed without https:// still leads to the page."""
    if not request.secure:
        raise web.HTTPTemporaryRedirect(request.url.with_scheme("https"))
    return await handler(request)


def _cookies(request: web.Request) -> tuple[str, ...]:
    found = (_cookie(request, name) for name in (COOKIE, CLEAR_COOKIE))
    return tuple(dict.fromkeys(filter(None, found)))


def _cookie(request: web.Request, name: str) -> str | None:
    cookie = request.cookies.get(name, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{32}", cookie) else None


def _language(request: web.Request) -> str:
    wanted = [item.strip()[:2].lower() for item in request.headers.get("Accept-Language", "").split(",")]
    return next((code for code in wanted if code in LANGUAGES), "en")
