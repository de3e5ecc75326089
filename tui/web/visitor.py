"""One browser: its seats, and the settings, name and looks that its tabs share."""

import hmac
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from engine.online.client.client import OFFLINE, Client
from engine.online.server.server import Server
from engine.online.wire.address import LOOPBACK, Address
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.connection import Connection
from engine.online.wire.proof import person_id
from engine.record import Player
from tui.play.online.arrival import Arrival
from tui.play.online.home import Home
from tui.play.online.link import Link
from tui.play.online.lobby import Lobby, Resume
from tui.play.online.people import Person, appearance
from tui.play.online.seat_secrets import HeldSecret
from tui.play.online.seats import HeldSeat, OtherSeats, each_once, holder_of
from tui.players import profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.settings import KNOWN, settings
from tui.prefs.viewer import Viewer
from tui.web.messages import Hello

if TYPE_CHECKING:
    from tui.web.tab import Tab

MOST_PLAYERS = 24
"""Of one cookie. A browser is the first, but Meeple 0.2 made a player of each tab."""


def secrets_in(cookie: str) -> list[str]:
    players = range(1, MOST_PLAYERS + 1)
    return [hmac.new(cookie.encode(), str(player).encode(), "sha256").hexdigest() for player in players]


class Visitor:
    def __init__(self, server: Server, cookies: tuple[str, ...], language: str, hello: Hello) -> None:
        self.server, self.cookies = server, cookies
        self.tabs: list[Tab] = []
        self.viewer = Viewer(locale=language, pool=server.coach)
        self.shared_revision = self.viewer.revision
        """Of the settings, when the tabs were last told of a change."""
        self._password: str | None = None
        every = [secret for cookie in cookies for secret in secrets_in(cookie)]
        lobby = server.lobby
        seated = [it for it in every if lobby.is_expected(person_id(it))]
        known = [it for it in every if it in seated or lobby.store.owed(person_id(it))]
        # Only a seat or a league lets one in without the password.
        self._secrets = (seated if server.has_password else known) or known or every[:1]
        """Those that lead somewhere. New seats go to the first."""
        with self.viewer.looking():
            for name in hello.settings.keys() & KNOWN.keys():
                with suppress(GameError):
                    settings.change(**{name: hello.settings[name]})
            self.profile, self.named = profiles.current(), False
            self._become(hello)
            if not self.named and seated and (player := lobby.seated_as(person_id(seated[0]))):
                self._become(player)

    def _become(self, known: Hello | Player) -> None:
        if known.character in CHARACTERS and known.token in TOKENS:
            self.profile = replace(self.profile, character=str(known.character), token=str(known.token))
        with suppress(GameError):
            self.profile = replace(self.profile, name=profiles.checked_name(known.name[: profiles.MAX_NAME]))
            self.named = True

    def seats(self) -> list[HeldSeat]:
        held = [HeldSecret(secret=secret, location="", profile="") for secret in self._secrets]
        tables = self.server.lobby.own_tables
        return each_once([[HeldSeat(it, table) for table in tables(person_id(it.secret))] for it in held])

    def arrival(self, tab: "Tab", hello: Hello) -> Arrival:
        """A tab's first draft. It asks nothing of one who is known and is not newly invited."""
        lobby, seats = self.server.lobby, self.seats()
        code = hello.table[:64] if hello.table else None
        personal = bool(code and split_code(read_code(code))[1])
        resume = Resume(hello.game, hello.draft) if code and code == hello.at else None
        invited = code if code and not (resume or holder_of(code, seats)) else None
        try:
            invite, refusal = lobby.invite(tab.address, invited) if invited else None, None
        except GameError as error:
            invite, refusal, code = None, error, None
        if code and personal and (owner := lobby.player_with_code(code)):
            self._become(owner)
        expected = any(lobby.is_expected(person_id(secret)) for secret in self._secrets)
        locked = self.server.has_password and not (expected or self._password)
        person = Person(self.profile)
        first = [(code, resume)]

        async def connect(password: str | None) -> Lobby:
            """Only the first visit leads to the link's table."""
            found = await self._lobby(tab, person, password or self._password, *first[0])
            first[0], self._password, self.named = (None, None), password or self._password, True
            return found

        at_once = self.named and not locked and (personal or not invited)
        return Arrival(
            connect,
            person,
            named=self.named,
            code=code,
            invite=invite,
            refusal=refusal,
            needs_password=locked,
            at_once=at_once,
        )

    async def _lobby(
        self, tab: "Tab", person: Person, password: str | None, code: str | None, resume: Resume | None = None
    ) -> Lobby:
        held = holder_of(code, self.seats()) if code else None
        client = Client(
            Address(LOOPBACK, 0),
            appearance(person.profile),
            secret=held.secret if held else self._secrets[0],
            password=password,
            dial=partial(self._dial, tab),
        )
        await client.connect()
        link = Link(client, person, None, tab.link or client.welcome.link)
        link.hand_over_file = partial(tab.send, "download")
        lobby = Home(link, code, resume)
        if self._secrets[1:]:
            lobby.other_seats = _ExtraSeats(client, self)
            lobby.reconnect_at = lambda seat: self._lobby(tab, person, password, seat.table.code)
        return lobby

    def _dial(self, tab: "Tab") -> Connection:
        """The server's own work belongs to no viewer."""
        if tab.away:
            raise GameError(OFFLINE)
        return Context().run(self.server.connect, tab.address)


class _ExtraSeats(OtherSeats):
    def __init__(self, client: Client, visitor: Visitor) -> None:
        super().__init__(client, "")
        self._visitor = visitor

    async def refresh(self) -> None:
        self._seats = [seat for seat in self._visitor.seats() if seat.held.secret != self._client.secret]
