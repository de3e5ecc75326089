import json

import pytest
from rich.cells import cell_len

from tui.cli import main
from tui.players import profiles
from tui.prefs.settings import settings


@pytest.fixture
def tables(monkeypatch):
    """The tables that commands would have opened."""
    opened = []
    monkeypatch.setattr("tui.cli.play.require_terminal", lambda: None)
    monkeypatch.setattr("tui.cli.play.run_app", lambda table: (table.session.save(), opened.append(table)))
    return opened


@pytest.fixture
def meeple(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return end.value.code, *capsys.readouterr()

    return run


def test_with_no_seats_you_play_two_cpus(meeple, tables):
    assert meeple("play", "Zooloretto")[0] == 0
    assert [player.kind for player in tables[0].match.players] == ["human", "cpu:normal", "cpu:normal"]


def test_seats_options_and_seed_reach_the_saved_game(meeple, tables, tmp_path):
    file = tmp_path / "new" / "game.json"
    seats = ["--seat", "山田", "--seat", "CPU:Hard"]
    meeple(
        "play", "metropolis", *seats, "--option", "max_rounds=9", "--seed", 0, "--minutes", 5, "--save", file
    )
    saved = json.loads(file.read_text("utf-8"))
    assert [player["kind"] for player in saved["players"]] == ["human", "cpu:hard"]
    assert saved["players"][0]["name"] == "山田"
    assert (saved["options"], saved["seed"], saved["clock"]["limit"]) == ({"max_rounds": 9}, 0, 300)
    assert meeple("resume", file)[0] == 0
    assert tables[1].match.header.id == saved["id"]


@pytest.mark.parametrize("seats", [("Me", "Me"), ("Me", "ｍｅ "), ("Guest", "guest")])
def test_one_person_cannot_take_two_seats(meeple, tables, seats):
    profiles.create("Me")
    status, _, said = meeple("play", "zooloretto", "--seat", seats[0], "--seat", "cpu", "--seat", seats[1])
    assert (status, tables) == (1, []) and "is seated twice" in said


def test_resume_finds_the_game_by_itself(meeple, tables):
    meeple("play", "zooloretto")
    assert meeple("resume")[0] == 0
    assert tables[1].match.header.id == tables[0].match.header.id


def test_a_position_sets_the_number_of_players(meeple, tables, tmp_path):
    (tmp_path / "p.json").write_text('{"players": [{"cash": 90}, {}, {}, {}]}')
    meeple("play", "metropolis", "--position", tmp_path / "p.json")
    assert [player["cash"] for player in tables[0].match.state.position()["players"]] == [
        90,
        1500,
        1500,
        1500,
    ]


def test_a_saved_games_bot_is_loaded_only_when_named(meeple, tables, tmp_path):
    bot, mark, file = tmp_path / "mine.py", tmp_path / "loaded", tmp_path / "game.json"
    bot.write_text(f"open({str(mark)!r}, 'w').close()\ndef choose(state, seat, history): return None\n")
    players = [{"name": "a"}, {"name": "b", "kind": f"cpu:{bot}"}]
    record = {"format": "meeple-record", "version": 1, "game": "zooloretto", "players": players, "moves": []}
    file.write_text(json.dumps(record))
    assert (meeple("resume", file)[0], mark.exists()) == (0, False)
    moved = tmp_path / "moved" / bot.name
    moved.parent.mkdir()
    moved.write_text("def choose(state, seat, history): return None\n")
    assert (meeple("resume", file, "--bot", moved)[0], mark.exists()) == (0, False)
    assert (meeple("resume", file, "--bot", bot)[0], mark.exists()) == (0, True)
    assert meeple("resume", file, "--bot", tmp_path / "other.py")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("play chess", 1, "metropolis, zooloretto"),
        ("play metropolis --seat a --seat cpu:genius", 1, "easy, normal, hard, expert"),
        ("play metropolis --seat a", 1, "2 to 6 players"),
        ("play metropolis --option speed=9", 1, "max_rounds"),
        ("play metropolis --option max_rounds=many", 1, "max_rounds must be a whole number"),
        ("play metropolis --option max_rounds", 2, "KEY=VALUE"),
        ("play metropolis --seed x", 2, "--seed"),
        ("play zooloretto --minutes 5", 1, "clock"),
        ("play metropolis --position nowhere.json", 1, "nowhere.json"),
        ("play metropolis", 1, "needs a terminal"),
        ("resume", 1, "no unfinished game"),
        ("resume nowhere.json", 1, "nowhere.json: There is no such file"),
        ("rules chess", 1, "metropolis, zooloretto"),
        ("dance", 2, "No such command"),
    ],
)
def test_a_refusal_is_one_message_on_standard_error(meeple, home, arguments, status, cause):
    code, out, err = meeple(*arguments.split())
    assert (code, out) == (status, "")
    assert cause in err
    assert not list(home.glob("games/*"))


@pytest.mark.parametrize(
    "arguments", ["--lang ja play chess", "play chess --lang=JA", "--lang ja play --sead"]
)
def test_refusals_are_translated(meeple, arguments):
    assert "ありません" in meeple(*arguments.split())[2]
    assert settings.language == "ja"


@pytest.mark.parametrize("command", ["", "play", "replay", "simulate", "serve"])
def test_japanese_help_fits_the_terminal(meeple, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    _code, out, _err = meeple("--lang", "ja", *command.split(), "--help")
    assert "オプション" in out and max(map(cell_len, out.splitlines())) <= 80


def test_a_bad_number_is_refused_without_english(meeple):
    _code, _out, err = meeple("--lang", "ja", "play", "metropolis", "--minutes", "x")
    assert "--minutes は整数にしてください。" in err


def test_a_damaged_game_is_never_written_over(meeple, tables, tmp_path):
    file = tmp_path / "game.json"
    file.write_text('{"format": "meeple-record", ')
    assert meeple("resume", file)[0] == meeple("play", "metropolis", "--save", file)[0] == 1
    assert (file.read_text(), tables) == ('{"format": "meeple-record", ', [])
