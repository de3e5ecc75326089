"""Shows a session's moves one event after another, at the user's speeds, and then asks for more."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from engine.core.facts import Event
from engine.core.protocols import CHANCE
from tui.play.absence import brief_summary
from tui.play.session import SPEED_FACTORS
from tui.prefs.settings import settings

if TYPE_CHECKING:
    from tui.table.page import Table

READING_SECONDS = 0.45
"""The rest after a sentence that the person here did not bring about themselves."""
MOST_BEHIND = 12
"""A table that has fallen further behind its session than this hurries."""
LONGEST_STRETCH = 0.025
"""Seconds of work without a frame or a look at the keys."""


class Playback:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.events_shown: int | None = None
        """Of the move in motion. None between moves."""
        self.busy = True
        self.skipping_from: int | None = None
        """Where the player asked to skip to their next decision, or to the result."""
        self._began = 0.0
        self._skip = asyncio.Event()
        self._work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def restart(self) -> None:
        """Drop whatever is in motion or being thought about, and show the session as it is now."""
        if self._task:
            self._task.cancel()
        self.events_shown = self.skipping_from = None
        self.wake()
        self._task = self.table.spawn(self._run())

    def wake(self) -> None:
        self.busy = True
        self._work.set()

    def skip(self) -> None:
        """Hurry to the end of this turn, or to the next question."""
        if self.busy:
            self._skip.set()

    def skip_ahead(self) -> None:
        self.skipping_from = max(self.table.session.shown - 1, 0)

    def stop_skipping(self) -> None:
        if self.skipping_from is not None:
            for line in brief_summary(self.table.session, self.skipping_from):
                self.table.notice(line, "info")
        self.skipping_from = None

    @property
    def hurrying(self) -> bool:
        behind = self.table.session.length - self.table.session.shown
        return self._skip.is_set() or self.skipping_from is not None or behind > MOST_BEHIND

    async def _run(self) -> None:
        table, session = self.table, self.table.session
        while True:
            self._work.clear()
            if not table.halted:
                if session.shown < session.length:
                    await self._show_next()
                    continue
                if await session.advance() or self._work.is_set() or table.caught_up():
                    await self._give_way()
                    continue
            self.busy = False
            self._skip.clear()
            table.redraw()
            await self._work.wait()
            self._began = monotonic()

    async def _give_way(self) -> None:
        """Not after every step, so that a key's frame shows its result and no step on the way."""
        if monotonic() - self._began > LONGEST_STRETCH:
            await asyncio.sleep(0)
            self._began = monotonic()

    async def _show_next(self) -> None:
        table, session, view = self.table, self.table.session, self.table.view
        index, self.events_shown = session.begin_telling(), 0
        before, move = table.match.history[index]
        table.stop_asking()
        view.begin_move(before, move)
        own = (before.turn if move.seat == CHANCE else move.seat) in session.seats
        for count, event in enumerate(table.match.events_at(index), 1):
            factor = self._factor(event, own)
            for seconds in view.animate(event):
                await self._wait(0 if settings.reduced_motion else seconds * factor)
            self.events_shown = count
            session.event_told(index, event)
            if (
                factor
                and session.logbook.by_event(index)[count - 1]
                and (not own or view.is_automatic(event))
            ):
                await self._wait(READING_SECONDS * factor)
        self.events_shown = None
        view.end_move()
        if await session.move_told(index) and table.match.game.keeps_floor(move):
            await self._wait(3 * READING_SECONDS * SPEED_FACTORS[settings.cpu_speed])
        if table.state.turn != before.turn:
            self._skip.clear()
        table.redraw()
        await self._give_way()

    def _factor(self, event: Event, own: bool) -> float:
        session, narrator = self.table.session, self.table.narrator
        if (factor := session.speed()) is not None:
            return factor
        speed = settings.player_speed if own else settings.cpu_speed
        factor = SPEED_FACTORS[settings.auto_speed if self.table.view.is_automatic(event) else speed]
        worth_watching = own or narrator.touches(event, session.seats) or narrator.is_landmark(event)
        return factor if worth_watching or not session.seats else factor * self.table.view.hurry

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.hurrying:
            self.table.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skip.wait()
