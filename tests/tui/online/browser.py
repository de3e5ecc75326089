"""Headless Chromium, driven over its DevTools pipe. It can resolve no name and uses no proxy."""

import asyncio
import json
import os
import shutil
import signal
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count
from time import monotonic, time

from tests.engine.online.rig import PATIENCE, until

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    *("--disable-dev-shm-usage", "--remote-debugging-pipe"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
ON_DESCRIPTORS_3_AND_4 = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
KEY_CODES = {"Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
DESKTOP, PHONE = (1280, 800), (390, 844)
SCREEN = "[...document.querySelectorAll('#rows div, #cover:not([hidden])')].map(row => row.textContent)"
STOPPED_CLOCK = "performance.now = () => 0;"
"""The page opens a phone's keyboard only if the app answers a tap soon, which a busy machine may not."""
FIND = """(async (words) => {
  const { cell, cellAt, spotAt } = await import(new URL("screen.js", document.scripts[0].src));
  for (const row of [...document.querySelectorAll("#rows div")].reverse()) {
    let at = row.textContent.indexOf(words);
    if (at < 0) continue;
    const span = [...row.children].find((each) => (at -= each.textContent.length) < 0);
    const box = span.getBoundingClientRect();
    const x = box.right + ((at + 0.5) * box.width) / span.textContent.length, y = box.top + box.height / 2;
    const spot = spotAt(cellAt({ clientX: x, clientY: y }));
    if (spot?.[4]) return { x, y, height: spot[3] * cell.height };
  }
})"""


class Browser:
    def __init__(self, process):
        self._process, self._numbers, self._answers = process, count(1), {}
        self.fetched, self.errors = [], []

    async def read(self):
        while True:
            message = json.loads((await self._process.stdout.readuntil(b"\0"))[:-1])
            values = message.get("params")
            match message.get("method"):
                case None:
                    self._answers[message["id"]] = message
                case "Network.requestWillBeSent":
                    self.fetched.append(values["request"]["url"])
                case "Network.webSocketCreated":
                    self.fetched.append(values["url"])
                case "Runtime.exceptionThrown":
                    self.errors.append(values["exceptionDetails"])
                case "Log.entryAdded" if values["entry"]["level"] == "error":
                    self.errors.append(values["entry"]["text"])

    async def call(self, method, session=None, **values):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": values, **(session or {})}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        await until(lambda: number in self._answers or self._process.returncode is not None)
        answer = self._answers.pop(number, "Chromium has ended.")
        assert "result" in answer, answer
        return answer["result"]

    async def open(self, url, size=DESKTOP, device=None, script=""):
        """A phone has a touch screen. Each `device` has cookies and storage of its own."""
        target = await self.call("Target.createTarget", url="about:blank", **(device or {}))
        tab = Tab(self, target, await self.call("Target.attachToTarget", **target, flatten=True))
        for domain in ("Network", "Runtime", "Log", "Page"):
            await tab.call(f"{domain}.enable")
        tab.touch = size != DESKTOP
        await tab.call("Emulation.setTouchEmulationEnabled", enabled=tab.touch)
        await tab.call("Emulation.setFocusEmulationEnabled", enabled=True)
        await tab.resize(*size)
        await tab.call("Page.addScriptToEvaluateOnNewDocument", source=STOPPED_CLOCK + script)
        await tab.call("Page.navigate", url=url)
        return tab


class Tab:
    def __init__(self, browser, target, session):
        self.close = partial(browser.call, "Target.closeTarget", **target)
        self.call = partial(browser.call, session=session)
        self.touch = False

    async def value(self, script):
        answer = await self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    async def text(self):
        return "\n".join(await self.value(SCREEN))

    async def until(self, script):
        """The script's value, once it has one."""
        deadline = monotonic() + PATIENCE
        while not (value := await self.value(script)):
            assert monotonic() < deadline, f"{script[-80:]} never held:\n{await self.text()}"
            await asyncio.sleep(0.05)
        return value

    async def sees(self, words):
        await self.until(f"{SCREEN}.join().includes({json.dumps(words)})")

    async def resize(self, width, height, density=1):
        size = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": self.touch}
        await self.call("Emulation.setDeviceMetricsOverride", **size)

    async def reload(self):
        await self.value("document.body.replaceChildren()")
        await self.call("Page.reload")

    async def press(self, *keys, **more):
        for key in keys:
            named = {"windowsVirtualKeyCode": KEY_CODES[key]} if key in KEY_CODES else {"text": key}
            await self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **(more or named))
            await self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    async def find(self, words):
        """The lowest place with these words that answers a tap, and how high it is."""
        await self.sees(words)
        return await self.until(f"{FIND}({json.dumps(words)})")

    async def tap(self, words):
        place = await self.find(words)
        await self.drag((place["x"], place["y"]))
        return place

    async def drag(self, *points):
        """The events go out together, since a wait between them could turn a tap into a long press."""
        start, *moves = [[{"x": x, "y": y}] for x, y in points]
        events = [("touchStart", start), *(("touchMove", move) for move in moves), ("touchEnd", [])]
        touch, now = partial(self.call, "Input.dispatchTouchEvent"), time()
        await asyncio.gather(*(touch(type=kind, touchPoints=at, timestamp=now) for kind, at in events))


@asynccontextmanager
async def chromium(folder, language="en"):
    own = [f"--user-data-dir={folder}", f"--accept-lang={language}"]
    process = await asyncio.create_subprocess_exec(
        *("sh", "-c", ON_DESCRIPTORS_3_AND_4, "sh", CHROMIUM, *FLAGS, *own),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=2**25,
        start_new_session=True,
    )
    browser = Browser(process)
    reading = asyncio.create_task(browser.read())
    try:
        yield browser
    finally:
        reading.cancel()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await asyncio.wait_for(process.wait(), PATIENCE)
