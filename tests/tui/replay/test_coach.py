"""Analysis, trying a move, second tries and puzzles: at the table, line by line and as JSON."""

import json
import re
import shutil
from pathlib import Path

import pytest

from engine.coach.puzzles import puzzles_path, read_puzzles
from engine.core.errors import BadFile
from tests.engine.blunders import BLUNDERS, scripted
from tests.engine.games import played, saved
from tests.tui.archive.steady import assert_fits, read
from tests.tui.driver import SIZES, UPRIGHT, running, small_targets
from tests.tui.plain.listener import heard_from
from tests.tui.replay.viewer import replay_table
from tui.archive.statistics import StatisticsPage
from tui.cli import main
from tui.play.archive.standings import Statistics
from tui.play.replay.puzzles import Collection, Puzzles
from tui.play.replay.session import ReplaySession
from tui.players import progress
from tui.prefs.folders import games_folder

SALE, TRUCK = BLUNDERS[0], BLUNDERS[-2]
DEEDS = ["Mill Lane", "South Line", "Power Co", "Baker", "Market Street", "$530"]


@pytest.fixture(autouse=True)
def steady_pictures():
    """These tests want the real estimate."""


def words(user):
    return " ".join(user.text.replace("│", " ").split())


async def to_the_review(user):
    await user.until(lambda: user.page.review.done)


@pytest.mark.parametrize("size", [*SIZES, UPRIGHT])
@pytest.mark.parametrize("blunder", [SALE, TRUCK], ids=["metropolis", "zooloretto"])
async def test_a_slip_keeps_the_better_move_and_its_reason_on_the_screen(blunder, size):
    async with running(replay_table(blunder.match(), review=True), size) as user:
        await to_the_review(user)
        (slip,), narrator = user.page.review.slips, user.page.narrator
        wanted = str(narrator.tell(slip.reason)).split()
        wanted += " ".join(DEEDS).split() if blunder is SALE else []
        for key, sign in [("enter", "[played]"), ("r", "Better"), ("m", "Slip 1"), ("i", "The answer")]:
            await user.press(key)
            await user.press("f5")  # Any key takes the task's notice away.
            await user.sees(sign)
            assert key == "m" or all(word in user.text for word in wanted[: -9 if key == "i" else None])
            assert size != UPRIGHT or small_targets(user.sheet) == []
            assert_fits(user)


async def test_the_analysis_and_the_bar_follow_the_steps():
    async with running(replay_table(played("metropolis", stop=30), 10)) as user:
        await user.press("a")
        seen = set()
        for _step in range(3):
            await user.sees("[played]")
            await user.until(lambda: "▇" in user.text)
            seen.add((user.page.session.at, next(row for row in user.text.splitlines() if "%▇" in row)))
            await user.press("right")
        assert len(seen) == 3
        await user.press("escape")
        assert "Play" in user.text and "[played]" not in user.text


async def test_another_move_is_tried_and_played_on_without_a_file(home):
    match = TRUCK.match()
    async with running(replay_table(match)) as user:
        viewer = user.page
        await user.press("a")
        await user.sees("[played]")
        await user.press("enter")
        await user.sees("Trying out")
        await user.press(*["enter"] * 4)
        assert user.page.match.record().moves[0] == "0 take 0" and len(user.page.match.history) > 5
        await user.press("escape")
        assert user.page is viewer and match.record().moves == TRUCK.moves
    assert list(home.rglob("*.json")) == []


async def test_a_second_try_gives_nothing_away_and_comes_back_as_a_puzzle():
    async with running(replay_table(SALE.match(), review=True)) as user:
        await to_the_review(user)
        await user.press("m")
        assert "a better move than this: Accept" in words(user)
        await user.click("Accept", -1)
        await user.sees("There is better")
        assert "Decline" not in user.text
        await user.until(lambda: progress.load()[0].of("first").slips)
        own = Collection("metropolis")
        (index,) = (at for at, puzzle in enumerate(own.puzzles) if not puzzle.rating)
        assert not any(own.solved)
        await user.press("enter")
        await user.click("Decline")
        await user.sees("Right")
        await user.press("enter")
        assert "Better" in user.text
    assert [at for at, solved in enumerate(Collection("metropolis").solved) if solved] == [index]


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_puzzles_from_the_title_and_an_answer_that_was_shown_is_not_solved(game):
    async with running() as user:
        await user.click("Puzzles")
        await user.press(*["tab"] * (game == "zooloretto"), "enter")
        first = user.page
        await user.press("i")
        await user.sees("The answer")
        assert_fits(user)
        await user.press("enter")
        assert user.page is not first
        user.page.session.asker.play(user.page.session.attempt.answer)
        await user.sees("Right")
        number = user.page.session.number
        await user.press("escape")
        assert "has solved 1 of" in user.text and Collection(game).solved[number - 1]
        assert_fits(user)


