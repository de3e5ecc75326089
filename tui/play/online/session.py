"""A game on a server."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from engine.core.errors import GameError
from engine.core.protocols import Move, Seat
from engine.online.client.client import Client
from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from engine.online.wire.news import News, Proposal
from engine.record import Why
from tui.play.absence import summary
from tui.play.online.presence import Presence, chat_line
from tui.play.session import SPEED_FACTORS, Session
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

AFTER_REFUSAL_SECONDS = 0.3
"""Before the question comes back, so that a forced move cannot be tried in a tight loop."""
TICK_SECONDS, DAYS_TICK_SECONDS = 0.5, 20
USUAL_BACKLOG = 2
"""Moves that can arrive behind the one in motion, as dice and a card do behind a roll."""

_LAPSES = {"withdrawn": N_("The offer was withdrawn."), "expired": N_("The offer ran out.")}


class OnlineSession(Session):
    waits_for_screen = False

    def __init__(self, client: Client, game: Mirror) -> None:
        super().__init__(game.match)
        self.client, self.game = client, game
        self.uses_files = settings.writable
        self.paused = game.status.paused
        self.over_days = bool(client.table and client.table.setup.days_per_move)
        self.logbook.reworded = self._lapse
        self.presence = Presence(self, client, game)
        self._asked: Seat | None = None
        self._unanswered = 0

    @property
    def own_seats(self) -> list[Seat]:
        return [] if self.game.seat is None else [self.game.seat]

    def opened(self) -> None:
        self.display.spawn(self._keep_clocks_moving())

    def hear(self, message: News | None) -> None:
        """The client's picture of things may have changed."""
        self.paused = self.game.status.paused
        if self.match is not self.game.match:
            self.match = self.game.match
            self.display.jump()
        self.presence.hear(message)
        self.display.wake()

    async def _keep_clocks_moving(self) -> None:
        while not self.match.over:
            await asyncio.sleep(DAYS_TICK_SECONDS if self.over_days else TICK_SECONDS)
            if not self.paused and (self.match.header.clock or self.game.status.seconds is not None):
                self.display.redraw()

    # Moves

    def send(self, request: requests.Request, then: Callable[[], object] | None = None) -> None:
        async def hear_answer(answer: Awaitable[GameError | None]) -> None:
            if refusal := await answer:
                self.display.notice(refusal)
            if then:
                await asyncio.sleep(AFTER_REFUSAL_SECONDS if refusal else 0)
                then()

        self.display.spawn(hear_answer(asyncio.shield(self.client.send(request))))

    def acting(self) -> Seat | None:
        if self._unanswered or self.game.status.asked != self.game.seat:
            self._asked = None
        elif self.client.connection and not self.paused:  # Otherwise what was half chosen stays.
            self._asked = self.game.seat
        return self._asked

    def submit(self, moves: Sequence[Move], asked: bool = True) -> None:
        self.check(moves)
        self._decide(requests.Play(at=self.shown, moves=[*map(str, moves)]))

    def _decide(self, request: requests.Request) -> None:
        """Nobody here is asked again until the server has answered."""
        self.send(request, self._answered)
        self._unanswered += 1

    def _answered(self) -> None:
        self._unanswered -= 1
        self.display.wake()

    # A table also calls these two by itself, so they do not raise when the connection is lost.

    def ask_floor(self, seat: Seat) -> None:
        if self.client.connection and not self.match.over:
            self.send(requests.Floor())

    def give_up_floor(self, seat: Seat) -> None:
        if self.client.connection and not self.match.over:
            asked_for_it = self.game.status.asked == seat != self.match.state.to_act
            (self._decide if asked_for_it else self.send)(requests.Floor(on=False))

    def toggle_pause(self) -> None:
        self.send(requests.Pause(on=not (self.paused or self.game.seat in self.game.status.pausing)))

    def hand_over(self, seat: Seat, why: Why) -> None:
        self.send(requests.Resign() if why == "resign" else requests.Rest(on=why == "rest"))

    @property
    def may_withdraw(self) -> bool:
        offer = self.match.waiting_offer
        return bool(offer and offer.seat == self.game.seat and self.game.status.asked is not None)

    def withdraw(self) -> None:
        self.send(requests.Withdraw(at=self.length))

    @property
    def may_leave_bid(self) -> bool:
        return self.over_days and bool(self.seats) and self.match.game.lot(self.match.state) is not None

    def bid_up_to(self, seat: Seat, most: int) -> None:
        if self.may_leave_bid:
            self.leave_bid(self.match.game.lot(self.match.state) or 0, most)
        else:
            super().bid_up_to(seat, most)

    def leave_bid(self, lot: int, most: int | None) -> None:
        """The server bids up to this for the player, or with None no longer."""
        self._decide(requests.LeaveBid(lot=lot, most=most))
        self.game.highest_bid = most if lot == self.match.game.lot(self.match.state) else None

    # What needs everyone

    def stop_and_count(self) -> None:
        self.send(requests.Propose(what="stop"))

    def last_round(self) -> None:
        self.send(requests.Propose(what="last-round"))

    def add_minutes(self, minutes: int) -> None:
        self.send(requests.Propose(what="add-time", minutes=minutes))

    def answer(self, proposal: Proposal, yes: bool) -> None:
        now = self.game.status.proposal
        if now is None or (now.what, now.minutes) != (proposal.what, proposal.minutes):
            raise GameError(N_("That proposal is no longer open."))
        self.send(requests.Propose(what=now.what, minutes=now.minutes, on=yes))

    # Telling

    def missed(self) -> list[Words]:
        """For one who returns to a table of days: the chat and the moves since they left."""
        game = self.game
        if not self.over_days or game.seen is None:
            return []
        said = [chat_line(it, self.match.players) for it in self.client.chat if it.number > (game.heard or 0)]
        moves = summary(self, game.seen) if game.seen < self.shown else []
        return [*said, *([""] if said and moves else []), *moves]

    def _lapse(self, index: int) -> Line | None:
        """The record has an offer that nobody answered as declined."""
        lapse = self.game.lapses.get(index)
        return say(_LAPSES[lapse]) if lapse else None

    def speed(self) -> float | None:
        """A screen that lags catches up, or its person would ask for the floor in a gap that is gone."""
        if self.length - self.shown <= USUAL_BACKLOG:
            return None
        return min(SPEED_FACTORS[speed] for speed in ("fast", settings.cpu_speed, settings.auto_speed))

    def seconds_left(self) -> float | None:
        return self.game.seconds_of_game()

    def status(self) -> Words:
        return self.presence.status() if self.client.connection else styled(_("reconnecting…"), "bold bad")
