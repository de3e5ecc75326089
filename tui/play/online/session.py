"""A game on a server."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from engine.core.errors import GameError
from engine.core.protocols import Move, Seat
from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from engine.online.wire.news import News, Proposal
from engine.online.wire.refusals import TEMPLATES
from engine.record import Why
from tui.play.absence import summary
from tui.play.keys import YES, Key
from tui.play.online.chat import Chat, chat_line
from tui.play.online.presence import ANSWER, Presence, agreed, is_same, proposed
from tui.play.online.sharing import DEVICE, INVITE, Invitation, PersonalCode
from tui.play.online.waiting_room import removal
from tui.play.questions import Asking, Choice, Notice, Question, confirm, menu, nothing
from tui.play.session import SPEED_FACTORS, Session
from tui.play.table_keys import REMATCH, UNDO
from tui.players.cast import local_name, player_name
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import say, time_left

AFTER_REFUSAL_SECONDS = 0.3
"""Before the question comes back, so that a forced move cannot be tried in a tight loop."""
TICK_SECONDS, DAYS_TICK_SECONDS = 0.5, 20
USUAL_BACKLOG = 2
"""Moves that can arrive behind the one in motion, as dice and a card do behind a roll."""

_LAPSES = {"withdrawn": N_("The offer was withdrawn."), "expired": N_("The offer ran out.")}
_UNRATED = N_("The game then does not count for the ratings in your statistics.")

NO = Key("online.refuse", "n", N_("No, play on"))
NEXT_GAME = Key("online.next-game", ">", N_("Next game"))
WITHDRAW = Key("online.withdraw", "x", N_("Withdraw the offer"))


class Visit(Protocol):
    """What a game needs of the lobby that opened it."""

    chat: Chat

    def next_game(self) -> None: ...

    def to_waiting_room(self) -> None: ...

    def left(self, room: object) -> None: ...


class OnlineSession(Session):
    waits_for_screen = False

    def __init__(self, visit: Visit, game: Mirror) -> None:
        super().__init__(game.match)
        self.visit, self.link, self.game = visit, visit.chat.link, game
        self.client = client = self.link.client
        self.paused = game.status.paused
        self.over_days = bool(client.table and client.table.setup.days_per_move)
        self.league = client.table.league if client.table else None
        self.logbook.reworded = self._lapse
        self.presence = Presence(self, visit.chat, game)
        self.clocks = self.presence.clocks
        self._asked: Seat | None = None
        self._unanswered, self._heard = 0, asyncio.Event()

    @property
    def own_seats(self) -> list[Seat]:
        return [] if self.game.seat is None else [self.game.seat]

    def opened(self) -> None:
        super().opened()
        self.display.spawn(self._keep_clocks_moving())
        self.presence.hear(None)  # A proposal may be open already.

    def resumed(self) -> None:
        self.link.introduce()

    def closed(self) -> None:
        super().closed()
        self.visit.left(self)

    @property
    def over(self) -> bool:
        """The record comes with the news that the game is finished."""
        return super().over and self.game.finished

    def hear(self, message: News | None) -> None:
        """The client's picture of things may have changed."""
        self.paused = self.game.status.paused
        if self.match is not self.game.match:
            self.match = self.game.match
            self.display.jump()
        self.presence.hear(message)
        self._heard.set()
        self.display.wake()

    async def _keep_clocks_moving(self) -> None:
        while not self.match.over:
            await asyncio.sleep(DAYS_TICK_SECONDS if self.over_days else TICK_SECONDS)
            if not self.paused and (self.match.header.clock or self.game.status.seconds is not None):
                self.display.redraw()
            else:  # Only news starts a clock, and a server has many tables to tick for.
                self._heard.clear()
                await self._heard.wait()

    # Moves

    def send(self, request: requests.Request, then: Callable[[], object] | None = None) -> None:
        async def hear_answer(answer: Awaitable[GameError | None]) -> None:
            if refusal := await answer:
                self.display.notice(refusal)
            if then:
                await asyncio.sleep(AFTER_REFUSAL_SECONDS if refusal else 0)
                then()

        self.display.spawn(hear_answer(asyncio.shield(self.client.send(request))))

    @property
    def settled(self) -> bool:
        return not self._unanswered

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

    def pause_asked(self) -> bool:
        pausing = self.game.status.pausing
        return bool(pausing and self.seats) and self.game.seat not in pausing

    def hand_over(self, seat: Seat, why: Why) -> None:
        self.send(requests.Resign() if why == "resign" else requests.Rest(on=why == "rest"))

    @property
    def may_leave_bid(self) -> bool:
        return self.over_days and bool(self.seats) and self.match.game.lot(self.match.state) is not None

    def bid_up_to(self, seat: Seat, lot: int, most: int | None) -> None:
        """Over days, the server answers for the player."""
        if not self.over_days:
            return super().bid_up_to(seat, lot, most)
        self._decide(requests.LeaveBid(lot=lot, most=most))
        self.game.highest_bid = most if lot == self.match.game.lot(self.match.state) else None
        return self.display.wake() if most is None else self.display.decided()

    def highest_bid(self, seat: Seat) -> int | None:
        return self.game.highest_bid if self.over_days else super().highest_bid(seat)

    # What needs everyone

    def stop_and_count(self) -> None:
        self.send(requests.Propose(what="stop"))

    def last_round(self) -> None:
        self.send(requests.Propose(what="last-round"))

    def add_minutes(self, minutes: int) -> None:
        self.send(requests.Propose(what="add-time", minutes=minutes))

    def _taking_back(self) -> list[Choice]:
        name, ask = _("Take back my decision"), partial(self.send, requests.Propose(what="take-back"))
        lines = [_("The other people must agree, before a die, card or tile comes."), _(_UNRATED)]
        possible = self.game.seat in (self.game.status.may_take_back or ())
        choice = Choice(
            N_("undo"),
            partial(confirm, name, lines, name, ask),
            name,
            key=UNDO,
            help=_("take your last decision back"),
            why_not=None if possible else _(TEMPLATES["no-take-back"]),
        )
        return [choice] if self.seats and not self.match.over else []

    def _answer(self, proposal: Proposal | None, yes: bool) -> None:
        now = self.game.status.open_proposal
        if proposal is None:
            raise GameError(N_("No proposal is waiting for an answer."))
        if now is None or not is_same(now, proposal):
            raise GameError(N_("That proposal is no longer open."))
        self.send(requests.Propose(what=now.what, minutes=now.minutes, at=now.at, on=yes))

    def _vote(self, proposal: Proposal) -> Question:
        yes = Choice(YES, partial(self._answer, proposal, True), _("Agree"), commits=True, closes=True)
        choices = [
            Choice("later", nothing, _("Later"), closes=True),
            *([] if self.game.seat in proposal.agreed else [yes]),
            Choice(NO, partial(self._answer, proposal, False), commits=True, closes=True),
        ]
        lines: list[Words] = [proposed(proposal, self.narrator), agreed(proposal, self.narrator)]
        if proposal.at is not None and proposal.at < self.length:
            move = self.narrator.move(*self.match.history[proposal.at])
            template = N_("{seat:player} asks to take back their last decision: {move}")
            lines = [self.narrator.say(template, seat=proposal.agreed[0], move=move), lines[1], _(_UNRATED)]
        return Question("proposal", _("A proposal"), lines, choices, "later")

    # Choices

    def choices(self) -> list[Choice]:
        found, proposal = self._voting(), self.game.status.open_proposal
        if self.over_days and self.own_seats:
            found.append(Choice(NEXT_GAME, self.visit.next_game, brief=_("next game")))
        if self.own_seats:
            found += [
                Choice(N_("agree"), partial(self._answer, proposal, True), help=_("say yes to the proposal")),
                Choice(N_("refuse"), partial(self._answer, proposal, False), help=_("say no to it")),
            ]
        time = Choice(N_("time"), self._time, help=_("the time left"))
        lobby = Choice(N_("lobby"), self.leave, help=_("go to your other tables"))
        return [
            *found,
            replace(self.visit.chat.choice(), brief=_("chat")),
            *super().choices(),
            *([time] if self.over_days or self.game.status.banks else []),
            *self._dealing(),
            *self._taking_back(),
            lobby,
        ]

    def _voting(self) -> list[Choice]:
        proposal = self.game.status.open_proposal
        return [Choice(ANSWER, partial(self._vote, proposal))] if proposal and self.own_seats else []

    def side_choices(self) -> list[Choice]:
        return [choice for choice in self._dealing() if choice.why_not is None]

    def _dealing(self) -> list[Choice]:
        if not self.seats:
            return []
        withdraw = Choice(
            N_("withdraw"),
            lambda: self.send(requests.Withdraw(at=self.length)),
            key=WITHDRAW,
            help=_("take your offer back"),
            why_not=None if self._may_withdraw else _("No offer of yours is waiting for an answer."),
            commits=True,
        )
        limit = self.limit_choice(self.seats[0])
        return [withdraw, limit] if self.over_days else [withdraw]

    @property
    def _may_withdraw(self) -> bool:
        offer = self.match.waiting_offer
        return bool(offer and offer.seat == self.game.seat and self.game.status.asked is not None)

    def menu_choices(self) -> list[Choice]:
        device = Choice(DEVICE.id, partial(PersonalCode, self.link), _(DEVICE.name))
        return [
            *self._voting(),
            *self._taking_back(),
            *self.clocks.choices(self.send),
            *(self.ending_choices() if self.own_seats else []),
            self.visit.chat.choice(),
            Choice(N_("who"), partial(Asking, self._who_is_here), _("Who is here")),
            Choice(INVITE.id, partial(Invitation, self.link), _(INVITE.name)),
            *([device] if self.own_seats else []),
        ]

    def _who_is_here(self) -> Question:
        view, rows = self.client.table, []
        for seat, chair in enumerate(view.chairs if view else ()):
            if view and chair and chair.player.level is None:
                about = _("creator") if chair.creator else _("here") if chair.present else _("away")
                row = Choice(f"seat-{seat}", nothing, player_name(chair.player), note=about)
                if view.creator and not chair.creator:
                    row.run = partial(removal, self.link, seat, chair)
                    row.note = Line(about, " · ", _("Remove"))
                rows.append(row)
        for index, name in enumerate(view.spectators if view else ()):
            rows.append(Choice(f"watching-{index}", nothing, local_name(name), note=_("watching")))
        back = Choice("back", nothing, _("Back to the game"))
        return menu(say("Table {code}", code=view.code if view else ""), [*rows, back])

    def result_choices(self) -> list[Choice]:
        label = _("Rematch") if self.own_seats else _("Waiting room")
        download = Choice("download", partial(self.link.download, self.match), _("Download"))
        rematch = [Choice(REMATCH, self._rematch, label, commits=True)] if self.client.table else []
        if self.league:
            rematch = [Choice(REMATCH, self.leave, _("Standings"))]
        return [*rematch, *super().result_choices(), *([] if self.uses_files else [download])]

    def _rematch(self) -> None:
        if (view := self.client.table) and self.game.finished:
            if view.seat is not None:
                self.link.send(requests.Ready())
            self.visit.to_waiting_room()

    # Telling

    def waiting_lines(self) -> list[Words]:
        """A wait of days must not pass for a silence."""
        if self.game.status.asked in (None, self.game.seat):
            return []
        lines = self.clocks.deadline() if self.over_days else []
        if self._may_withdraw and self.has_keys:
            lines.append(_("Type withdraw to take your offer back."))
        if self.may_leave_bid and self.has_keys:
            lines.append(
                self.limit_words(self.seats[0]) or _("To leave a highest bid, type limit and a sum.")
            )
        return lines

    def _time(self) -> Notice:
        whole = [] if (seconds := self.seconds_left()) is None else [time_left(seconds)]
        lines = [*self.clocks.deadline(), *self.clocks.banks(), *self.clocks.days_off(), *whole]
        return Notice(Line.join(" ", lines) or _("CPUs are moving"))

    def reminders(self) -> dict[object, Words]:
        return self.clocks.reminders()

    def missed(self) -> list[Words]:
        """For one who returns to a table of days: the chat and the moves since they left."""
        game = self.game
        if not self.over_days or game.seen is None:
            return []
        said = [chat_line(it, self.match.players) for it in self.client.chat if it.number > (game.heard or 0)]
        proposal = game.status.open_proposal
        waiting = [proposed(proposal, self.narrator)] if proposal and game.seat not in proposal.agreed else []
        return summary(self, game.seen, waiting, said) if waiting or said or game.seen < self.shown else []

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
        parts = self.link.others_waiting(), self.presence.status()
        return self.link.status() or Line.join("  ", filter(None, parts))
