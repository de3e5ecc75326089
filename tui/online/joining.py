"""Connects to a server as the current profile, and opens its lobby."""

import asyncio
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from engine.core.errors import GameError
from engine.online.client.client import Client
from engine.online.client.connecting import trusting
from engine.online.wire.address import Address
from engine.online.wire.refusals import Refused
from tui.kit.dialogs import Prompt
from tui.kit.field import TextField
from tui.kit.form import field_row
from tui.kit.page import Page
from tui.online.forms import OnlineForm
from tui.online.link import Link
from tui.online.lobby import LobbyPage, Resume
from tui.online.looks import appearance, looks_row
from tui.play.inputs import PickOne
from tui.play.online.people import person_called
from tui.play.online.seat_secrets import HeldSecret, SeatSecrets, take_damage
from tui.play.online.seats import HeldSeat, OtherSeats, holder_of, scattered_seats
from tui.play.questions import Choice, Entry
from tui.players import profiles
from tui.players.profiles import Profile
from tui.prefs.folders import typed_path
from tui.words.i18n import N_, _
from tui.words.line import Words, styled


class Destination(NamedTuple):
    address: Address
    code: str | None = None
    password: str | None = None
    certificate: str = ""
    name: str | None = None
    """To play under, in place of the profile's."""
    profile: Profile | None = None
    """Who is joining, in place of the current profile."""
    held: HeldSecret | None = None
    """Which of the profile's secrets to use, in place of its usual one."""
    secret: str | None = None
    """A browser visitor's. Anyone else's is remembered on their machine."""
    visitor_address: str | None = None
    known_as: Address | None = None
    """The address that others use, where that is not the one to connect to."""
    web_link: str | None = None
    resume: Resume | None = None

    @classmethod
    def read(cls, typed: str, certificate: str = "") -> "Destination":
        """An address, or the whole line that a host passed on."""
        words = normalize("NFKC", typed).split()
        words = words[2:] if [word.lower() for word in words[:2]] == ["meeple", "join"] else words
        if not words:
            raise GameError(N_("Type the address that the host gave you."))
        return cls(Address.read(words[0]), " ".join(words[1:]) or None, certificate=certificate)

    def client(self, profile: Profile, keyring: SeatSecrets | None) -> Client:
        address, visitor = self.address, self.visitor_address
        client = Client(
            address._replace(secure=True, fingerprint=None) if self.certificate else address,
            appearance(profile),
            secret=self.secret,
            password=self.password,
            tls=trusting(typed_path(self.certificate)) if self.certificate else None,
            headers={"X-Forwarded-For": visitor} if visitor else None,
            keyring=keyring,
        )
        if keyring:
            client.listeners.append(keyring.follow)
        return client

    async def keyring(self, profile: Profile) -> SeatSecrets:
        """With a code, the one that has a seat at that table."""
        held = self.held
        if self.code and not held:
            held = holder_of(self.code, await scattered_seats(self.address, profile.id))
        return SeatSecrets(profile.id, held)

    def at(self, seat: HeldSeat) -> "Destination":
        return self._replace(code=seat.table.code, held=seat.held)


async def open_lobby(page: Page, destination: Destination, profile: Profile) -> None:
    if any(isinstance(other, LobbyPage) for other in page.app.pages):
        raise GameError(N_("You are online already. Leave the table to get back to the lobby."))
    visitor = destination.visitor_address
    keyring = None if visitor else await destination.keyring(profile)
    client = destination.client(profile, keyring)
    await client.connect()
    invitation = destination.known_as or (destination.address if client.local else client.address)
    link = Link(
        page.app,
        client,
        profile,
        None if visitor else str(invitation),
        destination.web_link or client.welcome.link,
    )
    if keyring:
        link.other_seats = OtherSeats(client, profile.id)
        link.reconnect_at = lambda seat: page.spawn(open_lobby(page, destination.at(seat), link.profile))
    page.app.open_page(lobby := LobbyPage(link, destination.code, destination.resume))
    for fault in filter(None, [take_damage(), keyring.fault] if keyring else []):
        lobby.notice(fault)
    if keyring and not client.server_proves:
        lobby.notice(
            _("This server runs an older Meeple. Seats from other visits wait until its host updates.")
        )