async def test_line_by_line_there_is_analysis_a_trial_the_review_and_a_second_try():
    typed = [
        "go 1",
        "analyse",
        "try",
        "decline",
        "quit",
        "review",
        "learn",
        "accept",
        "",
        "decline",
        "",
        "quit",
    ]
    said = await heard_from(ReplaySession(SALE.match()), *typed)
    order = ["Best moves for Ada", "[played] Accept", "Nothing is saved", "Back at the replay", "accuracy"]
    order += ["Selling too cheaply", "Slip 1", "There is better", "Right", "Back at the replay"]
    rest = said
    for expected in order:
        assert expected in rest, said
        rest = rest.partition(expected)[2]
    assert not set(said) & set("─│█▇▁")


async def test_a_replay_line_by_line_begins_in_the_round_that_it_shows():
    said = await heard_from(ReplaySession(played("metropolis", stop=60)), "quit")
    assert said.startswith("Metropolis, round 1:")


async def test_puzzles_line_by_line():
    second = read_puzzles(puzzles_path("zooloretto")).puzzles[1]

    said = await heard_from(Puzzles("zooloretto"), "999", "2", second.obvious, "", second.answer, "quit")
    assert re.search(
        "(?s)Give a whole number.*Puzzle 2.*There is better.*Your rating: 9.*Right.*solved 1 of", said
    )


def printed(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        main([*map(str, arguments)])
    assert end.value.code == 0
    return capsys.readouterr().out


def test_the_json_of_the_analysis_and_of_the_review(tmp_path, capsys):
    file = saved(tmp_path / "game.json", SALE.match())
    best, worst = json.loads(printed(capsys, "replay", file, "--analyse", "--at", 1, "--json"))["moves"]
    assert (best["move"], worst["move"], worst["played"]) == ("0 decline", "0 accept", True)
    (slip,) = json.loads(printed(capsys, "replay", file, "--review", "--json"))["slips"]
    assert [slip[key] for key in ("at", "seat", "played", "better")] == [1, 0, "0 accept", "0 decline"]
    assert slip["cost"] == pytest.approx(best["chance"] - worst["chance"], abs=0.001)
    assert slip["reason"] == best["reason"] and "Hard" in slip["reason"]
    file = saved(file, scripted({}, "0 roll"))
    assert json.loads(printed(capsys, "replay", file, "--analyse", "--json"))["moves"] == []


async def test_statistics_review_the_latest_games_and_show_accuracy(capsys):
    position = SALE.position | {"players": [{}, {}]}
    match = scripted(position, *SALE.moves, names=("Ada@first", "cpu:hard"), id="one")
    match.hand_over(0, "resign")
    saved(games_folder() / "one.json", match)
    async with running(StatisticsPage(Statistics())) as user:
        await read(user)
        await user.press("a")
        await user.sees("Accuracy 0%")
        assert_fits(user)
    ranking = json.loads(printed(capsys, "stats", "--json"))["games"]["metropolis"]["ranking"]
    assert [len(career["accuracy_history"]) for career in ranking if not career["cpu"]] == [1]


def test_the_first_version_of_progress_opens_and_a_damaged_file_is_kept(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("progress-1.json"), progress.path())
    collection = Collection("metropolis")
    assert collection.fault is None and sum(collection.solved) + collection.retired == 1
    puzzle = read_puzzles(puzzles_path("zooloretto")).puzzles[0]
    progress.path().write_text('{"version": 3}')
    with pytest.raises(BadFile, match="reads format 2"):
        progress.note_try("first", puzzle, True)
    progress.path().write_text('{"profiles": 3}')
    assert "profiles" in str(Collection("zooloretto").fault)
    progress.note_try("first", puzzle, True)
    assert Collection("zooloretto").solved[0] and (home / "progress.damaged.json").exists()
