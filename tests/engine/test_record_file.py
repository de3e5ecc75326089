import json
from pathlib import Path

import pytest

from engine import BadFile, BadMove, load_game
from engine.record_file import open_match, read_record, record_text, salvage, write_record
from engine.storage.position_file import read_position
from engine.storage.saving import SaveFile
from engine.storage.textfiles import MAX_BYTES, MAX_DEPTH

SAMPLE = Path(__file__).parent / "samples" / "record-v1.json"
TEXT = SAMPLE.read_text("utf-8")
SMALLEST = {
    "format": "meeple-record",
    "version": 1,
    "game": "metropolis",
    "players": [{"name": "Player 1", "kind": "human"}, {"name": "CPU 1", "kind": "cpu:normal"}],
    "moves": ["* dice 6 5", "* dice 2 1", "0 roll", "* dice 1 2", "0 buy"],
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = tmp_path / "game.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def with_moves(change):
    data = json.loads(TEXT)
    return json.dumps(data | {"moves": [change(move) for move in data["moves"]]})


def test_version_1_opens_whole():
    match = open_match(SAMPLE)
    assert record_text(match.record()) == TEXT
    assert (match.players[0].name, match.header.clock.used, match.over) == ("山田 太郎", 12.5, True)


def test_only_the_five_keys_are_needed(saved):
    assert open_match(saved(SMALLEST)).state.position()["deeds"]["3"]["owner"] == 0


RESAVINGS = {
    "BOM": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian, no BOM": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "sorted keys": json.dumps(json.loads(TEXT), sort_keys=True),
    "one line": json.dumps(json.loads(TEXT), separators=(",", ":")),
    "spaced moves": with_moves(lambda move: f" {move.replace(' ', '  ')}\t"),
    "capital moves": with_moves(str.upper),
    "capital keys": TEXT.replace('"moves"', '"Moves"')
    .replace('"cash"', '"CASH"')
    .replace('"kind"', '"Kind"'),
    "capital words": TEXT.replace("metropolis", "Metropolis").replace("cpu:normal", "CPU:Normal"),
}


@pytest.mark.parametrize("name", RESAVINGS)
def test_an_ordinary_resaving_reads_the_same(saved, name):
    match, clean = open_match(saved(RESAVINGS[name])), open_match(SAMPLE)
    assert (match.state, match.record()) == (clean.state, clean.record())


FAULTS = {
    "empty": ("", "line 1: The file is empty"),
    "cut short": (TEXT[:-30], r"line \d+: The file is cut short"),
    "not JSON": ("Dear diary", 'line 1: This is not valid JSON, from "Dear diary"'),
    "not text": (b"{\n\x89PNG\xff", "line 2: This is not UTF-8"),
    "other JSON": ([1, 2], "not a saved game"),
    "quoted": (SMALLEST | {"version": "1"}, 'line 3: version must be a whole number, not the text "1"'),
    "newer": (SMALLEST | {"version": 2}, "line 3: This record is of version 2"),
    "unknown game": (SMALLEST | {"game": "chess"}, "line 4: .*metropolis, zooloretto"),
    "one player": (SMALLEST | {"players": SMALLEST["players"][:1]}, "line 5: .*2 to 6 players"),
    "unknown level": (SMALLEST | {"players": [{"name": "a", "kind": "cpu:x"}] * 2}, "line 5: .*easy, normal"),
    "unknown kind": (SMALLEST | {"players": [{"name": "a", "kind": "dog"}] * 2}, 'line 5: .*"dog"'),
    "unknown option": (SMALLEST | {"options": {"fast": True}}, r"line \d\d: .*max_rounds"),
    "bad position": (SMALLEST | {"position": {"players": [{"cash": -1}, {}]}}, r"line \d\d: .*cash"),
    "bad seed": (SMALLEST | {"seed": "x"}, r"line \d\d: seed must be a whole number"),
    "bad date": (SMALLEST | {"started": "soon"}, r'started cannot be "soon"'),
    "stranger's seat": (SMALLEST | {"handovers": [{"move": 0, "seat": 9, "why": "rest"}]}, "no seat 9"),
    "short result": (SMALLEST | {"result": {"winners": [0], "places": [1], "scores": [1]}}, "each player"),
    "no moves": ({key: SMALLEST[key] for key in list(SMALLEST)[:-1]}, "moves is missing"),
    "no notation": (SMALLEST | {"moves": ["* dice 6 5", "\x1b[2J"]}, 'Move 2, "\ufffd'),
    "illegal move": (SMALLEST | {"moves": [*SMALLEST["moves"], "0 roll"]}, r'Move 6, "0 roll": .*rule M'),
    "doubled key": (TEXT.replace('"seed"', '"game": 1, "seed"'), 'The key "game" is given twice'),
    "huge number": (TEXT.replace('"seed": 7', f'"seed": {"7" * 5000}'), r"line \d+: The number"),
    "NaN": (TEXT.replace("12.5", "NaN"), r"line \d+: The number"),
    "deep": ("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1), "nested more than"),
    "very deep": ("[" * 100_000, "nested more than"),
    "large": (b" " * (MAX_BYTES + 1), "larger than the limit"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_refused_with_file_place_and_cause(saved, name):
    content, cause = FAULTS[name]
    path = saved(content)
    before = path.read_bytes()
    with pytest.raises(BadFile, match=cause) as refusal:
        open_match(path)
    assert str(refusal.value).startswith(str(path))
    assert path.read_bytes() == before


def test_a_missing_file_and_a_folder_are_named_as_such(tmp_path):
    with pytest.raises(BadFile, match="no such file"):
        open_match(tmp_path / "gone.json")
    with pytest.raises(BadFile, match="folder"):
        open_match(tmp_path)


def test_unknown_keys_survive_a_save(saved):
    path = saved(SMALLEST | {"Note": {"by": "me"}, "players": [{"name": "a", "club": "X"}] * 2})
    write_record(path, open_match(path).record())
    data = json.loads(path.read_text())
    assert (data["Note"], data["players"][0]["club"]) == ({"by": "me"}, "X")


def test_a_name_stays_plain_text(saved):
    names = ["[red]x", "../a", "山田\u3000太郎", "\x1b[31mx"]
    match = open_match(saved(SMALLEST | {"players": [{"name": name} for name in names], "moves": []}))
    assert [player.name for player in match.players] == [*names[:3], "\ufffd[31mx"]


def test_an_edited_result_is_worked_out_again(saved):
    data = json.loads(TEXT)
    data["result"]["scores"] = [0, 99_999]
    assert open_match(saved(data)).result == read_record(SAMPLE).result


def test_a_record_with_a_bad_move_opens_up_to_it_as_a_copy_with_its_result(saved):
    data = json.loads(TEXT)
    data["moves"][5] = "1 bankrupt"
    path = saved(data)
    with pytest.raises(BadFile) as refusal:
        open_match(path)
    assert isinstance(refusal.value.cause, BadMove)
    copy = salvage(read_record(path)).record()
    assert (copy.moves, copy.salvaged_from) == (data["moves"][:5], data["id"])
    assert copy.id != data["id"]
    write_record(path, copy)
    assert open_match(path).result == read_record(SAMPLE).result


def test_a_game_has_one_writer(saved):
    path = saved(TEXT)
    first = SaveFile(path)
    with pytest.raises(BadFile, match="another copy"):
        SaveFile(path)
    first.close()
    SaveFile(path).close()
    assert list(path.parent.glob(".*")) == []


def test_a_new_game_never_replaces_a_file(saved):
    with pytest.raises(BadFile, match="exists already"):
        SaveFile(saved("not a record"), new=True)


def test_a_file_that_someone_else_changed_is_left_alone(saved):
    file = SaveFile(saved(TEXT))
    path = saved("edited meanwhile")
    file.save(read_record(SAMPLE))
    assert (path.read_text(), file.path.name, file.path.read_text("utf-8")) == (
        "edited meanwhile",
        "game-2.json",
        TEXT,
    )


def test_a_failed_write_leaves_the_old_file(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = saved(SMALLEST)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadFile, match="disk is full"):
        write_record(path, read_record(SAMPLE))
    assert (json.loads(path.read_text()), list(path.parent.glob(".*"))) == (SMALLEST, [])


def test_a_position_file_gives_its_players_and_options(saved):
    path = saved(json.dumps({"Zoos": [{}, {"barn": ["Camel"]}], "options": {"boxed": True}}).encode("utf-16"))
    position = {"zoos": [{}, {"barn": ["camel"]}]}
    assert read_position(path, load_game("zooloretto"), None, {}) == (position, 2, {"boxed": True})
    with pytest.raises(BadFile, match=r"game\.json"):
        read_position(path, load_game("zooloretto"), 3, {})
