import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from engine import BadFile
from engine.record_file import open_match, read_record
from engine.storage.games_folder import BIN_DAYS, GamesFolder
from engine.storage.saving import SaveFile
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, saved

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def shelf(tmp_path):
    return GamesFolder(tmp_path / "games")


def paths(shelf):
    return [Path(file.path) for file in shelf.files()]


def test_it_lists_json_files_only_and_the_latest_first(shelf):
    assert shelf.files() == []
    old, new = saved(shelf.folder / "b.JSON", played()), saved(shelf.folder / "a.json", played())
    os.utime(old, (1, 1))
    for name in (".hidden.json", "notes.txt", "broken.link", ".a.json.lock"):
        (shelf.folder / name).write_text("{")
    (shelf.folder / "folder.json").mkdir()
    assert paths(shelf) == [new, old]


def test_a_file_elsewhere_is_listed_once_while_it_is_there(shelf, tmp_path, monkeypatch):
    away, own = saved(tmp_path / "away.txt", played()), saved(shelf.folder / "own.json", played())
    monkeypatch.chdir(tmp_path)
    for path in (away, Path("away.txt"), own, Path("games/../games/own.json")):
        shelf.remember(path)
    assert sorted(paths(shelf)) == [away, own]
    away.unlink()
    assert paths(shelf) == [own]


def test_a_link_of_version_1_is_followed(shelf, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "elsewhere.json", played())
    shelf.folder.mkdir()
    shutil.copy(SAMPLES / "version-1.link", shelf.folder)
    assert paths(shelf) == [Path("elsewhere.json")]


@pytest.mark.parametrize(("title", "stored"), zip(AWKWARD_NAMES, AS_SHOWN, strict=True))
def test_a_title_is_text_and_never_a_file_name(shelf, title, stored):
    match = played()
    path = saved(shelf.folder / "a.json", match)
    os.utime(path, (5, 5))
    shelf.rename(path, title)
    assert read_record(path) == match.record().model_copy(update={"title": stored})
    assert [*shelf.folder.parent.rglob("*.json")] == [path]
    assert path.stat().st_mtime == 5
    shelf.rename(path, "")
    assert read_record(path).title is None


def test_deletions_are_undone_in_reverse_even_after_a_restart(shelf):
    first, second = (saved(shelf.folder / name, played()) for name in ("a.json", "b.json"))
    text = first.read_text()
    shelf.delete(first)
    shelf.delete(second)
    assert paths(shelf) == []
    again = GamesFolder(shelf.folder)
    assert [again.restore(), again.restore(), again.restore()] == [second, first, None]
    assert first.read_text() == text
    assert not again.can_restore()


def test_a_restored_game_never_replaces_a_newer_file(shelf):
    path = saved(shelf.folder / "a.json", played(stop=5))
    shelf.delete(path)
    saved(path, played(stop=9))
    assert len(open_match(shelf.restore()).history) == 5
    assert len(open_match(path).history) == 9


def test_deleting_a_file_elsewhere_only_takes_it_off_the_list(shelf, tmp_path):
    away = saved(tmp_path / "away.json", played())
    shelf.remember(away)
    shelf.delete(away)
    assert away.exists() and paths(shelf) == []
    assert shelf.restore() == away
    assert paths(shelf) == [away]


def test_the_bin_keeps_a_game_for_its_days_and_no_longer(shelf, monkeypatch):
    start = time.time_ns()
    for name, days in (("old.json", 0), ("kept.json", 2), ("new.json", BIN_DAYS + 1)):
        monkeypatch.setattr(time, "time_ns", lambda days=days: start + days * 86_400 * 10**9)
        shelf.delete(saved(shelf.folder / name, played()))
    assert sorted(file.name for file in shelf.bin.glob("*/*")) == ["kept.json", "new.json"]


def test_a_game_in_play_is_neither_renamed_nor_deleted(shelf):
    path = saved(shelf.folder / "a.json", played(stop=5))
    text = path.read_text()
    with closing(SaveFile(path)):
        for change in (lambda: shelf.rename(path, "x"), lambda: shelf.delete(path)):
            with pytest.raises(BadFile, match="open in another copy"):
                change()
    assert path.read_text() == text
