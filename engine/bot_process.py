"""Runs a user's bot in a process of its own, which is the only sure way to stop one that never answers.

It is no sandbox.
"""

import threading
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from itertools import count
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.core.protocols import Bot, History, Move, Seat
from engine.core.registry import load_game
from engine.polling import ProcessFault, raised_by_bot
from engine.user_bots import BotSource
from engine.worker import Worker

MOVE_SECONDS = 60.0
LEAST_LOADING_SECONDS = 10.0
_TICK_SECONDS = 0.05


def _ask(worker: Worker, seconds: float, work: Callable[..., Any], *args: Any) -> Any:
    """It counts ticks and reads no clock, so that time spent suspended or asleep costs the bot nothing."""
    answer = worker.submit(work, *args)
    while not wait([answer], _TICK_SECONDS).done:
        if (seconds := seconds - _TICK_SECONDS) < 0:
            worker.close()
            raise TimeoutError
    return answer.result()


class BotProcess:
    """Makes bots from one source. If its process has been killed, the next question starts another."""

    def __init__(self, source: BotSource, seconds: float = MOVE_SECONDS, quiet: bool = False) -> None:
        """With `quiet`, what the bot prints is dropped. Otherwise it goes to standard error."""
        self.source, self.seconds, self.quiet = source, seconds, quiet
        self._worker: Worker | None = None
        self._closed = False
        self._starting = threading.Lock()
        self._numbers = count()
        self._unused: list[int] = []

    def make(self, game: AnyGame, seed: int) -> "ProcessBot":
        bot = ProcessBot(self, game, seed, next(self._numbers))
        weakref.finalize(bot, self._unused.append, bot.number)
        self.load(bot)
        return bot

    def load(self, bot: "ProcessBot") -> Worker:
        """The running process, with this bot in it."""
        with self._starting:
            if self._closed:
                raise GameError(N_("The game is over."))
            if self._worker is None or not self._worker.alive:
                self._worker = Worker(self.quiet)
                weakref.finalize(self, self._worker.close)
            worker = self._worker
        if bot.worker is not worker:
            forget = [self._unused.pop() for _ in range(len(self._unused))]
            seconds = max(self.seconds, LEAST_LOADING_SECONDS)
            try:
                _ask(worker, seconds, _make, bot.number, self.source, bot.game.name, bot.seed, forget)
            except TimeoutError:
                slow = GameError(N_("Loading the bot took more than {seconds:g} s."), seconds=seconds)
                raise BadFile.at(self.source.spec, slow) from None
            except ChildProcessError:
                ended = GameError(N_("Loading the bot ended its process."))
                raise BadFile.at(self.source.spec, ended) from None
            bot.worker, bot.told = worker, []
        return worker

    def close(self) -> None:
        """Stop the process for good, even in the middle of a move."""
        with self._starting:
            self._closed = True
        if self._worker:
            self._worker.close()


class ProcessBot:
    """Stands for a bot in a `BotProcess`, which keeps its own history and is sent only the new moves."""

    def __init__(self, process: BotProcess, game: AnyGame, seed: int, number: int) -> None:
        self.process, self.game, self.seed, self.number = process, game, seed, number
        self.worker: Worker | None = None
        self.told: list[tuple[Any, Any]] = []

    def choose(self, state: Any, seat: Seat, history: History) -> Move | None:
        worker, known, start = self.process.load(self), len(self.told), None
        if not 0 < known <= len(history) or history[known - 1] is not self.told[-1]:
            self.told, start = [], history[0][0] if history else state
        new = history[len(self.told) :]
        self.told += new
        seconds = self.process.seconds
        try:
            move: Move | None = _ask(worker, seconds, _choose, self.number, seat, start, [m for _, m in new])
        except TimeoutError:
            template = N_("The bot in seat {seat} took more than {seconds:g} s over one move.")
            raise ProcessFault(template, seat=seat, seconds=seconds) from None
        except ChildProcessError:
            raise ProcessFault(N_("The bot in seat {seat} ended its own process."), seat=seat) from None
        return move

    def again(self) -> "ProcessBot":
        """The same bot for another game, in a new process that starts at its first move."""
        old = self.process
        return ProcessBot(BotProcess(old.source, old.seconds, old.quiet), self.game, self.seed, 0)


# In the process

_bots: dict[int, Bot] = {}
_games: dict[int, tuple[Any, list[tuple[Any, Any]]]] = {}
"""The state and the history of each bot's last question."""


def _make(number: int, source: BotSource, game: str, seed: int, forget: Sequence[int]) -> None:
    for unused in forget:
        _bots.pop(unused, None)
        _games.pop(unused, None)
    _bots[number] = source.make(load_game(game), seed)


def _choose(number: int, seat: Seat, start: Any, moves: Sequence[Move]) -> Move | None:
    """The `moves` go on from `start`, or with None from the last question."""
    state, history = _games[number] if start is None else (start, [])
    for move in moves:
        history.append((state, move))
        state = state.apply(move)
    _games[number] = state, history
    try:
        return _bots[number].choose(state, seat, history)
    except BaseException as error:  # noqa: BLE001 (whatever a bot raises is a forfeit)
        raise raised_by_bot(seat, error, ProcessFault) from None
