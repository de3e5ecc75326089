"""What every table does in the same way."""

import asyncio
import json
import threading

import pytest
from textual import events

from engine.bot_process import BotProcess
from engine.record_file import open_match
from engine.user_bots import find_user_bot
from tests.tui.driver import local_table, running
from tui.kit.guard import KeyGuard
from tui.play.local import LocalSession
from tui.prefs.settings import settings
from tui.table.page import Table

OPENINGS = {"metropolis": ["0 roll", "* dice 1 2"], "zooloretto": ["0 draw", "* tile panda"]}
each_game = pytest.mark.parametrize("game", OPENINGS)


def opened(game, seats=("human", "human"), **keys):
    """Seat 0 is asked to buy a deed, or to load a tile."""
    return local_table(game, seats, position={}, moves=OPENINGS[game], **keys)


def saved(table):
    return json.loads(table.session.file.path.read_text("utf-8"))


@each_game
async def test_a_game_left_half_way_resumes_where_it_was(game):
    table = opened(game)
    async with running(table) as user:
        await user.press("enter")
        assert len(saved(table)["moves"]) == 3
        await user.press("escape")
        await user.click("Leave the table")
        await user.sees("Continue")
    async with running(Table(LocalSession.resume(table.session.file.path))) as user:
        assert (user.page.state, user.page.acting) == (table.state, 1)


@each_game
async def test_undo_goes_back_past_the_cpus_moves_and_marks_the_record(game):
    table = opened(game, ("human", "cpu:easy"))
    async with running(table) as user:
        await user.press("enter")
        played = saved(table)["moves"]
        assert len(played) > 4
        await user.press("u")
        assert (saved(table)["moves"], saved(table)["undos"], table.acting) == (OPENINGS[game], 1, 0)
        await user.press("enter")
        assert saved(table)["moves"] == played


@each_game
async def test_a_hint_gives_a_move_and_a_reason_and_marks_the_record(game):
    table = opened(game)
    async with running(table) as user:
        await user.press("i")
        await user.sees("Hint")
        assert (len(table.dialogs[0].question.lines), saved(table)["hints"]) == (2, 1)


@pytest.mark.parametrize(("game", "rule"), [("metropolis", "M6"), ("zooloretto", "Z4")])
async def test_help_opens_the_section_for_the_decision(game, rule):
    async with running(opened(game)) as user:
        user.app.post_message(events.Key("fullwidth_question_mark", "？"))
        await user.settle()
        assert rule in user.text


@each_game
async def test_the_log_marks_the_players_last_move(game):
    async with running(opened(game, ("human", "cpu:easy"))) as user:
        await user.press("enter", "g")
        assert "your last move" in user.text


async def test_a_long_log_scrolls_to_both_ends():
    table = local_table("metropolis", ("cpu:easy", "cpu:easy"), options={"max_rounds": 30})
    table.match.run()
    async with running(table) as user:
        await user.press("g")
        end = user.text
        await user.press("home")
        assert "Round 1 " in user.text
        await user.press("pagedown", "up", "end", "pageup")
        assert user.text != end
        await user.press("pagedown", "down")
        assert user.text == end


async def test_pause_covers_the_table_and_stops_the_clock():
    table = opened("metropolis", minutes=10)
    async with running(table) as user:
        await user.until(lambda: table.match.header.clock.used)
        await user.press("p")
        used = table.match.header.clock.used
        await asyncio.sleep(1.1)
        assert (table.match.header.clock.used, "Tanner" in user.text) == (used, False)
        await user.press("enter")
        await user.until(lambda: table.match.header.clock.used > used)
    assert saved(table)["clock"]["used"] > used


@each_game
async def test_a_cpu_plays_for_a_resting_player_until_any_key(game):
    settings.override(cpu_speed="fast")
    table = opened(game, ("human", "cpu:easy"))
    async with running(table) as user:
        await user.press("z", settle=False)
        await user.until(lambda: table.session.shown > 8)
        assert user.sheet.dimmed
        await user.press("w")
        assert "While you were away" in user.text
        assert not user.sheet.dimmed
        assert [entry["why"] for entry in saved(table)["handovers"]] == ["rest", "back"]
        settings.override(cpu_speed="instant")
        await user.press("enter")
        assert table.acting == 0


