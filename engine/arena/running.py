"""Hands a run's games to an executor in batches, and adds up the results in the order of the games."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path

from engine.arena.archive import Archive
from engine.arena.entrants import Entrant, as_entrant, close_bot_processes
from engine.arena.plan import Batch, Plan
from engine.arena.pool import LocalPool, all_cores, interruption_deferred
from engine.arena.tally import Tally
from engine.bot_process import MOVE_SECONDS
from engine.core.errors import BadSetup, GameError
from engine.core.game import AnyGame, Options
from engine.core.phrases import N_
from engine.core.registry import load_game
from engine.match import Match
from engine.record import MAX_MOVES

BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch, short enough for a lively progress bar."""
MAX_BATCH = 200
BATCHES_PER_JOB = 8
"""Batches under way for each worker, so that one long game does not leave the others idle."""


def simulate(
    game: str | AnyGame,
    entrants: Sequence[str | Entrant],
    games: int = 100,
    *,
    options: Options | None = None,
    seed: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    move_cap: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    save: str | PathLike[str] | None = None,
    summarise: Callable[[Match], Hashable] | None = None,
    progress: Callable[[Tally], object] | None = None,
) -> Tally:
    """Play the games and add them up. The result is the same for any `jobs` and `executor`.

    `jobs` is the number of processes, by default one per core; with 1 the games run in this process.
    With an `executor`, it says how many workers to keep busy. `summarise` runs in the worker on each
    finished match. `progress` gets the tally so far, once at the start and then after each batch.
    A user's bot runs in a process of its own and has `move_seconds` for a move, unless that is 0.
    """
    began = time.perf_counter()
    rules = load_game(game if isinstance(game, str) else game.name)
    limits = (
        ("games", games, 1),
        ("jobs", jobs, 1),
        ("move_cap", move_cap, 1),
        ("move_seconds", move_seconds, 0),
    )
    for name, value, least in limits:
        if value is not None and not value >= least:
            raise BadSetup(
                N_("{place} must be at least {ge}, not {found:quoted}."), place=name, ge=least, found=value
            )
    rules.check_players(len(entrants))
    chosen = {**rules.arena_options, **rules.spell_out(options)}
    rules.start(len(entrants), chosen)
    field = tuple(as_entrant(rules, entry, move_seconds) for entry in entrants)
    cap = min(move_cap or rules.move_cap, MAX_MOVES)
    plan = Plan(rules.name, field, chosen, seed, cap, summarise, keeps_records=save is not None)
    archive = None if save is None else Archive(Path(save), rules.name, seed)
    if archive:
        archive.check()

    tally, jobs = plan.empty_tally(), min(jobs or all_cores(), games)
    with ExitStack() as stack:
        stack.callback(close_bot_processes)
        schedule = _Schedule(plan, games, jobs)
        if executor:
            stack.callback(schedule.cancel)
        elif jobs > 1:
            executor = stack.enter_context(LocalPool(jobs))
        for batch in schedule.on(executor) if executor else schedule.here():
            with interruption_deferred():  # The games saved are then exactly the games counted.
                tally += _saved(batch, tally.games, archive) if archive else batch.tally
                tally = replace(tally, seconds=time.perf_counter() - began)
                if progress:
                    progress(tally)
    return tally


def _saved(batch: Batch, before: int, archive: Archive) -> Tally:
    """The batch's tally, with its records written and its forfeits told where."""
    files = {number: archive.save(number, text) for number, text in enumerate(batch.records, before + 1)}
    forfeits = (forfeit._replace(file=str(files[forfeit.number])) for forfeit in batch.tally.forfeits)
    return replace(batch.tally, forfeits=tuple(forfeits))


class _Schedule:
    """Yields an empty batch once work has begun, and then every game's result in order."""

    def __init__(self, plan: Plan, games: int, jobs: int) -> None:
        self.plan, self.games, self.jobs = plan, games, jobs
        self.handed_out = 0
        self.finished, self.seconds = 0, 0.0
        self.pending: deque[Future[Batch]] = deque()

    def here(self) -> Iterator[Batch]:
        yield Batch(self.plan.empty_tally(), [])
        while indices := self._next_games():
            yield self._timed(self.plan.play_batch(indices))

    def on(self, executor: Executor) -> Iterator[Batch]:
        try:
            self._fill(executor)
            yield Batch(self.plan.empty_tally(), [])
            while self.pending:
                batch = self._timed(self.pending[0].result())
                self.pending.popleft()
                self._fill(executor)
                yield batch
        except BrokenExecutor:
            raise GameError(N_("A worker process died, so the run cannot go on.")) from None

    def cancel(self) -> None:
        for future in self.pending:
            future.cancel()

    def _fill(self, executor: Executor) -> None:
        while len(self.pending) < BATCHES_PER_JOB * self.jobs and (indices := self._next_games()):
            self.pending.append(executor.submit(self.plan.play_batch, indices))

    def _timed(self, batch: Batch) -> Batch:
        self.finished += batch.tally.games
        self.seconds += batch.tally.seconds
        return batch

    def _next_games(self) -> range:
        start, left = self.handed_out, self.games - self.handed_out
        by_time = int(BATCH_SECONDS * self.finished / self.seconds) if self.seconds else 1
        # Batches start small, while the pace is a guess, and end small, so that the workers finish together.
        size = max(1, min(by_time, self.finished, left // (2 * self.jobs), MAX_BATCH))
        rotation = len(self.plan.entrants)
        if 2 * size >= rotation:  # Games with the same dice find each other's work in one worker's caches.
            size += -(start + size) % rotation
        self.handed_out += min(size, left)
        return range(start, self.handed_out)
