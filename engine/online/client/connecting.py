"""Opens a client's connection, and finds out which server is at its other end."""

import asyncio
import ssl
from collections.abc import Mapping, Sequence
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.client.keyring import Secret
from engine.online.wire.address import THIS_MACHINE, Address
from engine.online.wire.connection import Connection, WebSocket
from engine.online.wire.proof import CHALLENGE, HINT_LENGTH, PROOF, REACH, fingerprint, person_id, proof
from engine.storage.textfiles import MAX_BYTES, read_text

OPENING_SECONDS = 15
PING_SECONDS = 20
"""Of silence. The answer may take half as long again."""
MOST_HINTS = 100

NO_ANSWER = N_("Nothing answers at {address}. Check the address, and that the server is running.")
NOT_MEEPLE = N_("What answers at {address} is not a Meeple server. Check the address.")
_BEHIND_PROXY = N_(
    "A proxy answers at {address}, but the server behind it does not. Try later, or ask the host to start it."
)
_NO_TLS = N_(
    "What answers at {address} does not use TLS. To connect all the same, "
    "where others on the network can read everything, join ws://{address}"
)
_NEEDS_TLS = N_("The server at {address} uses TLS. Leave out ws://.")
_NOT_THE_HOSTS = N_(
    "The server at {address} does not have the certificate that was expected, so it was told nothing. "
    "Ask the host for their join line."
)
_CHANGED = N_(
    "The certificate of {address} has changed, so it was told nothing. Somebody may be posing as the host. "
    "Ask the host for their join line, and use that."
)


def trusting(certificate: Path) -> ssl.SSLContext:
    """Accept only a server with this certificate, or one signed by it, whatever name it is reached by."""
    text = read_text(certificate)
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.load_verify_locations(cadata=text)
    except (ssl.SSLError, ValueError, TypeError):
        raise BadFile.at(certificate, GameError(N_("This is not a PEM certificate."))) from None
    return context


class Untrusted(GameError):
    """The server is not the one that was meant, so trying again is of no use."""


class Opened(NamedTuple):
    """A connection on which nothing secret has been said yet."""

    connection: Connection
    fingerprint: str = ""
    """Empty in the clear."""
    issuer: str = ""
    secret: str | None = None
    """The one of the keyring's that this server has proved to have issued."""
    local: bool = False
    """It serves only its own machine, and was reached on this one: a tunnel may lead elsewhere tomorrow."""
    proves: bool = True
    """False for a server of Meeple 0.1."""


async def open_connection(
    address: Address,
    tls: ssl.SSLContext | None,
    headers: Mapping[str, str],
    held: Sequence[Secret],
    pin: str = "",
) -> Opened:
    """`pin` is the fingerprint that is remembered for the address."""
    candidates = {person_id(each.secret): each.secret for each in held if each.location == address.location}
    nonce = token_hex(16)
    if hints := [person[:HINT_LENGTH] for person in candidates][:MOST_HINTS]:
        headers = {**headers, CHALLENGE: " ".join([nonce, *hints])}
    connection, said, seen = await _dial(address, tls, headers)
    if address.fingerprint is not None:
        known = address.fingerprint or pin
        if known and known != seen:
            connection.close()
            template = _NOT_THE_HOSTS if address.fingerprint else _CHANGED
            raise Untrusted(template, address=address.place)
    by_authority = address.secure and address.fingerprint is None and not tls
    issuer = address.url if by_authority else seen
    # A certificate that the user vouches for may be a proxy's, behind which the server sees none.
    certificates = [seen, ""] if tls or by_authority else [seen]
    proved = [each.secret for each in held if issuer and each.issuer == issuer] + [
        secret
        for person, secret in candidates.items()
        if said.get(PROOF) in [proof(person, nonce, certificate) for certificate in certificates]
    ]
    local = address.host in THIS_MACHINE and said.get(REACH) == "local"
    return Opened(connection, seen, issuer, next(iter(proved), None), local, REACH in said)


def _context(address: Address, tls: ssl.SSLContext | None) -> ssl.SSLContext:
    if address.fingerprint is None:
        return tls or ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # The fingerprint is checked instead.
    return context


async def _dial(
    address: Address, tls: ssl.SSLContext | None, headers: Mapping[str, str]
) -> tuple[Connection, Mapping[str, str], str]:
    """With the headers of the server's answer, and the fingerprint of its certificate."""
    import aiohttp

    answers: list[aiohttp.ClientResponse] = []
    place = address.place + address.path

    async def check(
        request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """It follows no redirect, which could lead out of TLS."""
        answers.append(answer := await send(request))
        if answer.status == 101:
            return answer
        answer.close()
        if answer.status in (502, 503, 504):
            raise GameError(_BEHIND_PROXY, address=place)
        raise GameError(
            _NEEDS_TLS if answer.status == 426 and not address.secure else NOT_MEEPLE, address=place
        )

    connector = aiohttp.TCPConnector(ssl=address.secure and _context(address, tls), force_close=True)
    session = aiohttp.ClientSession(connector=connector, connector_owner=False, middlewares=[check])
    try:
        async with session, asyncio.timeout(OPENING_SECONDS):
            ws = await session.ws_connect(
                address.url, headers=headers, max_msg_size=MAX_BYTES, heartbeat=PING_SECONDS
            )
    except aiohttp.ClientConnectorDNSError:
        template = N_("No computer was found at {address}. Check the spelling.")
    except aiohttp.ClientConnectorCertificateError:
        template = N_("The certificate of {address} is not trusted. Ask the host for their join line.")
    except aiohttp.ClientSSLError:
        template = _NO_TLS
    except aiohttp.ClientConnectorError as error:
        template = NOT_MEEPLE if isinstance(error.os_error, ConnectionResetError) else NO_ANSWER
    except TimeoutError:
        template = NO_ANSWER
    except (aiohttp.ClientError, OSError):
        template = NOT_MEEPLE
    else:
        secured = ws.get_extra_info("ssl_object")
        seen = fingerprint(secured.getpeercert(binary_form=True)) if secured else ""
        return WebSocket(ws), answers[-1].headers, seen
    raise GameError(template, address=place)
