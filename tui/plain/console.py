"""Prints sentences and reads lines: no escape code, no box and no redrawing."""

import asyncio
import re
import sys
from collections.abc import Sequence
from typing import Any, TextIO

from engine.core.errors import GameError
from tui.play.background import in_background
from tui.words.line import Line, Words
from tui.words.wording import say, tell

LONGEST_LINE = 1000
_SILENT = re.compile("[★✓✗] ?")
"""A screen reader would name these marks, which only repeat the words beside them."""


class Console:
    def __init__(self, source: TextIO | None = None, sink: TextIO | None = None) -> None:
        self._sink = sink
        # Not sys.stdin itself, whose lock a waiting thread would hold while the program ends.
        self._source = source or open(  # noqa: SIM115
            sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False
        )
        self.interactive = self._source.isatty()
        self._held: str | None = None
        self._waited = False
        self._reading: asyncio.Future[str] | None = None

    def say(self, *lines: Words | GameError) -> None:
        for line in lines:
            words = tell(line) if isinstance(line, GameError) else Line(line)
            if text := _SILENT.sub("", str(words)).replace("−", "-").strip():
                print(text, file=self._sink, flush=True)

    def hold(self, line: str) -> None:
        """A pipe has answered too early. The line is read again once something has happened."""
        self._held, self._waited = line, False

    def _next_line(self) -> str:
        line = rest = self._source.readline(LONGEST_LINE + 1)
        if not line:
            raise EOFError
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = self._source.readline(LONGEST_LINE + 1)
        return line.lstrip("\ufeff").rstrip("\r\n")

    async def read(self, unless: asyncio.Event | None = None) -> str | None:
        """A line, or None if the event comes first. At the end of the input it raises `EOFError`."""
        if self._held is not None:
            if unless and not self._waited:
                self._waited = await unless.wait()
                return None
            line, self._held = self._held, None
            return line
        self._reading = reading = self._reading or asyncio.ensure_future(in_background(self._next_line))
        other = asyncio.ensure_future((unless or asyncio.Event()).wait())
        try:
            await asyncio.wait(
                list[asyncio.Future[Any]]([reading, other]), return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            other.cancel()
        if not reading.done():
            return None
        self._reading = None
        if len(line := reading.result()) > LONGEST_LINE:
            self.say(say("A line has at most {most:,} characters.", most=LONGEST_LINE))
            return None
        return line.strip()


def sentences(parts: Sequence[Words]) -> Line:
    """As one line, with a full stop where a heading has none, so that a voice pauses there."""
    texts = [text for part in parts if (text := str(Line(part)).strip())]
    stopped = [text if text[-1] in ".!?:。！？：”」" else say("{words}.", words=text) for text in texts]
    return Line.join(" ", stopped)
