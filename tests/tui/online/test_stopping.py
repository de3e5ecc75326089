"""However a server is asked to stop, its file is whole by itself. A running one can be backed up."""

import asyncio
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from engine.core.errors import BadFile
from engine.online.server.backup import back_up
from engine.online.server.certificate import own_tls
from engine.online.wire import requests
from tests.engine.online.rig import closed_port
from tests.tui.front.savings import is_private
from tui.cli import main
from tui.play.online.closing_console import console_handler
from tui.play.online.hosting import usual_file

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and a pseudo-terminal.")
HEEDS_SIGNALS = "import signal; [signal.signal(n, signal.SIG_DFL) for n in (1, 2, 3)]; "
MEEPLE = [sys.executable, "-c", f"{HEEDS_SIGNALS}import tui.cli; tui.cli.main()"]


async def play_a_little(rig):
    ada, _ = await rig.start("zooloretto")
    await ada.ask(requests.Say(text="still here"))
    return ada


def assert_whole(data, folder):
    """As a host who copies only this file finds it."""
    with closing(sqlite3.connect(shutil.copy(data, folder / "alone.sqlite3"))) as file:
        assert file.execute("SELECT count(*) FROM seats").fetchone() == (2,)
        assert "still here" in file.execute("SELECT line FROM chat").fetchone()[0]


async def serve(rig, *command):
    rig.process = await asyncio.create_subprocess_exec(
        *command, "serve", "--port", "0", "--data", rig.data, stdout=asyncio.subprocess.PIPE
    )
    rig.port = int(re.search(rb"127\.0\.0\.1:(\d+)", await rig.process.stdout.readuntil(b"Ctrl-C"))[1])
    return rig.process


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"])
async def test_after_a_signal_the_file_is_whole_even_if_another_program_has_it_open(rig, tmp_path, name):
    server = await serve(rig, *MEEPLE)
    await play_a_little(rig)
    with closing(sqlite3.connect(rig.data)) as other:
        other.execute("SELECT * FROM server").fetchall()
        server.send_signal(getattr(signal, name))
        rig.process = None
        assert await server.wait() == 0
        assert_whole(rig.data, tmp_path)


@posix
async def test_under_nohup_a_server_outlives_its_terminal(rig):
    server = await serve(rig, sys.executable, "-c", MEEPLE[2].replace("SIG_DFL", "SIG_IGN"))
    server.send_signal(signal.SIGHUP)
    await play_a_little(rig)


@posix
@pytest.mark.parametrize("from_title", [False, True])
async def test_after_its_terminal_is_closed_the_file_is_whole(rig, tmp_path, from_title):
    from tests.tui.terminal.emulator import Terminal

    rig.port = closed_port()
    page = f"import tui.play.online.host_form as form; form.DEFAULT_PORT = {rig.port}; "
    page += "from tui.online.forms import OnlineForm; "
    on_page = f"{page}from tui.cli.arguments import run_app; run_app(OnlineForm(form.HostForm()))"
    command = (
        [*MEEPLE[:2], HEEDS_SIGNALS + on_page] if from_title else [*MEEPLE, "serve", f"--port={rig.port}"]
    )
    with Terminal(command) as terminal:
        if from_title:
            terminal.sees("Start the server")
            terminal.send("\r")
        terminal.sees("Friends join with")
        rig.process = terminal.process
        try:
            await play_a_little(rig)
        finally:
            rig.process = None
        terminal.hang_up()
        await asyncio.to_thread(terminal.process.wait, 60)
    assert_whole(usual_file(), tmp_path)
    assert not [*usual_file().parent.glob("*-wal")]


@pytest.mark.parametrize("event", [1, 2, 5, 6], ids=["break", "close", "logoff", "shutdown"])
async def test_windows_is_kept_waiting_until_the_file_is_whole(rig, host, tmp_path, event):
    hosting = await host()
    await play_a_little(rig)
    handle, rig.server = console_handler(hosting.stop), None
    await asyncio.to_thread(lambda: (handle(event), assert_whole(rig.data, tmp_path)))


async def test_a_backup_of_a_running_server_has_its_games_and_its_join_line(rig, tmp_path):
    ada, pinned = await play_a_little(rig), own_tls(rig.data).fingerprint
    copy = tmp_path / "backups" / "monday" / rig.data.name
    with pytest.raises(SystemExit, match="0"):
        main(["backup", str(copy.parent), "--data", str(rig.data)])
    await ada.ask(requests.Say(text="later"))
    assert_whole(copy, tmp_path)
    assert sorted(path.name for path in copy.parent.iterdir()) == [
        "server-cert.pem",
        "server-key.pem",
        copy.name,
    ]
    assert is_private(copy) and is_private(copy.with_name("server-key.pem"))

    await rig.vanish(ada)
    await rig.kill()
    rig.data = copy
    again = await rig.come_back(ada)
    assert (again.game.seat, [line.text for line in again.chat]) == (0, ["still here"])
    assert own_tls(copy).fingerprint == pinned


async def test_a_backup_replaces_nothing_and_names_what_is_wrong(rig, tmp_path):
    with pytest.raises(BadFile, match=rig.data.name):
        back_up(rig.data, tmp_path / "new")
    assert not rig.data.exists()
    (notes := tmp_path / "notes.txt").write_text("a shopping list\n" * 20)
    with pytest.raises(BadFile, match="not a Meeple server's file"):
        back_up(notes, tmp_path / "new")
    await rig.serve()
    with pytest.raises(BadFile, match="not empty"):
        back_up(rig.data, tmp_path)
    with pytest.raises(BadFile, match=notes.name):
        back_up(rig.data, notes)
    assert not (tmp_path / "new").exists()


async def test_the_host_is_told_of_damage_at_the_start_and_when_it_is_found_later(rig):
    ada = await play_a_little(rig)
    await rig.vanish(ada)
    await rig.kill()
    with closing(sqlite3.connect(rig.data)) as file:
        file.executescript("INSERT INTO results (data) VALUES ('{'); UPDATE chat SET line = '{';")
    rig.process = await asyncio.create_subprocess_exec(
        *MEEPLE, "serve", f"--port={rig.port}", "--data", rig.data, stdout=asyncio.subprocess.PIPE
    )
    assert re.search(rb"were damaged.*\n +results", await rig.process.stdout.readuntil(b"Ctrl-C"))
    await rig.come_back(ada)
    assert f"chat {ada.table.code}".encode() in await rig.process.stdout.readuntil(b"Ctrl-C")
