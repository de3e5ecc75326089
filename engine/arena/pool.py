"""Worker processes on this machine that stop at once when the run does, even inside a bot's endless loop."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")

MOST_ON_WINDOWS = 61
"""A pool there can wait for no more processes."""

_working = threading.Event()


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def interruption_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block has ended."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    heard: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt


class LocalPool(ProcessPoolExecutor):
    def __init__(self, jobs: int) -> None:
        self._stop_heard, self._stop = multiprocessing.Pipe(duplex=False)
        jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        super().__init__(jobs, initializer=_start_worker, initargs=(self._stop_heard,))

    def submit(self, work: Callable[..., T], /, *args: Any, **named: Any) -> Future[T]:
        with interruption_deferred():  # This may start workers, which do not ignore Ctrl-C yet.
            return super().submit(_work, work, args, named)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            self._stop.send(None)
        self.shutdown()
        self._stop.close()
        self._stop_heard.close()


def _start_worker(stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent decides.
    threading.Thread(target=_exit_when_told, args=(stop,), daemon=True).start()


def _exit_when_told(stop: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop, parent.sentinel])
    # Leaving half-way through sending a result would leave the parent waiting for the rest.
    while parent.is_alive() and not _working.wait(0.1):
        pass
    os._exit(1)


def _work(work: Callable[..., T], args: tuple[Any, ...], named: dict[str, Any]) -> T:
    _working.set()
    try:
        return work(*args, **named)
    finally:
        _working.clear()
