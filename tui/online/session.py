"""A game on a server, as the real table sees it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO

from engine.core.errors import GameError
from engine.core.protocols import Move, Seat
from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from engine.online.wire.news import News
from engine.record_file import record_text
from tui.kit.form import Command, Row
from tui.kit.keys import CONFIRM, Action, Key
from tui.kit.text import Words
from tui.online.chat import CHAT, ChatDialog
from tui.online.link import Link
from tui.online.presence import Presence
from tui.play.local import REPLAY
from tui.play.session import Session
from tui.prefs.i18n import N_, _
from tui.prefs.settings import settings
from tui.table.page import Table
from tui.table.playback import SPEED_FACTORS

DOWNLOAD = Key("online.download", "ctrl+d", N_("Download the record"))

AFTER_REFUSAL_SECONDS = 0.3
"""Before the question comes back, so that a forced move cannot be tried in a tight loop."""
TICK_SECONDS = 0.5
USUAL_BACKLOG = 2
"""Moves that can arrive behind the one in motion, as dice and a card do behind a roll."""


class OnlineSession(Session):
    waits_for_screen = False

    def __init__(self, link: Link, game: Mirror, to_waiting_room: Callable[[], object]) -> None:
        super().__init__(game.match)
        self.link, self.game, self._to_waiting_room = link, game, to_waiting_room
        self.uses_files = settings.writable
        self.paused = game.status.paused
        self.presence = Presence(self)
        self._unanswered = 0

    @property
    def own_seats(self) -> list[Seat]:
        return [] if self.game.seat is None else [self.game.seat]

    def opened(self) -> None:
        self.table.spawn(self._keep_clocks_moving())

    def hear(self, message: News | None) -> None:
        """The client's picture of things may have changed."""
        self.paused = self.game.status.paused
        if self.match is not self.game.match:
            self.match = self.game.match
            self.table.jump()
        self.presence.hear(message)
        self.table.wake()

    async def _keep_clocks_moving(self) -> None:
        while not self.match.over:
            await asyncio.sleep(TICK_SECONDS)
            if not self.paused and (self.match.header.clock or self.game.status.seconds is not None):
                self.table.redraw()

    # Moves

    def acting(self) -> Seat | None:
        if self._unanswered or self.game.status.asked != self.game.seat:
            return None
        if self.paused or not self.link.client.connection:
            return self.table.acting  # What was half chosen stays, and nothing new is asked.
        return self.game.seat

    def submit(self, moves: Sequence[Move]) -> None:
        state = self.table.state
        for move in moves:
            state = state.apply(move)
        self._decide(requests.Play(at=self.table.playback.shown, moves=[*map(str, moves)]))

    def _decide(self, request: requests.Request) -> None:
        """Nobody here is asked again until the server has answered."""
        self.link.send(request, self._answered)
        self._unanswered += 1

    def _answered(self, refusal: GameError | None) -> None:
        if refusal:
            self.table.after(AFTER_REFUSAL_SECONDS, partial(self._answered, None))
        else:
            self._unanswered -= 1
            self.table.wake()

    # A table also calls these two by itself, so they do not raise when the connection is lost.

    def ask_floor(self, seat: Seat) -> None:
        if self.link.client.connection and not self.match.over:
            self.link.send(requests.Floor())

    def give_up_floor(self, seat: Seat) -> None:
        if self.link.client.connection and not self.match.over:
            asked_for_it = self.game.status.asked == seat != self.match.state.to_act
            (self._decide if asked_for_it else self.link.send)(requests.Floor(on=False))

    def toggle_pause(self) -> None:
        self.link.send(requests.Pause(on=not (self.paused or self.game.seat in self.game.status.pausing)))

    def rest(self, seat: Seat, resting: bool) -> None:
        self.link.send(requests.Rest(on=resting))

    def resign(self, seat: Seat) -> None:
        self.link.send(requests.Resign())

    # What it adds to the table

    def speed(self) -> float | None:
        """A screen that lags catches up, or its person would ask for the floor in a gap that is gone."""
        if self.length - self.table.playback.shown <= USUAL_BACKLOG:
            return None
        return min(SPEED_FACTORS[speed] for speed in ("fast", settings.cpu_speed, settings.auto_speed))

    def seconds_left(self) -> float | None:
        return self.game.seconds_of_game()

    def status(self) -> Words:
        return self.link.status() or self.presence.status()

    def actions(self) -> list[Action]:
        return [Action(CHAT, self.open_chat, brief=_("chat"))]

    def open_chat(self) -> None:
        self.table.open_dialog(ChatDialog(self.link))

    def menu_rows(self) -> list[Row]:
        return [Command(_("Chat"), self.open_chat), Command(_("Who is here"), self.presence.open_list)]

    def result_actions(self) -> list[Action]:
        label = _("Rematch") if self.own_seats else _("Waiting room")
        download = [] if self.uses_files else [Action(DOWNLOAD, self._download, _("Download"))]
        return [Action(CONFIRM, self._rematch, label, commits=True), Action(REPLAY, self._replay), *download]

    def _rematch(self) -> None:
        view = self.link.client.table
        if view and self.game.finished:
            if view.seat is not None:
                self.link.send(requests.Ready())
            self._to_waiting_room()

    def _replay(self) -> None:
        from tui.replay import replay_table

        self.table.app.open_page(replay_table(self.match, uses_files=self.uses_files))

    def _download(self) -> None:
        text = StringIO(record_text(self.match.record()))
        name = f"{self.match.game.name}-online.json"
        self.table.app.deliver_text(text, save_filename=name, encoding="utf-8", mime_type="application/json")


class OnlineTable(Table):
    session: OnlineSession

    def actions(self) -> list[Action]:
        """People can still talk in a pause."""
        *most, way_out = super().actions()
        return [*most, *(self.session.actions() if self.session.paused else []), way_out]

    def resumed(self) -> None:
        """The settings may have changed."""
        self.session.link.appear_as(self.session.link.profile)
        super().resumed()
