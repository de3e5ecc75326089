"""Ports and peers' addresses, with plain words for what can go wrong."""

import asyncio
import errno
import socket
import ssl
from asyncio.sslproto import SSLProtocol
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network

from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.online.server.guest import LOCAL
from engine.storage.textfiles import system_fault

MOST_OPENING = 1000
"""Connections that have not yet got through TLS's handshake. Past it, the oldest makes room."""
RETRY_SECONDS = 0.02
_TLS_HANDSHAKE = b"\x16"


class _SmallTls(SSLProtocol):
    """asyncio's own fills a buffer of 256 KiB for each connection. Most messages need under one."""

    max_size = 2**12


def listening_socket(host: str, port: int) -> socket.socket:
    with _plain_faults(host, port):
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)


@contextmanager
def _plain_faults(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise GameError(N_("Port {port} is already in use. Choose another port."), port=port) from None
        if isinstance(error, socket.gaierror | ValueError) or number == errno.EADDRNOTAVAIL:
            raise GameError(N_("{host:quoted} is not an address of this computer."), host=host) from None
        raise GameError(
            N_("Port {port} cannot be opened. {cause}"), port=port, cause=system_fault(error)
        ) from None


def is_loopback(bound: socket.socket) -> bool:
    return ip_address(bound.getsockname()[0].partition("%")[0]).is_loopback


class Port:
    """Accepts connections. With `tls` it still takes those in the clear, for the protocol to answer.

    asyncio's server cannot do both, and on Windows it closes the port when one connection is aborted.
    """

    def __init__(
        self,
        bound: socket.socket,
        protocol: Callable[[], asyncio.Protocol],
        tls: ssl.SSLContext | None,
        seconds: float,
    ) -> None:
        self._bound, self._protocol, self._tls, self._seconds = bound, protocol, tls, seconds
        self._loop = asyncio.get_running_loop()
        self._opening: dict[asyncio.Task[None], None] = {}
        bound.setblocking(False)
        self._accepting = asyncio.create_task(self._accept())

    async def _accept(self) -> None:
        while True:
            try:
                accepted, _peer = await self._loop.sock_accept(self._bound)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if len(self._opening) >= MOST_OPENING:
                next(iter(self._opening)).cancel()
            task = asyncio.create_task(self._open(accepted))
            self._opening[task] = None
            task.add_done_callback(self._opening.pop)
            await asyncio.sleep(0)

    async def _open(self, accepted: socket.socket) -> None:
        with suppress(OSError), ExitStack() as unclaimed:
            unclaimed.enter_context(accepted).setblocking(False)
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            async with asyncio.timeout(self._seconds):
                protocol: asyncio.BaseProtocol
                tls = self._tls if self._tls and await _first_byte(accepted) == _TLS_HANDSHAKE else None
                protocol, secured = self._protocol(), self._loop.create_future()
                if tls:
                    protocol = _SmallTls(self._loop, protocol, tls, secured, server_side=True)
                unclaimed.pop_all()
                transport, _ = await self._loop.connect_accepted_socket(lambda: protocol, accepted)
                if tls:
                    unclaimed.callback(transport.abort)
                    await secured
                    unclaimed.pop_all()

    def close(self) -> None:
        for task in (self._accepting, *self._opening):
            task.cancel()
        with suppress(NotImplementedError, ValueError):
            self._loop.remove_reader(self._bound)
        self._bound.close()


async def _first_byte(accepted: socket.socket) -> bytes:
    """It stays unread. Windows' event loop cannot wait for a socket without reading it, so this polls."""
    seconds = 0.001
    while True:
        with suppress(BlockingIOError):
            return accepted.recv(1, socket.MSG_PEEK)
        await asyncio.sleep(seconds := seconds * 1.5)


def counted_address(peer: str, forwarded: Sequence[str]) -> str:
    """The address that limits are counted by. Only a proxy on this machine is believed about its client."""
    address = ip_address(peer.partition("%")[0])
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback and forwarded:
        with suppress(ValueError):
            return counted_address(forwarded[-1].rpartition(",")[2].strip(), ())
    if address.is_loopback:
        return LOCAL
    if isinstance(address, IPv6Address):  # One household has a whole network of these.
        return str(ip_network((address, 64), strict=False).network_address)
    return str(address)


def allow_open_files(count: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
