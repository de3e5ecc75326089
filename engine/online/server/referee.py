"""Runs one game on a server. The match says what comes next, and the referee waits for it."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import Protocol

from engine.core.bots import RandomBot
from engine.core.protocols import CHANCE, Move, Seat
from engine.match import Due, Match, Person
from engine.online.server import agreement
from engine.online.server.allowances import Allowances
from engine.online.server.context import Context
from engine.online.server.days_off import TimeOff
from engine.online.server.journal import Deadline, Journal, Pending
from engine.online.server.move_checks import check_decision, own_moves
from engine.online.server.pacing import FACTORS, Pacing
from engine.online.server.stand_ins import Attendance, StandIns
from engine.online.server.take_back import last_decision, take_back, who_may_take_back
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.news import Lapse, Proposal, Status, Update
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Propose, Setup
from engine.polling import Poll, ends_gap
from engine.record import Why

LAPSES_KEPT = 20
TAKE_BACK_SECONDS = 20
"""For so long the CPUs wait while a take-back is asked for, since their next throw would end it."""


class GameListener(Protocol):
    def announce(self, update: Update) -> None: ...

    def show_game(self) -> None: ...

    def finish(self) -> None: ...


class Referee:
    def __init__(
        self,
        match: Match,
        pending: Pending,
        setup: Setup,
        journal: Journal,
        listener: GameListener,
        context: Context,
    ) -> None:
        limits = context.limits
        self.match, self.pending = match, pending
        self._journal, self._listener, self._context = journal, listener, context
        # Here a poll only tells which CPUs are asked. The real ones think in another process.
        match.bots = dict.fromkeys(range(len(match.players)), RandomBot(0))
        match.move_cap = min(match.move_cap, limits.moves_per_game)
        self.asked: Seat | None = None
        self._time = Timekeeping.of(setup)
        self._pausing: set[Seat] = set()
        self._attendance = Attendance()
        self._allowances = Allowances(limits, self._time, pending.banks)
        often_late = [seat for seat, missed in pending.missed.items() if missed >= limits.timeouts]
        self._stand_ins = StandIns(match, self._time, often_late)
        self._vanish_seconds = self._time.vanish_seconds(limits)
        self._pacing = Pacing(FACTORS[setup.pace] * limits.pace)
        self._running, self._charged_at = False, context.now()
        self._timer: asyncio.TimerHandle | None = None
        self._thought: tuple[object, asyncio.Task[None]] | None = None
        self._told = (len(match.history), len(match.header.handovers))
        self._cpus_wait_until = -inf
        self._told_status: object = None
        self._told_ending = self._ending()
        if pending.deadline is None:
            self._new_deadline()

    # What people do

    def play(self, seat: Seat, at: int, texts: Sequence[str]) -> None:
        match = self.match
        moves = own_moves(match.game, seat, texts)
        self._check_moment(at)
        if seat != self.asked:
            raise Refused.of("not-asked" if match.floor_holder is None else "floor-held")
        with self._changing():
            try:
                check_decision(match, seat, moves, self._time.most_offers(self._context.limits))
            except Refused as refusal:
                if refusal.code == "floor-held":
                    match.give_up_floor(seat)
                raise
            self._pacing.caught_up()
            # Offers and the floor can be had at will, so they earn no time.
            if seat == match.state.to_act and not match.game.is_offer(moves[0]):
                self._allowances.add_increment(seat)
            chosen = moves[0] != match.game.forced_move(match.state)
            self._play(*moves)
            if chosen and match.state.to_act != CHANCE:
                self._amend(decisions=self.pending.decisions | {seat: at})
            self._decided(seat)

    def withdraw(self, seat: Seat, at: int) -> None:
        self._check_moment(at)
        if (offer := self.match.waiting_offer) is None or offer.seat != seat:
            raise Refused.of("no-offer")
        with self._changing():
            self._end_offer("withdrawn")

    def leave_highest_bid(self, seat: Seat, lot: int, most: int | None) -> None:
        if lot != self.match.game.lot(self.match.state):
            raise Refused.of("no-auction")
        bids = {other: bid for other, bid in self.pending.highest_bids.items() if other != seat}
        with self._changing():
            self._amend(highest_bids=bids if most is None else bids | {seat: most})
            self._decided(seat)

    def _check_moment(self, at: int) -> None:
        if at != len(self.match.history):
            raise Refused.of("stale")
        if self.pending.paused:
            raise Refused.of("paused")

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
        if not self._time.has_clock:
            raise Refused.of("over-days")
        with self._changing():
            if on:
                self._pausing.add(seat)
            else:
                self._pausing.discard(seat)
                self._amend(paused=False)

    def propose(self, seat: Seat, request: Propose) -> None:
        if not self._time.has_clock and request.what == "add-time":
            raise Refused.of("over-days")
        with self._changing():
            before, own = self.pending.proposal, last_decision(self.match, self.pending, seat)
            self._amend(proposal=agreement.vote(self.match, before, seat, request, own))
            if self._take_back and not (before and before.at == self._take_back.at):
                self._cpus_wait_until = self._context.now() + TAKE_BACK_SECONDS

    def take_days_off(self, seat: Seat, days: int) -> None:
        if not self._time.has_days_off:
            raise Refused.of("no-days-off")
        if seat in self.match.resigned():
            raise Refused.of("resigned")
        off, now = self._time_off(seat), self._context.now()
        off = off.longer(days, now) if days else off.ended(now)
        # Without it, a start after a kill would reckon the time from a postponed deadline.
        self._context.store.save_uptime(now)
        with self._changing():
            self._amend(time_off=self.pending.time_off | {seat: off})

    def hand_over(self, seat: Seat, why: Why) -> None:
        with self._changing():
            self._stand_ins.hand_over(seat, why)

    def attend(self, attendance: Attendance) -> None:
        with self._changing():
            for seat in self._stand_ins.kept & (attendance.present - self._attendance.present):
                self._stand_ins.hand_over(seat, "back")
            self._attendance = attendance
            for seat in attendance.present:
                self._allowances.returned(seat)

    # What the table asks

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    @property
    def due(self) -> float | None:
        """When a table of days must go on, though nobody comes."""
        deadline = self.pending.deadline
        return None if deadline is None else 0 if self.asked is None else self._time_of(deadline)

    def _time_off(self, seat: Seat) -> TimeOff:
        return self.pending.time_off.get(seat, TimeOff())

    def _time_of(self, deadline: Deadline) -> float:
        actor = self.match.state.to_act
        return deadline.time(self._time_off(actor) if isinstance(actor, int) else TimeOff())

    @property
    def gone(self) -> frozenset[Seat]:
        """Those who have vanished or been removed. They block no vote, and do not stay the creator."""
        long_ago = self._context.now() - self._vanish_seconds
        vanished = [seat for seat, since in self.pending.away_since.items() if since <= long_ago]
        return self._attendance.removed.union(self._stand_ins.kept, vanished)

    @property
    def _take_back(self) -> Proposal | None:
        proposal = self.pending.proposal
        return proposal if proposal and proposal.what == "take-back" else None

    def status(self) -> Status:
        self._charge()
        seconds, clock, pending = self._seconds_left(), self.match.header.clock, self.pending
        if pending.deadline and self.asked == self.match.state.to_act:
            seconds = min(seconds, self._time_of(pending.deadline) - self._context.now())
        seats, left, banked = range(len(self.match.players)), self._allowances, self._time.setup.bank_seconds
        days_off = (self._time_off(seat).shown(self._context.now()) for seat in seats)
        return Status(
            asked=self.asked,
            seconds=None if seconds == inf else round(max(seconds, 0), 2),
            floor=self.match.floor_requests.copy(),
            pausing=sorted(self._pausing),
            paused=pending.paused,
            banks=[*map(left.bank, seats)] if banked else None,
            uncharged=round(left.uncharged(self.asked), 2) if banked and self.asked is not None else None,
            days_off=[*days_off] if self._time.has_days_off else None,
            clock=clock.used if clock else None,
            proposal=None if self._take_back else pending.proposal,
            take_back=self._take_back,
            may_take_back=who_may_take_back(self.match, pending) or None,
        )

    def tick(self) -> None:
        """Time has passed."""
        self._charge()
        self._proceed()

    def retell(self) -> None:
        """The server's clock has stood still, while the clients' went on."""
        self._told_status = None
        self.tick()

    def fold(self) -> None:
        self._charge()
        self._note_banks()
        self._journal.fold(self.match, self.pending)

    def close(self) -> None:
        self._ask_cpus(None)
        self._set_timer(inf)
        self._context.cpus.forget(self.match)

    # Changes

    def _amend(self, **keys: object) -> None:
        self.pending = self.pending.model_copy(update=keys)

    def _play(self, *moves: Move) -> None:
        match, game = self.match, self.match.game
        for move in moves:
            before = match.state
            self._pacing.played(len(match.play(move)))
            if closes := ends_gap(game, before, move, match.state):
                self._allowances.new_turn()
            if self.pending.highest_bids and game.lot(match.state) != game.lot(before):
                self._amend(highest_bids={})
            self._move_deadline(move, between_turns=bool(game.floor_order(before)) and not closes)
            self._stand_ins.played(before)
        self._allowances.new_decision(self._pacing.behind())

    def _move_deadline(self, move: Move, between_turns: bool) -> None:
        """Trading and building between turns buy no time."""
        deadline, now = self.pending.deadline, self._context.now()
        if deadline is None or move == self.match.game.time_call():
            return
        if self.match.game.is_offer(move):
            self._amend(deadline=deadline.after_offer(now))
        elif deadline.offered is not None:
            self._amend(deadline=deadline.after_answer(now))
        elif move.seat == CHANCE or not between_turns:
            self._new_deadline()

    def _new_deadline(self) -> None:
        if seconds := self._time.move_seconds:
            now = self._context.now()
            self._amend(deadline=Deadline(decision=now + seconds, began=now))

    def _late(self, seat: Seat) -> None:
        missed = self.pending.missed.get(seat, 0) + 1
        self._amend(missed=self.pending.missed | {seat: missed})
        self._stand_ins.late(seat, keep=missed >= self._context.limits.timeouts)
        self._new_deadline()

    def _decided(self, seat: Seat) -> None:
        self._amend(missed={other: count for other, count in self.pending.missed.items() if other != seat})

    def _end_offer(self, lapse: Lapse) -> None:
        """The rules know only answers, so the record has it as declined."""
        lapses = [*self.pending.lapses.items(), (len(self.match.history), lapse)]
        self._amend(lapses=dict(lapses[-LAPSES_KEPT:]))
        self._play(self.match.game.fallback(self.match.state))

    # What comes by itself

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._charge()
        try:
            yield
        finally:
            self._proceed()

    def _charge(self) -> None:
        now = self._context.now()
        seconds, self._charged_at = now - self._charged_at, now
        if self._running:
            self.match.spend(seconds)
            self._allowances.charge(seconds, self.asked, self.match.floor_holder, self._missing())

    def _note_banks(self) -> None:
        if (banks := self._allowances.banks) != self.pending.banks:
            self._amend(banks=banks.copy())

    def _missing(self) -> list[Seat]:
        """Those who are waited for only as long as the grace."""
        return (
            [] if self._time.waits_for_absent else [*self.match.people.difference(self._attendance.present)]
        )

    def _seconds_left(self) -> float:
        if (seat := self.asked) is None:
            return inf
        left = self._allowances
        return min(left.decision(seat), left.floor(seat) if seat == self.match.floor_holder else inf)

    def _proceed(self) -> None:
        match, attendance = self.match, self._attendance
        match.silenced = attendance.silenced
        self._note_absences()
        self._settle_agreements()
        self._running = self._attended() and not self._context.store.failing
        if not match.over:
            self._settle_seats()
        step = match.what_next()
        while self._running and (move := step.move if isinstance(step, Due) else self._unasked_move(step)):
            self._play(move)
            self._settle_agreements()
            step = match.what_next()
        if self._time.waits_for_absent and self._stand_ins.deserted:
            # The CPUs would end the game within seconds, and leave nothing to return to.
            self._running = False
            self._amend(deadline=None)
        elif self.pending.deadline is None:
            self._new_deadline()
        self._note_absences()
        self.asked = step.seat if isinstance(step, Person) else None
        self._ask_cpus(step if isinstance(step, Poll) and self._running else None)
        self._announce()
        if match.over:
            self._listener.finish()
        else:
            self._set_timer(self._next_timeout() if self._running else inf)

    def _attended(self) -> bool:
        return (self._attendance.watched or self._time.waits_for_absent) and not self.pending.paused

    def _unasked_move(self, step: object) -> Move | None:
        """What a person's highest bid says or, in an auction or over days, their only move."""
        if not isinstance(step, Person):
            return None
        game, state, most = self.match.game, self.match.state, self.pending.highest_bids.get(step.seat)
        move: Move | None = None if most is None else game.bid_up_to(state, most)
        unasked = self._time.plays_forced_moves or game.lot(state) is not None
        return move or (game.forced_move(state) if unasked else None)

    def _note_absences(self) -> None:
        """A game that stands still makes nobody vanish."""
        match, now, before = self.match, self._context.now(), self.pending.away_since
        away = [
            seat
            for seat, player in enumerate(match.players)
            if player.level is None
            and seat not in self._attendance.present
            and not (seat in match.people and match.game.is_playing(match.state, seat))
        ]
        self._amend(away_since={seat: before.get(seat, now) for seat in away if self._attended()})

    def _settle_agreements(self) -> None:
        match, present = self.match, self._attendance.present
        if match.over:
            return
        if asked := self._take_back:
            self._settle_take_back(asked)
        elif proposal := self.pending.proposal:
            self._amend(proposal=agreement.settle(match, proposal, self.gone))
        self._pausing.intersection_update(present)
        if self._pausing:
            needed = {seat for seat in match.people & present if match.game.is_playing(match.state, seat)}
            if self._pausing >= needed:
                self._amend(paused=True)
                self._pausing.clear()

    def _settle_take_back(self, proposal: Proposal) -> None:
        match, seat = self.match, proposal.agreed[0]
        if (at := last_decision(match, self.pending, seat)) is None or at != proposal.at:
            self._amend(proposal=None)
        elif agreement.all_agree(match, proposal, self.gone):
            self._ask_cpus(None)
            self._context.cpus.forget(match)
            self.pending = take_back(match, self.pending, seat, at)
            self._allowances.new_decision(0)

    def _settle_seats(self) -> None:
        match, left, deadline = self.match, self._allowances, self.pending.deadline
        self._stand_ins.welcome_back(self._attendance.present)
        if not self._running:
            return
        for seat in self._missing():
            if left.grace(seat) <= 0:
                self._stand_ins.hand_over(seat, "dropped")
        if self._time.waits_for_absent:
            match.floor_requests = [seat for seat in match.floor_requests if seat in self._attendance.present]
        if (holder := match.floor_holder) is not None and min(left.floor(holder), left.decision(holder)) <= 0:
            match.give_up_floor(holder)
        if (slow := self.asked) is not None and slow == match.person_to_act and left.decision(slow) <= 0:
            self._late(slow)
        elif (
            deadline and self._time_of(deadline) <= self._context.now() and match.state.to_act in match.people
        ):
            if deadline.offered is None:
                self._late(match.state.to_act)
            else:
                self._end_offer("expired")

    def _ask_cpus(self, poll: Poll | None) -> None:
        if self._thought and not (poll and self._thought[0] == poll.question):
            self._thought[1].cancel()
            self._thought = None
        if poll and not self._thought:
            self._thought = poll.question, asyncio.create_task(self._think(poll))

    async def _think(self, poll: Poll) -> None:
        """Anything that changes the question cancels this."""
        move = await self._context.cpus.answer(self.match, poll, urgent=self._attendance.watched)
        if move is not None and self._attendance.watched:
            await asyncio.sleep(self._pacing.wait(poll.between_turns))
        until = self._cpus_wait_until
        while move is not None and self._take_back and self._context.now() < until:
            await asyncio.sleep(0.1)
        self._thought = None
        with self._changing():
            if move is None:
                self.match.passed(poll)
            else:
                self._play(move)

    def _next_timeout(self) -> float:
        """A deadline of days needs no timer: the server's sweep looks at `due`."""
        clock = self.match.header.clock
        time_call = clock.left if clock and clock.left else inf
        long_ago = self._context.now() - self._vanish_seconds
        vanishing = [since - long_ago for since in self.pending.away_since.values() if since > long_ago]
        return min(self._seconds_left(), time_call, *vanishing, *map(self._allowances.grace, self._missing()))

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if seconds == inf else loop.call_later(max(seconds, 0) + 0.005, self.tick)

    # Telling

    def _ending(self) -> object:
        """When this changes, everyone is sent the whole game again."""
        header = self.match.header
        return header.undos, header.last_round, header.clock and header.clock.limit

    def _announce(self) -> None:
        match, status = self.match, self.status()
        self._note_banks()
        at, handed = self._told
        told = len(match.history), len(match.header.handovers)
        gist = (
            self.pending.time_off,
            status.asked,
            status.floor,
            status.pausing,
            status.paused,
            status.open_proposal,
        )
        moves = [str(move) for _, move in match.history[at:]]
        handovers = match.header.handovers[handed:]
        lapse = self.pending.lapses.get(at)
        update = Update(at=at, moves=moves, handovers=handovers, status=status, lapse=lapse)
        self._journal.add(update, self.pending)
        if (ending := self._ending()) != self._told_ending:
            self._journal.fold(match, self.pending)
            self._listener.show_game()
        elif told != self._told or gist != self._told_status:
            self._listener.announce(update)
        self._told, self._told_status, self._told_ending = told, gist, ending
