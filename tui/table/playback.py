"""Shows a session's moves one event after another, at the user's speeds, and then asks for more."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.core.facts import Event
from engine.core.protocols import CHANCE, Explains
from engine.record import names_user_bot
from tui.kit.background import in_background
from tui.prefs.settings import settings

if TYPE_CHECKING:
    from tui.table.page import Table

SPEED_FACTORS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
READING_SECONDS = 0.45
"""The rest after a sentence that the person here did not bring about themselves."""
MOST_BEHIND = 12
"""A table that has fallen further behind its session than this hurries."""


class Playback:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.shown = table.session.length
        """How many moves the table shows, the one in motion included."""
        self.events_shown: int | None = None
        """Of the move in motion. None between moves."""
        self.busy = True
        self.to_the_end = False
        self._skip = asyncio.Event()
        self._work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def restart(self) -> None:
        """Drop whatever is in motion or being thought about, and show the session as it is now."""
        if self._task:
            self._task.cancel()
        self.shown, self.events_shown = self.table.session.length, None
        self.wake()
        self._task = self.table.spawn(self._run())

    def wake(self) -> None:
        self.busy = True
        self._work.set()

    def skip(self) -> None:
        """Hurry to the end of this turn, or to the next question."""
        if self.busy:
            self._skip.set()

    @property
    def hurrying(self) -> bool:
        return self._skip.is_set() or self.to_the_end or self.table.session.length - self.shown > MOST_BEHIND

    async def _run(self) -> None:
        table, session = self.table, self.table.session
        while True:
            self._work.clear()
            if not table.halted:
                if self.shown < session.length:
                    await self._show_next()
                    continue
                if await session.advance() or self._work.is_set() or table.caught_up():
                    await asyncio.sleep(0)
                    continue
            self.busy = False
            self._skip.clear()
            table.redraw()
            await self._work.wait()

    async def _show_next(self) -> None:
        table, view, index = self.table, self.table.view, self.shown
        before, move = table.match.history[index]
        self.shown, self.events_shown = index + 1, 0
        table.move_begun()
        view.begin_move(before, move)
        own = (before.turn if move.seat == CHANCE else move.seat) in table.session.seats
        for count, event in enumerate(table.match.events_at(index), 1):
            factor = self._factor(event, own)
            for seconds in view.animate(event):
                await self._wait(0 if settings.reduced_motion else seconds * factor)
            self.events_shown = count
            table.event_shown(index, event)
            if factor and table.logbook.by_event(index)[count - 1] and (not own or view.is_automatic(event)):
                await self._wait(READING_SECONDS * factor)
        self.events_shown = None
        view.end_move()
        await self._add_reason(index, before, move)
        if table.state.turn != before.turn:
            self._skip.clear()
        table.redraw()
        await asyncio.sleep(0)

    def _factor(self, event: Event, own: bool) -> float:
        if (factor := self.table.session.speed()) is not None:
            return factor
        if self.table.view.is_automatic(event):
            return SPEED_FACTORS[settings.auto_speed]
        return SPEED_FACTORS[settings.player_speed if own else settings.cpu_speed]

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.hurrying:
            self.table.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skip.wait()

    async def _add_reason(self, index: int, before: Any, move: Any) -> None:
        """A CPU says in a line why it makes a person an offer, or refuses theirs."""
        table, match = self.table, self.table.match
        if move.seat == CHANCE or move.seat in match.people:
            return
        refuses = (
            match.game.keeps_floor(move) and index and match.history[index - 1][1].seat in table.session.seats
        )
        offers = match.game.is_offer(move) and table.state.to_act in table.session.seats
        if (refuses or offers) and not names_user_bot(match.players[move.seat].level or ""):
            bot = match.bot(move.seat)
            if isinstance(bot, Explains) and (
                remark := await in_background(partial(bot.explain, before, move, match.history[:index]))
            ):
                table.speak(move.seat, partial(table.narrator.tell, remark))
                await self._wait(3 * READING_SECONDS * SPEED_FACTORS[settings.cpu_speed] if refuses else 0)
