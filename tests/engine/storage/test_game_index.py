import json
import os
import random
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from engine.record_file import read_record, record_data, salvage
from engine.storage import game_index as module
from engine.storage import index_readers
from engine.storage.game_index import GameIndex, counted
from engine.storage.games_folder import GamesFolder
from engine.storage.index_database import SCHEMA_VERSION, Database
from engine.storage.index_entry import read_entry
from tests.engine.games import played, saved, with_bad_move, won_by

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def index(tmp_path):
    return tmp_path / "index.sqlite3"


@pytest.fixture
def entries(folder, index):
    """What a new run of the program finds."""

    def read():
        game_index = GameIndex(GamesFolder(folder), index)
        for _ in game_index.refresh():
            pass
        return game_index.entries

    return read


@pytest.fixture
def reads(monkeypatch):
    names, read_entry = [], index_readers.read_entry
    monkeypatch.setattr(
        index_readers, "read_entry", lambda file: names.append(Path(file.path).name) or read_entry(file)
    )
    return names


@pytest.fixture
def three(folder):
    saved(folder / "a.json", played(day=1))
    saved(folder / "b.json", played("metropolis", day=3))
    saved(folder / "c.json", played(day=2, stop=40, title="Half"))


def names(entries):
    return [Path(entry.path).name for entry in entries]


def test_entries_tell_what_the_records_do_with_the_latest_first(three, entries):
    found = entries()
    assert names(found) == ["b.json", "c.json", "a.json"]
    assert [(entry.game, entry.title, entry.finished) for entry in found] == [
        ("metropolis", "", True),
        ("zooloretto", "Half", False),
        ("zooloretto", "", True),
    ]
    result, seats = played().result, found[2].details.seats
    assert [(seat.place, seat.score) for seat in seats] == [*zip(result.places, result.scores, strict=True)]
    assert (found[1].details.moves, found[1].details.round) == (40, played(stop=40).state.round)


def test_only_what_has_changed_is_read_again(three, folder, entries, reads):
    first = entries()
    reads.clear()
    assert entries() == first and reads == []
    saved(folder / "c.json", played(day=4))
    (folder / "a.json").unlink()
    assert names(entries()) == ["c.json", "b.json"] and reads == ["c.json"]


def test_a_changed_file_stays_listed_while_it_is_read_again(three, folder, index, entries):
    before = names(entries())
    saved(folder / "c.json", played(day=2, title="New"))
    game_index = GameIndex(GamesFolder(folder), index)
    assert [names(game_index.entries) for _ in game_index.refresh()] == [before, before]


