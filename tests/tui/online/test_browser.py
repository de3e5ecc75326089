"""The page in a real browser, with keys on a desktop and with touch on a phone."""

import asyncio

import pytest

from engine.online.wire import requests
from tests.engine.online.rig import until
from tests.tui.online.browser import CHROMIUM, chromium
from tui.kit.guard import KeyGuard
from tui.online.sharing import table_link

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so no browser can be tried")

CTRL = 2
KEYBOARD_OPEN = "document.activeElement.id === 'field'"
SELECT_CODE = "getSelection().selectAllChildren(document.querySelector('#rows div'))"
NO_WEBSOCKETS = "WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close() {} }"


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
    assert len(rig.rooms[ada.table.code].seating.seats[0].devices) == 1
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
