"""The terminal on Linux and macOS.

It stands in for Textual's driver, which (8.2) leaves the terminal raw on a signal, spins when the terminal
has gone, suspends from inside a signal handler, and gives no way to the bytes that it reads.
"""

import asyncio
import codecs
import os
import signal
import sys
import termios
import tty
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.kit.cells import cell_count
from tui.kit.terminal.input import ESCAPE_SECONDS, InputParser

_MODES = (1000, 1015, 1006, 2004)
"""Clicks and the wheel, in the best encoding that the terminal has; and marked pastes."""
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[>5u" + "".join(f"\x1b[?{mode}h" for mode in _MODES)
"""The alternate screen, no cursor, no wrapping, and kitty's unambiguous keys."""
_LEAVE = "\x1b[<u\x1b[?7h\x1b[0m\x1b[H\x1b[J\x1b[?1049l\x1b[?25h" + "".join(f"\x1b[?{it}l" for it in _MODES)
"""It clears the screen first, for a terminal that has no alternate one."""
_ASK = "\x1b[H○\x1b[6n" + ("" if os.environ.get("TERM_PROGRAM") == "Apple_Terminal" else "\x1b[?2026$p")
"""How wide is an ambiguous character? Can a frame be shown whole? Apple's Terminal would print that."""
_NOT_ENDINGS = "KILL STOP TSTP TTIN TTOU CONT CHLD URG WINCH INFO SEGV BUS FPE ILL"
"""Signals that cannot be caught, that end nothing, or after which no code can run."""
_PENDING_SIGNALS_SECONDS = 0.05


def _question_marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "?" * cell_count(error.object[error.start : error.end]), error.end


codecs.register_error("meeple-cells", _question_marks)


class PosixDriver(Driver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._encoding = sys.stdout.encoding
        self._input, self._output = sys.stdin.fileno(), sys.stdout.fileno()
        self._parser = InputParser(self._encoding)
        self._modes_before: list[Any] | None = None
        self._active = self._ending = False
        self._timeout: asyncio.TimerHandle | None = None
        spared = {getattr(signal, f"SIG{name}", None) for name in _NOT_ENDINGS.split()}
        for number in signal.valid_signals() - spared:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._signalled)  # The loop's own way is slow for fifty.
        self._loop.add_signal_handler(signal.SIGWINCH, self._send_size)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend_application_mode)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume_soon)

    def write(self, data: str) -> None:
        rest = data.encode(self._encoding, "meeple-cells") if self._active else b""
        try:
            while rest:
                rest = rest[os.write(self._output, rest) :]
        except OSError:
            self._end(signal.SIGHUP)

    def start_application_mode(self) -> None:
        modes = termios.tcgetattr(self._input)
        self._modes_before = self._modes_before or termios.tcgetattr(self._input)
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        modes[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
        modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
        termios.tcsetattr(self._input, termios.TCSANOW, modes)
        os.set_blocking(self._output, True)
        self._active = True
        self.write(_ENTER + _ASK)
        self._loop.add_reader(self._input, self._read)
        self._send_size()

    def disable_input(self) -> None:
        self._loop.remove_reader(self._input)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_LEAVE)
        if self._active and self._modes_before:
            with suppress(termios.error):  # Flushing keeps a late click or report from reaching the shell.
                termios.tcflush(self._input, termios.TCIFLUSH)
                termios.tcsetattr(self._input, termios.TCSANOW, self._modes_before)
        self._active = False

    def close(self) -> None:
        self._ending = True

    def _read(self) -> None:
        try:
            data = os.read(self._input, 1 << 16)
        except OSError:
            data = b""
        if data:
            self._deliver(self._parser.feed(data))
        else:
            self._end(signal.SIGHUP)

    def _deliver(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.process_message(message)
        if self._timeout:
            self._timeout.cancel()
        if self._parser.waiting:
            self._timeout = self._loop.call_later(ESCAPE_SECONDS, self._deliver, self._parser.tick())

    def _send_size(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._output)
            size = Size(columns or 80, rows or 24)
            self.process_message(events.Resize(size, size))

    def _signalled(self, number: int, _frame: object) -> None:
        if self._loop.is_closed():
            sys.exit(128 + number)
        self._loop.call_soon_threadsafe(self._end, number)

    def _end(self, number: int) -> None:
        """By the app's own way out, which saves."""
        self.disable_input()
        if not self._ending:
            self._ending = True
            self._app.exit(return_code=128 + number)

    # Job control

    @property
    def can_suspend(self) -> bool:
        return True

    def suspend_application_mode(self) -> None:
        """Stop the whole job, as Ctrl+Z does. With no shell to come back from, the system ignores that."""
        self.stop_application_mode()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend_application_mode)
        self._resume_soon()

    def _resume_soon(self) -> None:
        """`kill` wakes a stopped job only to end it, and that must come first."""
        self._loop.call_later(_PENDING_SIGNALS_SECONDS, self._resume)

    def _resume(self) -> None:
        if self._ending:
            return None
        try:
            if os.tcgetpgrp(self._input) != os.getpgrp():  # After `bg`
                self._active = False
                return self.suspend_application_mode()
        except OSError:
            pass  # It is not the controlling terminal.
        self.write("\x1b[<u")  # After SIGSTOP, kitty's keys are still on.
        try:
            self.start_application_mode()
        except termios.error:
            self._end(signal.SIGHUP)
