"""Slow work, kept off the thread that draws."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextvars import copy_context
from time import monotonic
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, work that is cancelled never holds up the program's exit."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:  # noqa: BLE001 - raised again where it is awaited
                result.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(result)


async def in_slices(steps: Iterator[T], seconds: float = 0.1) -> AsyncIterator[T]:
    """Run a generator in the background, and give its latest value now and then. Leaving stops it."""

    def run_slice() -> list[T]:
        latest, due = [], monotonic() + seconds
        for step in steps:
            latest = [step]
            if monotonic() >= due:
                break
        return latest

    while latest := await in_background(run_slice):
        yield latest[0]
