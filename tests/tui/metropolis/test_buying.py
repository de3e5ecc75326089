"""Buying, mortgaging to pay, and auctions."""

from unittest.mock import patch

import pytest

from tests.tui.driver import running
from tests.tui.metropolis.positions import TO_ORANGE, deeds, midgame, played, table
from tui.kit.guard import KeyGuard

POOR = (50, 915, 180, 305)


def auction(*moves, **position):
    return table(midgame(**position), *TO_ORANGE, "0 auction", *moves)


async def test_buying_shows_what_it_leaves_and_completes():
    async with running(table(None, *TO_ORANGE)) as user:
        assert all(words in user.text for words in ("PROPERTY", "$440 left", "completes orange"))
        await user.press("enter")
        assert user.position["deeds"]["19"]["owner"] == 0 and user.position["players"][0]["cash"] == 440


async def test_it_says_who_holds_the_rest_of_the_colour():
    async with running(table(midgame(more=deeds(1, 16)), *TO_ORANGE)) as user:
        assert "Rest of orange: ▲ Ben, ● Ada" in user.text


async def test_a_key_that_comes_before_the_question_is_seen_buys_nothing():
    async with running(table(None, *TO_ORANGE)) as user:
        with patch.object(KeyGuard, "SEEN", 3600):
            await user.press("enter", "a")
            await user.click("Buy for")
        assert user.position["phase"] == "buy"


async def test_a_buyer_short_of_cash_is_led_through_mortgaging():
    async with running(table(midgame(cash=POOR), *TO_ORANGE)) as user:
        assert "$150 short" in user.text
        await user.press("enter")
        assert "This covers the $200" in user.text
        await user.press("enter")
        assert user.position["deeds"]["19"]["owner"] == 0
        assert [text.split()[1] for text in played(user)[3:]] == ["mortgage", "mortgage", "pay"]


async def test_the_buyer_may_choose_other_mortgages():
    async with running(table(midgame(cash=POOR), *TO_ORANGE, "0 buy")) as user:
        await user.press("c", "enter")
        assert "Another $150 must be raised" in user.text
        await user.press("end", "m", "home", "m", "down", "m")
        assert "Cash now covers the $200" in user.text
        await user.press("enter")
        assert sum(deed["mortgaged"] for deed in user.position["deeds"].values()) == 3
        assert user.position["deeds"]["25"]["mortgaged"] and user.position["players"][0]["cash"] == 20


async def test_beyond_reach_enter_starts_the_auction():
    position = {"players": [{"cash": 90, "at": 12}, {}]}
    async with running(table(position, *TO_ORANGE)) as user:
        assert "out of reach" in user.text
        await user.press("enter")
        assert user.position["phase"] == "auction"


@pytest.mark.parametrize(
    ("keys", "bid"),
    [
        ("enter", 110),
        ("a", 110),
        ("s", 150),
        ("d", 200),
        ("3 7 0 enter", 370),
        ("３ ７ ０ enter", 370),
        ("+ + - enter", 120),
        ("2 5 5 backspace 0 enter", 250),
    ],
)
async def test_bidding(keys, bid):
    async with running(auction("0 bid 100")) as user:
        await user.press(*keys.split())
        assert user.position["auction"] == {"square": 19, "bid": bid, "bidder": 1}


@pytest.mark.parametrize(
    ("amount", "why"), [("155", "multiple of $10"), ("90", "at least $110"), ("9000", "out of reach")]
)
async def test_a_bad_bid_says_why(amount, why):
    async with running(auction("0 bid 100")) as user:
        await user.type(amount)
        await user.press("enter")
        assert why in user.text and user.position["to_act"] == 1


async def test_one_who_stays_out_is_not_asked_again_in_this_auction():
    async with running(auction()) as user:
        await user.press("q", "a", "a", "n")
        assert played(user)[-1] == "0 pass" and user.position["to_act"] == 1
        await user.press("n")
        assert user.position["deeds"]["19"]["owner"] == 2 and not user.page.session.highest_bids


async def test_an_auction_by_mouse_alone():
    async with running(table(None, *TO_ORANGE)) as user:
        await user.click("Put up for auction")
        await user.click(" + ")
        await user.click("Bid $20")
        await user.click("s $70")
        for _ in range(3):
            await user.click("n Pass")
        assert user.position["deeds"]["19"]["owner"] == 1 and user.position["players"][1]["cash"] == 845


async def test_buyer_and_bidders_see_whose_colour_is_at_stake():
    async with running(table(midgame(at=(2, 12, 7, 35), turn=1), "1 roll", "* dice 3 4")) as user:
        assert "Ada needs it to complete orange." in user.text
        await user.press("a", "n", "n", "n")
        assert "Auction · ● Ada" in user.text and "This completes orange!" in user.text


@pytest.mark.parametrize(
    ("keys", "move"), [("enter", "1 pass"), ("y", "1 bid 510"), ("m 6 0 0 enter", "1 bid 510")]
)
async def test_above_the_list_price_it_takes_more_than_enter_to_bid(keys, move):
    async with running(auction("0 bid 500")) as user:
        await user.press(*keys.split())
        assert played(user)[4] == move and not user.page.dialogs


async def test_whoever_cannot_reach_the_next_bid_is_not_asked():
    async with running(auction("0 bid 500")) as user:
        assert "a $510" in user.text and "s $550" in user.text and "d $600" in user.text
        await user.press("y")
        assert played(user)[4:] == ["1 bid 510", "2 pass", "3 pass"] and user.page.acting == 0