@each_game
async def test_one_person_rests_while_another_plays_on(game):
    table = opened(game)
    async with running(table) as user:
        await user.press("z", "enter")
        assert (table.acting, user.sheet.dimmed, table.session.resting) == (1, False, [0])
        await user.press("z", "enter")
        assert (table.session.resting, "While you were away" in user.text) == ([], True)


async def test_resigning_needs_its_own_key_and_ranks_last():
    table = opened("zooloretto", ("human", "cpu:random"))
    async with running(table) as user:
        for answer in ("enter", "y"):
            assert table.match.resigned() == []
            await user.press("escape")
            await user.click("End or extend")
            await user.click("Resign")
            await user.press(answer)
        assert (saved(table)["result"]["places"], "resigned" in user.text) == ([2, 1], True)


async def test_save_as_writes_a_copy_and_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = opened("zooloretto")
    async with running(table) as user:
        for expected in ("Saved as", "exists already"):
            await user.press("escape")
            await user.click("Save as")
            await user.press("enter")
            assert expected in user.text
    assert open_match("zooloretto.json").state == table.state


@each_game
async def test_a_small_window_asks_for_room_and_loses_nothing(game):
    table = opened(game)
    async with running(table) as user:
        before = user.text
        await user.resize(60, 20)
        await user.press("enter")
        assert "at least 80x24" in user.text
        await user.resize(80, 24)
        assert (user.text, len(table.match.history)) == (before, 2)


async def test_a_held_enter_rolls_but_does_not_buy(monkeypatch):
    monkeypatch.setattr(KeyGuard, "SEEN", 0)
    table = local_table("metropolis", position={}, seed=3)
    async with running(table, guard=True) as user:
        await user.press("enter")
        assert table.state.phase == "buy"
        for _ in range(20):
            repeat = events.Key("enter", "\r")
            repeat.time = user.app.guard._pressed_at + 0.03
            user.app.on_key(repeat)
        await user.settle()
        assert table.state.phase == "buy"
        await asyncio.sleep(KeyGuard.FIRST_REPEAT + 0.7)
        await user.press("enter")
        assert table.match.history[-1][1].verb == "buy"


async def test_the_screen_answers_while_a_cpu_thinks_and_undo_cancels_it():
    release, asked = threading.Event(), threading.Event()

    class Slow:
        def choose(self, state, seat, history):
            asked.set()
            release.wait()
            return state.legal_moves()[0]

    table = opened("zooloretto", ("human", "cpu"))
    table.match.bots[1] = Slow()
    async with running(table) as user:
        await user.press("enter", settle=False)
        await user.until(asked.is_set)
        await user.press("u")
        release.set()
        await user.press("g", "escape")
        assert (len(table.match.history), table.acting) == (2, 0)


async def test_leaving_a_table_stops_a_bot_in_a_loop(tmp_path):
    bot, mark = tmp_path / "loop.py", tmp_path / "asked"
    bot.write_text(f"def choose(state, seat, history):\n    open({str(mark)!r}, 'w')\n    while True: pass")
    table = local_table("zooloretto", ("cpu:loop.py", "human"))
    table.match.bots[0] = seated = BotProcess(find_user_bot(str(bot))).make(table.match.game, 0)
    async with running() as user:
        user.app.open_page(table)
        await user.press("enter", settle=False)
        await user.until(mark.exists)
        table.close()
        assert not seated.worker.alive and not table.match.over
    rematch = table.session.rematch()
    assert rematch.match.bots[0].process.source == seated.process.source
    rematch.closed()


async def test_a_bot_that_raises_forfeits_with_a_report():
    class Broken:
        def choose(self, state, seat, history):
            raise KeyError("oops")

    table = opened("zooloretto", ("human", "cpu"))
    table.match.bots[1] = Broken()
    async with running(table) as user:
        await user.press("enter")
        assert "KeyError" in user.text
        await user.press("enter")
        assert "forfeited the game" in user.text
        assert saved(table)["result"]["winners"] == [0]


@each_game
async def test_a_remapped_key_works_and_shows(game):
    settings.override(keys={"table.log": "f5"})
    async with running(opened(game), (160, 50)) as user:
        assert "f5 log" in user.text
        await user.press("g")
        assert not user.page.dialogs
        await user.press("f5")
        assert "Game log" in user.text
