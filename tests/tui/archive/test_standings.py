"""The ranking, the statistics and `meeple stats`."""

import json

import pytest

from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, saved, won_by
from tests.pig.install import pig_installed
from tests.tui.archive.steady import assert_fits, read
from tests.tui.driver import SIZES, running
from tui.archive.ranking import RankingPage
from tui.archive.statistics import StatisticsPage
from tui.cli import main
from tui.players import profiles
from tui.prefs.folders import data_folder, games_folder
from tui.replay.session import ReplaySession

GAMES = ["metropolis", "zooloretto"]


def keep(*matches):
    for match in matches:
        saved(games_folder() / f"{match.header.id}.json", match)


@pytest.fixture
def season():
    tables = [("Ada", "Ben"), ("Ada", "cpu:easy", "cpu:hard"), ("Ben", "Ada", "cpu:hard")]
    for game in GAMES:
        keep(*(played(game, tables[day % 3], day, day=day, undos=int(day == 4)) for day in range(1, 7)))


@pytest.fixture
def stats(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["stats", *arguments])
        assert end.value.code == 0
        return capsys.readouterr()

    return run


def ranking(stats, game="zooloretto"):
    return json.loads(stats("--json").out)["games"][game]["ranking"]


@pytest.mark.parametrize("page", [RankingPage, StatisticsPage])
async def test_with_no_finished_game(page, snapshot):
    keep(played(stop=10))
    async with running(page()) as user:
        await read(user)
        assert user.picture() == snapshot
        await user.press("enter", "left", "down", "w", "tab")
        assert "No game of Zooloretto" in user.text
        assert_fits(user)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("page", [RankingPage, StatisticsPage])
async def test_the_pages_of_both_games(season, page, size, snapshot):
    async with running(page(), size) as user:
        await read(user)
        for title in ("Metropolis", "Zooloretto"):
            await user.click(title)
            assert user.picture() == snapshot
            assert_fits(user)


async def test_the_ranking_leads_to_statistics_and_to_the_games_that_hold_records(season):
    async with running(RankingPage()) as user:
        await read(user)
        league = user.page.league
        await user.press("down", "enter")
        assert user.page.key == league.ranking[1].who.key
        await user.press("enter")
        await user.click("CPU easy", -1)
        assert "◂ CPU easy ▸" in user.text
        await user.press("escape")
        await user.click("Best zoo")
        assert isinstance(user.page.session, ReplaySession)
        assert max(user.page.match.result.scores) == league.records["score"].value


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("page", [RankingPage, StatisticsPage])
async def test_names_are_shown_as_plain_text(page, game):
    keep(played(game, (*AWKWARD_NAMES, "W" * 100)))
    async with running(page()) as user:
        await read(user)
        for _player in range(5):
            assert all(name in user.text for name in AS_SHOWN)
            assert_fits(user)
            await user.press("right")


async def test_a_player_with_no_rated_game_and_many_rivals():
    keep(*(played(names=("Ada", f"Rival {day}"), day=day, hints=1) for day in range(1, 21)))
    async with running(StatisticsPage()) as user:
        await read(user)
        user.page.key = "name:ada"
        assert "No game has been rated" in user.text and "Rival 9" not in user.text
        assert_fits(user)
        await user.press("end")
        assert "Rival 9" in user.text


def test_stats_prints_the_ranking_and_the_statistics(season, stats, snapshot):
    assert stats().out == snapshot


def test_stats_with_nothing_to_count(stats):
    assert stats().out == "No game has been finished yet.\n"
    assert json.loads(stats("--json").out) == {"version": 1, "games": {}, "damaged": 0}


def test_stats_as_json_is_the_same_from_a_rebuilt_index(season, stats):
    first = stats("--json").out
    ada = next(player for player in ranking(stats, "metropolis") if player["name"] == "Ada")
    assert (ada["games"], ada["rated_games"], len(ada["rating_history"])) == (6, 5, 5)
    assert sum(ada["head_to_head"]["name:ben"].values()) == 4 and ada["totals"]["rent_paid"] > 0
    (data_folder() / "index.sqlite3").write_text("not a database")
    assert stats("--json").out == first


def test_stats_names_a_damaged_file_and_counts_the_rest(stats):
    keep(played())
    (games_folder() / "empty.json").write_text("")
    printed = stats("--json")
    assert "empty.json, line 1: The file is empty." in printed.err
    assert json.loads(printed.out)["games"]["zooloretto"]["games"] == 1


def test_stats_prints_names_as_plain_text(stats):
    keep(played(names=AWKWARD_NAMES))
    text = stats().out
    assert all(name in text for name in AS_SHOWN) and "\x1b" not in text
    assert sorted(player["name"] for player in ranking(stats)) == sorted(AS_SHOWN)


def test_statistics_follow_a_profile_through_a_rename(stats):
    ada = profiles.create("Ada")
    keep(won_by(0, (f"Ada@{ada.id}", "Ben"), day=1), won_by(0, ("ADA", "ben"), day=2))
    profiles.rename(ada.id, "Countess")
    keep(won_by(0, (f"Countess@{ada.id}", "Ben"), day=3), won_by(0, ("countess", "Ben"), day=4))
    assert [(player["name"], player["wins"]) for player in ranking(stats)] == [("Countess", 4), ("Ben", 0)]
    profiles.delete(ada.id)
    assert [player["games"] for player in ranking(stats)] == [4, 4]


def test_a_person_called_like_a_level_is_not_that_level(stats):
    keep(played(names=("hard", "cpu:hard")))
    assert sorted(player["id"] for player in ranking(stats)) == ["cpu:hard", "name:hard"]


def test_a_game_with_no_table_is_counted_too(stats):
    with pig_installed():
        with pytest.raises(SystemExit):
            arguments = ["--seats", "random,random", "--games", "2", "--jobs", "1"]
            main(["simulate", "pig", *arguments, "--save", str(games_folder())])
        assert "Pig: 2 games\n" in stats().out
