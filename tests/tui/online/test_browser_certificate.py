"""Browsers get a certificate that Apple accepts, and terminals keep the one that they have pinned."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from engine.online.server.certificate import BrowserTls, own_files, own_tls
from engine.online.wire.proof import fingerprint
from tests.engine.online.rig import PATIENCE
from tests.tui.front.savings import is_private
from tui.play.online import hosting as hosting_module

NOW = datetime.now(UTC)


@pytest.fixture(autouse=True)
def on_a_network(monkeypatch):
    monkeypatch.setattr(hosting_module, "is_loopback", lambda _bound: False)


async def shown(hosting):
    """What the browsers' port presents, which the invitation must vouch for."""
    port = int(hosting.links[0].strip("/").rpartition(":")[2])
    pem = await asyncio.to_thread(ssl.get_server_certificate, ("127.0.0.1", port))
    assert [fingerprint(ssl.PEM_cert_to_DER_cert(pem))] in [lines for _, lines in hosting.invitation()]
    return x509.load_pem_x509_certificate(pem.encode())


def names(certificate):
    found = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return [str(name.value) for name in found]


async def test_it_meets_apples_terms_and_is_renewed_while_the_join_line_stays(rig, host, monkeypatch):
    pinned = own_tls(rig.data).fingerprint
    monkeypatch.setattr(hosting_module, "RENEWAL_SECONDS", 0.01, raising=False)
    hosting = await host()
    first = await shown(hosting)
    assert names(first) == ["127.0.0.1"] and is_private(own_files(rig.data)[-1])
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    uses = first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert ExtendedKeyUsageOID.SERVER_AUTH in uses

    later = first.not_valid_after_utc - timedelta(days=7)
    monkeypatch.setattr(hosting_module, "datetime", SimpleNamespace(now=lambda _zone: later))
    await asyncio.wait_for(hosting.changed.wait(), PATIENCE)
    second = await shown(hosting)
    assert second.not_valid_before_utc < later < second.not_valid_after_utc - timedelta(days=365)
    ada = await rig.client(address=hosting.addresses[0])
    assert ada.address.fingerprint == hosting.addresses[0].fingerprint == pinned


def test_it_is_kept_until_it_lacks_a_name_is_not_yet_valid_or_is_damaged(tmp_path):
    path = own_files(data := tmp_path / "server.sqlite3")[-1]

    def made(*hosts, now=NOW):
        return BrowserTls(data, hosts, now).fingerprint

    home = made("192.168.1.20")
    assert made("192.168.1.20", now=NOW + timedelta(days=700)) == home
    both = made("Den.local", "fe80::1%eth0")
    assert home != both == made("192.168.1.20")
    assert names(x509.load_pem_x509_certificate(path.read_bytes())) == [
        "den.local",
        "fe80::1",
        "192.168.1.20",
    ]
    earlier = made("192.168.1.20", now=NOW - timedelta(days=9))
    path.write_text(path.read_text()[:300])
    assert len({both, earlier, made("192.168.1.20")}) == 3
