"""Passes a browser's keys and window size on to its copy of the app, checked and at a limited rate."""

import asyncio
from typing import Any, Literal

from aiohttp import WSMsgType, web
from pydantic import TypeAdapter

from engine.online.wire.limits import Bucket, Limits
from tui.online.web.visit import VisitorProcess

ENDED, REFUSED = 1000, 4000
"""Closing codes. After any other, the page reconnects by itself."""
LARGEST_WINDOW = (300, 100)

_MESSAGE: TypeAdapter[tuple[Any, ...]] = TypeAdapter(
    tuple[Literal["stdin", "ping"], str]
    | tuple[Literal["resize"], dict[str, int]]
    | tuple[Literal["focus", "blur"]]
)


def window(width: object, height: object) -> tuple[int, int]:
    """Drawing costs the host time, so a window can be only so large."""

    def cells(wanted: object, usual: int, most: int) -> int:
        text = str(wanted)[:9]
        return min(max(int(text), 1), most) if text.isascii() and text.isdigit() else usual

    return cells(width, 80, LARGEST_WINDOW[0]), cells(height, 24, LARGEST_WINDOW[1])


async def relay(connection: web.WebSocketResponse, process: VisitorProcess, limits: Limits) -> str:
    """Until either side ends. Returns the word for the visitor's fault, or an empty string."""
    passing = asyncio.create_task(_pass_on(connection, process, limits))
    running = asyncio.create_task(process.ended())
    try:
        await asyncio.wait([passing, running], return_when=asyncio.FIRST_COMPLETED)
        return passing.result() if passing.done() else ""
    finally:
        passing.cancel()
        running.cancel()


async def _pass_on(connection: web.WebSocketResponse, process: VisitorProcess, limits: Limits) -> str:
    allowance = Bucket(limits.keys)
    try:
        async with asyncio.timeout(limits.idle_visitor_seconds) as idle:
            async for message in connection:
                if message.type is not WSMsgType.TEXT:
                    return "input"
                # A mouse can be quick, so too much input is slowed down and not refused.
                while not allowance.take():
                    await asyncio.sleep(allowance.wait())
                match _MESSAGE.validate_json(message.data):
                    case ("stdin", str(text)):
                        idle.reschedule(asyncio.get_running_loop().time() + limits.idle_visitor_seconds)
                        await process.send_bytes(text.encode())
                    case ("resize", dict(size)):
                        await process.set_terminal_size(*window(size.get("width"), size.get("height")))
    except TimeoutError:
        return ""
    except ValueError:
        return "input"
    return ""
