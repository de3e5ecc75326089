"""Provisional bankruptcy, rescues and bankruptcy."""

import re

from tests.tui.driver import running
from tests.tui.metropolis.positions import PLEDGES, TO_HOTEL, deeds, midgame, played, ruinous, table
from tui.prefs.settings import settings

NO_HELP = ("0 appeal", "2 pass", "3 pass")


def cash(user):
    return [player["cash"] for player in user.position["players"]]


async def test_one_key_pays_in_the_least_harmful_way():
    async with running(table(ruinous(800), *TO_HOTEL)) as user:
        assert "Ada owes ▲ Ben $1,100 for Grand Avenue" in user.text and "least harmful" in user.text
        assert "Go bankrupt" not in user.text
        await user.press("enter")
        assert cash(user)[1] == 915 + 1100 and user.position["debt"] is None


async def test_the_debtor_may_raise_the_money_by_hand():
    async with running(table(ruinous(1000), *TO_HOTEL)) as user:
        await user.press("b")
        assert "Still to raise: $100" in user.text
        await user.press("end", "m", "enter")
        assert played(user)[2:] == ["0 mortgage 25", "0 pay"] and cash(user)[0] == 0


async def test_an_appeal_two_pledges_and_the_rescue():
    async with running(table(ruinous(), *TO_HOTEL)) as user:
        assert "$420 short" in user.text and "Go bankrupt" not in user.text
        await user.press("enter")
        assert "Cleo: will you help?" in user.text
        await user.press("t", "end", "space", *"350")
        assert "leaves the debt $170 short" in user.text
        await user.press("enter", "t", "down", "down", "down", "space", *"300", "enter")
        assert played(user)[2:] == list(PLEDGES) and "This is enough" in user.text
        await user.press("space", "enter")
        assert "short" in user.text and played(user)[-1] == PLEDGES[-1]
        await user.press("space", "enter", "enter")
        assert played(user)[5] == "0 rescue 2,3" and user.position["debt"] is None
        assert user.position["deeds"]["25"]["owner"] == 2 and user.position["out"] == []


async def test_the_debtor_chooses_among_sufficient_sets():
    pledges = ("0 appeal", "2 pledge give cash:350 get 25", "3 pledge give cash:400 get 16")
    async with running(table(ruinous(400), *TO_HOTEL, *pledges)) as user:
        await user.press("space", "down", "space", "enter")
        assert played(user)[-1] == "0 rescue 3"


async def test_a_rescue_warns_of_the_buildings_that_it_sells():
    position = ruinous()
    position["deeds"] |= deeds(0, 11, 13, 14, houses=1)
    async with running(
        table(position, *TO_HOTEL, "0 appeal", "2 pledge give cash:380 get 11", "3 pass")
    ) as user:
        assert "Your pink buildings are sold first." in user.text


async def test_a_helper_may_mortgage_first_and_may_pass():
    async with running(table(ruinous(), *TO_HOTEL, "0 appeal")) as user:
        await user.press("b", "end", "m", "enter", "enter")
        assert played(user)[3:] == ["2 mortgage 12", "2 pass"] and "no pledge" in user.text


async def test_an_accepted_offer_becomes_a_pledge_and_has_no_counter():
    async with running(table(ruinous(400), *TO_HOTEL)) as user:
        await user.press("t", "left", "end", "space", *"350", "enter")
        assert "Accepting makes this your pledge" in user.text and "Counter" not in user.text
        await user.press("y", "enter")
        assert played(user)[2:] == ["0 offer 2 give 25 get cash:350", "2 accept", "0 rescue 2"]


async def test_bankruptcy_is_never_automatic_and_enter_never_confirms_it():
    settings.override(play_forced_moves=True)
    async with running(table(ruinous(), *TO_HOTEL, *NO_HELP)) as user:
        await user.press("y", "enter", "enter", "enter")
        assert user.position["out"] == [] and "To ▲ Ben: $180, Rose Court" in user.text
        await user.press("y")
        assert user.position["out"] == [0] and user.position["deeds"]["11"]["owner"] == 1


