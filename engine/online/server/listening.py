"""Ports, certificates and peers' addresses, with plain words for what can go wrong."""

import errno
import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.server.lobby import LOCAL
from engine.storage.textfiles import system_fault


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


def server_tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    for path in filter(None, (certificate, key)):
        try:
            path.open("rb").close()
        except OSError as error:
            raise BadFile.at(path, system_fault(error)) from None
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        cause = GameError(N_("This is not a PEM certificate with its unencrypted key."))
        raise BadFile.at(certificate, cause) from None
    return context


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
