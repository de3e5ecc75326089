"""Leaving safely, undo and redo, ending on time and skipping ahead."""

import errno
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine import load_bot
from engine.record_file import read_record
from engine.stats.ratings import marks
from tests.tui.driver import UPRIGHT, USUAL_SIZE, local_table, running
from tui.play import local
from tui.play.absence import brief_summary
from tui.play.ending import rating_line
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings

DOUBLES = ["0 roll", "* dice 5 5", "0 roll", "* dice 4 6"]


@contextmanager
def full_disk():
    """Only the games folder is on it."""
    replace = Path.replace

    def refuse(source, target):
        if games_folder() in Path(target).parents:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        yield


async def roll(user):
    await user.press("enter")
    assert user.page.session.saver.fault
    return user.page.match.record().moves


async def choose(user, *rows):
    await user.press("escape")
    for row in rows:
        await user.click(row)


async def test_a_failed_save_is_tried_again_by_itself(monkeypatch):
    monkeypatch.setattr(local, "RETRY_SECONDS", 0.01)
    table = local_table("metropolis", position={})
    async with running(table) as user:
        with full_disk():
            moves = await roll(user)
        await user.until(lambda: read_record(table.session.file.path).moves == moves)


@pytest.mark.parametrize("way_out", ["Leave the table", "Quit", "ctrl+c"])
async def test_every_way_out_asks_if_saving_still_fails_and_goes_once_it_works(way_out):
    table = local_table("metropolis", position={})
    async with running(table) as user:
        with full_disk():
            moves = await roll(user)
            await (user.press(way_out) if "+" in way_out else choose(user, way_out))
            await user.press("enter")
            assert "the latest moves are lost" in user.text
        await user.press("enter", settle=False)
        await user.until(lambda: table not in user.app.pages or user.app._exit)
    assert read_record(table.session.file.path).moves == moves


