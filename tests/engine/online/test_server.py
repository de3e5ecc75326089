"""Bad input on connecting. Each refusal is plain, and a game at another table goes on."""

import asyncio
import json
import socket
from functools import partial

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from engine.core.errors import GameError
from engine.online.client.client import Client
from engine.online.server import handshake
from engine.online.server.listening import counted_address, listening_socket
from engine.online.wire import requests
from engine.online.wire.address import Address
from engine.online.wire.limits import MESSAGE_BYTES, Rate
from engine.online.wire.refusals import Refused
from tests.engine.online.rig import closed_port, refusal, until


@pytest.fixture
async def busy(rig):
    """Starts a server with a game on it, which must still be playable after the test."""
    players = []

    async def start(**limits):
        await rig.serve(**limits)
        players.extend(await rig.start(position={}))
        return players

    yield start
    await players[0].play("0 roll")
    assert None not in players[0].heard, "It lost its connection."


async def answer(connection, message):
    await connection.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(await connection.recv())


async def test_a_malformed_message_is_refused_by_its_place(rig, busy):
    await busy()
    connection = await rig.raw()
    for message, place in [
        ("hello", "JSON"),
        (b"\xff\x00", "JSON"),
        ("[" * 5000, "JSON"),
        ('{"type": "say", "text": "\\ud800"}', "JSON"),
        ("[]", "JSON"),
        ({}, "type"),
        ({"type": "shutdown"}, "type"),
        ({"type": "move", "at": "0", "moves": ["0 roll"]}, "move.at"),
        ({"type": "move", "at": 0, "moves": []}, "move.moves"),
        ({"type": "leave", "extra": 1}, "leave.extra"),
        ({"type": "hello", "version": 1, "who": {"name": "Again"}}, "type"),
    ]:
        reply = await answer(connection, message)
        assert (reply["code"], reply["values"]) == ("malformed", {"place": place}), message
    assert await answer(connection, {"type": "leave", "id": 7}) == {"type": "done", "id": 7}


async def test_an_oversized_message_ends_the_connection_and_says_why(rig, busy):
    await busy()
    assert (await answer(await rig.raw(), "x" * MESSAGE_BYTES))["code"] == "malformed"
    with pytest.raises(ConnectionClosed) as closed:
        await answer(await rig.raw(), "x" * (MESSAGE_BYTES + 1))
    assert closed.value.rcvd.code == 1009 and str(MESSAGE_BYTES) in closed.value.rcvd.reason


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"type": "hello", "version": 2, "who": {"name": "Ada"}}, "version"),
        ({"type": "hello", "version": 2, "shape": "new"}, "version"),
        ({"type": "hello", "version": 1, "who": {"name": "x" * 25}}, "bad-name"),
        ({"type": "hello", "version": 1, "who": {"name": "  "}}, "bad-name"),
        ({"type": "hello", "version": 1, "who": {"name": "Ada"}, "secret": "short"}, "malformed"),
        ({"type": "browse"}, "no-greeting"),
    ],
)
async def test_a_bad_greeting_is_refused(rig, busy, first, code):
    await busy()
    connection = await rig.raw(hello=False)
    assert (await answer(connection, first))["code"] == code
    await connection.wait_closed()
    assert (connection.close_code, connection.close_reason) == (1008, code)


async def test_a_silent_connection_is_dismissed(rig):
    await rig.serve()
    rig.server.limits = rig.server.limits._replace(greeting_seconds=0.01)
    assert json.loads(await (await rig.raw(hello=False)).recv())["code"] == "no-greeting"


