"""The ranking, the statistics and `meeple stats`."""

import json
import shutil

import pytest

from engine.record import Handover
from engine.record_file import record_data
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, saved, won_by
from tests.pig.install import pig_installed
from tests.tui.archive.steady import assert_fits, read
from tests.tui.driver import SIZES, running
from tui.archive.ranking import RankingPage
from tui.archive.statistics import StatisticsPage
from tui.cli import main
from tui.play.archive.library import own_rating_changes
from tui.play.archive.standings import Ranking, Statistics
from tui.play.online.records import keep_record
from tui.play.replay.session import ReplaySession
from tui.players import profiles
from tui.prefs.folders import data_folder, games_folder

GAMES = ["metropolis", "zooloretto"]

PAGES = {
    "RankingPage": lambda: RankingPage(Ranking()),
    "StatisticsPage": lambda: StatisticsPage(Statistics()),
}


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


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
async def test_with_no_finished_game(page, snapshot):
    keep(played(stop=10))
    async with running(page()) as user:
        await read(user)
        assert user.picture() == snapshot
        await user.press("enter", "left", "down", "w", "tab")
        assert "No game of Zooloretto" in user.text
        assert_fits(user)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
async def test_the_pages_of_both_games(season, page, size, snapshot):
    async with running(page(), size) as user:
        await read(user)
        for title in ("Metropolis", "Zooloretto"):
            await user.click(title)
            assert user.picture() == snapshot
            assert_fits(user)


async def test_the_ranking_leads_to_statistics_and_to_the_games_that_hold_records(season):
    async with running(RankingPage(Ranking())) as user:
        await read(user)
        league = user.page.draft.league
        await user.press("down", "enter")
        assert user.page.draft.key == league.ranking[1].who.key
        await user.press("enter")
        await user.click("CPU easy", -1)
        assert "◂ CPU easy ▸" in user.text
        await user.press("escape")
        await user.click("Best zoo")
        assert isinstance(user.page.session, ReplaySession)
        assert max(user.page.match.result.scores) == league.records["score"].value


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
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
    async with running(StatisticsPage(Statistics())) as user:
        await read(user)
        user.page.draft.key = "name:ada"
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
    keep(won_by(0, (f"Ada@{ada.id}", "Ben"), day=1), won_by(0, (f"ADA@{ada.id}", "ben"), day=2))
    profiles.rename(ada.id, "Countess")
    keep(won_by(0, (f"Countess@{ada.id}", "Ben"), day=3), won_by(0, (f"countess@{ada.id}", "Ben"), day=4))
    assert [(player["name"], player["wins"]) for player in ranking(stats)] == [("Countess", 4), ("Ben", 0)]
    profiles.delete(ada.id)
    assert [player["games"] for player in ranking(stats)] == [4, 4]


def results(stats):
    return {player["id"]: (player["games"], player["wins"]) for player in ranking(stats)}


def keep_online(match, seat, profile=None):
    return keep_record(record_data(match.record()), seat, profile or profiles.current())


def keep_as_released(match):
    """The user's seat has a profile only if it was renamed, and a stranger's only if it is a namesake."""
    return saved(games_folder() / f"zooloretto-online-{match.header.updated[8:10]:0>12}.json", match)


def test_a_guest_is_not_the_profile_that_has_or_had_that_name(stats):
    keep(won_by(1, ("Player 1@first", "Ben"), day=1), won_by(0, ("Player 1", "Ben"), day=2))
    expected = {"profile:first": (1, 0), "name:player 1": (1, 1), "name:ben": (2, 1)}
    assert results(stats) == expected and "Player 1 (guest)" in stats().out
    profiles.rename("first", "Ada")
    assert results(stats) == expected and "(guest)" not in stats().out


@pytest.mark.parametrize(("seats", "wins"), [((1, 0), 0), ((0, 1), 2)])
def test_friends_who_take_turns_to_host_each_get_their_own_results(stats, seats, wins):
    for day, seat in enumerate(seats, 1):
        keep_online(won_by(day - 1, ("Player 1", "Player 2"), day=day), seat)
    assert results(stats)["profile:first"] == (2, wins)
    profiles.rename("first", "Ada")
    assert results(stats)["profile:first"] == (2, wins)


