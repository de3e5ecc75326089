"""The page in a real browser, with keys on a desktop and with touch on a phone."""

import asyncio
import json
from itertools import cycle
from time import monotonic

import pytest

from engine.online.wire import requests
from tests.engine.online.rig import PATIENCE, until
from tests.tui.online.browser import CHROMIUM, FIND, PHONE, SCREEN, chromium
from tui.kit.guard import KeyGuard
from tui.play.online.sharing import table_link

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so no browser can be tried")

CTRL = 2
KEYBOARD_OPEN = "document.activeElement.id === 'field'"
SELECT_CODE = "getSelection().selectAllChildren(document.querySelector('#rows div'))"
NO_WEBSOCKETS = "WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close() {} }"
FONT_PIXELS = "parseFloat(getComputedStyle(document.querySelector('#rows span')).fontSize)"
ROWS = "document.querySelectorAll('#rows div').length"
SHORT_GAMES = {
    "metropolis": ({"turn": 1}, {"max_rounds": 2}, ["⏎"]),
    "zooloretto": (
        {"turn": 1, "bag": {"coin": 4, "panda": 4, "camel": 4, "elephant": 4}},
        {},
        ["Draw a tile", "⏎", "Take a truck", "⏎"],
    ),
}
"""A position, options, and buttons that lead to the result."""


@pytest.fixture
async def link(host):
    return (await host()).links[0]


@pytest.fixture
async def browser(link, tmp_path):
    async with chromium(tmp_path / "chromium") as browser:
        await browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
        yield browser
    own = (link, link.replace("http", "ws"), "data:")
    assert [url for url in browser.fetched if not url.startswith(own)] == []
    assert len(browser.fetched) > 4 and browser.errors == []


async def table_of_ada(rig, game, seats=2, **setup):
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game=game, seats=seats, **setup)))
    return ada


async def tap_until(tab, buttons, done):
    """Taps the buttons in turn, as slowly as a person, since a hasty tap is ignored."""
    deadline = monotonic() + PATIENCE
    for words in cycle(buttons):
        await asyncio.sleep(KeyGuard.SEEN)
        if done():
            return
        assert monotonic() < deadline and not await tab.value(KEYBOARD_OPEN), await tab.text()
        if place := await tab.value(f"{FIND}({json.dumps(words)})"):
            assert place["height"] >= 40
            await tab.drag((place["x"], place["y"]))


@pytest.mark.parametrize("game", SHORT_GAMES)
async def test_a_phone_plays_to_the_result_by_taps(rig, link, browser, tmp_path, game):
    position, options, buttons = SHORT_GAMES[game]
    rig.stage(position)
    ada = await table_of_ada(rig, game, options=options)
    tab = await browser.open(table_link(link, ada.table.code), PHONE)
    await tab.sees("Welcome to Meeple")
    assert await tab.value(FONT_PIXELS) >= 14 and not await tab.value(KEYBOARD_OPEN)
    await tab.tap("Name")
    await tab.until(KEYBOARD_OPEN)
    await tab.call("Input.imeSetComposition", text="やまだ", selectionStart=3, selectionEnd=3)
    await tab.call("Input.insertText", text="山田")
    await tab.sees("山田")
    await tab.tap("Connect")
    await tab.sees("I am ready")
    await tap_until(tab, ["I am ready"], lambda: ada.table.chairs[1].ready)
    await ada.ask(requests.Start())
    ada.play_on()
    assert (await tab.find(buttons[0]))["height"] >= 40 and ada.match.players[1].name == "山田"

    for size, wide in ((PHONE[::-1], True), (PHONE, False)):
        await tab.resize(*size)
        await tab.until(f"{ROWS} < 32 === {json.dumps(wide)}")
        await tab.find(buttons[0])
    await tap_until(tab, buttons, lambda: ada.game.finished)

    await tab.sees("Rematch")
    await tab.reload()
    assert (await tab.tap("Download"))["height"] >= 40
    await until((record := tmp_path / f"{game}-online.json").exists)
    assert json.loads(record.read_text("utf-8"))["moves"] == ada.record["moves"]


