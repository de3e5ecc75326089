"""A client as the drafts of one visit share it."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from engine.match import Match
from engine.online.client.client import Client
from engine.online.wire.requests import Introduce, Kept, Request
from engine.record import Player
from engine.record_file import record_text
from tui.play.online.people import Person, appearance
from tui.play.questions import Front
from tui.words.i18n import _
from tui.words.line import Words, styled
from tui.words.wording import say_n


@dataclass(eq=False)
class Link:
    client: Client
    person: Person
    invitation: str | None = None
    """The address that friends can join."""
    web_link: str | None = None
    """Their page."""
    front: Front = field(init=False)
    """The lobby's, which outlasts every table."""
    hand_over_file: Callable[[str, str], object] = field(init=False)
    """Set by a front whose viewer has no files. It gets a name and a text."""
    unsaved: set[str] = field(default_factory=set)
    """The ids of such a viewer's records. The server holds each until it is downloaded."""
    errands: list[asyncio.Task[None]] = field(default_factory=list)

    def begin(self, errand: Coroutine[Any, Any, None]) -> None:
        """It goes on whatever closes meanwhile, and the lobby is not settled until it ends."""
        self.errands = [*(it for it in self.errands if not it.done()), self.front.spawn(errand)]

    def send(self, request: Request) -> None:
        self.begin(self.client.ask(request))

    @property
    def players(self) -> list[Player]:
        """Those who are seated at the user's table."""
        table = self.client.table
        return [chair.player for chair in table.chairs if chair] if table else []

    def status(self) -> Words:
        return "" if self.client.connection else styled(_("reconnecting…"), "bold bad")

    def others_waiting(self) -> Words:
        """How many of the user's other tables need them."""
        count = (self.client.table and self.client.table.others_waiting) or 0
        words = say_n("+{count} game waits", "+{count} games wait", count)
        return styled(words, "bold gold") if count else ""

    def download(self, match: Match) -> None:
        self.hand_over_file(f"{match.game.name}-online.json", record_text(match.record()))
        if match.header.id in self.unsaved and self.client.connection:
            self.client.send(Kept(record=match.header.id[:64]))

    def introduce(self) -> None:
        """Tell the server of any change to the user's name, looks or settings."""
        if self.client.connection and (who := appearance(self.person.profile)) != self.client.who:
            self.send(Introduce(who=who))