@pytest.mark.parametrize("said", [b"", b"GET / HT"])
async def test_a_connection_that_never_becomes_a_websocket_is_closed(rig, said):
    await rig.serve(greeting_seconds=0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", rig.port)
    writer.write(said)
    assert await reader.read() == b""
    writer.close()


async def test_a_client_in_memory_plays_under_the_limits_of_its_address(rig):
    await rig.serve(connections_per_address=1)
    ada, ben = await rig.start(position={})
    await rig.vanish(ada)
    dial = partial(rig.server.connect, "192.0.2.7")
    ada = await rig.client(address=Address("", 0), secret=ada.secret, dial=dial)
    await ada.ask(requests.Enter(code=ben.table.code))
    assert await refusal(rig.client(dial=dial)) == "server-full"
    await ada.play("0 roll")
    await until(lambda: "0 roll" in ben.moves)
    await rig.kill()
    await until(lambda: not ada.connection)


async def test_long_chat_is_refused(rig, busy):
    await busy()
    reply = await answer(await rig.raw(), {"type": "say", "text": "x" * 201, "id": 3})
    assert (reply["id"], reply["code"], reply["values"]) == (3, "bad-chat", {"most": 200})


@pytest.mark.parametrize(
    ("request_text", "status"),
    [
        (b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", b"426"),
        (b"POST /form HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\nhi", b"4"),
        (b"HEAD / HTTP/1.0\r\n\r\n", b"4"),
        (b"not http at all\r\n\r\n", b"4"),
    ],
)
async def test_a_stray_http_request_is_turned_away(rig, busy, request_text, status):
    await busy()
    reader, writer = await asyncio.open_connection("127.0.0.1", rig.port)
    writer.write(request_text)
    reply = await reader.read()
    writer.close()
    assert reply.startswith(b"HTTP/1.1 " + status) and b"meeple join" in reply


async def test_a_web_page_cannot_connect(rig, busy):
    await busy()
    with pytest.raises(InvalidStatus, match="403"):
        await rig.raw(origin="https://elsewhere.example")


async def test_a_flood_is_refused_and_then_cut_off(rig, busy):
    await busy(messages=Rate(30, 10**6))
    connection = await rig.raw()
    for number in range(70):
        await connection.send(json.dumps({"type": "leave", "id": number}))
    replies = []
    with pytest.raises(ConnectionClosed):
        while True:
            replies.append(json.loads(await connection.recv()))
    assert [reply.get("code") for reply in replies] == [None] * 30 + ["too-fast"] * 31
    assert replies[-1]["final"]


@pytest.mark.parametrize("wakes", [True, False])
async def test_a_client_that_stops_reading_is_dropped(rig, busy, monkeypatch, wakes):
    monkeypatch.setattr(handshake, "GOODBYE_SECONDS", 120 if wakes else 0.01)
    ada, _ = await busy(unread_bytes=5000, chat=Rate(10**6, 1))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", rig.port))
    connection = await rig.raw(sock=narrow)
    await answer(connection, {"type": "enter", "code": ada.table.code})
    connection.transport.pause_reading()
    (sleeper,) = [guest for guest in rig.server.lobby.guests.values() if guest.who.name == "Raw"]
    sleeper.connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    while not sleeper.dismissed:
        await ada.ask(requests.Say(text="あ" * 200))
    if wakes:
        connection.transport.resume_reading()
        while json.loads(await connection.recv()).get("code") != "not-reading":
            pass
    await until(lambda: not ada.table.spectators)


async def test_connections_are_limited_in_all_and_by_address(rig, busy):
    await busy(connections=4, connections_per_address=1)
    afar = {"X-Forwarded-For": "192.0.2.7"}
    await rig.client(headers=afar)
    assert await refusal(rig.client(headers=afar)) == "server-full"
    await until(lambda: rig.server._connected.total() == 3)
    await rig.client()
    assert await refusal(rig.client()) == "server-full"


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("127.0.0.1", [], "local"),
        ("::ffff:127.0.0.1", ["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
        ("127.0.0.1", ["nonsense"], "local"),
        ("192.0.2.9", ["192.0.2.7"], "192.0.2.9"),
        ("2001:db8::5", [], "2001:db8::"),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed(peer, forwarded, counted):
    assert counted_address(peer, forwarded) == counted


async def test_wrong_passwords_are_limited_but_never_lock_a_seated_player_out(rig):
    await rig.serve(password="ひみつ", wrong_passwords=Rate(2, 10**6))
    ada = await rig.client(password="ひみつ")
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2)))
    codes = [await refusal(rig.client(password=tried)) for tried in (None, "a", "b", "ひみつ")]
    assert codes == ["password-needed", "wrong-password", "wrong-password", "too-many-tries"]
    await rig.client(password="ひみつ", headers={"X-Forwarded-For": "192.0.2.7"})
    assert await refusal(rig.client(secret="x" * 32)) == "password-needed"
    assert (await rig.come_back(ada)).table.seat == 0


async def test_a_class_at_one_address_outlasts_its_typing_mistakes(rig):
    await rig.serve(password="right")
    for _pupil in range(25):
        assert await refusal(rig.client(password="rihgt")) == "wrong-password"
    assert (await rig.client(password="right")).welcome


async def test_a_taken_port_is_named(rig):
    await rig.serve()
    with pytest.raises(GameError, match=f"Port {rig.port} is already in use"):
        listening_socket("127.0.0.1", rig.port)


async def test_an_unreachable_host_is_named():
    address = Address("127.0.0.1", closed_port())
    with pytest.raises(GameError, match=f"Nothing answers at {address.place}"):
        await Client(address, requests.Who(name="Ada")).connect()


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        (["<html>"], "not a Meeple server"),
        (
            ['{"type": "refused", "code": "{0.__class__}", "values": {"x": "{y}"}}'],
            'refused that: "{0.__class__}"',
        ),
        (['{"type": "refused", "code": "version"}'], "version ? of the protocol"),
        (["WELCOME", '{"type": "novelty"}', '{"type": "lobby", "tables": 3}'], "cannot read"),
    ],
)
async def test_a_client_says_plainly_what_is_wrong_with_a_server(replies, words):
    welcome = json.dumps({"type": "welcome", "version": 1, "secret": "s" * 32, "games": [], "motto": "new"})

    async def impostor(connection):
        for reply in replies:
            await connection.send(reply.replace("WELCOME", welcome))
        await connection.wait_closed()

    async with serve(impostor, "127.0.0.1", 0) as other:
        client = Client(Address("127.0.0.1", other.sockets[0].getsockname()[1]), requests.Who(name="Ada"))
        with pytest.raises(GameError) as caught:
            await client.connect()
            await client.run()
    assert words in str(caught.value)


async def test_a_client_does_not_send_what_is_too_large(rig):
    ada = await rig.client()
    with pytest.raises(Refused, match="at most 16384 bytes"):
        ada.send(requests.Play(at=0, moves=["x" * 500] * 40))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Example.org", "wss://example.org:7654"),
        (" meeple join 192.0.2.1:9000 ", "wss://192.0.2.1:9000"),
        ("１９２。０。２。１：９０００", "wss://192.0.2.1:9000"),
        ("::1", "wss://[::1]:7654"),
        ("[::1]:9", "wss://[::1]:9"),
        ("ws://[::1]:9", "ws://[::1]:9"),
        (f"[::1]:9+{'aB' * 16}", "wss://[::1]:9"),
        ("wss://example.org/a+b", "wss://example.org:443/a+b"),
        ("https://example.org/meeple/", "wss://example.org:443/meeple/"),
        ("wss://example.org:8443/", "wss://example.org:8443"),
    ],
)
def test_an_address_reads_as_people_type_it(typed, url):
    address = Address.read(typed)
    assert address.url == url and Address.read(str(address)) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "host:0", "host:99999", "ftp://host", "me@host", "a..b", "[::1"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(GameError, match="is not an address"):
        Address.read(typed)
