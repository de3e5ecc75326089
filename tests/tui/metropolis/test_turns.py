"""The start of a game, rolling, cards, jail, and acting between turns."""

import pytest

from tests.tui.driver import local_table, running
from tests.tui.metropolis.positions import TO_ORANGE, deeds, midgame, played, table
from tui.prefs.settings import settings

AGAINST_CPUS = ["human", "cpu:easy", "cpu:easy", "cpu:easy"]


async def test_a_game_opens_with_the_welcome_and_then_every_roll_for_order():
    async with running(local_table("metropolis", ["human"] * 6, seed=5)) as user:
        assert "Welcome to the city" in user.text and "differ from the boxed game" in user.text
        assert played(user) == []
        await user.press("enter")
        assert "4+3=7  tie → 2+6=8" in user.text and "Emi goes first" in user.text
        await user.press("enter")
        assert user.position["order"] == [4, 0, 1, 2, 3, 5] and "Emi: your move" in user.text


async def test_the_cpus_wait_until_the_order_has_been_read():
    async with running(local_table("metropolis", ["human", "cpu:easy", "cpu:easy"], seed=3)) as user:
        await user.press("enter")
        assert user.position["order"][0] == 2 and "2 roll" not in played(user)
        await user.press("enter")
        assert "2 roll" in played(user)


async def test_enter_rolls_and_undo_takes_it_back():
    async with running(table()) as user:
        await user.press("enter")
        first, second = map(int, played(user)[1].split()[2:])
        assert played(user)[0] == "0 roll" and f"rolled {first + second}" in user.text
        await user.press("u")
        assert played(user) == [] and "Ada: your move" in user.text


@pytest.mark.parametrize("automatic", [False, True])
async def test_the_roll_after_doubles_is_forced(automatic):
    settings.override(play_forced_moves=automatic)
    async with running(table(None, "0 roll", "* dice 2 2")) as user:
        assert (len(played(user)) > 2) == automatic
        if not automatic:
            await user.press("enter")
        assert played(user)[2] == "0 roll"


async def test_a_card_shows_its_face_and_its_money():
    async with running(table(midgame(at=(32, 24, 7, 35)), "0 roll", "* dice 2 2", "* card fine")) as user:
        assert "CHANCE" in user.text and "You parked in the" in user.text and "−$15" in user.text


@pytest.mark.parametrize(("key", "cash", "cards"), [("y", 590, ["chest"]), ("c", 640, [])])
async def test_the_ways_out_of_jail(key, cash, cards):
    async with running(table(midgame(at=(10, 24, 7, 35), jail=1, cards=["chest"]))) as user:
        assert "2 tries left" in user.text
        await user.press(key)
        assert user.position["players"][0] == {"cash": cash, "at": 10, "jail": None, "cards": cards}
        assert "Ada: your move" in user.text


async def test_bail_without_the_cash_says_why_and_the_dice_can_still_be_tried():
    async with running(table(midgame(at=(10, 24, 7, 35), cash=(20, 915, 180, 305), jail=0))) as user:
        await user.press("y")
        assert "That takes $50 in cash" in user.text and played(user) == []
        await user.press("enter")
        assert played(user)[0] == "0 roll"


async def test_one_key_picks_who_acts_at_a_shared_keyboard():
    async with running(table()) as user:
        await user.press("w", "w", "w")
        assert "Dai: you have the floor" in user.text
        await user.press("b", "right", "enter")
        assert played(user) == ["3 build 6"] and "Dai: you have the floor" in user.text
        await user.press("w")
        assert "Ada: your move" in user.text and user.page.match.floor_requests == []


async def test_the_table_stops_for_a_person_who_asks_for_the_floor():
    async with running(table(None, *TO_ORANGE, seats=AGAINST_CPUS)) as user:
        settings.override(cpu_offers=False)
        await user.press("f", "enter")
        assert "Ada: you have the floor" in user.text and played(user)[-1] == "0 buy"
        await user.press("enter")
        assert "1 roll" in played(user)


async def test_the_trade_key_asks_for_the_floor_while_a_cpu_plays():
    settings.override(cpu_speed="slow", cpu_offers=False)
    position = midgame(at=(12, 8, 7, 35), cash=(40, 915, 180, 305), turn=1)
    game = table(position, "1 roll", "* dice 1 1", seats=AGAINST_CPUS)
    async with running(table()) as user:
        user.app.open_page(game)
        await user.until(lambda: game.view.motion.dice and game.events_shown is not None)
        game.press("t", "t")
        settings.override(cpu_speed="instant")
        await user.settle()
        while user.position["phase"] != "turn":
            await user.press("n")
        assert user.position["turn"] == 2 and "─ Trade ─" in user.text


async def test_the_table_stops_once_for_a_person_who_has_become_able_to_build():
    position = midgame(more=deeds(1, 11))
    async with running(table(position, *TO_ORANGE)) as user:
        await user.press("enter")
        assert "Ada: you have the floor" in user.text and "You can build now." in user.text
        await user.press("enter")
        assert "Ben: your move" in user.text


async def test_it_does_not_stop_for_one_who_could_build_already():
    async with running(table(None, *TO_ORANGE)) as user:
        await user.press("enter")
        assert "Ben: your move" in user.text


async def test_any_square_can_be_inspected_by_keys_or_mouse():
    async with running(table()) as user:
        await user.press("v", "up")
        assert "POETS WAY" in user.text and "Rent now: $20" in user.text and "▸Whole colour" in user.text
        await user.press("right")
        assert "CROWN PLAZA" in user.text and "has mortgaged it" in user.text
        await user.click("Tanner")
        assert "Rent now: $450" in user.text and "▸Hotel" in user.text
        await user.click("Back to your move")
        assert "Ada: your move" in user.text and played(user) == []


async def test_the_overview_names_colours_and_cards():
    async with running(table(midgame(cards=["chance"]))) as user:
        await user.press("o")
        assert "$1,640" in user.text and "Whole colours: pink" in user.text and "Chance pardon" in user.text
        await user.press("down")
        assert "▮ Forge Avenue" in user.text and "▮ West Line" in user.text


async def test_the_dearest_rent_ahead_is_of_others_and_within_one_roll():
    position = {
        "players": [{"at": 35}, {}],
        "deeds": {**deeds(0, 37), **deeds(1, 1, 3, houses=2), **deeds(1, 6, 8, 9, houses=1)},
    }
    async with running(table(position)) as user:
        assert "Dearest rent ahead: $60 at Tanner Row." in user.text


async def test_the_hint_names_a_move_and_plays_nothing():
    async with running(table(midgame(cash=(2000, 915, 180, 305)), *TO_ORANGE)) as user:
        await user.click("i hint")
        await user.sees("Hint")
        assert user.text.count("Buy Clock Square for $200") == 1 and played(user) == list(TO_ORANGE)
