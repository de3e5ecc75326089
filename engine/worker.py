"""A process that calls functions for this one. Work and results are pickles on its standard input and output.

`multiprocessing` would fork a screen's threads or run the user's script again, and needs a real stderr.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from traceback import format_exc
from typing import IO, Any, NamedTuple, cast

START = "import sys; sys.path[:] = sys.argv[1:]; from engine.worker import serve; serve()"


class Meanwhile(NamedTuple):
    """Work that returns this leaves its `rest` to a thread, so that later work need not wait for it."""

    rest: Callable[[], Any]


class Worker:
    """It works in the order given. Its process ends with this program, even one that is killed."""

    def __init__(self, quiet: bool = True) -> None:
        """With `quiet`, what the work prints is dropped. Otherwise it goes to standard error."""
        self._process = subprocess.Popen(
            [sys.executable, "-c", START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
        )
        self._owner, self._numbers, self._ended = os.getpid(), count(), False
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        self._waiting: dict[int, Future[Any]] = {}
        for pipe in (self._write, self._read):
            threading.Thread(target=pipe, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._ended and self._process.poll() is None

    def submit(self, work: Callable[..., Any], *args: Any) -> Future[Any]:
        """It never waits. If the process ends first, the future raises `ChildProcessError`."""
        number, future = next(self._numbers), Future[Any]()
        future.set_running_or_notify_cancel()  # It cannot be taken back.
        self._waiting[number] = future
        self._unsent.put(pickle.dumps((number, work, args)))
        if self._ended:
            self._fail_waiting()
        return future

    def close(self) -> None:
        """Kill the process, even in the middle of its work. A forked copy of this object does nothing."""
        if os.getpid() == self._owner:
            self._ended = True
            self._unsent.put(b"")
            self._process.kill()

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while work := self._unsent.get():
                pipe.write(work)
                pipe.flush()

    def _read(self) -> None:
        # Whatever cannot be read counts as the end of the process.
        with suppress(Exception), cast(IO[bytes], self._process.stdout) as pipe:
            while True:
                number, result, error = pickle.load(pipe)
                if error is None:
                    self._waiting.pop(number).set_result(result)
                else:
                    self._waiting.pop(number).set_exception(error)
        self.close()
        self._fail_waiting()
        self._process.wait()

    def _fail_waiting(self) -> None:
        with suppress(KeyError):
            while True:
                self._waiting.popitem()[1].set_exception(ChildProcessError("Its process ended."))


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    source, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    queue: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        """In a thread, so that work in an endless loop also ends when the input does."""
        try:
            while True:
                queue.put(pickle.load(source))
        finally:
            os._exit(0)

    def run(number: int, work: Callable[..., Any], args: tuple[Any, ...] = ()) -> None:
        try:
            if isinstance(result := work(*args), Meanwhile):
                threading.Thread(target=run, args=(number, result.rest), daemon=True).start()
                return
            reply = pickle.dumps((number, result, None))
        except Exception as error:  # noqa: BLE001 (the future raises it)
            error.add_note(format_exc()[-4000:])
            reply = pickle.dumps((number, None, error))
        sys.stderr.flush()
        results.write(reply)  # One write, so that threads' replies do not mix.
        results.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        run(*queue.get())