class JoinForm(OnlineForm):
    """Asks who the user is, and for any password."""

    def __init__(self, at_once: Destination | None = None) -> None:
        super().__init__(self._submit)
        self._at_once = at_once
        self._connecting: asyncio.Task[None] | None = None
        self.password = TextField((at_once and at_once.password) or "", secret=True)
        self.name = TextField(limit=profiles.MAX_NAME)
        self._read_profiles((at_once and at_once.profile) or profiles.current())

    def destination(self) -> Destination:
        raise NotImplementedError

    def connected(self, destination: Destination) -> None:
        """The lobby has opened."""

    def opened(self) -> None:
        if at_once := self._at_once:
            self._connect(at_once, replace(self.profile, name=at_once.name or self.profile.name))

    def resumed(self) -> None:
        if self.name.text == self.profile.name:
            self._read_profiles(self.profile)

    def _read_profiles(self, chosen: Profile) -> None:
        """The choice holds for this window only, or another's games would go missing."""
        self.profiles = profiles.load()
        self.profile = next((it for it in self.profiles if it.id == chosen.id), self.profiles[0])
        self.name.set(self.profile.name)

    def status(self) -> Words:
        return styled(_("connecting…"), "bold gold") if self._busy else ""

    def submit_label(self) -> Words:
        return _("Connect")

    def about(self) -> Words:
        return _("Next comes the lobby, where you can join a table or create one.")

    def password_row(self) -> Entry:
        return field_row(_("Password"), self.password, help=_("Only if the host has set one."))

    def appearance_rows(self) -> list[Entry]:
        rows: list[Entry] = [
            field_row(_("Name"), self.name, help=_("What should the others call you?")),
            looks_row(self, self.profile, self._dressed),
        ]
        if len(self.profiles) > 1:
            names = [(profile.id, profile.name) for profile in self.profiles]
            rows.insert(0, PickOne("profile", _("Profile"), names, self.profile.id, self._choose_profile))
        return rows

    def second_person_row(self) -> Entry:
        about = _("Every window here is the same player. For a second person to have a seat, choose this.")
        return Choice("play-as-somebody-else", self._ask_who, _("Play as somebody else"), help=about)

    def _ask_who(self) -> None:
        def chosen(name: str) -> None:
            self._read_profiles(person_called(name))

        ask = _("Who is playing in this window? A new name gets a profile, with its own seats and results.")
        self.open_dialog(Prompt(_("Play as somebody else"), ask, TextField(limit=profiles.MAX_NAME), chosen))

    def _dressed(self, profile: Profile) -> None:
        self.profile = profile

    def _choose_profile(self, profile_id: str) -> None:
        self._read_profiles(next(it for it in self.profiles if it.id == profile_id))

    @property
    def _busy(self) -> bool:
        return self._connecting is not None and not self._connecting.done()

    def _submit(self) -> None:
        destination = self.destination()._replace(password=self.password.text or None)
        if self.name.text != self.profile.name:
            try:
                profiles.rename(self.profile.id, self.name.text)
            except GameError:
                self.focus(self.name)
                raise
            self._read_profiles(self.profile)
        self._connect(destination, self.profile)

    def _connect(self, destination: Destination, profile: Profile) -> None:
        async def connect() -> None:
            try:
                await open_lobby(self, destination, profile)
            except Refused as refusal:
                if "password" in refusal.code:
                    self.password.set("")
                    self.focus(self.password)
                raise
            self.connected(destination)

        if not self._busy:
            self._connecting = self.spawn(connect())
