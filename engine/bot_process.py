"""Runs a user's bot in a process of its own, which is the only sure way to stop one that never answers.

Questions and answers are pickles on the process's standard input and output. It is no sandbox.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from engine.core.errors import BadFile, GameError
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.core.protocols import Bot, History, Move, Seat
from engine.core.registry import load_game
from engine.polling import BotFault, ProcessFault, raised_by_bot
from engine.user_bots import BotSource

MOVE_SECONDS = 60.0
LEAST_LOADING_SECONDS = 10.0
_TICK_SECONDS = 0.05
_COMMAND = "import sys; sys.path[:] = sys.argv[1:]; from engine.bot_process import serve; serve()"


class _Make(NamedTuple):
    number: int
    source: BotSource
    game: str
    seed: int
    forget: Sequence[int]


class _Choose(NamedTuple):
    number: int
    seat: Seat
    start: Any
    """The state from which `moves` go on, or None for that of the last question."""
    moves: Sequence[Move]


class _Unanswered(Exception):
    def __init__(self, timed_out: bool) -> None:
        self.timed_out = timed_out


class _Child:
    """One run of the process. It is killed when its time is up, and when nothing refers to it any more."""

    def __init__(self, quiet: bool) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _COMMAND, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
        )
        self.seconds_left = [float("inf")]
        self.stop = weakref.finalize(self, _kill, self.process, os.getpid())
        threading.Thread(target=_watch, args=(self.process, self.seconds_left), daemon=True).start()

    def ask(self, question: _Make | _Choose, seconds: float) -> Any:
        assert self.process.stdin and self.process.stdout
        self.seconds_left[0] = seconds + _TICK_SECONDS
        try:
            pickle.dump(question, self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise _Unanswered(self.seconds_left[0] <= 0) from None
        self.seconds_left[0] = float("inf")
        if isinstance(answer, GameError):
            raise answer
        return answer


def _watch(process: subprocess.Popen[bytes], seconds_left: list[float]) -> None:
    """It counts ticks and reads no clock, so that time spent suspended or asleep costs the bot nothing."""
    while process.poll() is None and seconds_left[0] > 0:
        time.sleep(_TICK_SECONDS)
        seconds_left[0] -= _TICK_SECONDS
    process.kill()


def _kill(process: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        with suppress(OSError), process:
            pass  # Leaving closes its pipes and waits for it.


class BotProcess:
    """Makes bots from one source. If its process has been killed, the next question starts another."""

    def __init__(self, source: BotSource, seconds: float = MOVE_SECONDS, quiet: bool = False) -> None:
        """With `quiet`, what the bot prints is dropped. Otherwise it goes to standard error."""
        self.source, self.seconds, self.quiet = source, seconds, quiet
        self._child: _Child | None = None
        self._closed = False
        self._starting = threading.Lock()
        self._numbers = count()
        self._unused: list[int] = []

    def make(self, game: AnyGame, seed: int) -> "ProcessBot":
        bot = ProcessBot(self, game, seed, next(self._numbers))
        weakref.finalize(bot, self._unused.append, bot.number)
        self.load(bot)
        return bot

    def load(self, bot: "ProcessBot") -> _Child:
        """The running process, with this bot in it."""
        with self._starting:
            if self._closed:
                raise GameError(N_("The game is over."))
            if self._child is None or self._child.process.poll() is not None:
                self._child = _Child(self.quiet)
            child = self._child
        if bot.child is not child:
            forget = [self._unused.pop() for _ in range(len(self._unused))]
            seconds = max(self.seconds, LEAST_LOADING_SECONDS)
            try:
                child.ask(_Make(bot.number, self.source, bot.game.name, bot.seed, forget), seconds)
            except _Unanswered as silence:
                slow = GameError(N_("Loading the bot took more than {seconds:g} s."), seconds=seconds)
                cause = slow if silence.timed_out else GameError(N_("Loading the bot ended its process."))
                raise BadFile.at(self.source.spec, cause) from None
            bot.child, bot.told = child, []
        return child

    def close(self) -> None:
        """Stop the process for good, even in the middle of a move."""
        with self._starting:
            self._closed = True
        if self._child:
            self._child.stop()


class ProcessBot:
    """Stands for a bot in a `BotProcess`, which keeps its own history and is sent only the new moves."""

    def __init__(self, process: BotProcess, game: AnyGame, seed: int, number: int) -> None:
        self.process, self.game, self.seed, self.number = process, game, seed, number
        self.child: _Child | None = None
        self.told: list[tuple[Any, Any]] = []

    def choose(self, state: Any, seat: Seat, history: History) -> Move | None:
        child, known, start = self.process.load(self), len(self.told), None
        if not 0 < known <= len(history) or history[known - 1] is not self.told[-1]:
            self.told, start = [], history[0][0] if history else state
        new = history[len(self.told) :]
        self.told += new
        seconds = self.process.seconds
        try:
            move: Move | None = child.ask(_Choose(self.number, seat, start, [m for _, m in new]), seconds)
        except _Unanswered as silence:
            if silence.timed_out:
                template = N_("The bot in seat {seat} took more than {seconds:g} s over one move.")
                raise ProcessFault(template, seat=seat, seconds=seconds) from None
            raise ProcessFault(N_("The bot in seat {seat} ended its own process."), seat=seat) from None
        return move

    def again(self) -> "ProcessBot":
        """The same bot for another game, in a new process that starts at its first move."""
        old = self.process
        return ProcessBot(BotProcess(old.source, old.seconds, old.quiet), self.game, self.seed, 0)


# The other side


class _BotWithHistory:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.state: Any = None
        self.history: list[tuple[Any, Any]] = []

    def answer(self, question: _Choose) -> Move | BotFault | None:
        if question.start is not None:
            self.state, self.history = question.start, []
        for move in question.moves:
            self.history.append((self.state, move))
            self.state = self.state.apply(move)
        try:
            return self.bot.choose(self.state, question.seat, self.history)
        except BaseException as error:  # noqa: BLE001 (whatever a bot raises is a forfeit)
            return raised_by_bot(question.seat, error, ProcessFault)


def _listen(questions: IO[bytes], queue: SimpleQueue[_Make | _Choose]) -> None:
    """In a thread, so that a bot in a loop also ends when the program that asked has been killed."""
    try:
        while True:
            queue.put(pickle.load(questions))
    finally:
        os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    queue: SimpleQueue[_Make | _Choose] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions, queue), daemon=True).start()
    bots: dict[int, _BotWithHistory] = {}
    while True:
        question = queue.get()
        answer: object = None
        if isinstance(question, _Choose):
            answer = bots[question.number].answer(question)
        else:
            for number in question.forget:
                bots.pop(number, None)
            try:
                bots[question.number] = _BotWithHistory(
                    question.source.make(load_game(question.game), question.seed)
                )
            except GameError as error:
                answer = error
        sys.stderr.flush()
        pickle.dump(answer, answers)
        answers.flush()
