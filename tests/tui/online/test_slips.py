"""A second line of chat, a double click and a stray Esc cost nothing."""

import pytest
from textual import events

from engine.online.wire import requests
from tests.tui.driver import local_table, running
from tests.tui.online.friends import at_table, caught_up, client_of, online, played, reaches
from tui.kit.guard import KeyGuard
from tui.online.lobby import LobbyPage
from tui.online.waiting_room import WaitingRoomPage


@pytest.fixture
def click_at(monkeypatch):
    """Clicks a cell at a given second, with the guard against double clicks as users have it."""
    seconds = KeyGuard.DOUBLE_CLICK

    async def click(user, cell, second):
        event = events.Click(None, *cell, 0, 0, 1, False, False, False, *cell)
        event.time = second
        with monkeypatch.context() as patch:
            patch.setattr(KeyGuard, "DOUBLE_CLICK", seconds)
            user.app.on_click(event)
        await user.settle()

    return click


async def test_a_second_line_of_chat_accepts_no_trade(rig):
    async with at_table(rig, position={"deeds": {"1": {"owner": 1}}}) as (ada, ben):
        await ben.press("/", *"hi", "enter")
        await client_of(ada).ask(requests.Play(at=0, moves=["0 offer 1 give cash:40 get 1"]))
        await caught_up(ada, ben)
        await ben.press(*"why", "enter")
        await caught_up(ben, ada)
        assert [line.text for line in client_of(ada).chat] == ["hi", "why"] and len(played(ben)) == 1
        await ben.press("escape")
        await ben.until(lambda: ben.page.acting == 1)
        await ben.press("y")
        await ben.until(lambda: len(played(ben)) > 1)


async def test_a_double_click_on_roll_buys_nothing(click_at):
    table = local_table("metropolis", position={}, seed=3)
    async with running(table) as user:
        await click_at(user, cell := user.find("Roll", -1), 10)
        for second in (10.3, 10.6):
            await click_at(user, cell, second)
            assert table.state.phase == "buy"
        await click_at(user, cell, 12)
        assert table.state.phase != "buy"


async def test_a_double_click_on_a_seat_does_not_also_say_ready(rig, click_at):
    (ada,) = await rig.gather(people=1, cpus=["easy"])
    await ada.ask(requests.Remove(seat=1))
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("w")
        await caught_up(ben)
        cell = ben.find("Take a seat")
        for second, ready in ((10, False), (10.3, False), (12, True)):
            await click_at(ben, cell, second)
            await caught_up(ben)
            assert client_of(ben).table.chairs[1].ready == ready


def test_quick_clicks_count_on_the_same_button_and_on_its_neighbour():
    guard, question = KeyGuard(), object()
    assert all(guard.click_counts(question, "+10", (5, 5), 10 + step / 5) for step in range(5))
    assert guard.click_counts(question, "+50", (5, 6), 11)
    assert not guard.click_counts(object(), "+50", (6, 6), 11.3)
    assert guard.click_counts(object(), "Cancel", (30, 6), 11.4)


async def test_esc_asks_before_it_gives_up_a_seat_or_closes_a_table(rig):
    async with online(rig) as ada:
        await client_of(ada).ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
        async with online(rig, "Ben", client_of(ada).table.code) as ben:
            await caught_up(ada)
            await ada.press("escape")
            assert "takes over" in ada.text
            await ben.press("escape")
            assert "You give up your seat." in ben.text
            await ben.press("escape", "escape", "enter")
            await caught_up(ben)
            assert isinstance(ben.page, WaitingRoomPage) and client_of(ben).table.seat == 1
            await ben.press("escape", "y")
            await reaches(ben, LobbyPage)
            await caught_up(ben, ada)
        await ada.press("enter", "escape")
        assert ada.page.dialogs[-1].question.id == "confirm" and "the table closes" in ada.text


async def test_esc_asks_nothing_where_the_seat_is_kept(rig):
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2, days_per_move=2)))
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("enter")
        await caught_up(ben)
        await ben.press("escape")
        await caught_up(ben)
        assert isinstance(ben.page, LobbyPage) and ada.table.chairs[1].player.name == "Ben"
