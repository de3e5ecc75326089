"""`meeple serve` and `meeple join`."""

import asyncio
import re
import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from engine.online.server.listening import listening_socket
from engine.online.wire import requests
from tests.engine.online.rig import closed_port
from tui.cli import main
from tui.play.online import hosting


@pytest.fixture
def opened(monkeypatch):
    """The pages that commands would have opened."""
    pages = []
    monkeypatch.setattr("tui.cli.online.run_app", pages.append)
    monkeypatch.delenv("MEEPLE_PASSWORD", raising=False)
    return pages


@pytest.fixture
def meeple(capsys, opened, monkeypatch):
    """Runs a command in another thread, so that a server in this one can answer it."""
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return end.value.code, capsys.readouterr().err

    return lambda *arguments: asyncio.to_thread(run, *arguments)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_serve_prints_the_line_for_friends_and_stops_quietly(rig, stop):
    code = "import signal, tui.cli; signal.signal(signal.SIGINT, signal.default_int_handler); tui.cli.main()"
    arguments = ["serve", "--port", "0", "--password", "sesame", "--data", rig.data]
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    rig.process = server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, *arguments, **pipes
    )
    said = (await server.stdout.readuntil(b"Ctrl-C")).decode()
    rig.port = int(re.search(r"^ +meeple join 127\.0\.0\.1:(\d+)$", said, re.MULTILINE)[1])
    assert "need the password" in said and "sesame" not in said and "Only this computer" in said
    ada = await rig.client(password="sesame")
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
    await rig.vanish(ada)
    server.send_signal(stop)
    assert ((await server.communicate())[1], server.returncode) == (b"", 0)
    rig.process = None
    await rig.serve()
    assert ada.table.code in rig.server.lobby.tables


def test_on_every_network_the_likeliest_address_comes_first(monkeypatch):
    addresses = ["127.0.0.1", "169.254.0.9", "10.0.0.5", ("::1", 0, 0), "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in addresses])
    monkeypatch.setattr(hosting.ifaddr, "get_adapters", lambda: [adapter])
    assert hosting.reachable_hosts("0.0.0.0", "0.0.0.0") == ["192.168.1.20", "10.0.0.5"]
    assert hosting.reachable_hosts("10.0.0.5", "den.local") == ["den.local"]


@pytest.mark.parametrize("flag", ["--port", "--web-port"])
async def test_a_taken_port_is_one_line(meeple, flag):
    with listening_socket("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        status, said = await meeple("serve", "--port", 0, flag, port)
    assert status == 1 and said.count("\n") == 1 and f"Port {port} is already in use" in said


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("serve --port 0 --key key.pem", 2, "--key needs --cert"),
        ("serve --port 0 --public-url example.org", 2, "begins with http"),
        ("serve --port 70000", 2, "--port"),
        ("serve --port 0 --grace nan", 2, "--grace"),
        ("serve --port 0 --cert missing.pem", 1, "missing.pem"),
        ("serve --port 0 --no-tls --cert cert.pem", 2, "do not go together"),
        ("join 127.0.0.1:9+abc", 1, "32 letters and digits"),
        ("join a..b", 1, "is not an address"),
        ("join", 2, "ADDRESS"),
    ],
)
async def test_wrong_usage_is_named(meeple, arguments, status, words):
    code, said = await meeple(*arguments.split())
    assert code == status and words in said


async def test_join_names_a_host_that_cannot_be_reached(meeple, monkeypatch):
    status, said = await meeple("join", address := f"127.0.0.1:{closed_port()}")
    assert status == 1 and f"Nothing answers at {address}" in said

    def unknown(*_arguments, **_named):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    status, said = await meeple("join", "nowhere.invalid:9")
    assert status == 1 and "No computer was found at nowhere.invalid:9" in said


async def test_join_checks_the_password_and_the_code_before_it_opens_a_screen(rig, meeple, opened):
    await rig.serve(password="sesame")
    ada = await rig.client(password="sesame")
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
    for arguments, words in [
        ([], "needs a password"),
        (["--password", "barley"], "password is wrong"),
        (["owl-1", "--password", "sesame"], 'no table with the code "owl-1"'),
    ]:
        status, said = await meeple("join", rig.address, *arguments)
        assert (status, said.count("\n"), opened) == (1, 1, []) and words in said
    spoken = ada.table.code.split("-")
    assert await meeple("join", rig.address, *spoken, "--password", "sesame") == (0, "")
    assert opened[0].draft.address == str(rig.address)
