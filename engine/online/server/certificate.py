"""A server's certificate: one that the host names, or the one that it makes once and keeps."""

import ssl
from datetime import UTC, datetime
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


def own_tls(data: Path) -> ServerTls:
    """The key and certificate beside the server's file, made if there are none."""
    certificate, key = (data.with_name(f"{data.stem}-{part}.pem") for part in ("cert", "key"))
    if not certificate.exists():
        secret = ec.generate_private_key(ec.SECP256R1())
        pem = secret.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        write_atomically(key, pem.decode(), private=True)
        write_atomically(certificate, _self_signed(secret).public_bytes(Encoding.PEM).decode())
    return server_tls(certificate, key)


def _self_signed(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    """It is known by its fingerprint, so it names no address and never runs out."""
    serial = x509.random_serial_number()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Meeple server {serial % 10**8}")])
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(serial)
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, SHA256())
    )
