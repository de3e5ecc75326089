"""A server's certificates: one that the host names, or those that it makes for terminals and browsers."""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.wire.proof import fingerprint
from engine.storage.textfiles import read_text, write_atomically

LIFETIME = timedelta(days=820)
RENEWED_BEFORE = timedelta(days=30)
MOST_NAMES = 20


class ServerTls(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def server_tls(certificate: Path, key: Path | None) -> ServerTls:
    text, *_ = [read_text(path) for path in (certificate, key) if path]
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
        own = x509.load_pem_x509_certificate(text.encode())
    except (ssl.SSLError, ValueError):
        cause = GameError(N_("This is not a PEM certificate with its unencrypted key."))
        raise BadFile.at(certificate, cause) from None
    return ServerTls(context, fingerprint(own.public_bytes(Encoding.DER)))


def own_files(data: Path) -> list[Path]:
    """Beside the server's file: the terminals' certificate, its key, and the browsers' pair in one."""
    return [data.with_name(f"{data.stem}-{part}.pem") for part in ("cert", "key", "web")]


def own_tls(data: Path) -> ServerTls:
    """For terminals, made if there is none. They pin it, so it names no address and never runs out."""
    certificate, key, _ = own_files(data)
    if not certificate.exists():
        secret, public = _self_signed(datetime(2020, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC))
        write_atomically(key, secret, private=True)
        write_atomically(certificate, public)
    return server_tls(certificate, key)


class BrowserTls:
    """Apple's browsers take only a certificate that names its hosts and lasts at most 825 days."""

    def __init__(self, data: Path, hosts: Sequence[str], now: datetime) -> None:
        self._path, self._names = own_files(data)[-1], [_name(host) for host in hosts]
        self.context, self.fingerprint = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ""
        self.renew(now)

    def renew(self, now: datetime) -> bool:
        """Whether it has changed. Each new one costs every guest a warning, so a good one is kept."""
        known: list[x509.GeneralName] = []
        good = False
        with suppress(ValueError, x509.ExtensionNotFound):
            server_tls(self._path, None)
            kept = x509.load_pem_x509_certificate(read_text(self._path).encode())
            known = [*kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value]
            in_time = kept.not_valid_before_utc <= now < kept.not_valid_after_utc - RENEWED_BEFORE
            good = in_time and set(self._names) <= set(known)
        if not good:
            # Earlier names stay, for a laptop that goes back and forth between networks.
            names = [*dict.fromkeys([*self._names, *known])][:MOST_NAMES]
            start = now - timedelta(days=1)  # A guest's clock may be behind.
            write_atomically(self._path, "".join(_self_signed(start, start + LIFETIME, names)), private=True)
        before, self.fingerprint = self.fingerprint, server_tls(self._path, None).fingerprint
        if changed := self.fingerprint != before:
            self.context.load_cert_chain(self._path)
        return changed


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host.partition("%")[0]))
    except ValueError:
        return x509.DNSName(host.lower().encode("idna").decode())


def _self_signed(start: datetime, end: datetime, names: Sequence[x509.GeneralName] = ()) -> tuple[str, str]:
    """A new key and its certificate, as PEM."""
    key, serial = ec.generate_private_key(ec.SECP256R1()), x509.random_serial_number()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Meeple server {serial % 10**8}")])
    builder = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(serial)
        .not_valid_before(start)
        .not_valid_after(end)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
    )
    if names:
        builder = builder.add_extension(x509.SubjectAlternativeName(names), critical=False)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret.decode(), builder.sign(key, SHA256()).public_bytes(Encoding.PEM).decode()
