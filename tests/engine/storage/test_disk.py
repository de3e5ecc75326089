"""Power cuts, a clock that is set back, what kills leave behind, and files that others hold open."""

import errno
import os
import stat
import time
from contextlib import closing
from pathlib import Path

import pytest

from engine import BadFile
from engine.record_file import read_record
from engine.storage import disk
from engine.storage.games_folder import GamesFolder
from engine.storage.locks import remove_leftovers, sole_writer
from engine.storage.saving import SaveFile
from engine.storage.textfiles import set_aside, write_atomically
from tests.engine.games import played, saved

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such thing.")


@pytest.fixture
def after_power_cut(tmp_path, monkeypatch):
    """Reads a file as a disk would hold it that kept only what was flushed: names and bytes apart."""
    names, contents = {}, {}

    def fsync(descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISDIR(status.st_mode):
            names[status.st_ino] = {entry.name: entry.inode() for entry in os.scandir(descriptor)}
        else:
            contents[status.st_ino] = os.pread(descriptor, 10**6, 0)

    def read(path):
        inode = tmp_path.stat().st_ino
        for name in path.relative_to(tmp_path).parts:
            inode = names.get(inode, {}).get(name)
        return contents.get(inode)

    monkeypatch.setattr(os, "fsync", fsync)
    return read


@posix
def test_a_written_file_and_its_new_folders_outlast_a_power_cut(tmp_path, after_power_cut):
    path = tmp_path / "new" / "newer" / "settings.toml"
    for text in ("first", "second"):
        with sole_writer(path):
            write_atomically(path, text)
        assert after_power_cut(path) == text.encode()
    assert after_power_cut(set_aside(path)) == b"second"


@posix
def test_a_game_outlasts_a_power_cut_when_saved_deleted_and_restored(tmp_path, after_power_cut):
    games = GamesFolder(tmp_path / "data" / "games")
    with closing(games.claim(path := games.folder / "a.json")) as file:
        file.save(played(stop=5).record())
    text = path.read_bytes()
    assert after_power_cut(path) == text
    games.delete(path)
    assert (after_power_cut(path), after_power_cut(*games.bin.glob("*/*"))) == (None, text)
    assert after_power_cut(games.restore()) == text


@posix
def test_a_folder_that_fails_to_flush_is_a_failed_save_and_the_next_one_works(tmp_path, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    with closing(SaveFile(tmp_path / "a.json")) as file:
        monkeypatch.setattr(os, "fsync", fsync)
        code = errno.ENOSPC
        with pytest.raises(BadFile, match="disk is full"):
            file.save(played(stop=3).record())
        code = errno.EINVAL  # As on a file system that cannot flush a folder at all.
        file.save(played(stop=4).record())
    assert [len(read_record(path).moves) for path in tmp_path.glob("*.json")] == [4]


def test_the_game_deleted_last_comes_back_first_after_the_clock_is_set_back(tmp_path, monkeypatch):
    games = GamesFolder(tmp_path / "games")
    games.delete(saved(games.folder / "a.json", played(stop=1)))
    earlier = time.time_ns() - 3600 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: earlier)
    games.delete(saved(games.folder / "b.json", played(stop=1)))
    assert games.restore().name == "b.json"


def test_leftovers_go_and_what_is_in_use_stays(tmp_path, monkeypatch):
    folder = tmp_path / "games"
    folder.mkdir()
    drafts, others = [".0123456789ab.tmp", ".meeple-0123456789ab.tmp"], [".notes.tmp", "uv.lock"]
    for name in (*drafts, *others, ".dead.json.lock", ".settings.toml.lock"):
        (folder / name).touch()
    with closing(SaveFile(folder / "live.json")):
        remove_leftovers(folder)
        assert {path.name for path in folder.iterdir()} == {*drafts, *others, ".live.json.lock"}
    monkeypatch.setattr(disk, "DRAFT_SECONDS", -1)
    remove_leftovers(folder)
    assert {path.name for path in folder.iterdir()} == {*others}


def test_in_the_users_own_folder_only_what_is_surely_meeples_goes(tmp_path, monkeypatch):
    games, away = GamesFolder(tmp_path / "games"), tmp_path / "away"
    away.mkdir()
    for name in (".0123456789ab.tmp", ".meeple-0123456789ab.tmp", ".a.json.lock", ".b.json.lock"):
        (away / name).touch()
    monkeypatch.setattr(disk, "DRAFT_SECONDS", -1)
    games.remember(saved(away / "a.json", played(stop=1)))
    games.claim(games.folder / "next.json").close()
    assert {path.name for path in away.iterdir()} == {".0123456789ab.tmp", "a.json", ".b.json.lock"}


@pytest.fixture
def as_on_windows(monkeypatch):
    """Nothing can be renamed over a file that is open. On Windows itself, that is left to the system."""

    def refuse(draft, path):
        raise PermissionError(errno.EACCES, "Access is denied")

    return lambda: os.name == "nt" or monkeypatch.setattr(Path, "replace", refuse)


def test_a_game_is_saved_while_another_program_has_its_file_open(tmp_path, as_on_windows):
    path = saved(tmp_path / "away" / "a.json", played(stop=30))
    as_on_windows()
    with closing(SaveFile(path)) as file, path.open():
        for moves in (40, 5):
            file.save(played(stop=moves).record())
            assert len(read_record(path).moves) == moves
    assert [*path.parent.iterdir()] == [path]


def test_if_writing_into_an_open_file_fails_a_whole_copy_lies_beside_it(tmp_path, as_on_windows, monkeypatch):
    def write(target, data, dated_after, write=disk._write):
        write(target, data[:9] if target == path else data, dated_after)
        if target == path:
            raise OSError(errno.ENOSPC, "")

    path = saved(tmp_path / "a.json", played(stop=3))
    as_on_windows()
    monkeypatch.setattr(disk, "_write", write)
    with path.open(), pytest.raises(BadFile, match="disk is full"):
        saved(path, played(stop=4))
    assert len(read_record(tmp_path / "a-2.json").moves) == 4