async def test_a_phones_keyboard_leaves_the_field_in_view_and_swipes_scroll(rig, link, browser):
    (ada,) = await rig.gather(people=1, cpus=["easy"])
    tab = await browser.open(table_link(link, ada.table.code), PHONE)
    await tab.sees("Welcome to Meeple")
    await tab.press(*"Sam", "Enter")
    await tab.tap("Chat")
    await tab.until(KEYBOARD_OPEN)
    rows = await tab.value(ROWS)
    await tab.resize(PHONE[0], 480)
    await tab.until("document.activeElement.getBoundingClientRect().bottom <= 480")
    await tab.call("Input.insertText", text="hello")
    await tab.sees("hello")
    assert await tab.value(ROWS) == rows
    await tab.resize(*PHONE)
    await tab.until("document.getElementById('screen').style.top === '0px'")  # Or the tap would miss.
    await tab.tap("send")
    await tab.sees("Sam: hello")
    await tab.tap("back")
    await tab.until(f"!({KEYBOARD_OPEN})")

    await tab.tap("This table")
    await tab.sees("How to play")
    before = (await tab.text()).splitlines()
    await tab.drag(*[(200, y) for y in range(600, 390, -50)])
    await tab.until(f"{SCREEN}[10] === {json.dumps(before[20])}")
    assert before[10] != before[20]


async def test_a_seat_follows_its_tab_and_its_personal_link(rig, link, browser):
    rig.stage({"turn": 2})
    ada = await table_of_ada(rig, "zooloretto", 3)
    tabs = []
    for name in ("Ben", "Cleo"):
        tabs.append(tab := await browser.open(table_link(link, ada.table.code)))
        await tab.sees("Welcome to Meeple")
        await tab.press("u", modifiers=CTRL)
        await tab.press(*name, "Enter")
        await tab.sees("I am ready")
        await asyncio.sleep(KeyGuard.FIRST_REPEAT)
        await tab.press("Enter")
        await tab.sees("I am not ready")
    ben, cleo = tabs
    await ada.ask(requests.Say(text="Old news"))

    await cleo.value(SELECT_CODE)
    await cleo.press("c", modifiers=CTRL, commands=["copy"])
    await cleo.value("getSelection().removeAllRanges()")
    await cleo.press("/")
    await cleo.until(KEYBOARD_OPEN)
    await cleo.press("v", modifiers=CTRL, commands=["paste"])
    await ada.ask(requests.Start())
    await cleo.until(
        "document.title.includes('Your move') && sessionStorage[location.origin + '/'].includes('code')"
    )

    await ben.close()
    await cleo.reload()
    await cleo.sees("Old news")
    await cleo.press(*" dude", "Enter")
    await until(lambda: len(ada.chat) == 2)
    assert (ada.chat[1].name, ada.moves) == ("Cleo", [])
    assert ada.chat[1].text.split()[-2:] == [ada.table.code, "dude"]
    assert "Old news" not in (await cleo.text()).splitlines()[0]

    ben = await browser.open(link)
    await ben.sees("Cleo")
    await ben.sees("ZOOLORETTO")
    await until(lambda: ada.table.chairs[1].present)
    assert await ben.value("document.title") == "Meeple"

    await ada.ask(requests.Share())
    device = await browser.call("Target.createBrowserContext")
    other = await browser.open(table_link(link, ada.personal_code), device=device)
    await other.until("location.search && !location.hash")
    assert len(rig.tables[ada.table.code].seating.seats[0].devices) == 1
    await ada.ask(requests.Share(on=False))
    await other.sees("has been revoked")


async def test_without_websockets_a_reload_keeps_a_spectators_name_language_and_theme(rig, link, browser):
    ada, _ben = await rig.start(position={})
    tab = await browser.open(table_link(link, "no-such-1"), script=NO_WEBSOCKETS)
    await tab.sees("Welcome to Meeple")
    await tab.press("ArrowUp", "Enter")
    await tab.until(KEYBOARD_OPEN)
    await tab.press(*"Sam", "ArrowDown", "ArrowDown", "Enter")
    await tab.sees("kept in this browser")
    assert "volume" not in await tab.text()
    await tab.press("ArrowLeft", "ArrowDown", "ArrowRight", "Escape", "ArrowDown", "Enter")
    await tab.sees("no-such-1")
    await tab.sees(ada.table.code)
    await tab.press("Enter")
    await tab.until(f"location.search === '?table={ada.table.code}'")
    light = await tab.value("document.body.style.background")

    await tab.reload()
    await tab.sees("ラウンド")
    assert await tab.value("document.body.style.background") == light != "rgb(18, 21, 28)"
    await until(lambda: ada.table.spectators == ["Sam"])
