"""Thinks for the server's visitors in a process that yields to the CPUs', so that no table waits for it."""

import asyncio
import logging
import os
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, TypeVar

from engine.coach.review import Review
from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.match import Match
from engine.record import Record
from engine.record_file import record_data
from engine.worker import Meanwhile, Worker

MOST_QUESTIONS, MOST_REVIEWS = 6, 2
"""At a time. The others wait their turn, and are dropped if their visitor leaves meanwhile."""
SLICE_SECONDS = 0.25

T = TypeVar("T")
log = logging.getLogger(__name__)


class CoachFailed(GameError):
    """Its process ended, took too long or raised."""


class CoachPool:
    def __init__(self, patience: float) -> None:
        self._patience, self._numbers = patience, count()
        self._worker: Worker | None = None
        self._questions, self._reviews = asyncio.Semaphore(MOST_QUESTIONS), asyncio.Semaphore(MOST_REVIEWS)

    async def think(self, work: Callable[..., T], match: Match, *args: Any) -> T:
        """`work(match, *args)`, on a copy of the match as it is now."""
        result: T = await self._run(_think, work, record_data(match.record()), *args)
        return result

    async def review(self, review: Review) -> AsyncIterator[float]:
        """As `Review.work`, but the review fills in only at the end. Leaving stops it."""
        async with self._reviews:
            number = next(self._numbers)
            self._live().submit(_begin_review, number, record_data(review.match.record()))
            try:
                while isinstance(found := await self._run(_review_on, number), float):
                    yield found
            finally:
                if self._worker:
                    self._worker.submit(_forget, number)
        review.take_findings(found)
        yield 1.0

    def _live(self) -> Worker:
        if not (self._worker and self._worker.alive):
            self._worker = Worker()
            self._worker.submit(_prepare)
        return self._worker

    async def _run(self, work: Callable[..., Any], *args: Any) -> Any:
        await self._questions.acquire()
        worker = self._live()
        answer = asyncio.wrap_future(worker.submit(_meanwhile, work, *args))
        # Work that has begun cannot be taken back, so it keeps its place even if its visitor leaves.
        limit = asyncio.get_running_loop().call_later(self._patience, worker.close)
        answer.add_done_callback(partial(self._ended, limit))
        await asyncio.wait([answer])
        if answer.exception():
            raise CoachFailed(N_("The server could not work this out. Try again."))
        return answer.result()

    def _ended(self, limit: asyncio.TimerHandle, answer: asyncio.Future[Any]) -> None:
        limit.cancel()
        self._questions.release()
        if error := answer.exception():
            log.error("The coach failed. %s", "".join(getattr(error, "__notes__", [str(error)])))

    def close(self) -> None:
        if self._worker:
            self._worker.close()


# In the process

_reviews: dict[int, tuple[Review, Iterator[float]]] = {}


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides.
    if hasattr(os, "nice"):
        os.nice(10)


def _meanwhile(work: Callable[..., Any], *args: Any) -> Meanwhile:
    return Meanwhile(partial(work, *args))


def _think(work: Callable[..., T], record: dict[str, Any], *args: Any) -> T:
    return work(Match(Record.model_validate(record)), *args)


def _begin_review(number: int, record: dict[str, Any]) -> None:
    review = _think(Review, record)
    _reviews[number] = review, review.work()


def _review_on(number: int) -> float | dict[str, Any]:
    (review, work), due = _reviews[number], monotonic() + SLICE_SECONDS
    share = next((share for share in work if monotonic() >= due), None)
    return review.findings() if share is None else share


def _forget(number: int) -> None:
    _reviews.pop(number, None)
