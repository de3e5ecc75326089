"""Opens a client's connection, with plain words for what can go wrong."""

import socket
import ssl
from collections.abc import Mapping
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.wire.address import Address
from engine.storage.textfiles import MAX_BYTES, read_text

OPENING_SECONDS = 15
PING_SECONDS = 10

NOT_MEEPLE = N_(
    "What answers at {address} is not a Meeple server. Check the address, and whether it needs wss://."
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


async def dial(address: Address, tls: ssl.SSLContext | None, headers: Mapping[str, str]) -> ClientConnection:
    try:
        return await connect(
            address.url,
            ssl=(tls or ssl.create_default_context()) if address.secure else None,
            additional_headers=headers,
            proxy=None,
            compression=None,
            max_size=MAX_BYTES,
            open_timeout=OPENING_SECONDS,
            ping_interval=PING_SECONDS,
        )
    except socket.gaierror:
        template = N_("No computer was found at {address}. Check the spelling.")
    except ssl.SSLCertVerificationError:
        template = N_("The certificate of {address} is not trusted. Ask the host for it, and give its file.")
    except (WebSocketException, ssl.SSLError, EOFError, ConnectionResetError, ValueError):
        template = NOT_MEEPLE
    except OSError:
        template = N_("Nothing answers at {address}. Check the address, and that the server is running.")
    raise GameError(template, address=str(address))
