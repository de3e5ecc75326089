"""Runs one game on a server: it alone plays moves, and stores each one before it is announced."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic
from typing import Any, Protocol

from engine.core.bots import RandomBot
from engine.core.protocols import Move, Seat
from engine.match import Due, Match, Person
from engine.online.server.allowances import Allowances
from engine.online.server.cpu_pool import Thinkers
from engine.online.server.fair_play import check_decision, own_moves
from engine.online.server.pacing import FACTORS, Pacing
from engine.online.wire.limits import Limits
from engine.online.wire.news import News, Status, Update
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Setup
from engine.polling import Poll, ends_gap
from engine.record import Why

RETRY_SECONDS = 1.0
"""After the store has failed."""


class Venue(Protocol):
    """What a referee needs of its table."""

    def journal(self, entry: dict[str, Any]) -> None: ...

    def announce(self, news: News) -> None: ...

    def silenced(self) -> Collection[Seat]: ...

    def finish(self) -> None: ...


class Referee:
    def __init__(self, match: Match, setup: Setup, venue: Venue, thinkers: Thinkers, limits: Limits) -> None:
        self.match, self._venue, self._thinkers, self._limits = match, venue, thinkers, limits
        # Here a poll only tells which CPUs are asked. The real ones think in another process.
        match.bots = dict.fromkeys(range(len(match.players)), RandomBot(0))
        match.move_cap = min(match.move_cap, limits.moves_per_game)
        self.asked: Seat | None = None
        self.paused = False
        self._pausing: set[Seat] = set()
        self._present: Collection[Seat] = ()
        self._watched = False
        self._allowances = Allowances(limits, setup.decision_seconds)
        self._pacing = Pacing(FACTORS[setup.pace] * limits.pace)
        self._timeouts: Counter[Seat] = Counter()
        self._covered = {seat for seat in range(len(match.players)) if self.absence(seat) == "slow"}
        """Slow people for whom a CPU makes just one decision. A restart forgives earlier delays."""
        self._charged_at = monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._thought: tuple[object, asyncio.Task[None]] | None = None
        self._told = (len(match.history), len(match.header.handovers))
        self._told_status: object = None

    # What people do

    def play(self, seat: Seat, at: int, texts: Sequence[str]) -> None:
        match = self.match
        moves = own_moves(match.game, seat, texts)
        if at != len(match.history):
            raise Refused.of("stale")
        if self.paused:
            raise Refused.of("paused")
        if seat != self.asked:
            raise Refused.of("not-asked" if match.floor_holder is None else "floor-held")
        with self._changing():
            try:
                check_decision(match, seat, moves, self._limits)
            except Refused as refusal:
                if refusal.code == "floor-held":
                    match.give_up_floor(seat)
                raise
            self._pacing.caught_up()
            self._commit(moves)
            self._timeouts[seat] = 0

    def want_floor(self, seat: Seat, on: bool) -> None:
        with self._changing():
            if not on:
                self.match.give_up_floor(seat)
            elif seat in self.match.people:
                if seat not in self.match.floor_requests:
                    self._allowances.request_floor(seat)
                self.match.ask_floor(seat)

    def want_pause(self, seat: Seat, on: bool) -> None:
        """A pause begins when everyone who is playing wants it, and ends when any player goes on."""
        with self._changing():
            if on:
                self._pausing.add(seat)
            elif self.paused:
                self._set_paused(False)
            else:
                self._pausing.discard(seat)

    def hand_over(self, seat: Seat, why: Why) -> None:
        if seat in self.match.resigned():
            raise Refused.of("resigned")
        with self._changing():
            if why != "back":
                self._covered.discard(seat)
            if why != self.absence(seat) and seat not in self._covered:
                self._hand_over(seat, why)

    def absence(self, seat: Seat) -> Why:
        """Why a CPU plays this person's seat, or `back`."""
        return next(
            (entry.why for entry in reversed(self.match.header.handovers) if entry.seat == seat), "back"
        )

    def attend(self, present: Collection[Seat], watched: bool) -> None:
        """Say who is connected. A game that nobody plays or watches stands still."""
        with self._changing():
            self._present, self._watched = present, watched
            for seat in present:
                self._allowances.returned(seat)

    def close(self) -> None:
        self._stop_thinking()
        self._set_timer(inf)
        self._thinkers.forget(self.match)

    def status(self) -> Status:
        self._charge()
        seconds, clock = self._seconds_left(), self.match.header.clock
        return Status(
            asked=self.asked,
            seconds=None if seconds == inf else round(max(seconds, 0), 2),
            floor=self.match.floor_requests.copy(),
            pausing=sorted(self._pausing),
            paused=self.paused,
            clock=clock.used if clock else None,
        )

    # Changes, each stored first

    def _commit(self, moves: Sequence[Move]) -> None:
        match, clock = self.match, self.match.header.clock
        self._venue.journal({"moves": [*map(str, moves)]} | ({"clock": clock.used} if clock else {}))
        for move in moves:
            before = match.state
            self._pacing.played(len(match.play(move)))
            if ends_gap(match.game, before, move, match.state):
                self._allowances.new_turn()
        self._allowances.new_decision(self._pacing.behind())

    def _hand_over(self, seat: Seat, why: Why) -> None:
        self._venue.journal({"seat": seat, "why": why})
        self.match.hand_over(seat, why)

    def _set_paused(self, paused: bool) -> None:
        self._venue.journal({"paused": paused})
        self.paused = paused
        self._pausing.clear()

    # What comes by itself

    @property
    def _running(self) -> bool:
        return self._watched and not self.paused

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._charge()
        try:
            yield
        finally:
            self._proceed()

    def _tick(self) -> None:
        self._charge()
        self._proceed()

    def _charge(self) -> None:
        now = monotonic()
        seconds, self._charged_at = now - self._charged_at, now
        if self._running:
            self.match.spend(seconds)
            self._allowances.charge(seconds, self.asked, self.match.floor_holder, self._missing())

    def _missing(self) -> list[Seat]:
        return [seat for seat in self.match.people if seat not in self._present]

    def _seconds_left(self) -> float:
        if (seat := self.asked) is None:
            return inf
        left = self._allowances
        return min(left.decision(seat), left.floor(seat) if seat == self.match.floor_holder else inf)

    def _proceed(self) -> None:
        match = self.match
        try:
            if not match.over:
                self._settle_seats()
            match.silenced = frozenset(self._venue.silenced())
            while isinstance(step := match.what_next(), Due) and self._running:
                self._commit([step.move])
            self.asked = step.seat if isinstance(step, Person) else None
            self._ask_cpus(step if isinstance(step, Poll) and self._running else None)
            self._announce()
            if match.over:
                self._venue.finish()
            else:
                self._set_timer(self._next_deadline())
        except Refused:
            self.asked = None
            self._announce()
            self._set_timer(RETRY_SECONDS)

    def _settle_seats(self) -> None:
        match, left = self.match, self._allowances
        for seat in [seat for seat in self._covered if seat != match.state.to_act]:
            self._hand_over(seat, "back")
            self._covered.discard(seat)
        for seat in self._present:
            if seat not in match.people and self.absence(seat) == "dropped":
                self._hand_over(seat, "back")
        for seat in self._missing():
            if self._running and left.grace(seat) <= 0:
                self._hand_over(seat, "dropped")
        if (holder := match.floor_holder) is not None and min(left.floor(holder), left.decision(holder)) <= 0:
            match.give_up_floor(holder)
        if (slow := self.asked) is not None and slow == match.person_to_act and left.decision(slow) <= 0:
            self._hand_over(slow, "slow")
            self._timeouts[slow] += 1
            if self._timeouts[slow] < self._limits.timeouts:
                self._covered.add(slow)
        if self._pausing and not self.paused:
            self._pausing.intersection_update(self._present)
            needed = [seat for seat in match.people if match.game.is_playing(match.state, seat)]
            if self._pausing and self._pausing.issuperset(set(needed).intersection(self._present)):
                self._set_paused(True)

    def _ask_cpus(self, poll: Poll | None) -> None:
        if not (poll and self._thought and self._thought[0] == poll.question):
            self._stop_thinking()
            if poll:
                self._thought = poll.question, asyncio.create_task(self._think(poll))

    def _stop_thinking(self) -> None:
        if self._thought:
            self._thought[1].cancel()
        self._thought = None

    async def _think(self, poll: Poll) -> None:
        """Anything that changes the question cancels this."""
        match = self.match
        move = await self._thinkers.answer(match, poll)
        if move is None:
            match.passed(poll)
        else:
            await asyncio.sleep(self._pacing.wait(poll.between_turns))
            self._charge()
            with suppress(Refused):
                self._commit([move])
                move = None
        if move is not None:
            await asyncio.sleep(RETRY_SECONDS)
        self._thought = None
        self._tick()

    def _next_deadline(self) -> float:
        if not self._running:
            return inf
        clock = self.match.header.clock
        time_call = clock.left if clock and clock.left else inf
        return min(self._seconds_left(), time_call, *map(self._allowances.grace, self._missing()))

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if seconds == inf else loop.call_later(max(seconds, 0) + 0.005, self._tick)

    def _announce(self) -> None:
        match, status = self.match, self.status()
        at, handed = self._told
        told = len(match.history), len(match.header.handovers)
        gist = status.asked, status.floor, status.pausing, status.paused
        if told != self._told or gist != self._told_status:
            self._told, self._told_status = told, gist
            moves = [str(move) for _, move in match.history[at:]]
            self._venue.announce(
                Update(at=at, moves=moves, handovers=match.header.handovers[handed:], status=status)
            )
