"""The whole way from a link to a move, in a real browser."""

import asyncio
from contextlib import suppress

import pytest

from engine.online.wire import requests
from tests.engine.online.rig import until
from tests.tui.online.browser import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so no browser can be tried")


async def press_until(tab, condition):
    """Enter is ignored if it follows a question too closely, so press it as slowly as a person would."""
    for _ in range(100):
        await asyncio.sleep(1)
        if condition():
            return None
        await tab.press("Enter")
        with suppress(TimeoutError):
            return await asyncio.wait_for(until(condition), 20)
    raise AssertionError("Enter has no effect.")


async def test_a_visitor_joins_a_table_moves_and_keeps_the_seat_over_a_reload(rig, host, tmp_path):
    (link,) = (await host()).links
    rig.stage({"turn": 1}, ["1 2"])
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2)))
    async with chromium(tmp_path / "chromium") as browser:
        tab = await browser.open(link)
        await tab.sees("Welcome to Meeple")
        await tab.press(*"Ben", "Enter")
        await tab.sees(ada.table.code)
        await tab.press("Enter")
        await tab.sees("I am ready")
        await press_until(tab, lambda: ada.table.chairs[1].ready)
        await ada.ask(requests.Start())
        await tab.sees("Ben: your move")
        await press_until(tab, lambda: ada.moves)
        assert ada.moves[:2] == ["1 roll", "* dice 1 2"] and ada.match.players[1].name == "Ben"

        await tab.reload()
        await tab.sees("for auction")
        await press_until(tab, lambda: "1 buy" in ada.moves)

    own = (link, link.replace("http", "ws"), "data:")
    assert [url for url in browser.fetched if not url.startswith(own)] == []
    assert len(browser.fetched) > 4 and browser.errors == []