@pytest.mark.parametrize("name", ["Player 1", "Ben"])
@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
def test_the_statistics_of_such_friends_heal(stats, name, days):
    keep_as_released(won_by(0, ("Player 1@online:player 1", "Player 2@first"), day=days[0]))
    hosted = keep_as_released(won_by(1, ("Player 1", "Player 2"), day=days[1]))
    before = hosted.read_bytes()
    shutil.copy(hosted, games_folder() / "a copy.json")
    profiles.rename("first", name)
    assert results(stats)["profile:first"] == (2, 0) and hosted.read_bytes() == before


def test_an_old_online_game_goes_by_the_name_of_its_time(stats):
    keep(won_by(1, ("Player 1@first", "cpu:easy"), day=1), won_by(1, ("Ada@first", "cpu:easy"), day=4))
    keep_as_released(won_by(1, ("Player 1", "Ben"), day=2))
    keep_as_released(won_by(0, ("Player 1", "Ada"), day=3))
    keep_as_released(won_by(0, ("Player 1", "Ben"), day=5))
    keep_as_released(won_by(1, ("Ada@online:ada", "Countess"), day=6))
    profiles.rename("first", "Countess")
    assert results(stats)["profile:first"] == (4, 0)


def test_later_games_do_not_move_an_old_game_to_another_seat(stats):
    keep_online(won_by(1, ("Player 1", "Player 2"), day=1), 0)
    keep_as_released(won_by(0, ("Player 1", "Ada@first"), day=2))
    keep_as_released(won_by(1, ("Player 1", "Player 2"), day=3))
    keep_as_released(won_by(1, ("Player 1", "Ada"), day=4))
    assert results(stats)["profile:first"] == (4, 0)


def test_an_unused_profile_gets_nothing_from_a_stranger_of_its_name(stats):
    ada = profiles.create("Ada")
    keep_as_released(won_by(0, ("Player 1", "Ada"), day=1))
    keep_online(won_by(0, ("Player 1", "Ada"), day=2), 1, ada)
    assert results(stats) == {f"profile:{ada.id}": (2, 0), "name:player 1": (2, 2)}


def test_a_watched_game_counts_for_no_profile_and_a_shared_one_for_both(stats):
    ada, match = profiles.create("Ada"), won_by(0, ("Player 1", "Ada"))
    keep_online(match, None)
    assert results(stats) == {"name:player 1": (1, 1), "name:ada": (1, 0)}
    keep_online(match, 0)
    keep_online(match, 1, ada)
    assert results(stats) == {"profile:first": (1, 1), f"profile:{ada.id}": (1, 0)}


def test_the_rating_shown_after_an_online_game_is_the_profile_s(stats):
    keep(won_by(0, ("Player 1@first", "Ben"), day=1))
    keep_online(match := won_by(1, ("Player 1", "Player 2"), day=2), 1)
    (own,) = (player for player in ranking(stats) if player["id"] == "profile:first")
    changes = own_rating_changes(match)
    assert changes[1].after == own["rating"] and changes[0].before == 1000 < changes[1].before


def test_whoever_left_for_good_has_lost_though_their_stand_in_won(stats):
    gone = [Handover(move=60, seat=1, why="dropped")]
    keep_online(won_by(1, ("Player 1", "Ben"), handovers=gone), 0)
    rows = [(player["name"], player["wins"], player["rated_games"]) for player in ranking(stats)]
    assert rows == [("Player 1", 1, 1), ("Ben", 0, 1)]
    records = json.loads(stats("--json").out)["games"]["zooloretto"]["records"]
    assert {record["holder"] for record in records.values()} == {"profile:first"}


def test_a_person_called_like_a_level_is_not_that_level(stats):
    keep(played(names=("hard", "cpu:hard")))
    assert sorted(player["id"] for player in ranking(stats)) == ["cpu:hard", "name:hard"]


def test_a_game_with_no_table_is_counted_too(stats):
    with pig_installed():
        with pytest.raises(SystemExit):
            arguments = ["--seats", "random,random", "--games", "2", "--jobs", "1"]
            main(["simulate", "pig", *arguments, "--save", str(games_folder())])
        assert "Pig: 2 games\n" in stats().out
