"""A client as the screens share it: who the user is, and where its refusals are shown."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from engine.match import Match
from engine.online.client.client import Client
from engine.online.wire.limits import CHAT_LENGTH
from engine.online.wire.news import Finished
from engine.online.wire.requests import Introduce, Kept, Request
from engine.record import Player
from engine.record_file import record_text
from tui.kit.field import TextField
from tui.online.looks import appearance
from tui.play.online.seats import HeldSeat, OtherSeats
from tui.players.profiles import Profile
from tui.words.i18n import _
from tui.words.line import Words, styled

if TYPE_CHECKING:
    from tui.kit.page import App


class Link:
    def __init__(
        self,
        app: "App",
        client: Client,
        profile: Profile,
        invitation: str | None,
        web_link: str | None = None,
    ) -> None:
        """`invitation` is the address that friends can join and `web_link` their page, if they are known."""
        self.app, self.client, self.profile = app, client, profile
        self.invitation, self.web_link = invitation, web_link
        self.draft = TextField(limit=CHAT_LENGTH)
        """What is being written in the chat. It outlasts the dialog."""
        self.unsaved: dict[str, Finished] = {}
        """A browser visitor's records, by id. The server holds each until it is downloaded."""
        self.next_game: Callable[[], object] = lambda: None
        """Leads to the next table of days that waits for the user."""
        self.other_seats: OtherSeats | None = None
        self.reconnect_at: Callable[[HeldSeat], object] = lambda _seat: None
        """Opens a new lobby that leads to one of `other_seats`."""

    @property
    def players(self) -> list[Player]:
        """Those who are seated at the user's table."""
        table = self.client.table
        return [chair.player for chair in table.chairs if chair] if table else []

    def status(self) -> Words:
        return "" if self.client.connection else styled(_("reconnecting…"), "bold bad")

    def send(self, request: Request, then: Callable[[GameError | None], object] | None = None) -> None:
        """A refusal is shown on whichever page is open when it comes. `then` hears the answer too."""

        def answered(answer: asyncio.Future[GameError | None]) -> None:
            if self.app.pages:
                refusal = answer.result()
                if refusal:
                    self.app.page.notice(refusal)
                if then:
                    then(refusal)
                self.app.redraw()

        self.client.send(request).add_done_callback(answered)

    def download(self, match: Match) -> None:
        self.app.download(f"{match.game.name}-online.json", record_text(match.record()))
        if match.header.id in self.unsaved and self.client.connection:
            self.send(Kept(record=match.header.id[:64]))

    def appear_as(self, profile: Profile) -> None:
        self.profile = profile
        if self.client.connection and (who := appearance(profile)) != self.client.who:
            self.send(Introduce(who=who))