async def test_the_banks_auctions_follow_a_bankruptcy_to_the_bank():
    position = {"players": [{"cash": 5, "at": 1}, {}, {}], "deeds": deeds(0, 37, 39, mortgaged=True)}
    async with running(table(position, "0 roll", "* dice 1 2", "0 appeal", "1 pass", "2 pass")) as user:
        await user.press("enter")
        assert "To be auctioned by the bank" in user.text
        await user.press("y")
        assert "1 more to come" in user.text and "CROWN PLAZA" in user.text
        await user.press("d", "n", "n", "s", "n")
        assert [user.position["deeds"][square]["owner"] for square in ("37", "39")] == [1, 2]


async def test_the_last_person_to_go_bankrupt_can_watch_or_skip_to_the_result():
    settings.override(cpu_speed="slow")
    seats = ["human", "cpu:easy", "cpu:easy", "cpu:easy"]
    game = table(ruinous(), *TO_HOTEL, *NO_HELP, seats=seats, options={"max_rounds": 14})
    async with running(game) as user:
        await user.press("enter")
        await user.press("y", settle=False)
        await user.sees("can watch the rest")
        await user.press("x")
        assert game.match.over and "Rematch" in user.text and "bankrupt" in user.text


async def test_forced_moves_leave_a_helper_the_chance_to_pledge():
    settings.override(play_forced_moves=True)
    position = midgame(cash=(10, 915, 380, 505), at=(19, 24, 7, 35))
    position["deeds"] = {**deeds(0, 1), **deeds(1, 21, 23, 24, houses=5)}
    async with running(table(position, *TO_HOTEL, "0 appeal")) as user:
        assert "Cleo: will you help?" in user.text


async def test_each_pledge_shows_its_net_help_and_a_rescuer_is_remembered():
    async with running(table(ruinous(), *TO_HOTEL, *PLEDGES)) as user:
        assert all(words in user.text for words in ("+$250", "+$210", "rescues $460"))
        await user.press("enter")
        assert user.text.count("came to the rescue") == 2 and "no pledge" not in user.text


async def test_one_key_raises_a_pledge_to_what_would_be_enough():
    async with running(table(ruinous(500), *TO_HOTEL, "0 appeal")) as user:
        assert "everything goes to ▲ Ben" in user.text
        await user.press("t", "end", "space", "m")
        assert "leaves the debt $99 short" in user.text
        await user.press("m", "enter")
        assert played(user)[-1] == "2 pledge give cash:200 get 25"


async def test_a_rescue_and_a_bankruptcy_by_mouse_alone():
    async with running(table(ruinous(), *TO_HOTEL, *PLEDGES)) as user:
        for words in ("[x]", "[ ]", "Take the rescue", "Pay this way"):
            await user.click(words)
        assert "0 rescue 2,3" in played(user) and user.position["debt"] is None
    async with running(table(ruinous(), *TO_HOTEL)) as user:
        for words in ("Appeal for help", "⏎ Pass", "⏎ Pass", "Go bankrupt…", "y Go bankrupt"):
            await user.click(words)
        assert user.position["out"] == [0]


async def test_the_advice_counts_the_houses_to_sell():
    position = ruinous(600)
    position["deeds"] |= deeds(0, 11, 13, 14, houses=4)
    async with running(table(position, *TO_HOTEL)) as user:
        advised = re.search(r"Sell (\d+) houses on ", user.text)
        await user.press("enter")
        assert int(advised[1]) == sum(move.startswith("0 sell") for move in played(user)) > 1


async def test_a_closed_appeal_says_why():
    async with running(table(ruinous(), *TO_HOTEL, *PLEDGES)) as user:
        assert "Appeal" not in user.text
        why = str(user.page.panel.question["metropolis.appeal"].why_not)
        await user.press("a")
        assert why in user.text and played(user)[-1] == PLEDGES[-1]
