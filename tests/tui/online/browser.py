"""Headless Chromium, driven over its DevTools pipe. It can resolve no name and uses no proxy."""

import asyncio
import json
import os
import re
import shutil
import signal
from base64 import b64decode
from contextlib import asynccontextmanager, suppress
from itertools import count

from tests.engine.online.rig import PATIENCE, until

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    *("--disable-dev-shm-usage", "--remote-debugging-pipe"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
ON_DESCRIPTORS_3_AND_4 = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
KEY_CODES = {"Enter": 13, "Escape": 27, "ArrowUp": 38, "ArrowDown": 40}


def plain(output):
    """What was written to a terminal, without its escape codes."""
    return re.sub(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]", "", output.decode(errors="replace"))


class Browser:
    def __init__(self, process):
        self._process, self._numbers, self._answers, self._tab = process, count(1), {}, {}
        self.fetched, self.errors, self.output = [], [], b""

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
                case "Network.webSocketFrameReceived" if values["response"]["opcode"] == 2:
                    self.output += b64decode(values["response"]["payloadData"])
                case "Runtime.exceptionThrown":
                    self.errors.append(values["exceptionDetails"])
                case "Log.entryAdded" if values["entry"]["level"] == "error":
                    self.errors.append(values["entry"]["text"])

    async def call(self, method, **values):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": values, **self._tab}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        await until(lambda: number in self._answers or self._process.returncode is not None)
        answer = self._answers.pop(number, "Chromium has ended.")
        assert "result" in answer, answer
        return answer["result"]

    async def open(self, url, width=1280, height=800):
        target = await self.call("Target.createTarget", url="about:blank")
        self._tab = await self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Network", "Runtime", "Log"):
            await self.call(f"{domain}.enable")
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        await self.call("Emulation.setDeviceMetricsOverride", **size)
        await self.call("Page.navigate", url=url)

    async def sees(self, words):
        """Wait for the terminal to be sent these words, since the last key."""
        with suppress(AssertionError):
            await until(lambda: words in plain(self.output))
        assert words in plain(self.output), self.errors

    async def press(self, *keys):
        self.output = b""
        for key in keys:
            named = {"windowsVirtualKeyCode": KEY_CODES[key]} if key in KEY_CODES else {"text": key}
            for kind in ("keyDown", "keyUp"):
                await self.call("Input.dispatchKeyEvent", type=kind, key=key, **named)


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
