"""A tab without a browser: it speaks the page's messages, and keeps the regions as text."""

import json
import re
from html import unescape
from secrets import token_hex

import aiohttp
import pytest

from tests.engine.online.rig import PATIENCE

INSTANT = {"player_speed": "instant", "cpu_speed": "instant"}


class WireTab:
    def __init__(self, socket, hello):
        self.socket, self.hello = socket, hello
        self.parts, self.page, self.memory, self.others, self.ended = {}, {}, {}, [], None

    @classmethod
    async def connect(cls, web, folder, cookie="c", headers=(), **hello):
        cookies = {"Cookie": f"meeple-seats={cookie.ljust(32, cookie[0])}"} if cookie else {}
        socket = await web.ws_connect(f"{folder}ws", headers={**cookies, **dict(headers)}, compress=15)
        tab = cls(socket, {"tab": token_hex(8), "settings": INSTANT, **hello})
        await tab.send("hello", tab.hello)
        return tab

    async def send(self, *message):
        """Returns once the page shows what came of it, or has been ended."""
        await self.socket.send_json(message)
        await self.socket.send_json(["ping"])
        while await self.hear() not in ("pong", "end"):
            pass

    async def hear(self):
        heard = await self.socket.receive(PATIENCE)
        kind, *values = json.loads(heard.data) if heard.type is aiohttp.WSMsgType.TEXT else ("end", "closed")
        if kind == "parts":
            self.parts = ({} if "main" in values[0] else self.parts) | self._outer() | values[0]
        elif kind in ("page", "remember"):
            (self.page if kind == "page" else self.memory).update(values[0])
        elif kind == "end":
            self.ended = self.ended or values[0]
        elif kind != "pong":
            self.others.append((kind, *values))
        return kind

    def _outer(self):
        return {id: html for id, html in self.parts.items() if id in ("sheet", "notices")}

    async def until(self, condition):
        while not (found := condition()):
            assert not self.ended, f"The tab was ended: {self.ended}"
            await self.hear()
        return found

    async def end(self):
        return await self.until(lambda: self.ended)

    def html(self, region=None):
        return self.parts.get(region, "") if region else "".join(self.parts.values())

    def text(self, region=None):
        return unescape(re.sub(r"<[^>]*>", "", self.html(region)))

    async def sees(self, words, region=None):
        await self.until(lambda: words in self.text(region))

    def choices(self, region=None):
        """The open ones, as serial and id, the obvious one first."""
        found = re.findall(r'data-q="(\w+)" data-choice="([^"]+)"([^>]*)', self.html(region))
        found.sort(key=lambda it: "data-obvious" not in it[2])
        return [(serial, unescape(id)) for serial, id, rest in found if "aria-disabled" not in rest]

    async def choose(self, id, region=None):
        found = await self.until(lambda: [it for it in self.choices(region) if it[1] == id])
        await self.send("choose", *found[-1])

    async def change(self, id, value):
        found = await self.until(lambda: re.findall(rf'data-q="(\w+)" data-input="{id}"', self.html()))
        await self.send("change", found[-1], id, value)


@pytest.fixture
async def web():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def tab(site, web):
    """Opens a `WireTab`, and keeps it from being collected, which would close it."""
    kept = []

    async def open_tab(*cookie_and_headers, **hello):
        kept.append(await WireTab.connect(web, folder(site), *cookie_and_headers, **hello))
        return kept[-1]

    return open_tab


def folder(site):
    return f"http://127.0.0.1:{site.port}/{site.rig.server.lobby.store.server_id()}/"
