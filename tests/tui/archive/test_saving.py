"""Continue, and saving under hardship: a killed process, a full disk and a second copy of the program."""

import asyncio
import errno
import json
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from engine import BadFile, load_game
from engine.match import Match
from engine.record_file import open_match, read_record, record_data
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, player, saved, with_bad_move
from tests.tui.driver import PATIENCE, local_table, running
from tui.cli import main
from tui.play.latest import latest_unfinished
from tui.play.local import LocalSession
from tui.prefs.folders import games_folder
from tui.table.page import Table

KILLS = 50
OPENING = 10
"""A game with no moves would wait at its welcome for a key."""
WITNESSED_RESUME = """
import os, sys
from engine.match import Match
from tui.cli import main
from tui.play import local

def play(match, move, play=Match.play):
    events = play(match, move)
    os.write(int(sys.argv[1]), b"%d\\n" % len(match.history))
    return events

Match.play = play
local.SHARING_SECONDS = 0  # So that many kills fall in a save.
main(["resume"])
"""


def aged(path, seconds):
    os.utime(path, (seconds, seconds))
    return path


def test_continue_finds_the_latest_sound_unfinished_game():
    folder = games_folder()
    assert latest_unfinished() is None
    aged(saved(folder / "older.json", played(stop=5)), 1)
    wanted = aged(saved(folder / "wanted.json", played(stop=9)), 2)
    saved(folder / "finished.json", played())
    (folder / "compact.json").write_text(json.dumps(record_data(played().record()) | {"result": None}))
    saved(folder / "bad.json", played(stop=9), moves=with_bad_move(played(stop=9), 3))
    (folder / "empty.json").write_text("")
    assert latest_unfinished() == wanted


async def test_continue_finds_a_game_saved_elsewhere(tmp_path):
    aged(saved(games_folder() / "older.json", played(stop=5)), 1)
    async with running(Table(LocalSession.begin(played(stop=0), Path("mine.json")))):
        pass
    assert latest_unfinished() == tmp_path / "mine.json"


@pytest.mark.parametrize("name", [None, "elsewhere.json"])
async def test_continue_finds_the_game_just_played_after_the_clock_is_set_back(name, tmp_path):
    older = aged(saved(games_folder() / "older.json", played(stop=5)), time.time() + 3600)
    session = LocalSession.begin(played(stop=0), name and tmp_path / name)
    async with running(Table(session)):
        pass
    assert latest_unfinished() == session.file.path
    async with running(Table(LocalSession.resume(older))):
        pass
    assert latest_unfinished() == older


def test_any_command_removes_the_locks_that_a_killed_program_left(home):
    games_folder().mkdir(parents=True)
    for lock in (games_folder() / ".game.json.lock", home / ".profiles.json.lock"):
        lock.touch()
    with pytest.raises(SystemExit):
        main(["stats"])
    assert [*home.rglob("*.lock")] == []


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_names_are_stored_as_text_and_never_reach_a_files_name(game, tmp_path):
    match = Match.new(load_game(game), [*map(player, AWKWARD_NAMES)])
    async with running(Table(LocalSession.begin(match))):
        pass
    (file,) = tmp_path.rglob(f"{game}*.json")
    assert file.parent == games_folder() and file.name.isascii() and "red" not in file.name
    assert [seat["name"] for seat in json.loads(file.read_text("utf-8"))["players"]] == AS_SHOWN


