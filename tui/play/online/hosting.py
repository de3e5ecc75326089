"""Starts a server, with its browser front if wanted, and says how friends reach it."""

import asyncio
import logging
import socket
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path
from pkgutil import resolve_name

import ifaddr

from engine.core.errors import GameError
from engine.online.server.certificate import BrowserTls, own_tls, server_tls
from engine.online.server.listening import is_loopback, listening_socket
from engine.online.server.server import Server
from engine.online.wire.address import DEFAULT_PORT, LOOPBACK, Address
from engine.online.wire.limits import Limits
from tui.play.online.closing_console import stop_with_console
from tui.play.online.notices import AppriseChannel, NoticeWords
from tui.prefs.folders import data_folder
from tui.words.i18n import _
from tui.words.line import Words

EVERY_ADDRESS = "0.0.0.0"
BROWSER_FRONT = "tui.web.site:Site"
"""By name, like every layout: it stands on `play`, and is slow to import."""
MOST_ADDRESSES = 3
RENEWAL_SECONDS = 3600

log = logging.getLogger(__name__)


@dataclass
class HostOptions:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    password: str | None = None
    certificate: Path | None = None
    key: Path | None = None
    no_tls: bool = False
    web: bool = False
    web_port: int | None = None
    """By default, the one after `port`."""
    public_url: str | None = None
    data: Path | None = None
    notify: tuple[str, ...] = ()
    limits: Limits = Limits()  # noqa: RUF009 - a tuple


def usual_file() -> Path:
    return data_folder() / "server.sqlite3"


def reachable_hosts(bound: str, named: str) -> list[str]:
    """What friends can type for a server that listens on `bound`, the likeliest first."""
    if not ip_address(bound.partition("%")[0]).is_unspecified:
        return [named]
    own = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    shared = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    return sorted(shared, key=lambda host: not host.startswith("192.168."))[:MOST_ADDRESSES] or [LOOPBACK]


class Hosting:
    def __init__(self, options: HostOptions) -> None:
        self.options = options
        self.links: list[str] = []
        """For browsers."""
        self.changed = asyncio.Event()
        """Set when the invitation has something new to say."""
        self._browser_tls: BrowserTls | None = None
        self._channels: list[AppriseChannel] = []
        self._running = ExitStack()

    async def start(self) -> None:
        options = self.options
        data = options.data or usual_file()
        given = server_tls(options.certificate, options.key) if options.certificate else None
        self._channels = [AppriseChannel(url, number) for number, url in enumerate(options.notify, 1)]
        with ExitStack() as running:

            def bind(host: str, port: int) -> socket.socket:
                return running.enter_context(listening_socket(host, port))

            front = bind(options.host, options.port)
            bound, port = front.getsockname()[:2]
            after = options.port and options.port % 65535 + 1
            page = (
                bind(options.host, after if options.web_port is None else options.web_port)
                if options.web
                else None
            )
            self.server = Server(data, options.password, options.limits)
            running.callback(self.server.close)
            self.server.lobby.store.damage.changed = self.changed.set
            stop_with_console(self.stop, running)
            tls = None if options.no_tls else given or own_tls(data)
            # On this machine alone the clear is safe, and a proxy or an older client expects it.
            also_clear = is_loopback(front) and not given
            await self.server.listen(front, tls, also_clear)
            self.private = is_loopback(front) and not options.public_url
            pin = tls and ("" if also_clear else tls.fingerprint)
            hosts = reachable_hosts(bound, options.host)
            self.addresses = [Address(host, port, bool(tls), fingerprint=pin) for host in hosts]
            near = LOOPBACK if ip_address(bound.partition("%")[0]).is_unspecified else options.host
            self.own = self.addresses[0]._replace(host=near, fingerprint=tls and tls.fingerprint)
            """How the host's own screen joins."""
            if page:
                page_tls = None if also_clear or not tls else tls.context
                if page_tls and not given:
                    made = self._browser_tls = BrowserTls(data, [*hosts, near], datetime.now(UTC))
                    running.callback(asyncio.create_task(self._keep_renewed(made)).cancel)
                    page_tls = made.context
                self.site = resolve_name(BROWSER_FRONT)(self.server, options.host, options.public_url)
                running.callback(self.site.close)
                await self.site.listen(page, page_tls)
                places = [address._replace(port=page.getsockname()[1]).place for address in self.addresses]
                own = [f"{'https' if page_tls else 'http'}://{place}/" for place in places]
                self.links = [options.public_url] if options.public_url else own
                self.server.web_link = self.links[0]
            lobby, words = self.server.lobby, NoticeWords(self.server.web_link, _join_line(self.addresses[0]))
            lobby.notices.start(self._channels, words, lobby.tables.is_present)
            self._running = running.pop_all()

    async def _keep_renewed(self, tls: BrowserTls) -> None:
        while True:
            await asyncio.sleep(RENEWAL_SECONDS)
            try:
                if tls.renew(datetime.now(UTC)):
                    self.changed.set()
            except GameError as error:
                log.error("The browsers' certificate could not be renewed: %s", error)

    def stop(self) -> None:
        self._running.close()

    def invitation(self) -> list[tuple[Words, list[str]]]:
        """Sentences, each with the lines to pass on."""
        parts: list[tuple[Words, list[str]]] = [
            (_("Friends join with:"), [_join_line(address) for address in self.addresses])
        ]
        options = self.options
        if damaged := self.server.lobby.store.damage.found:
            notice = _(
                "Rows of these parts of the server's file were damaged. They are set aside in it, "
                "and were rebuilt as far as possible:"
            )
            parts.append((notice, damaged))
        if self.links:
            parts.append((_("Or they open this in a browser:"), self.links))
        if self._browser_tls and not options.public_url:
            warning = _(
                "Their browser warns once, since this server signed its certificate itself. They can go on "
                "(Advanced, then Proceed) if the certificate's SHA-256 fingerprint begins:"
            )
            parts.append((warning, [self._browser_tls.fingerprint]))
        if options.no_tls:
            parts.append((_("TLS is off: others on the network can read the password and the chat."), []))
        if self.server.has_password:
            parts.append((_("They also need the password."), []))
        if self._channels:
            parts.append((_("Notices of games over days go to:"), [each.name for each in self._channels]))
        return parts


def _join_line(address: Address) -> str:
    """A shell would take the brackets of an IPv6 address for a pattern."""
    return f'meeple join "{address}"' if "[" in str(address) else f"meeple join {address}"
