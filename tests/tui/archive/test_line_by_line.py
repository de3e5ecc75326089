"""The saved games, the ranking, the statistics and a replay's exports, with no screen."""

from pathlib import Path

from engine.record_file import read_record
from tests.engine.games import played, saved, with_bad_move
from tests.tui.plain.listener import heard_from
from tui.play.archive.saved import LISTED, SavedGames
from tui.play.archive.standings import Ranking, Statistics
from tui.play.replay.exports import text_log
from tui.play.replay.session import ReplaySession
from tui.prefs.folders import games_folder


def assert_in_order(said, *wanted):
    rest = said
    for words in wanted:
        assert words in rest, said
        rest = rest.partition(words)[2]


async def test_a_saved_game_is_renamed_deleted_brought_back_and_replayed():
    file = saved(games_folder() / "one.json", played())
    said = await heard_from(SavedGames(), "1", "rename", "Sunday", "1", "5", "undo", "1", "1", "quit")
    assert_in_order(said, "Sunday", "Deleted", "no saved games", "is back", "Move 0 of", "Saved games")
    assert read_record(file).title == "Sunday"


async def test_a_long_list_comes_in_parts():
    for day in range(1, LISTED + 2):
        saved(games_folder() / f"{day}.json", played(day=day, stop=4, title=f"game {day}!"))
    first, _more, second = (await heard_from(SavedGames(), "more")).partition("More…")
    assert "game 2!" in first and "game 1!" not in first and "game 1!" in second


async def test_a_record_with_a_bad_move_is_offered_as_a_copy():
    saved(games_folder() / "bad.json", played(), moves=with_bad_move(played(), 30))
    assert_in_order(await heard_from(SavedGames(), "1", "1", ""), "up to move 30", "Zooloretto, round")


async def test_the_ranking_leads_to_a_players_statistics_and_to_a_record():
    saved(games_folder() / "one.json", played())
    said = await heard_from(Ranking(), "1", "back", "replay", "1")
    assert_in_order(said, "Best zoo", "Rating", "Player statistics", "Wins: 1 (100%)", "Move 0 of")


async def test_statistics_with_no_finished_game():
    assert "has been finished yet" in await heard_from(Statistics())


async def test_a_replay_steps_by_moves_exports_and_branches():
    match = played()
    said = await heard_from(
        ReplaySession(match, 20), "6", "next move", "export", "1", "mine.txt", "branch", ""
    )
    assert_in_order(said, "Move 21 of", "Saved as", "Zooloretto, round")
    assert Path("mine.txt").read_text(encoding="utf-8") == text_log(match)
    (branch,) = games_folder().glob("*.json")
    assert read_record(branch).moves[:21] == match.record().moves[:21]
