"""Zooloretto in a browser, to the result."""

import random
import re

import pytest
from playwright.async_api import expect

from tests.tui.web.browser import DESKTOP, PHONE, choice, obvious, press, settled
from tests.tui.web.test_tab import seated
from tests.tui.web.wire import tab, web
from tests.tui.zooloretto.positions import position, zoo

__all__ = ["tab", "web"]
LAST_ROUND = position(
    [
        zoo("elephant elephant", barn="popcorn", done=True),
        zoo("panda panda panda:m / kiosk", "flamingo flamingo", barn="flamingo", coins=3),
    ],
    ["", None, "panda:f barrow"],
    round=12,
    turn=1,
    bag={"coin": 5},
)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["taps", "mouse"])
async def test_a_last_round_is_played_to_the_result(visitors, size):
    ada, page = await visitors.play("zooloretto", size, position=LAST_ROUND)
    sums, pandas = page.locator(".own-zoo .sums"), page.locator("#zoo-1-e0")

    await press(page.locator("#rival-0 .look"))
    await expect(page.locator(".scoring")).to_contain_text("a stall in the barn")
    await press(page.locator(".sheet [data-back]"))

    await press(page.locator("#zoo-1-barn .stored button"))
    await expect(page.locator("#zoo-1-e1 .brings")).to_have_text("+6 −$1")
    await press(page.locator("#zoo-1-e1"))
    await expect(sums).to_have_text("9pt · $2")

    await press(choice(page, "draw"))
    await expect(page.locator("#truck-0 .planned")).to_have_count(1)
    await press(page.locator("#truck-2"))

    await press(page.locator("#truck-2"))
    await expect(pandas.locator(".planned")).to_have_count(2)
    await expect(sums).to_have_text("9 → 16pt · $2 → $3")
    await press(page.get_by_role("button", name="Take truck 3"))
    await press(page.get_by_role("button", name="female panda", exact=True))
    await press(pandas)

    await page.reload()
    await settled(page)
    await expect(pandas).to_contain_text("5/5")
    await expect(page.locator(".hand button")).to_have_accessible_name("fruit barrow")
    await ada.sync()
    assert ada.match.history[-1][1].verb == "load"

    await press(obvious(page))
    await expect(page.locator("#ask")).to_contain_text("Ben wins!")
    await expect(page.locator(".final tr").nth(1)).to_contain_text("Ben")
    await ada.sync()
    assert ada.match.over
    assert [move.verb for _state, move in ada.match.history] == [
        *("move", "draw", "tile", "load", "take", "place", "place")
    ]


async def test_any_taps_on_the_board_and_the_buttons_lead_to_the_result(site, tab):
    zoos = [zoo("camel", "panda / kiosk", barn="flamingo elephant snacks", coins=14) for _seat in range(2)]
    site.rig.stage(position(zoos, ["", "", ""], turn=1, bag={"coin": 8, "panda": 6, "camel": 6}))
    ada, page = await seated(site, tab)
    ada.play_on()
    pick = random.Random(1).choice
    while await page.until(lambda: page.choices("ask")) and "result" not in page.html("ask"):
        region = "sheet" if page.html("sheet") else "ask"
        board = "" if page.html("sheet") else page.html("players") + page.html("board") + page.html("ask")
        taps = [("choose", *it) for it in page.choices(region)] * 3 + [("back",)] * (region == "sheet")
        taps += [("target", it) for it in re.findall(r'data-target="(\w+)"', board)]
        picks = re.findall(r'data-q="(\w+)" data-input="(\w+)" data-value="(\d)"', board)
        taps += [("change", serial, id, int(value)) for serial, id, value in picks]
        await page.send(*pick(taps))
    await ada.sync()
    assert ada.match.over and not page.ended
