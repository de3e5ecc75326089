import json

import pytest
from playwright.async_api import async_playwright

from engine.online.wire import requests
from tests.engine.online.rig import PATIENCE, QUICK, rig, until
from tests.tui.online.conftest import the_same_luck
from tests.tui.web.browser import (
    CHROMIUM,
    DESKTOP,
    FLAGS,
    PATIENT,
    UNHURRIED,
    choice,
    obvious,
    press,
    settled,
)
from tui.play.online.hosting import Hosting, HostOptions
from tui.play.online.sharing import table_link

__all__ = ["rig", "the_same_luck"]
INSTANT = {"player_speed": "instant", "cpu_speed": "instant", "auto_speed": "instant", "table_talk": False}


class Site:
    """The rig's server with its page."""

    def __init__(self, rig):
        self.rig, self.hosting, self.port = rig, None, 0

    async def start(self, password=None, public_url=None, **limits):
        """In place of any before it, on the same ports and file."""
        self.stop()
        options = HostOptions(port=self.rig.port, web=True, web_port=self.port, data=self.rig.data)
        options.password, options.public_url, options.limits = password, public_url, QUICK._replace(**limits)
        self.hosting = Hosting(options)
        await self.hosting.start()
        self.rig.server, self.rig.port = self.hosting.server, self.hosting.addresses[0].port
        self.link = self.hosting.links[0]
        self.port = self.port or int(self.link.split(":")[2].split("/")[0])

    def stop(self):
        if self.hosting:
            self.hosting.stop()


class Visitors:
    def __init__(self, browser, site):
        self.browser, self.site, self.errors = browser, site, []

    async def device(self, size=DESKTOP, *, settings=INSTANT, scripts=(UNHURRIED, PATIENT), **options):
        """A browser with cookies and storage of its own. Any size but the desktop's has a touch screen."""
        phone = {"has_touch": size != DESKTOP, "is_mobile": size != DESKTOP}
        options = {"locale": "en", "reduced_motion": "reduce", **phone, **options}
        device = await self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        device.set_default_timeout(PATIENCE * 1000)
        device.on("weberror", lambda error: self.errors.append(error.error.stack))
        device.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        memory = json.dumps({"settings": settings})
        kept = f"localStorage[location.origin + location.pathname] ??= {json.dumps(memory)}"
        for script in (*scripts, f"if (location.host) {kept}"):
            await device.add_init_script(script)
        return device

    async def open(self, code=None, size=DESKTOP, *, device=None, **options):
        """A new tab at the home page, or at a table's link."""
        page = await (device or await self.device(size, **options)).new_page()
        await page.goto(table_link(self.site.link, code) if code else self.site.link)
        await settled(page)
        return page

    async def join(self, code, size=DESKTOP, *, name="Ben", **options):
        """Accepts an invitation."""
        page = await self.open(code, size, **options)
        await page.locator("[autocomplete=nickname]").fill(name)
        await press(obvious(page))
        return page

    async def play(self, game="metropolis", size=DESKTOP, *, position=None, dice=(), setup=None, **options):
        """Ada, a bare client in seat 0, and Ben's page in seat 1, in a game that has begun."""
        self.site.rig.stage(position, dice)
        ada = await self.site.rig.client()
        await ada.ask(requests.Create(setup=requests.Setup(game=game, seats=2, **(setup or {}))))
        page = await self.join(ada.table.code, size, **options)
        await press(choice(page, "ready"))
        await until(lambda: ada.table.chairs[1] and ada.table.chairs[1].ready)
        await ada.ask(requests.Start())
        await page.wait_for_selector("#ask", state="attached")
        return ada, page


@pytest.fixture
async def site(rig):
    await (served := Site(rig)).start()
    yield served
    served.stop()


@pytest.fixture
async def visitors(site):
    """A script's error, or a breach of the page's policy, fails the test."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed, so no browser can be tried")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield (made := Visitors(browser, site))
        await browser.close()
    assert made.errors == []
