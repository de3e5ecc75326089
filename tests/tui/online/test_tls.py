"""Secrets stay secret: real hosts and real clients, with a tunnel between them that records what crosses."""

import asyncio
import json
import socket
from contextlib import closing, suppress

import aiohttp
import pytest
from websockets.asyncio.server import serve

from engine.core.errors import GameError
from engine.online.client.connecting import Untrusted
from engine.online.server.certificate import own_tls
from engine.online.wire import requests
from engine.online.wire.address import Address
from engine.online.wire.proof import CHALLENGE, PROOF, REACH
from tests.engine.online.rig import QUICK
from tests.tui.front.savings import is_private
from tui.play.online import seat_secrets
from tui.play.online.hosting import Hosting, HostOptions
from tui.play.online.joining import Destination
from tui.players import profiles

TABLE = requests.Create(setup=requests.Setup(game="zooloretto", seats=2))


@pytest.fixture
async def hosts(tmp_path, monkeypatch):
    """Starts a host. One on a `network` takes 127.0.0.1 for an address that others can reach."""
    running = {}

    async def start(name, network=False, **options):
        if name in running:
            running[name].stop()
        for module in ("tui.play.online.hosting", "engine.online.server.handshake"):
            monkeypatch.setattr(f"{module}.is_loopback", lambda _bound: not network)
        running[name] = Hosting(HostOptions(port=0, data=tmp_path / f"{name}.db", limits=QUICK, **options))
        await running[name].start()
        return running[name]

    yield start
    for hosting in running.values():
        hosting.stop()


class Tunnel:
    """One address, which leads to one host after another."""

    def __init__(self):
        self.crossed = b""

    def to(self, hosting):
        self.far = hosting.addresses[0].port
        return self.address

    async def carry(self, reader, writer):
        async def copy(source, sink):
            with suppress(OSError), closing(sink):
                while data := await source.read(2**16):
                    self.crossed += data
                    sink.write(data)

        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.far)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


@pytest.fixture
async def tunnel():
    made = Tunnel()
    listener = await asyncio.start_server(made.carry, "127.0.0.1", 0)
    made.address = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    yield made
    listener.close()
    await asyncio.sleep(0.01)


def client_for(typed, password=None, certificate=""):
    destination = Destination.read(typed, certificate)._replace(password=password)
    keyring = seat_secrets.SeatSecrets(profiles.current().id)
    return destination.client(profiles.current(), keyring)


async def visit(typed, *asking, **given):
    """Join as the app does, ask, and hang up. Returns the welcome."""
    client = client_for(typed, **given)
    await client.connect()
    running = asyncio.create_task(client.run())
    for request in (*asking, requests.Kept(record="none")):
        await client.ask(request)
    running.cancel()
    await asyncio.wait([running])
    return client.welcome


def join_line(hosting):
    return hosting.invitation()[0][1][0]


async def test_nothing_crosses_a_network_in_the_clear_and_the_key_is_kept(hosts, tunnel, tmp_path):
    hosting = await hosts("a", network=True, password="sesame")
    fingerprint = join_line(hosting).partition("+")[2]
    line = f"meeple join {tunnel.to(hosting)}+{fingerprint}"
    first = await visit(line, TABLE, requests.Say(text="gossip"), password="sesame")
    tunnel.to(await hosts("a", network=True, password="sesame"))
    again = await visit(line)
    assert again.secret == first.secret and again.table
    assert tunnel.crossed and not any(word in tunnel.crossed for word in (b"welcome", b"GET", b"gossip"))
    assert is_private(tmp_path / "a-key.pem")
    with pytest.raises(GameError, match="uses TLS"):
        await visit(f"ws://{tunnel.address}")


async def test_the_browsers_port_speaks_only_tls(hosts):
    hosting = await hosts("a", network=True, web=True)
    (link,) = hosting.links
    assert any("warns once" in str(sentence) for sentence, _lines in hosting.invitation())
    async with aiohttp.ClientSession() as web:
        page = await web.get(link.replace("https", "http"), ssl=False)
        script = await web.get(f"{link}{hosting.server.lobby.store.server_id()}/page.js", ssl=False)
    assert str(page.url) == link and script.cookies["meeple-seats"]["secure"]


async def test_a_changed_certificate_stops_the_client_until_it_has_the_hosts_line(hosts, tunnel):
    await visit(tunnel.to(await hosts("a", network=True)))
    other = await hosts("b", network=True)
    with pytest.raises(Untrusted, match="has changed"):
        await visit(tunnel.to(other))
    with pytest.raises(Untrusted, match="expected"):
        await visit(f"{tunnel.address}+{'0' * 32}")
    assert not other.server.lobby.guests
    await visit(f"{tunnel.address}+{other.addresses[0].fingerprint.upper()}")
    await visit(tunnel.address)


async def test_a_client_that_reconnects_to_another_server_stops(hosts, tunnel):
    first = await hosts("a")
    client = client_for(tunnel.to(first))
    await client.connect()
    tunnel.to(await hosts("b"))
    first.stop()
    with pytest.raises(Untrusted):
        await client.run()


