"""Shows a session's moves one event after another, at the user's speeds, and then asks for more."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from engine.core.facts import Event
from engine.core.protocols import CHANCE
from tui.play.session import SPEED_FACTORS
from tui.prefs.settings import settings
from tui.table.tabletop import Tabletop
from tui.table.view import TableView

READING_SECONDS = 0.45
"""The rest after a sentence that the person here did not bring about themselves."""
LONGEST_STRETCH = 0.025
"""Seconds of work without a frame or a look at the keys."""


class Playback:
    def __init__(
        self, table: Tabletop, view: TableView, caught_up: Callable[[], bool], stop_asking: Callable[[], None]
    ) -> None:
        self.table, self.view, self._caught_up, self._stop_asking = table, view, caught_up, stop_asking
        self.busy = True
        self._began = 0.0
        self._work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def restart(self) -> None:
        """Drop whatever is in motion or being thought about, and show the session as it is now."""
        if self._task:
            self._task.cancel()
        self.table.events_shown = self.table.skipping_from = None
        self.wake()
        self._task = self.table.spawn(self._run())

    def wake(self) -> None:
        self.busy = True
        self._work.set()

    def skip(self) -> None:
        """Hurry to the end of this turn, or to the next question."""
        if self.busy:
            self.table.hurry.set()

    async def _run(self) -> None:
        table, session = self.table, self.table.session
        while True:
            self._work.clear()
            if not table.halted:
                if session.shown < session.length:
                    await self._show_next()
                    continue
                if await session.advance() or self._work.is_set() or self._caught_up():
                    await self._give_way()
                    continue
            self.busy = False
            self.table.hurry.clear()
            table.redraw()
            await self._work.wait()
            self._began = monotonic()

    async def _give_way(self) -> None:
        """Not after every step, so that a key's frame shows its result and no step on the way."""
        if monotonic() - self._began > LONGEST_STRETCH:
            await asyncio.sleep(0)
            self._began = monotonic()

    async def _show_next(self) -> None:
        table, session, view = self.table, self.table.session, self.view
        index, self.table.events_shown = session.begin_telling(), 0
        before, move = table.match.history[index]
        self._stop_asking()
        view.begin_move(before, move)
        own = (before.turn if move.seat == CHANCE else move.seat) in session.seats
        for count, event in enumerate(table.match.events_at(index), 1):
            factor = self._factor(event, own)
            for seconds in view.animate(event):
                await self._wait(0 if settings.reduced_motion else seconds * factor)
            self.table.events_shown = count
            session.event_told(index, event)
            if (
                factor
                and session.logbook.by_event(index)[count - 1]
                and (not own or view.is_automatic(event))
            ):
                await self._wait(READING_SECONDS * factor)
        self.table.events_shown = None
        view.end_move()
        if await session.move_told(index) and table.match.game.keeps_floor(move):
            await self._wait(3 * READING_SECONDS * SPEED_FACTORS[settings.cpu_speed])
        if table.state.turn != before.turn:
            self.table.hurry.clear()
        table.redraw()
        await self._give_way()

    def _factor(self, event: Event, own: bool) -> float:
        session, narrator = self.table.session, self.table.narrator
        if (factor := session.speed()) is not None:
            return factor
        speed = settings.player_speed if own else settings.cpu_speed
        factor = SPEED_FACTORS[settings.auto_speed if self.view.is_automatic(event) else speed]
        worth_watching = own or narrator.touches(event, session.seats) or narrator.is_landmark(event)
        return factor if worth_watching or not session.seats else factor * self.view.hurry

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.table.hurrying:
            self.table.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.table.hurry.wait()