async def test_a_game_that_cannot_be_saved_is_offered_another_place(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    table = local_table("metropolis", position={})
    async with running(table) as user:
        with full_disk():
            moves = await roll(user)
            await choose(user, "Leave the table")
            await user.press("s", "enter")
            assert table not in user.app.pages
    assert [read_record(path).moves for path in tmp_path.glob("metropolis-*.json")] == [moves]


async def test_with_nobody_to_ask_the_game_is_saved_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("atexit.register", lambda _print, words, file: told.append(str(words)))
    told, table = [], local_table("metropolis", position={})
    with full_disk():
        async with running(table) as user:
            moves = await roll(user)
    (path,) = tmp_path.glob("metropolis-*.json")
    assert read_record(path).moves == moves and path.name in told[0]


async def test_undo_takes_one_roll_of_a_doubles_turn_says_so_and_can_be_redone():
    table = local_table("metropolis", position={}, moves=DOUBLES)
    async with running(table) as user:
        await user.press("u")
        assert table.match.record().moves == DOUBLES[:2] and "Taken back for" in user.text
        assert "Roll the dice" in user.text
        await user.press("u", "r", "r")
        assert read_record(table.session.file.path).moves == DOUBLES
        await user.press("u", "u", "enter", "r")
        assert len(table.match.history) < len(DOUBLES)


async def test_a_forced_move_waits_after_an_undo():
    settings.override(play_forced_moves=True)
    table = local_table("metropolis", position={}, moves=DOUBLES)
    async with running(table) as user:
        await user.press("u")
        assert table.match.record().moves == DOUBLES[:2]


@pytest.mark.parametrize(("key", "count"), [("u", "undos"), ("i", "hints")])
async def test_the_first_undo_or_hint_says_that_the_game_will_not_be_rated(key, count):
    table = local_table("zooloretto", moves=["0 draw", "* tile panda", "0 load 0", "1 draw", "* tile panda"])
    async with running(table) as user:
        await user.press(key)
        assert "will not count" in user.text
        await user.press("enter")
        assert not marks(table.match)
        await user.press(key, "y")
        await user.until(lambda: getattr(table.match.header, count))
        table.dialogs.clear()
        await user.press("u")
        assert "Taken back" in user.text


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_stop_and_count_ends_the_game_and_enter_leaves_the_result_alone(game):
    table = local_table(game, position={})
    async with running(table) as user:
        table.panels.clear()
        await choose(user, "End or extend", "Stop and count")
        await user.press("y", "enter", "enter", "enter")
        assert user.page is table and read_record(table.session.file.path).result
        await user.sees("The game was stopped")
        await user.press("m")
        assert user.page is not table and not user.page.match.over


async def test_last_round_lets_everyone_finish_and_added_time_takes_it_back():
    table = local_table("metropolis", ("human", "cpu:easy"), position={})
    async with running(table) as user:
        await choose(user, "End or extend", "Last round")
        assert "last round" in user.text
        await choose(user, "End or extend", "Add time")
        assert "10 minutes" in user.text
        await user.press("enter")
        assert "last round" not in user.text and 590 < table.session.seconds_left() <= 600
        await choose(user, "End or extend", "Last round")
        while not table.match.over:
            await user.press("enter")
    assert {move.seat for state, move in table.match.history if move.verb == "roll"} == {0, 1}
    assert table.match.state.round <= 2


async def test_the_result_shows_each_ratings_change():
    table = local_table("zooloretto", moves=["0 draw", "* tile panda", "0 load 0", "1 draw", "* tile panda"])
    async with running(table) as user:
        table.session.hand_over(1, "resign")
        table.jump()
        await user.sees("Ratings: ")
        assert table.session.ratings[0].gain > table.session.ratings[1].gain and "resigned" in user.text


@pytest.mark.parametrize("size", [USUAL_SIZE, UPRIGHT])
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    ("game", "options", "seats"), [("zooloretto", {}, 5), ("metropolis", {"max_rounds": 3}, 6)]
)
async def test_a_full_tables_result_rates_each_level_once(game, options, seats, language, size):
    settings.override(language=language)
    levels = ["easy", "normal", "hard", "normal", "expert"][: seats - 1]
    table = local_table(game, ["human", *(f"cpu:{level}" for level in levels)], options=options)
    match = table.match
    match.bots.update({seat: load_bot(match.game, "easy", seat) for seat in range(1, seats)})
    person = load_bot(match.game, "easy", 0)
    while not match.over:
        match.play(match.next_move() or person.choose(match.state, 0, match.history))
    async with running(table, size) as user:
        await user.until(lambda: table.session.ratings)
        line = str(rating_line(table.session.ratings, table.cast))
        assert line.count("CPU") == len(set(levels)) and line.count(str(table.cast.kind(2))) == 1
        assert all(f"\N{NO-BREAK SPACE}{it.after}" in user.text for it in table.session.ratings.values())
        assert line.count({"en": "provisional", "ja": "暫定"}[language]) == 1
        assert [seat for seat, change in table.session.ratings.items() if change.gain] == [0]
        assert user.sheet.overflow == []


async def test_one_key_skips_to_my_move_and_sums_up_what_was_missed():
    settings.override(cpu_speed="slow")
    table = local_table("zooloretto", ("human", "cpu:easy", "cpu:easy"), moves=["0 draw", "* tile panda"])
    async with running(table) as user:
        await user.press("enter", settle=False)
        await user.sees("skip to my move")
        await user.press("x")
        assert table.acting == 0 and "Meanwhile: " in user.text


async def test_the_summary_names_only_those_whose_worth_has_changed():
    moves = ["0 roll", "* dice 4 6", "1 roll", "* dice 1 3"]
    table = local_table("metropolis", ("human", "human"), position={"players": [{}, {}]}, moves=moves)
    async with running(table):
        assert str(brief_summary(table.session, 0)[0]) == "Meanwhile: ▲ Ben −$200"