def test_an_edit_that_keeps_the_size_and_the_date_is_noticed(folder, entries):
    path = saved(folder / "a.json", played())
    entries()
    status = path.stat()
    edited = path.with_suffix(".new")
    edited.write_text(path.read_text().replace("Ada", "Eve"))
    edited.replace(path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert entries()[0].names == "Eve\nBen"


def test_an_interrupted_reading_goes_on_where_it_stopped(three, folder, index, entries, reads, monkeypatch):
    monkeypatch.setattr(module, "FIRST_BATCH_SECONDS", -1)
    steps = GameIndex(GamesFolder(folder), index).refresh()
    assert [next(steps), next(steps)] == [(0, 3), (1, 3)]
    assert len(entries()) == len(reads) == 3


def test_a_damaged_file_is_listed_with_its_fault_and_harms_no_other(three, folder, entries):
    (folder / "cut.json").write_text((folder / "a.json").read_text()[:200])
    (folder / "noise.json").write_bytes(random.Random(1).randbytes(300))
    (folder / "other.json").write_text("[1, 2]")
    saved(folder / "move.json", played(), moves=with_bad_move(played(), 20))
    for _run in range(2):
        found = entries()
        faults = {Path(entry.path).name: str(entry.fault) for entry in found if entry.fault}
        assert "cut short" in faults.pop("cut.json") and "Move 21" in faults.pop("move.json")
        assert sorted(faults) == ["noise.json", "other.json"]
        assert names(counted(found)) == ["a.json", "b.json"]


@pytest.mark.parametrize("python", ["sound", "dies", "missing"])
def test_many_files_are_shared_with_another_process(three, folder, reads, monkeypatch, tmp_path, python):
    saved(folder / "bad.json", played(), moves=["0 juggle"])
    a, b, bad, c = sorted(GamesFolder(folder).files(), key=lambda file: file.path)
    files = [a, a, b, a, bad, a, c, a]
    monkeypatch.setattr(index_readers, "WORTH_A_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    if python == "dies":
        monkeypatch.setenv("PYTHONHASHSEED", "no number")
    elif python == "missing":
        monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    found = [*index_readers.read_entries(files)]
    assert set(reads) - {"a.json", "bad.json"} == (set() if python == "sound" else {"b.json", "c.json"})
    assert repr(found) == repr([*map(read_entry, files)]) and found[4].fault


@pytest.mark.skipif(sys.platform != "linux", reason="No other system allows such a name.")
def test_a_file_name_that_is_not_utf_8_is_indexed(folder, entries, reads):
    saved(folder / os.fsdecode(b"\xff.json"), played())
    assert entries() == entries() and len(reads) == 1


def run_sql(index, *statements):
    with closing(sqlite3.connect(index)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


DAMAGE = {
    "lost": lambda index: index.unlink(),
    "emptied": lambda index: index.write_bytes(b""),
    "noise": lambda index: index.write_bytes(random.Random(2).randbytes(9000)),
    "cut short": lambda index: index.write_bytes(index.read_bytes()[:5000]),
    "a changed name": lambda index: index.write_bytes(index.read_bytes().replace(b"Ada", b"Eve")),
    "bad text": lambda index: index.write_bytes(index.read_bytes().replace(b"Ada", b"\xff\xfea")),
    "newer": lambda index: run_sql(index, "UPDATE games SET title = 'x'", "PRAGMA user_version = 99"),
    "no table": lambda index: run_sql(index, "DROP TABLE games"),
    "other columns": lambda index: run_sql(index, "ALTER TABLE games DROP COLUMN tallies"),
    "nulls": lambda index: run_sql(index, "UPDATE games SET tallies = NULL, date = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_lost_or_damaged_index_is_rebuilt(three, folder, index, entries, reads, tmp_path, damage):
    GamesFolder(folder).remember(saved(tmp_path / "away.json", played(day=9)))
    before = entries()
    DAMAGE[damage](index)
    assert entries() == before and len(before) == 4
    reads.clear()
    assert entries() == before and reads == []
    with closing(sqlite3.connect(index)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)


def test_no_flipped_byte_of_the_index_changes_what_is_shown(three, index, entries):
    before, sound, rng = entries(), index.read_bytes(), random.Random(3)
    used = [at for at, byte in enumerate(sound) if byte]
    for at in [*range(16, 110, 3), *rng.sample(used, 60)]:
        index.write_bytes(sound[:at] + bytes([sound[at] ^ rng.randrange(1, 256)]) + sound[at + 1 :])
        assert entries() == before, at


def test_the_games_are_listed_where_no_index_can_be_written(three, folder, tmp_path):
    (tmp_path / "file").write_text("")
    (tmp_path / "folder").mkdir()
    for place in (tmp_path / "file" / "index", tmp_path / "folder"):
        game_index = GameIndex(GamesFolder(folder), place)
        assert [*game_index.refresh()][-1] == (3, 3) and len(game_index.entries) == 3


def test_copies_of_the_program_may_build_one_index_at_once(three, entries, reads):
    with ThreadPoolExecutor(4) as pool:
        results = [*pool.map(lambda _: entries(), range(4))]
    reads.clear()
    assert results == [entries()] * 4 and reads == []


@pytest.mark.parametrize("version", [1, 3, 4])
def test_an_index_of_the_current_version_is_read_and_an_older_one_rebuilt(index, folder, entries, version):
    with closing(sqlite3.connect(index)) as connection:
        connection.executescript((SAMPLES / f"index-version-{version}.sql").read_text())
    found = [
        (entry.names, entry.details.round, entry.tallies[0]["barn_losses"])
        for entry in Database(index).load()
    ]
    assert found == ([("Ada\nBen", 20, 10)] if version == SCHEMA_VERSION else [])
    saved(folder / "game.json", played())
    assert [entry.names for entry in entries()] == ["Ada\nBen"] and Database(index).load() == entries()


# Counting each game once


def test_copies_of_a_game_count_once(folder, tmp_path, entries):
    path = saved(folder / "a.json", played())
    shutil.copy(path, folder / "copy.json")
    saved(folder / "renamed.json", played(title="Mine"))
    saved(folder / "earlier.json", played(stop=50))
    GamesFolder(folder).remember(Path(shutil.copy(path, tmp_path)))
    assert len(entries()) == 5 and len(counted(entries())) == 1


def test_of_copies_played_to_different_ends_the_first_counts(folder, entries):
    saved(folder / "retry.json", won_by(0, day=2, id="same"))
    saved(folder / "first.json", won_by(1, day=1, id="same"))
    assert names(counted(entries())) == ["first.json"]


def test_a_record_with_no_id_counts_once_however_it_is_saved(folder, entries):
    data = record_data(played(id=None).record())
    saved(folder / "a.json", played(id=None))
    shouted = data | {"moves": [move.upper().replace(" ", "  ") for move in data["moves"]]}
    (folder / "b.json").write_text(json.dumps(dict(reversed(shouted.items()))), "utf-16")
    assert len(counted(entries())) == 1
    saved(folder / "given-an-id.json", played())
    assert len(counted(entries())) == 1
    saved(folder / "another.json", played(seed=2, id=None))
    assert len(counted(entries())) == 2


def test_two_games_with_the_same_moves_are_still_two(folder, entries):
    saved(folder / "a.json", played(id="a"))
    saved(folder / "b.json", played(id="b"))
    assert len(counted(entries())) == 2


@pytest.mark.parametrize("original", ["abc", None])
def test_salvaged_copies_count_as_the_game_that_they_come_from(folder, entries, original):
    match = played(id=original)
    damaged = read_record(saved(folder / "bad.json", match, moves=with_bad_move(match, 30)))
    for name in ("one.json", "two.json"):
        saved(folder / name, salvage(damaged))
    (only,) = counted(entries())
    assert only.details.marks == ["salvaged"]
    assert [seat.place for seat in only.details.seats] == match.result.places


def test_a_sound_record_is_preferred_to_its_salvaged_copy(folder, entries):
    saved(folder / "copy.json", salvage(played(id="x").record().model_copy(update={"moves": ["?"]})))
    saved(folder / "sound.json", played(id="x", day=2))
    assert names(counted(entries())) == ["sound.json"]
