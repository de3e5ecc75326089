"""What the viewer exports, and what `meeple replay` prints."""

import errno
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from engine.coach.swings import turn_starts
from engine.storage.position_file import read_position
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, saved, with_bad_move
from tests.tui.driver import running
from tests.tui.replay.viewer import replay_table
from tui.cli import main
from tui.play.replay.exports import position_text, text_log, turn_start

GAMES = ["metropolis", "zooloretto"]


@pytest.fixture
def replay(capsys):
    def run(match, *arguments, **changes):
        with pytest.raises(SystemExit) as end:
            main(["replay", str(saved(Path("game.json"), match, **changes)), *map(str, arguments)])
        return end.value.code, *capsys.readouterr()

    return run


def words_of(svg):
    root = ElementTree.fromstring(svg)
    assert {element.tag.rpartition("}")[2] for element in root} == {"title", "rect", "text"}
    for word in root.iterfind("{*}text/{*}tspan"):
        assert " " not in word.text and len(word.get("x").split()) == len(word.text)
    return "".join(root.itertext())


@pytest.mark.parametrize("game", GAMES)
async def test_the_three_exports_hold_names_as_plain_text(game, tmp_path):
    match = played(game, (*AWKWARD_NAMES, "<svg>&"), title="../title")
    async with running(replay_table(match, 80), (120, 40)) as user:
        for row in range(3):
            await user.press("e", *["down"] * row, "enter", "enter")
            assert "Saved as" in user.text
    start = turn_start(match, 80)
    files = [f"{game}-log.txt", f"{game}-move-80.svg", f"{game}-position-{start}.json"]
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_file()) == files
    log, picture, position = (Path(file).read_text("utf-8") for file in files)
    for text in (log, words_of(picture)):
        assert all(name in text for name in [*AS_SHOWN, "<svg>&"]) and "\x1b" not in text
    assert "Move 80 of" in words_of(picture) and "Name a new file" not in words_of(picture)
    assert position == position_text(match, 80)


async def test_an_export_replaces_no_file_and_reports_a_full_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    Path("mine.txt").write_text("precious")
    async with running(replay_table(played()), (200, 40)) as user:
        await user.press("e", "enter", "ctrl+u", "enter")
        assert "Type a name" in user.text
        await user.type("mine")
        await user.press("enter")
        assert "exists already" in user.text
        monkeypatch.setattr("os.fsync", full)
        await user.press("2", "enter")
        assert "The disk is full." in user.text and user.page.dialogs
    assert {path.name: path.read_text() for path in Path().iterdir() if path.is_file()} == {
        "mine.txt": "precious"
    }


@pytest.mark.parametrize("game", GAMES)
def test_every_moment_exports_a_position_that_the_same_moves_play_on_from(game):
    match, file = played(game, ("Ada", "Ben", "Cleo")), Path("position.json")
    starts = turn_starts(match)
    for at in [*range(0, len(match.history), 23), len(match.history)]:
        start = turn_start(match, at)
        assert start in starts and not any(start < other <= at for other in starts)
        file.write_text(position_text(match, at))
        position, count, options = read_position(file, match.game, None, {})
        state = match.game.from_position(position, count, options)
        for _state, move in match.history[start:]:
            state = state.apply(move)
        assert state.position() == match.state.position()


def test_the_log_has_a_heading_for_each_round_and_numbers_the_moves():
    match = played(title="Final")
    lines = text_log(match).splitlines()
    assert lines[0] == "Zooloretto · Final" and lines[1].startswith("  1. ")
    assert [line for line in lines if line.startswith("Round")] == [
        f"Round {number}" for number in range(1, match.state.round + 1)
    ]
    assert lines[-1].split()[0] == str(len(match.history))


@pytest.mark.parametrize("game", GAMES)
def test_json_prints_the_position_after_n_moves(replay, game):
    match = played(game)
    for arguments, state in [
        ([], match.state),
        (["--at", 0], match.state_at(0)),
        (["--at", 7], match.state_at(7)),
    ]:
        code, out, err = replay(match, "--json", *arguments)
        assert (code, json.loads(out), err) == (0, state.position(), "")


def test_the_other_forms_print_what_the_viewer_exports(replay):
    match = played("metropolis")
    assert replay(match, "--log")[1] == text_log(match)
    assert replay(match, "--position", "--at", 50)[1] == position_text(match, 50)
    assert "Move 50 of" in words_of(replay(match, "--svg", "--at", 50)[1])


@pytest.mark.parametrize("language", ["en", "ja"])
def test_review_prints_the_chart_the_turning_points_and_the_decisions(replay, language, snapshot):
    code, out, err = replay(played(names=AWKWARD_NAMES, stop=80), "--review", "--lang", language)
    assert (code, err) == (0, "") and all(name in out for name in AS_SHOWN)
    assert out == snapshot


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--json", "--at", 2], 1, "has 1 moves, so --at cannot be 2"),
        (["--at", -1], 2, "--at"),
        (["--log", "--review"], 2, "only one of --log, --review"),
        (["--position"], 1, "No turn has begun"),
        ([], 1, "needs a terminal"),
    ],
)
def test_refusals(replay, arguments, code, message):
    status, out, err = replay(played("metropolis", stop=1), *arguments)
    assert (status, out) == (code, "") and message in err


def test_a_bad_move_is_refused_with_its_number(replay):
    status, out, err = replay(played(), "--json", moves=with_bad_move(played(), 4))
    assert (status, out) == (1, "") and err.startswith('game.json: Move 5, "0 juggle"')
