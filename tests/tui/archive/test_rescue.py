"""A game that had to be saved elsewhere goes on from its last move, however it is opened."""

import atexit
import errno
import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from engine.record_file import read_record
from engine.storage.games_folder import GamesFolder
from tests.engine.games import played, saved
from tests.tui.driver import running
from tui.play.archive.library import own_index
from tui.play.archive.opening import open_game
from tui.play.latest import latest_unfinished
from tui.play.local import LocalSession
from tui.prefs.folders import games_folder
from tui.table.page import Table

SAVED, PLAYED = 12, 105


@pytest.fixture(autouse=True)
def last_words(tmp_path, monkeypatch):
    for name in ("user", "temporary", "stick"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "user")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    said = []
    monkeypatch.setattr(atexit, "register", lambda _print, *words, **_keys: said.extend(map(str, words)))
    return said


@contextmanager
def refusing(fault, *folders):
    """A full disk still takes an empty file, and a read-only one takes nothing."""
    method = "open" if fault == errno.ENOSPC else "touch"
    real = getattr(Path, method)

    def call(path, *args, **keys):
        if args[:1] != ("rb",) and any(folder in path.parents for folder in folders):
            raise OSError(fault, os.strerror(fault))
        return real(path, *args, **keys)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, method, call)
        yield


def rescued(fault, *folders, to=None, stop=PLAYED):
    stale = games_folder() / "game.json"
    if not stale.exists():
        saved(stale, played(stop=SAVED))
    session = LocalSession.resume(stale)
    with refusing(fault, games_folder(), *folders):
        for _state, move in played(stop=stop).history[len(session.match.history) :]:
            session.match.play(move)
        session.saver.save()
        assert session.saver.fault
        if to:
            session.saver.move_to(to)
        session.saver.close()
    return stale, session.file.path


def resumed_moves(path):
    session = LocalSession.resume(path)
    with closing(session.file):
        return len(session.match.history)


def listed():
    index = own_index()
    for _ in index.refresh():
        pass
    return [entry.details.moves for entry in index.entries]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("place", ["user", "temporary", "stick"])
def test_continue_resume_and_the_list_all_have_the_last_move(fault, place, tmp_path):
    failing = [] if place == "user" else [tmp_path / "user"]
    stale, rescue = rescued(fault, *failing, to=tmp_path / "stick/50% 山.json" if place == "stick" else None)
    assert rescue.parent.name == place and len(read_record(stale).moves) == SAVED
    assert resumed_moves(latest_unfinished()) == resumed_moves(stale) == PLAYED
    assert listed() == [PLAYED]


def test_a_game_that_ended_in_its_rescue_is_not_continued():
    stale, _rescue = rescued(errno.ENOSPC, stop=None)
    assert latest_unfinished() is None and listed() == [len(played().history)]
    assert open_game(stale).match.record().moves == played().record().moves


def test_a_second_rescue_and_a_long_path_are_followed(tmp_path):
    rescued(errno.ENOSPC, stop=50)
    far = tmp_path / "stick" / ("a" * 120) / f"{'b' * 120}.json"
    stale, _rescue = rescued(errno.ENOSPC, tmp_path / "user", to=far)
    assert resumed_moves(stale) == PLAYED and listed() == [PLAYED]


async def test_a_game_leaves_the_temporary_folder_once_there_is_room(tmp_path):
    stale, rescue = rescued(errno.ENOSPC, tmp_path / "user")
    async with running(Table(LocalSession.resume(latest_unfinished()))):
        pass
    assert latest_unfinished() == stale and listed() == [PLAYED]
    rescue.unlink()
    assert resumed_moves(stale) == PLAYED


async def test_an_unplugged_rescue_is_named_and_hides_no_later_play(tmp_path):
    stale, rescue = rescued(errno.ENOSPC, to=tmp_path / "stick/game.json")
    away = rescue.rename(tmp_path / "unplugged")
    async with running(Table(LocalSession.resume(latest_unfinished())), (250, 40)) as user:
        assert "This is an older copy" in user.text
    away.rename(rescue)
    assert sorted(listed()) == [SAVED, PLAYED] and resumed_moves(stale) == SAVED


def test_deleting_the_rescue_does_not_bring_the_stale_copy_back():
    _stale, rescue = rescued(errno.ENOSPC)
    games = GamesFolder(games_folder())
    games.delete(rescue)
    assert listed() == []
    assert games.restore() == rescue and listed() == [PLAYED]


def test_where_nothing_can_be_noted_the_user_is_told_how_to_go_on(tmp_path, last_words):
    rescued(errno.EROFS, tmp_path / "user", tmp_path / "temporary", to=tmp_path / "stick/game.json")
    assert f"meeple resume {tmp_path / 'stick/game.json'}" in last_words[-1]


async def test_save_as_on_a_full_disk_is_a_rescue(tmp_path):
    stale = saved(games_folder() / "game.json", played(stop=0))
    async with running(table := Table(LocalSession.resume(stale))) as user:
        with refusing(errno.ENOSPC, games_folder()):
            table.session.asker.play(table.match.game.parse("0 draw"))
            await user.settle()
            table.session._save_as(str(tmp_path / "stick/mine"))
    assert latest_unfinished() == tmp_path / "stick/mine.json" and listed() == [2]
