"""Drawing up trades, and answering them."""

import re

import pytest

from tests.tui.driver import running
from tests.tui.metropolis.positions import OFFER, deeds, midgame, played, table
from tui.prefs.settings import settings

WITH_CPU = ["human", "cpu:hard"]


def owners(user, *squares):
    return [user.position["deeds"][str(square)]["owner"] for square in squares]


def duel(turn=0):
    return {
        "turn": turn,
        "players": [{"cash": 3000}, {}],
        "deeds": {**deeds(0, 16, 18, 39), **deeds(1, 5, 19, 37)},
    }


async def test_a_price_too_low_names_the_least_and_one_key_sets_it():
    async with running(table()) as user:
        await user.press("t", "space")
        assert "The least legal price is $111." in user.text
        await user.press("5", "0", "enter")
        assert "at least $111" in user.text and played(user) == []
        await user.press("m")
        assert "This is a legal trade" in user.text
        await user.press("enter", "y")
        assert owners(user, 21) == [0] and user.position["players"][0]["cash"] == 640 - 111


async def test_the_editor_shows_colours_completed_and_broken():
    async with running(table(midgame(more=deeds(1, 19)))) as user:
        await user.press("t", "space", "left", "space")
        assert all(words in user.text for words in ("completes orange", "breaks pink"))
        await user.press("space", "end", "space")
        assert "breaks pink" not in user.text and "can build 6 houses at once" in user.text


async def test_a_built_colour_is_not_listed_and_the_editor_says_why():
    async with running(table()) as user:
        await user.press("t", "tab")
        assert "Built on, so not for" in user.text and user.text.count("[ ]") == 6 + 2


async def test_a_pardon_card_can_be_sold():
    async with running(table(midgame(cards=["chest"]))) as user:
        await user.press("t", "left", "end", "space", "6", "0")
        assert "less than $50" in user.text
        await user.press("backspace", "enter", "y")
        assert played(user)[0] == "0 offer 1 give card:chest get cash:6"
        assert user.position["players"][1]["cards"] == ["chest"]


async def test_enter_declines_and_the_offer_can_then_be_improved():
    async with running(table()) as user:
        await user.press("t", "space", "m", "enter", "enter")
        assert played(user)[-1] == "1 decline"
        await user.press("t", "+", "enter")
        assert played(user)[-1] == "0 offer 1 give cash:120 get 21"


async def test_a_counter_offer_is_one_decision():
    async with running(table(None, OFFER)) as user:
        await user.press("c", "escape")
        assert played(user) == [OFFER]
        await user.press("c", "3", "0", "0", "enter")
        assert played(user)[1:] == ["0 decline", "0 offer 1 give 14,25 get 21,cash:300"]
        await user.press("y")
        assert owners(user, 14, 25, 21) == [1, 1, 0]


async def test_a_trade_by_mouse_alone():
    async with running(table()) as user:
        await user.click("t Trade")
        await user.click("Marina")
        await user.click("»")
        await user.click("»")
        await user.click("Send offer")
        await user.click("Accept")
        assert played(user) == ["0 offer 2 give cash:200 get 27", "2 accept"]


@pytest.mark.parametrize("level", ["hard", "rung8"])
async def test_a_cpu_names_a_price_that_it_then_accepts(level):
    settings.override(cpu_offers=False)
    async with running(table(duel(), seats=["human", f"cpu:{level}"])) as user:
        await user.press("t", "end", "a")
        price = int(re.search(r"if you pay \$([\d,]+)", user.text)[1].replace(",", ""))
        await user.press("enter")
        assert played(user)[:2] == [f"0 offer 1 give cash:{price} get 5", "1 accept"]


async def test_a_cpu_says_what_it_would_pay_for_what_is_ticked():
    settings.override(cpu_offers=False)
    async with running(table(duel(), seats=WITH_CPU)) as user:
        await user.press("t", "left", "end", "space", "a")
        price = int(re.search(r"I would pay \$([\d,]+)", user.text)[1].replace(",", ""))
        await user.press("enter")
        assert played(user)[0].endswith(f"get cash:{price}") and played(user)[1] == "1 accept"


async def test_a_cpu_says_why_it_refuses():
    settings.override(cpu_offers=False)
    async with running(table(duel(), seats=WITH_CPU)) as user:
        await user.press("t", "enter", "m", "enter")  # In a blank deal, Enter chooses.
        assert played(user)[1] == "1 decline" and "Ben: “" in user.text


async def test_a_cpu_counters_at_once_though_the_person_holds_the_floor():
    game = table(duel(turn=1), seats=WITH_CPU)
    game.match.ask_floor(0)
    async with running(game) as user:
        await user.press("t", "end", "space", "m", "enter")
        assert [text.split()[1] for text in played(user)] == ["offer", "decline", "offer"]
        await user.press("enter")
        assert "Ada: you have the floor" in user.text


async def test_cpu_offers_can_be_silenced_from_an_offer():
    async with running(table(duel(), "1 offer 0 give cash:500 get 39", seats=WITH_CPU)) as user:
        await user.press("m")
        assert played(user)[1:] == ["0 decline"] and not settings.cpu_offers


async def test_the_editor_opens_on_the_lot_that_would_complete_a_colour():
    async with running(table(midgame(more=deeds(3, 19)))) as user:
        await user.press("t")
        assert "Dai gives" in user.text and re.search(r"▸ \[ \] ▮ Clock Square +★", user.text)


async def test_a_price_beyond_the_players_cash_says_how_far():
    position = duel() | {"players": [{"cash": 10}, {}]}
    settings.override(cpu_offers=False)
    async with running(table(position, seats=WITH_CPU)) as user:
        await user.press("t", "end", "a")
        said = " ".join(line[10:70].strip("│ ") for line in user.text.splitlines())
        price, short = re.search(r"want \$([\d,]+), which is \$([\d,]+) more", said).groups()
        assert int(price.replace(",", "")) - int(short.replace(",", "")) == 10
