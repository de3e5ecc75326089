"""Metropolis in a browser. Ben has the page, and Ada a bare client."""

import pytest
from playwright.async_api import expect

from metropolis import events
from tests.tui.metropolis.positions import deeds
from tests.tui.web.browser import DESKTOP, PHONE, choice, obvious, press, settled
from tui.metropolis.web.motion import Motion

POSITION = {
    "round": 12,
    "turn": 1,
    "players": [{"cash": 900, "at": 0}, {"cash": 400, "at": 12}],
    "deeds": {**deeds(0, 21, 23, 24, houses=5), **deeds(0, 14), **deeds(1, 11, 13, 25)},
}


async def ada_plays(ada, *moves):
    for move in moves:
        await ada.play_when_asked(f"0 {move}")


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
async def test_a_game_to_its_result(visitors, size):
    ada, page = await visitors.play("metropolis", size, position=POSITION, dice=["3 4", "4 6", "2 3"])
    ask = page.locator("#ask")

    await press(page.locator("#square-24"))
    await expect(page.locator(".looked .current")).to_have_text("$1,100")
    await press(page.locator(".looked"))
    await expect(page.locator(".looked")).to_have_count(0)

    await press(choice(page, "roll"))
    await expect(ask).to_contain_text("buy Clock Square?")
    await press(page.locator("#square-19"))  # A tap on the board never spends.
    await press(choice(page, "metropolis.auction"))
    await press(ask.locator('[data-step="1"]'))
    await press(choice(page, "bid"))
    await ada_plays(ada, "pass", "roll")
    await expect(page.locator("#square-19.owned")).to_be_visible()

    await press(choice(page, "metropolis.trade"))
    await press(page.locator("#square-14"))
    await press(ask.get_by_role("button", name="North Line"))
    await page.reload()
    await settled(page)
    await expect(ask.locator("[aria-pressed=true]")).to_contain_text(["North Line", "Opera Place"])
    await expect(page.locator(".plot.lit")).to_have_count(2)
    await expect(ask).to_contain_text("completes pink")
    await press(choice(page, "send"))
    await ada_plays(ada, "accept")

    await press(choice(page, "metropolis.assets"))
    await press(page.locator("#square-11"))
    await press(ask.get_by_role("button", name="Poets Way: with 1 house"))
    await press(choice(page, "confirm"))
    await expect(page.locator(".plot.owned.west .built i")).to_have_count(2)

    await press(choice(page, "roll"))
    await expect(ask).to_contain_text("$1,100 for Grand Avenue")
    await press(obvious(page))
    await press(ask.get_by_role("button", name="Go bankrupt", exact=True))
    await expect(ask.locator(".standings .won")).to_contain_text("Ada")
    await ada.sync()
    own = [move for move in ada.moves if move.startswith("1 ")]
    assert own == [
        *("1 roll", "1 auction", "1 bid 20", "1 offer 0 give 25 get 14"),
        *("1 build 11", "1 build 13", "1 roll", "1 bankrupt"),
    ]


def test_rent_is_paid_once_the_pawn_has_walked_past_go():
    told = [
        events.DiceRolled(seat=0, first=1, second=3, purpose="move"),
        events.Moved(seat=0, start=37, end=1, how="dice"),
        events.RentPaid(seat=0, owner=1, square=1, amount=4),
    ]
    motion = Motion(told)
    steps, begins, ends = motion.walks[0]
    assert steps == 4 and 0 < begins < ends
    assert motion.payments == [(0, 1, 4, ends)]
