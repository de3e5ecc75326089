"""Timed games, the result, and a whole game from the title screen."""

from tests.tui.driver import local_table, running
from tests.tui.metropolis.positions import LAST_ROUND, LAST_TURNS, played, table
from tui.prefs.settings import settings
from tui.table.page import Table


async def test_the_clock_ends_the_game_with_the_count_of_worth():
    game = table(minutes=10)
    async with running(game) as user:
        assert " left" in user.text.splitlines()[0]
        game.match.spend(600)
        await user.sees("Time is up.")
        await user.settle()
        assert played(user) == ["* time"] and user.position["winners"] == [1]
        assert "Cleo $180 $530 $0 $450 $1,160" in " ".join(user.text.split())


async def test_a_bankruptcy_that_ends_the_game_says_so_before_and_after():
    position = {"players": [{"cash": 0}, {}, {}]}
    game = table(position, "0 roll", "* dice 1 3", "0 appeal", "1 pass", "2 pass", options={"end_after": 1})
    async with running(game) as user:
        await user.press("enter")
        await user.sees("That ends it for everyone.")
        await user.press("y")
        await user.sees("win! A bankruptcy ended")


async def test_no_banner_calls_a_turn_over_the_result():
    settings.override(banners=True)
    async with running(game := table(None, *LAST_TURNS, **LAST_ROUND)):
        game.announce("It is Ada's turn", game.cast.colour(0))
        game.view.animate(game.match.events_at(len(LAST_TURNS) - 1)[-1])
        assert game.banner is None


async def test_worth_is_counted_line_by_line():
    async with running(table(None, *LAST_TURNS, **LAST_ROUND)) as user:
        view, index = user.page.view, len(LAST_TURNS) - 1
        steps = view.animate(user.page.match.events_at(index)[-1])
        assert [view.motion.counted for _seconds in steps] == [1, 2, 3, 4]


async def test_a_shared_win_and_the_rematch():
    position = {"players": [{"at": 17}, {"at": 17}]}
    moves = ("0 roll", "* dice 1 2", "1 roll", "* dice 1 2")
    game = table(position, *moves, options={"max_rounds": 1})
    async with running(game) as user:
        assert "Ada and ▲ Ben share the win!" in user.text and "Worth over time" in user.text
        await user.press("m")
        assert user.page is not game and played(user) == [] and "round 1 of 1" in user.text


async def test_the_result_leads_to_the_replay():
    game = table(None, *LAST_TURNS, **LAST_ROUND)
    async with running(game) as user:
        await user.press("r")
        assert user.page is not game and user.page.session.shown == 0 and user.sheet.overflow == []


async def choose_row(user, label):
    for _ in range(30):
        if any("▸" in line and line.find("▸") < line.find(label) for line in user.text.splitlines()):
            return
        await user.press("down")
    raise AssertionError(f"No row {label!r} in:\n{user.text}")


async def test_a_whole_game_from_the_title_screen_by_keys():
    settings.override(play_forced_moves=True)
    async with running() as user:
        await choose_row(user, "Metropolis")
        await user.press("enter")
        await choose_row(user, "Round limit")
        await user.press(*["right"] * 3)
        await user.press("enter")
        game = user.page
        assert isinstance(game, Table) and game.match.header.options == {"max_rounds": 10}
        while not game.match.over:
            await user.press("y" if "You would leave the game" in user.text else "enter")
        assert "Result" in user.text and "0 roll" in played(user)


async def test_a_whole_game_by_mouse_alone():
    game = local_table("metropolis", ["human", "cpu:easy", "human"], options={"max_rounds": 6})
    async with running(game) as user:
        while not game.match.over:
            await user.click("y Go bankrupt" if "You would leave the game" in user.text else "⏎")
        assert "Result" in user.text and {"0 roll", "2 roll"} <= set(played(user))
