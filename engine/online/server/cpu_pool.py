"""Sends the CPUs' questions to other processes, so that no thinking holds up the server."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, cast

from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.polling import Briefing, Poll
from engine.record import Record
from engine.record_file import record_data
from engine.worker import Meanwhile, Worker

MOST_PROCESSES = 4
WAITS = 20

log = logging.getLogger(__name__)


class CpuPool:
    """Processes are started when a CPU first needs one, and each game stays with its own."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._most = min(os.cpu_count() or 1, MOST_PROCESSES)
        self._workers: dict[Worker, dict[str, int]] = {}
        """With how many moves of each game it has."""
        self._unwatched = asyncio.Semaphore(self._most)

    def _worker_for(self, game: str) -> Worker:
        workers = self._workers = {worker: known for worker, known in self._workers.items() if worker.alive}
        for worker, known in workers.items():
            if game in known:
                return worker
        if len(workers) < self._most and all(workers.values()):
            workers[worker := Worker()] = {}
            worker.submit(_prepare)
        return min(workers, key=lambda worker: len(workers[worker]))

    async def answer(self, match: Match, poll: Poll, urgent: bool) -> Move | None:
        """Tables that nobody watches take turns, so that they cannot crowd out the others."""
        async with nullcontext() if urgent else self._unwatched:
            return await self._answer(match, poll)

    async def _answer(self, match: Match, poll: Poll) -> Move | None:
        """If a CPU fails, the game's fallback keeps the table going."""
        state, game, seats = match.state, str(match.header.id), [seat for seat, _ in poll.bots]
        try:
            worker = self._worker_for(game)
            known = self._workers[worker]
            header = None if game in known else record_data(match.header)
            moves = [str(move) for _, move in match.history[known.get(game, 0) :]]
            known[game] = len(match.history)
            manner = poll.between_turns, poll.offers_only, match.briefing()
            answer = asyncio.wrap_future(worker.submit(_think, game, header, moves, seats, *manner))
            return await self._within_patience(worker, answer)
        except Exception as error:  # noqa: BLE001
            log.error("A CPU failed. %s", "".join(getattr(error, "__notes__", [str(error)])))
            must_move = state.to_act in seats and not poll.offers_only
            return cast(Move, match.game.fallback(state)) if must_move else None

    async def _within_patience(self, worker: Worker, answer: asyncio.Future[Move | None]) -> Move | None:
        """In short waits, so that a server that was suspended has used up only one of them."""
        try:
            for _ in range(WAITS):
                await asyncio.wait([answer], timeout=self._patience / WAITS)
                if answer.done():
                    return answer.result()
        finally:
            answer.cancel()
        worker.close()
        raise TimeoutError("It thought for too long.")

    def forget(self, match: Match) -> None:
        for worker, known in self._workers.items():
            if known.pop(game := str(match.header.id), None) is not None:
                worker.submit(_forget, game)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


# In the process. It keeps its own copy of each game, so a question carries only the new moves.

_matches: dict[str, Match] = {}


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides.
    sys.setswitchinterval(0.002)
    if hasattr(os, "nice"):
        os.nice(5)


def _think(
    game: str,
    header: dict[str, Any] | None,
    moves: Sequence[str],
    seats: Sequence[Seat],
    *manner: *tuple[bool, bool, Briefing],
) -> Meanwhile:
    """In a thread, so that a quick question never queues behind an expert's."""
    if header:
        _matches[game] = Match(Record.model_validate(header))
    match = _matches[game]
    for text in moves:
        match.play(match.game.parse(text))
    bots = [(seat, match.bot(seat)) for seat in seats]
    return Meanwhile(Poll(match.game, match.state, match.history.copy(), bots, *manner).answer)


def _forget(game: str) -> None:
    _matches.pop(game, None)
