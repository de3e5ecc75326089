"""What has been said, and the line that is being written."""

import json
from collections.abc import Callable, Sequence
from itertools import takewhile

from engine.core.errors import GameError
from engine.online.wire.limits import CHAT_LENGTH
from engine.online.wire.news import ChatLine
from engine.online.wire.requests import read_request
from engine.record import Player
from tui.play.inputs import Text
from tui.play.keys import Key
from tui.play.online.link import Link
from tui.play.questions import Choice, Draft, Entry, Question
from tui.players.cast import Cast, local_name
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import NAME, Line, styled

CHAT = Key("online.chat", "/", N_("Chat"))


def speaker(line: ChatLine, players: Sequence[Player]) -> int | None:
    """Only one who spoke from a seat gets its looks, so a spectator cannot pass for a player."""
    seats = (seat for seat, player in enumerate(players) if player.name == line.name)
    return None if line.seat is None else next(seats, None)


def chat_line(line: ChatLine, players: Sequence[Player]) -> Line:
    seat = speaker(line, players)
    name = styled(local_name(line.name), f"bold dim {NAME}") if seat is None else Cast(players).label(seat)
    return Line(name, styled(": ", "dim"), line.text)


class Chat(Draft):
    """A visit has one, so a half-written line is kept. It stays open, or a second line would be moves."""

    def __init__(self, link: Link) -> None:
        self.link, self.text = link, ""
        self.in_view: Callable[[], bool] = lambda: False
        """Set by a front that can keep it in view, where a new line needs no notice."""
        self._lines: tuple[object, list[Line]] = (None, [])
        self._last_read: ChatLine | None = None

    def closed(self) -> None:
        self._last_read = next(reversed(self.link.client.chat), None)

    @property
    def unread(self) -> int:
        """How many lines have come since it was last open."""
        return len([*takewhile(lambda line: line != self._last_read, reversed(self.link.client.chat))])

    def is_own(self, line: ChatLine) -> bool:
        view = self.link.client.table
        return view is not None and line.seat is not None and line.seat == view.seat

    def choice(self) -> Choice:
        return Choice(N_("say"), lambda: self, key=CHAT, help=_("chat, as in: say good luck"))

    def lines(self) -> list[Line]:
        chat, players = self.link.client.chat, self.link.players
        if self._lines[0] != (key := ([*chat][-1:], players, settings.revision)):
            self._lines = key, [chat_line(line, players) for line in chat]
        return self._lines[1]

    def question(self) -> Question:
        view = self.link.client.table
        title = _("Chat among the spectators") if view and view.playing and view.seat is None else _("Chat")
        entries: list[Entry] = [
            Text("text", "", self.text, self.setter("text"), CHAT_LENGTH, then="send"),
            Choice("send", self._send, _("send")),
        ]
        lines = self.lines() or [styled(_("Nobody has said anything yet."), "dim")]
        return Question("chat", title, lines, entries, "send")

    def _send(self) -> None:
        if text := self.text.strip():
            self.link.begin(self._deliver(text))
        self.text = ""

    async def _deliver(self, text: str) -> None:
        try:
            await self.link.client.ask(read_request(json.dumps({"type": "say", "text": text})))
        except GameError:
            self.text = f"{text} {self.text}".strip()
            raise