@pytest.mark.parametrize(
    ("call", "code", "cause"),
    [("os.fsync", errno.ENOSPC, "disk is full"), ("pathlib.Path.open", errno.EROFS, "read-only")],
)
async def test_play_goes_on_when_saving_fails_and_nothing_is_lost_once_it_works(call, code, cause):
    def refuse(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    table = local_table("zooloretto")
    game, path = table.match.game, table.session.file.path
    async with running(table, (200, 40)) as user:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(call, refuse)
            table.session.asker.play(game.parse("0 draw"))
            await user.settle()
            assert "could not be saved, but play goes on" in user.text and cause in user.text
            table.session.asker.play(table.match.state.legal_moves()[0])
            await user.press("left")
            assert "not saved" in user.text and len(table.match.history) == 3
        assert read_record(path).moves == [] and not [*path.parent.glob("*.tmp")]
        table.session.asker.play(game.parse("1 draw"))
        await user.settle()
        assert "not saved" not in user.text and len(read_record(path).moves) == 5


async def test_a_game_starts_where_no_folder_can_be_made(home, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    home.mkdir(exist_ok=True)
    games_folder().write_text("a file in the way")
    async with running(local_table("zooloretto")) as user:
        assert "could not be saved" in user.text
        user.page.session.asker.play(user.page.match.game.parse("0 draw"))
        await user.settle()
        assert user.page.match.history and latest_unfinished() is None
    assert len([*tmp_path.glob("zooloretto-*.json")]) == 1


async def cpus_playing(monkeypatch, seconds, moves):
    monkeypatch.setattr("tui.play.local.SHARING_SECONDS", seconds)
    session = local_table("zooloretto", ["cpu:easy"] * 3).session
    session.display = Mock(halted=False)
    session.opened()
    while len(session.match.history) < moves and await session.advance():
        pass
    return session, lambda: read_record(session.file.path).moves


@pytest.mark.parametrize(
    "way_out",
    [LocalSession.closed, LocalSession.leave, LocalSession.quit, LocalSession.last_round],
)
async def test_moves_that_come_by_themselves_share_a_save_on_any_way_out(way_out, monkeypatch):
    session, on_disk = await cpus_playing(monkeypatch, 3600, 30)
    assert on_disk() == []
    way_out(session)
    assert len(on_disk()) == 30
    session.closed()


async def test_a_shared_save_comes_by_itself_and_at_the_end(monkeypatch):
    session, on_disk = await cpus_playing(monkeypatch, 0.01, 30)
    await asyncio.sleep(0.02)  # Timers run in order, however busy the machine is.
    assert len(on_disk()) == 30
    session.closed()
    session, on_disk = await cpus_playing(monkeypatch, 3600, 10_000)
    assert session.match.over and on_disk() == session.match.record().moves
    session.closed()


async def test_all_is_saved_when_a_person_is_asked(monkeypatch):
    monkeypatch.setattr("tui.play.local.SHARING_SECONDS", 3600)
    table = local_table("zooloretto", ["cpu:easy", "human"], moves=["0 draw"])
    async with running(table):
        assert table.match.history[1:]
        assert read_record(table.session.file.path).moves == table.match.record().moves


def test_a_second_copy_of_the_program_cannot_resume_the_same_game():
    path = saved(games_folder() / "game.json", played(stop=5))
    text = path.read_text()
    with closing(LocalSession.resume(path).file):
        second = subprocess.run(
            [sys.executable, "-c", "from tui.cli import main; main()", "resume"],
            capture_output=True,
            text=True,
        )
        with pytest.raises(BadFile, match="open in another copy"):
            LocalSession.resume(path)
    assert (second.returncode, path.read_text()) == (1, text)
    assert "open in another copy" in second.stderr


async def test_a_file_that_another_program_has_written_is_not_written_over(tmp_path):
    path = saved(tmp_path / "game.json", played(stop=0))
    async with running(Table(LocalSession.resume(path))) as user:
        theirs = aged(saved(path, played(seed=2, stop=20)), 1).read_text()
        user.page.session.asker.play(user.page.match.game.parse("0 draw"))
        await user.settle()
        assert path.read_text() == theirs
        assert latest_unfinished() == tmp_path / "game-2.json"
        assert open_match(latest_unfinished()).state == user.page.match.state


def resume_and_kill(moves, delay):
    """Run `meeple resume` in a terminal, and kill it after some moves. Returns its first and last move."""
    import pty

    screen, terminal = pty.openpty()
    witness, reports = os.pipe()
    process = subprocess.Popen(
        [sys.executable, "-c", WITNESSED_RESUME, str(reports)],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        pass_fds=[reports],
        env=os.environ | {"COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"},
    )
    os.close(reports)
    made, shown, deadline = b"", b"", time.monotonic() + PATIENCE
    try:
        while made.count(b"\n") < moves:
            assert process.poll() is None and time.monotonic() < deadline, shown[-3000:]
            ready = select.select([screen, witness], [], [], 1)[0]
            shown += os.read(screen, 65536) if screen in ready else b""
            made += os.read(witness, 4096) if witness in ready else b""
        time.sleep(delay)
    finally:
        process.kill()
        process.wait()
        with os.fdopen(witness, "rb") as rest:
            made += rest.read()
        os.close(screen)
        os.close(terminal)
    assert process.returncode == -signal.SIGKILL
    return int(made.split()[0]), int(made.split()[-1])


@pytest.mark.skipif(os.name != "posix", reason="It needs a pseudo-terminal.")
@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_a_killed_program_loses_only_moves_that_come_again_by_themselves(game, home):
    """Half of the kills are in each game. The reference is the same game played without a break."""
    seats, rng = [player("cpu:random")] * 4, Random(game)

    def begun(seed):
        match = Match.new(load_game(game), seats, seed=seed)
        reference = Match(match.record())
        reference.run(move_cap=1000)
        moves = reference.record().moves
        return saved(games_folder() / f"{seed}.json", match, moves=moves[:OPENING]), moves

    path, reference = begun(0)
    speeds = "".join(f'{kind}_speed = "instant"\n' for kind in ("player", "cpu", "auto"))
    (home / "settings.toml").write_text(speeds + "volume = 0\n")
    kept = OPENING
    for kill in range(1, KILLS // 2 + 1):
        if len(reference) - kept < 150:
            path.unlink()
            (path, reference), kept = begun(kill), OPENING
        first, last = resume_and_kill(rng.randint(1, 5), rng.choice([0, rng.random() / 100]))
        assert first == kept + 1
        moves = open_match(path).record().moves
        kept = len(moves)
        # A save that is due is made while the next CPU thinks, and only chance moves in between.
        assert first - 1 <= kept <= last
        assert sum(move[0].isdigit() for move in reference[kept:last]) <= 1
        assert moves == reference[:kept]
    assert [*games_folder().glob("*.json")] == [path]
