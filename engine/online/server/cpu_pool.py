"""Sends the CPUs' questions to other processes, so that no thinking holds up the server."""

import asyncio
import json
import logging
import os
import subprocess
import sys
import threading
from contextlib import nullcontext, suppress
from itertools import count
from queue import SimpleQueue
from typing import IO, Any, cast

from engine.core.protocols import Move
from engine.match import Match
from engine.polling import Poll
from engine.record_file import record_data

COMMAND = [sys.executable, "-P", "-m", "engine.online.server.cpu_process"]
MOST_PROCESSES = 4
WAITS = 20

log = logging.getLogger(__name__)


class _Worker:
    """One process. Threads do the reading and writing, so that neither can block the server."""

    def __init__(self) -> None:
        self.known: dict[str, int] = {}
        """How many moves of each game it has."""
        self._process = subprocess.Popen(
            COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._loop = asyncio.get_running_loop()
        self._questions: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._numbers = count()
        self.alive = True
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while (question := self._questions.get()) is not None:
                pipe.write(json.dumps(question).encode() + b"\n")
                pipe.flush()

    def _read(self) -> None:
        with suppress(RuntimeError), cast(IO[bytes], self._process.stdout) as pipe:  # The loop has closed.
            for line in pipe:
                self._loop.call_soon_threadsafe(self._answered, line)
            self._loop.call_soon_threadsafe(self.stop)
        self._process.wait()

    def _answered(self, line: bytes) -> None:
        with suppress(ValueError, LookupError, TypeError):  # A game's package may print.
            answer = json.loads(line)
            if not (waiting := self._waiting.pop(answer["number"])).done():
                waiting.set_result(answer)

    def ask(self, question: dict[str, Any]) -> asyncio.Future[dict[str, Any]]:
        number = next(self._numbers)
        self._waiting[number] = self._loop.create_future()
        self._questions.put(question | {"number": number})
        return self._waiting[number]

    def forget(self, game: str) -> None:
        if self.known.pop(game, None) is not None:
            self._questions.put({"game": game})

    def stop(self) -> None:
        self.alive = False
        self._questions.put(None)
        self._process.kill()
        for waiting in self._waiting.values():
            if not waiting.done():
                waiting.set_result({"fault": "Its process ended."})


class CpuPool:
    """Processes are started when a CPU first needs one, and each game stays with its own."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._most = min(os.cpu_count() or 1, MOST_PROCESSES)
        self._workers: list[_Worker] = []
        self._unwatched = asyncio.Semaphore(self._most)

    def _worker_for(self, game: str) -> _Worker:
        workers = self._workers = [worker for worker in self._workers if worker.alive]
        for worker in workers:
            if game in worker.known:
                return worker
        if len(workers) < self._most and all(worker.known for worker in workers):
            workers.append(_Worker())
        return min(workers, key=lambda worker: len(worker.known))

    async def answer(self, match: Match, poll: Poll, urgent: bool) -> Move | None:
        """Tables that nobody watches take turns, so that they cannot crowd out the others."""
        async with nullcontext() if urgent else self._unwatched:
            return await self._answer(match, poll)

    async def _answer(self, match: Match, poll: Poll) -> Move | None:
        """If a CPU fails, the game's fallback keeps the table going."""
        state, game, seats = match.state, str(match.header.id), [seat for seat, _ in poll.bots]
        try:
            worker = self._worker_for(game)
            question: dict[str, Any] = {
                "game": game,
                "seats": seats,
                "manner": [poll.between_turns, poll.offers_only],
                "silenced": [*match.silenced],
                "rounds_left": match.rounds_left(),
            }
            if game not in worker.known:
                question["header"] = record_data(match.header)
            question["moves"] = [str(move) for _, move in match.history[worker.known.get(game, 0) :]]
            worker.known[game] = len(match.history)
            answer = await self._within_patience(worker.ask(question))
        except TimeoutError:
            worker.stop()
            answer = {"fault": "It thought for too long."}
        except OSError as error:
            answer = {"fault": str(error)}
        if "fault" in answer:
            log.error("A CPU failed. %s", answer["fault"])
            must_move = state.to_act in seats and not poll.offers_only
            return cast(Move, match.game.fallback(state)) if must_move else None
        return None if answer["move"] is None else cast(Move, match.game.parse(answer["move"]))

    async def _within_patience(self, answer: asyncio.Future[dict[str, Any]]) -> dict[str, Any]:
        """In short waits, so that a server that was suspended has used up only one of them."""
        for _ in range(WAITS):
            await asyncio.wait([answer], timeout=self._patience / WAITS)
            if answer.done():
                return answer.result()
        raise TimeoutError

    def forget(self, match: Match) -> None:
        for worker in self._workers:
            worker.forget(str(match.header.id))

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
