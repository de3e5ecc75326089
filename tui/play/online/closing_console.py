"""Windows ends a program as soon as it has heard that its console closes, so a signal handler is too late."""

import asyncio
import ctypes
import sys
from collections.abc import Callable
from contextlib import ExitStack
from threading import Event, Thread

CTRL_C = 0
STOPPING_SECONDS = 20


def console_handler(stop: Callable[[], object]) -> Callable[[int], bool]:
    """Windows calls it in a thread of its own. It waits for `stop`, and then lets the program end."""
    loop, stopped = asyncio.get_running_loop(), Event()

    def handle(event: int) -> bool:
        if event != CTRL_C:  # Python makes an exception of that one.
            loop.call_soon_threadsafe(stop)
            loop.call_soon_threadsafe(stopped.set)
            stopped.wait(STOPPING_SECONDS)
        return False

    return handle


_handlers: list[object] = []
"""One may still be running when it is taken away, so none is ever freed."""


def stop_with_console(stop: Callable[[], object], running: ExitStack) -> None:
    """On Ctrl-Break, a closed window, a log-off or a shutdown, for as long as `running` is open."""
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(console_handler(stop))
        _handlers.append(handler)
        register = ctypes.windll.kernel32.SetConsoleCtrlHandler
        register(handler, True)
        # Taking it away waits for a running handler, which waits for this thread.
        running.callback(lambda: Thread(target=register, args=(handler, False), daemon=True).start())
