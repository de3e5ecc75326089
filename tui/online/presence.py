"""Tells a table about the other people: what they say, who is away or slow, and who wants a pause."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from engine.online.wire.news import News, Update
from engine.record import Handover
from tui.kit.dialogs import Menu
from tui.kit.form import Command, Row
from tui.kit.text import Line, Words, cut, styled
from tui.kit.wording import say, say_n
from tui.online.chat import ChatDialog, chat_line
from tui.online.waiting_room import confirm_removal
from tui.players.cast import local_name
from tui.prefs.i18n import N_, _
from tui.table.commands import PAUSE

if TYPE_CHECKING:
    from tui.online.session import OnlineSession

NOTICE_SECONDS = 6
HURRY_SECONDS = 10

_HANDOVERS = {
    "rest": N_("{seat:player} is resting, and a CPU plays for them."),
    "resign": N_("{seat:player} has resigned."),
    "dropped": N_("{seat:player} is away, and a CPU plays for them."),
    "slow": N_("{seat:player} ran out of time, so a CPU moves for them."),
    "back": N_("{seat:player} is back."),
}


class Presence:
    def __init__(self, session: "OnlineSession") -> None:
        self.session, self.link = session, session.link
        self._chat_heard = max((line.number for line in self.link.client.chat), default=-1)
        self._pausing: list[Seat] = []
        self._slow_at: dict[Seat, int] = {}

    def hear(self, message: News | None) -> None:
        table, game = self.session.table, self.session.game
        for line in self.link.client.chat:
            if line.number > self._chat_heard:
                self._chat_heard = line.number
                words = partial(chat_line, line, self.link.players)
                table.logbook.note(max(table.playback.shown - 1, 0), words)
                own = line.seat is not None and line.seat == game.seat
                if not own and not any(isinstance(dialog, ChatDialog) for dialog in table.dialogs):
                    self._flash(words)
        for handover in message.handovers if isinstance(message, Update) else ():
            self._tell(handover)
        for seat in set(game.status.pausing).difference(self._pausing):
            if seat == game.seat:
                self._flash(lambda: say("The game pauses when everyone has agreed."))
            elif self.session.seats and game.seat not in game.status.pausing:
                template = N_("{seat:player} asks for a pause. Press {key} to agree.")
                self._flash(partial(table.narrator.say, template, seat=seat, key=PAUSE.cap))
        self._pausing = game.status.pausing

    def _tell(self, handover: Handover) -> None:
        table, seat, why = self.session.table, handover.seat, handover.why
        after_one_decision = why == "back" and self._slow_at.pop(seat, -2) + 1 == handover.move
        if why == "slow":
            self._slow_at[seat] = handover.move
        if why in _HANDOVERS and not after_one_decision:
            words = partial(table.narrator.say, _HANDOVERS[why], seat=seat)
            table.logbook.note(max(handover.move - 1, 0), words)
            if why == "slow" and seat == self.session.game.seat:
                self._flash(words)

    def _flash(self, words: Callable[[], Line]) -> None:
        """A notice that goes by itself, since it covers the clocks."""
        table = self.session.table
        table.notices = []
        table.notice(words(), "info")
        shown = table.notices[-1]

        def withdraw() -> None:
            table.notices = [notice for notice in table.notices if notice is not shown]

        table.after(NOTICE_SECONDS, withdraw)

    def status(self) -> Words:
        session, view = self.session, self.link.client.table
        status, cast = session.game.status, session.table.cast
        chairs = view.chairs if view else []
        if session.game.finished:
            ready = sum(bool(chair and chair.ready and not chair.player.level) for chair in chairs)
            words = say_n("{count} wants a rematch", "{count} want a rematch", ready)
            return styled(words, "gold") if ready else ""
        parts: list[Words] = [] if session.own_seats else [_("watching")]
        seats = range(len(session.match.players))
        if away := [seat for seat, chair in zip(seats, chairs, strict=False) if chair and not chair.present]:
            parts.append(styled(say("away {seats}", seats=Line(*map(cast.shape, away))), "bad"))
        if status.pausing:
            parts.append(styled(say("pause? {seats}", seats=Line(*map(cast.shape, status.pausing))), "gold"))
        if status.asked is not None and (seconds := session.game.seconds_to_decide()) is not None:
            minutes, rest = divmod(ceil(seconds), 60)
            style = "bold bad" if seconds <= HURRY_SECONDS else "text"
            parts.append(Line(cast.shape(status.asked), " ", styled(f"{minutes}:{rest:02}", style)))
        return Line.join("  ", parts)

    def open_list(self) -> None:
        view = self.link.client.table
        title = say("Table {code}", code=view.code if view else "")
        menu: Menu = Menu(title, lambda: [*self._rows(menu), Command(_("Back to the game"), menu.close)], 48)
        self.session.table.open_dialog(menu)

    def _rows(self, menu: Menu) -> list[Row]:
        view, table = self.link.client.table, self.session.table
        if view is None:
            return []
        rows: list[Row] = []
        for seat, chair in enumerate(view.chairs):
            if chair and chair.player.level is None:
                name = cut(local_name(chair.player.name), 20)
                about = _("creator") if chair.creator else _("here") if chair.present else _("away")
                if view.creator and not chair.creator:
                    remove = menu.closing(partial(confirm_removal, table, self.link, seat, chair.player.name))
                    rows.append(Command(name, remove, Line(about, " · ", _("Remove"))))
                else:
                    rows.append(Command(name, menu.close, about))
        watching = [Command(cut(local_name(name), 20), menu.close, _("watching")) for name in view.spectators]
        return [*rows, *watching]