async def test_only_the_user_chooses_the_clear(hosts, tunnel):
    hosting = await hosts("a", network=True, no_tls=True, password="sesame")
    with pytest.raises(GameError, match=f"does not use TLS.* join ws://{tunnel.address}"):
        await visit(tunnel.to(hosting), password="sesame")
    assert b"GET" not in tunnel.crossed
    first = await visit(join_line(hosting), TABLE, password="sesame")
    assert (await visit(join_line(hosting))).secret == first.secret


@pytest.mark.parametrize("scheme", ["", "ws://"])
async def test_two_hosts_behind_one_address_each_get_only_their_own_secret(hosts, tunnel, scheme):
    both = [await hosts("a"), await hosts("b")]
    first = [await visit(scheme + tunnel.to(hosting), TABLE) for hosting in both]
    again = [await visit(scheme + tunnel.to(hosting)) for hosting in both]
    assert first[0].secret != first[1].secret
    assert [welcome.secret for welcome in again] == [welcome.secret for welcome in first]


async def test_a_seat_outlasts_a_new_address_and_a_lost_key(hosts, tunnel, tmp_path):
    first = await visit(join_line(hosting := await hosts("a", network=True)), TABLE)
    assert (await visit(tunnel.to(hosting))).secret == first.secret
    (tmp_path / "a-cert.pem").unlink()
    hosting = await hosts("a", network=True)
    assert (await visit(f"{tunnel.to(hosting)}+{hosting.addresses[0].fingerprint}")).secret == first.secret


async def released_seat(hosts, tunnel, rig):
    """A host with a table, and a player's file of version 1 that has a seat at it."""
    hosting = await hosts("a")
    ada = await rig.client(address=Address("127.0.0.1", hosting.addresses[0].port))
    await ada.ask(TABLE)
    await rig.vanish(ada)
    key = f"{tunnel.address.replace('127.0.0.1', 'localhost')} {profiles.current().id} 1"
    seat_secrets.servers_file().parent.mkdir(exist_ok=True)
    seat_secrets.servers_file().write_text(json.dumps({"version": 1, "secrets": {key: ada.secret}}))
    return hosting, ada.secret


async def test_a_seat_of_version_1_goes_to_its_issuer_alone(hosts, tunnel, rig):
    issuer, secret = await released_seat(hosts, tunnel, rig)
    assert (await visit(tunnel.to(await hosts("b")))).secret != secret
    welcome = await visit(tunnel.to(issuer))
    assert welcome.secret == secret and welcome.table


async def test_a_proof_that_was_passed_on_from_the_issuer_is_worthless(hosts, tunnel, rig, tmp_path):
    issuer, _secret = await released_seat(hosts, tunnel, rig)
    rig.port, greetings = issuer.addresses[0].port, []

    async def pass_on(_connection, request, response):
        asked = await rig.raw(hello=False, additional_headers={CHALLENGE: request.headers[CHALLENGE]})
        assert asked.response.headers[PROOF] != "none"
        response.headers.update({name: asked.response.headers[name] for name in (PROOF, REACH)})

    async def hear(connection):
        greetings.append(json.loads(await connection.recv()))

    tls = own_tls(tmp_path / "other").context
    async with serve(hear, "127.0.0.1", 0, ssl=tls, process_response=pass_on) as other:
        tunnel.far = other.sockets[0].getsockname()[1]
        with pytest.raises(GameError, match="not a Meeple server"):
            await visit(tunnel.address)
    assert len(greetings) == 1 and "secret" not in greetings[0]


async def test_a_certificate_of_the_hosts_own_works_as_before(hosts, tmp_path):
    own_tls(tmp_path / "mine")
    certificate, key = tmp_path / "mine-cert.pem", tmp_path / "mine-key.pem"
    with pytest.raises(GameError, match="not a PEM certificate with"):
        await hosts("a", certificate=certificate)
    hosting = await hosts("a", certificate=certificate, key=key)
    url = hosting.addresses[0].url
    with pytest.raises(GameError, match="is not trusted"):
        await visit(url)
    first = await visit(url, certificate=str(certificate))
    assert (await visit(join_line(hosting))).secret == first.secret


async def test_small_messages_are_not_held_back(rig):
    await rig.client()
    (guest,) = rig.server.lobby.guests.values()
    accepted = guest.connection.socket
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_an_aborted_connection_leaves_the_port_open(rig, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, faults = loop.sock_accept, [OSError(64, "The specified network name is no longer available")]

    async def as_on_windows(bound):
        if faults:
            raise faults.pop()
        return await accept(bound)

    monkeypatch.setattr(loop, "sock_accept", as_on_windows)
    assert (await rig.client()).welcome.games and not faults


async def test_a_request_in_the_clear_cannot_pass_for_tls(hosts):
    hosting = await hosts("a", network=True)
    reader, writer = await asyncio.open_connection("127.0.0.1", hosting.addresses[0].port)
    writer.write(
        b"GET https://127.0.0.1/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert b" 426 " in await reader.readline() and b"needs TLS" in await reader.read()
    writer.close()
