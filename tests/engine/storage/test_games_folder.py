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
def games(tmp_path):
    return GamesFolder(tmp_path / "games")


def paths(games):
    return [Path(file.path) for file in games.files()]


def test_it_lists_json_files_only_and_the_latest_first(games):
    assert games.files() == []
    old, new = saved(games.folder / "b.JSON", played()), saved(games.folder / "a.json", played())
    os.utime(old, (1, 1))
    for name in (".hidden.json", "notes.txt", "broken.link", ".a.json.lock"):
        (games.folder / name).write_text("{")
    (games.folder / "folder.json").mkdir()
    assert paths(games) == [new, old]


def test_a_file_elsewhere_is_listed_once_while_it_is_there(games, tmp_path, monkeypatch):
    away, own = saved(tmp_path / "away.txt", played()), saved(games.folder / "own.json", played())
    monkeypatch.chdir(tmp_path)
    for path in (away, Path("away.txt"), own, Path("games/../games/own.json")):
        games.remember(path)
    assert sorted(paths(games)) == [away, own]
    away.unlink()
    assert paths(games) == [own]


def test_a_link_of_version_1_is_followed(games, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "elsewhere.json", played())
    games.folder.mkdir()
    shutil.copy(SAMPLES / "version-1.link", games.folder)
    assert paths(games) == [Path("elsewhere.json")]


@pytest.mark.parametrize(("title", "stored"), zip(AWKWARD_NAMES, AS_SHOWN, strict=True))
def test_a_title_is_text_and_never_a_file_name(games, title, stored):
    match = played()
    path = saved(games.folder / "a.json", match)
    os.utime(path, (5, 5))
    games.rename(path, title)
    assert read_record(path) == match.record().model_copy(update={"title": stored})
    assert [*games.folder.parent.rglob("*.json")] == [path]
    assert path.stat().st_mtime == 5
    games.rename(path, "")
    assert read_record(path).title is None


def test_deletions_are_undone_in_reverse_even_after_a_restart(games):
    first, second = (saved(games.folder / name, played()) for name in ("a.json", "b.json"))
    text = first.read_text()
    games.delete(first)
    games.delete(second)
    assert paths(games) == []
    again = GamesFolder(games.folder)
    assert [again.restore(), again.restore(), again.restore()] == [second, first, None]
    assert first.read_text() == text
    assert not again.can_restore()


def test_a_restored_game_never_replaces_a_newer_file(games):
    path = saved(games.folder / "a.json", played(stop=5))
    games.delete(path)
    saved(path, played(stop=9))
    assert len(open_match(games.restore()).history) == 5
    assert len(open_match(path).history) == 9


def test_deleting_a_file_elsewhere_only_takes_it_off_the_list(games, tmp_path):
    away = saved(tmp_path / "away.json", played())
    games.remember(away)
    games.delete(away)
    assert away.exists() and paths(games) == []
    assert games.restore() == away
    assert paths(games) == [away]


def test_the_bin_keeps_a_game_for_its_days_and_no_longer(games, monkeypatch):
    start = time.time_ns()
    for name, days in (("old.json", 0), ("kept.json", 2), ("new.json", BIN_DAYS + 1)):
        monkeypatch.setattr(time, "time_ns", lambda days=days: start + days * 86_400 * 10**9)
        games.delete(saved(games.folder / name, played()))
    assert sorted(file.name for file in games.bin.glob("*/*")) == ["kept.json", "new.json"]


def test_a_game_in_play_is_neither_renamed_nor_deleted(games):
    path = saved(games.folder / "a.json", played(stop=5))
    text = path.read_text()
    with closing(SaveFile(path)):
        for change in (lambda: games.rename(path, "x"), lambda: games.delete(path)):
            with pytest.raises(BadFile, match="open in another copy"):
                change()
    assert path.read_text() == text
