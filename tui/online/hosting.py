"""Starts a server, with its browser front if wanted, and says how friends reach it."""

import socket
from contextlib import ExitStack
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

import ifaddr

from engine.online.server.listening import listening_socket, server_tls
from engine.online.server.server import Server
from engine.online.wire.address import DEFAULT_PORT, Address
from engine.online.wire.limits import Limits
from tui.kit.text import Words
from tui.prefs.folders import data_folder
from tui.prefs.i18n import _

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
MOST_ADDRESSES = 3


@dataclass
class HostOptions:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    password: str | None = None
    certificate: Path | None = None
    key: Path | None = None
    web: bool = False
    web_port: int | None = None
    """By default, the one after `port`."""
    public_url: str | None = None
    data: Path | None = None
    limits: Limits = Limits()  # noqa: RUF009 - a tuple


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
        self._running = ExitStack()

    async def start(self) -> None:
        options = self.options
        tls = server_tls(options.certificate, options.key) if options.certificate else None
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
            # The host's own screen and the browser visitors come in here, whatever the address and TLS.
            back = bind(LOOPBACK, 0)
            self.server = Server(
                options.data or data_folder() / "server.sqlite3", options.password, options.limits
            )
            running.callback(self.server.close)
            await self.server.listen(front, tls)
            await self.server.listen(back)
            self.inside = Address(LOOPBACK, back.getsockname()[1])
            self.private = ip_address(bound.partition("%")[0]).is_loopback and not options.public_url
            self.addresses = [Address(host, port, bool(tls)) for host in reachable_hosts(bound, options.host)]
            if page:
                from tui.online.web.front import Front

                self.front = Front(self.server, self.inside, options.host, options.public_url)
                running.callback(self.front.close)
                await self.front.listen(page, tls)
                places = [address._replace(port=page.getsockname()[1]).place for address in self.addresses]
                own = [f"{'https' if tls else 'http'}://{place}/" for place in places]
                self.links = [options.public_url] if options.public_url else own
            self._running = running.pop_all()

    def stop(self) -> None:
        self._running.close()

    def invitation(self) -> list[tuple[Words, list[str]]]:
        """Sentences, each with the lines to pass on."""
        parts: list[tuple[Words, list[str]]] = [
            (_("Friends join with:"), [f"meeple join {_quoted(str(address))}" for address in self.addresses])
        ]
        if self.options.certificate:
            own = _("If you made the certificate yourself, send it to them without its key. They add:")
            parts.append((own, ["--trust cert.pem"]))
        if self.links:
            parts.append((_("Or they open this in a browser:"), self.links))
        if self.server.has_password:
            parts.append((_("They also need the password."), []))
        return parts


def _quoted(address: str) -> str:
    """A shell would take the brackets of an IPv6 address for a pattern."""
    return f'"{address}"' if "[" in address else address
