"""A pseudo-terminal with a program in it, and the screen that a terminal would show for its output."""

import os
import re
import select
import signal
import subprocess
import sys
from time import monotonic

import pyte
import pytest

termios = pytest.importorskip("termios")

MEEPLE = [sys.executable, "-m", "meeple"]
PATIENCE = 120
ALTERNATE_SCREEN, MOUSE, PASTES = (mode << 5 for mode in (1049, 1000, 2004))
"""As pyte numbers private modes. It notes the alternate screen, but has none."""
_KITTY_MODE = re.compile(rb"\x1b\[[<>]\d*u")


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.ours, size[::-1])
        self.modes_at_first = termios.tcgetattr(self.ours)
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.send
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        own = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            env=own | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            preexec_fn=self._log_in,
        )

    def _log_in(self):
        os.login_tty(self.theirs)
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)  # A test run in the background ignores these.

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.hang_up()
        self.process.kill()
        self.process.wait()

    def hang_up(self):
        if self.ours is not None:
            os.close(self.ours)
            os.close(self.theirs)
        self.ours = None

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            data = data[os.write(self.ours, data) :]

    def read(self, seconds=0.02):
        while select.select([self.ours], [], [], seconds)[0]:
            if not (data := os.read(self.ours, 1 << 16)):
                return
            self.received += data
            self.stream.feed(_KITTY_MODE.sub(b"", data))

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            ended = self.process.poll() is not None
            self.read()
            assert condition() or (not ended and monotonic() < deadline), f"Still waiting at:\n{self.text}"

    def sees(self, words):
        self.until(lambda: words in self.text)

    def answers(self, data, words):
        self.send(data)
        self.sees(words)

    def ends(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    @property
    def is_given_back(self):
        left_on = self.screen.mode & {ALTERNATE_SCREEN, MOUSE, PASTES}
        kitty = _KITTY_MODE.findall(self.received)
        return (
            not (left_on or self.screen.cursor.hidden)
            and pyte.modes.DECAWM in self.screen.mode
            and kitty[-1] == b"\x1b[<u"
            and termios.tcgetattr(self.ours) == self.modes_at_first
        )
