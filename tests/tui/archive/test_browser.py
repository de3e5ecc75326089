import os
import shutil
import time
from pathlib import Path

import pytest

from engine.record import Handover
from engine.record_file import open_match, read_record
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, player, saved, with_bad_move
from tests.tui.archive.steady import assert_fits, read
from tests.tui.driver import SIZES, running
from tui.archive.browser import SavedGamesPage
from tui.play.archive.saved import SavedGames
from tui.play.latest import latest_unfinished
from tui.play.local import LocalSession
from tui.play.replay.session import ReplaySession
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.replay.review_page import ReviewPage


@pytest.fixture
def games():
    folder = games_folder()
    resting = [Handover(move=9, seat=1, why="rest")]
    saved(folder / "final.json", played(names=("Ada", "Ben", "cpu:hard"), day=9, title="Sunday final"))
    saved(folder / "half.json", played("metropolis", ("Ada", "cpu:easy"), day=8, stop=60))
    saved(folder / "helped.json", played("metropolis", ("Cleo", "Ben"), day=7, hints=1, handovers=resting))
    saved(folder / "bad.json", played(day=6, stop=50), moves=with_bad_move(played(stop=50), 30))
    (folder / "cut.json").write_text('{"format": "meeple-record", "ver')
    os.utime(folder / "cut.json", (1_700_000_000, 1_700_000_000))
    return folder


def listed(user):
    return [Path(entry.path).name for entry in user.page.rows]


async def test_the_empty_browser(snapshot):
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        assert user.picture() == snapshot
        await user.press("enter", "d", "u", "n", "down", "right")
        assert_fits(user)
        assert isinstance(user.page, SavedGamesPage)


@pytest.mark.parametrize("size", SIZES)
async def test_the_browser(games, snapshot, size):
    async with running(SavedGamesPage(SavedGames()), size) as user:
        await read(user)
        assert user.picture() == snapshot


async def test_each_row_has_its_preview(games):
    previews = ["Sunday final", "60 moves", "Not rated: hints were used", "up to move 30", "cut short"]
    async with running(SavedGamesPage(SavedGames())) as user:
        for words in previews:
            await read(user)
            assert words in "".join(user.text.splitlines()[-9:])
            assert ("* stand-in" in user.text) == ("hints" in words)
            assert_fits(user)
            await user.press("down")


async def test_the_filters(games):
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        await user.press("right")
        assert listed(user) == ["half.json"]
        await user.click("Damaged")
        assert listed(user) == ["bad.json", "cut.json"]
        await user.click("All")
        await user.type("/METRO ben")
        assert listed(user) == ["helped.json"]
        await user.type("d")
        assert "No saved game matches." in user.text
        await user.press("escape")
        assert len(listed(user)) == 5
        await user.type("/sunday")
        await user.press("enter")
        assert listed(user) == ["final.json"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be set.")
@pytest.mark.parametrize("words", ["セージ", "sage", "プレイヤー1", "03-02"])
async def test_the_filter_finds_names_and_dates_as_the_list_shows_them(words, monkeypatch):
    players = [player("Player 1"), player("cpu:easy").model_copy(update={"name": "Sage", "character": "owl"})]
    saved(games_folder() / "wanted.json", played(day=1), players=players)
    saved(games_folder() / "other.json", played(day=2))
    settings.override(language="ja")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-13")
        time.tzset()
        async with running(SavedGamesPage(SavedGames())) as user:
            await read(user)
            await user.type(f"/{words}")
            assert listed(user) == ["wanted.json"]
            assert "2026-03-02 01:00" in user.text and "プレイヤー1, セージ" in user.text


async def test_enter_goes_on_with_an_unfinished_game_and_replays_a_finished_one(games):
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        await user.press("enter")
        assert isinstance(user.page.session, ReplaySession)
        user.page.close()
        await user.press("r")
        assert isinstance(user.page, ReviewPage)
        user.app.pages[1].close()
        await read(user)
        await user.click("Ada, Easy")
        await user.click("Ada, Easy")
        assert isinstance(user.page.session, LocalSession)
        assert user.page.session.file.path == games / "half.json"


async def test_rename_delete_and_undo(games):
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        await user.press("down", "n")
        await user.type("../Rematch")
        await user.press("enter")
        await user.sees("../Rematch  Ada")
        assert read_record(games / "half.json").title == "../Rematch"
        await user.press("d")
        await read(user)
        assert "half.json" not in listed(user) and latest_unfinished() is None
        await user.press("home", "u")
        await read(user)
        assert user.page.chosen.title == "../Rematch"
        assert latest_unfinished() == games / "half.json"


async def test_a_record_with_a_bad_move_opens_as_a_copy(games, snapshot):
    text = (games / "bad.json").read_text()
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        await user.press("down", "down", "down", "enter")
        assert user.picture() == snapshot
        await user.press("enter")
        copy = read_record(user.page.session.file.path)
    assert copy.moves[:30] == played().record().moves[:30]
    assert copy.salvaged_from == read_record(games / "bad.json").id != copy.id
    assert (games / "bad.json").read_text() == text


async def test_the_copy_of_a_finished_record_keeps_its_result():
    match = played()
    saved(games_folder() / "bad.json", match, moves=with_bad_move(match, 200))
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        await user.press("enter", "enter", "end", "enter")
        await user.sees("wins!")
    (copy,) = games_folder().glob("zooloretto-*.json")
    assert (len(open_match(copy).history), open_match(copy).result) == (200, match.result)


async def test_any_file_can_be_opened_by_mouse_and_is_listed_afterwards(tmp_path):
    away = saved(tmp_path / "kept" / "friend.json", played())
    async with running(SavedGamesPage(SavedGames())) as user:
        await user.click("open a file")
        assert_fits(user)
        await user.click("kept")
        await user.click("friend.json")
        assert user.page.match.record() == read_record(away)
        user.page.close()
        await read(user)
        assert listed(user) == ["friend.json"]
        await user.press("d")
        assert "Taken off the list" in user.text and away.exists()


@pytest.mark.parametrize(("name", "cause"), [("none.json", "no such file"), ("notes", "not valid JSON")])
async def test_a_typed_path_that_is_no_record_is_refused_and_can_be_corrected(name, cause):
    Path("notes").write_text("hello")
    async with running(SavedGamesPage(SavedGames())) as user:
        await user.type("o" + name)
        await user.press("enter")
        assert cause in user.text and user.page.dialogs


async def test_a_file_that_goes_while_it_is_listed_gives_a_message(games):
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        shutil.rmtree(games)
        for key in ("enter", "w", "d"):
            await user.press(key)
            assert "There is no such file" in user.text


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_names_are_shown_as_plain_text(game):
    saved(games_folder() / "[bold]\x1b[2J.json", played(game, (*AWKWARD_NAMES, "W" * 100), title="[b]t"))
    async with running(SavedGamesPage(SavedGames())) as user:
        await read(user)
        assert all(name in user.text for name in [*AS_SHOWN, "[b]t", "[bold]\ufffd[2J.json"])
        assert_fits(user)
