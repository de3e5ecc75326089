"""Prints sentences and reads lines: no escape code, no box and no redrawing."""

import asyncio
import re
import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, TextIO

from engine.core.errors import GameError
from tui.kit.text import width_of
from tui.play.asker import Answer, Question
from tui.play.background import in_background
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded
from tui.words.wording import say, tell

LONGEST_LINE = 1000
ONE_LINE_CELLS = 100
"""A list of answers that is longer than this gets a line for each."""
_SILENT = re.compile("[★✓✗] ?")
"""A screen reader would name these marks, which only repeat the words beside them."""


def numbered(question: Question) -> dict[int, Answer]:
    kept = {answer.number for answer in question.answers}
    free = (number for number in count(1) if number not in kept)
    return {next(free) if answer.number is None else answer.number: answer for answer in question.answers}


def chosen(question: Question, line: str) -> Answer | None:
    """The answer that the line picks from the list, if it is empty or one of the numbers."""
    answers = numbered(question)
    if not line and question.obvious is not None and answers:
        return question.answers[question.obvious]
    return answers.get(int(line)) if line.isdecimal() else None


def not_an_answer(question: Question) -> GameError:
    return GameError(N_("Type one of these numbers: {numbers:list}."), numbers=[*numbered(question)])


def answer_to(question: Question, line: str) -> Answer:
    if answer := chosen(question, folded(line)) or (question.read and question.read(line)):
        return answer
    raise not_an_answer(question)


def yes_or_no(title: Words, yes: Words, run: Callable[[], Question | None]) -> Question:
    return Question(title, answers=[Answer(_("Cancel")), Answer(yes, then=run)])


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

    def put(self, question: Question) -> None:
        self.say(*self.wording(question))

    def wording(self, question: Question) -> list[str]:
        answers = [
            Line(number, " ", answer.words, Line(" (", answer.note, ")") if answer.note else "")
            for number, answer in numbered(question).items()
        ]
        if question.obvious is not None and answers:
            answers.append(say("Enter for {number}.", number=[*numbered(question)][question.obvious]))
        together = Line.join("; ", answers)
        lines = [sentences([question.title, *question.lines])]
        return [*map(str, lines + ([together] if width_of(together) <= ONE_LINE_CELLS else answers))]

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

    async def ask(self, question: Question) -> Answer:
        """For a question that nothing can interrupt."""
        self.put(question)
        while True:
            if (line := await self.read()) is None:
                continue
            try:
                return answer_to(question, line)
            except GameError as error:
                self.say(error)


def sentences(parts: Sequence[Words]) -> Line:
    """As one line, with a full stop where a heading has none, so that a voice pauses there."""
    texts = [text for part in parts if (text := str(Line(part)).strip())]
    stopped = [text if text[-1] in ".!?:。！？：”」" else say("{words}.", words=text) for text in texts]
    return Line.join(" ", stopped)


def run_plain(work: Callable[[Console], Coroutine[Any, Any, None]]) -> None:
    """The end of the input and a signal both leave in good order."""
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], signal.default_int_handler)
    with suppress(EOFError, KeyboardInterrupt):
        asyncio.run(work(Console()))
