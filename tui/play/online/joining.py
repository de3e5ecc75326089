"""Connecting to a server: where to, as whom, and the form that asks."""

from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from engine.core.errors import GameError
from engine.online.client.client import Client
from engine.online.client.connecting import trusting
from engine.online.wire.address import Address
from engine.online.wire.refusals import Refused
from tui.play.inputs import PickOne
from tui.play.online.form import FormDraft
from tui.play.online.link import Link
from tui.play.online.lobby import Lobby
from tui.play.online.people import Person, appearance, person_called
from tui.play.online.seat_secrets import HeldSecret, SeatSecrets, recall, remember, take_damage
from tui.play.online.seats import OtherSeats, holder_of, scattered_seats
from tui.play.questions import Choice, Entry, Fatal, Prompt, Question
from tui.players import profiles
from tui.players.profiles import Profile
from tui.prefs.folders import typed_path
from tui.prefs.settings import settings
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
    known_as: Address | None = None
    """The address that others use, where that is not the one to connect to."""
    web_link: str | None = None
    ends_program: bool = False
    """Whether a refusal for good does, so that a script can tell."""

    @classmethod
    def read(cls, typed: str, certificate: str = "") -> "Destination":
        """An address, or the whole line that a host passed on."""
        words = normalize("NFKC", typed).split()
        words = words[2:] if [word.lower() for word in words[:2]] == ["meeple", "join"] else words
        if not words:
            raise GameError(N_("Type the address that the host gave you."))
        return cls(Address.read(words[0]), " ".join(words[1:]) or None, certificate=certificate)

    def client(self, profile: Profile, keyring: SeatSecrets | None) -> Client:
        address = self.address
        client = Client(
            address._replace(secure=True, fingerprint=None) if self.certificate else address,
            appearance(profile),
            password=self.password,
            tls=trusting(typed_path(self.certificate)) if self.certificate else None,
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

    async def lobby(self, person: Person) -> Lobby:
        profile = person.profile
        keyring = await self.keyring(profile) if settings.writable else None
        client = self.client(profile, keyring)
        await client.connect()
        invitation = str(self.known_as or (self.address if client.local else client.address))
        lobby = Lobby(Link(client, person, invitation, self.web_link or client.welcome.link), self.code)
        lobby.ends_program = self.ends_program
        if keyring:
            lobby.other_seats = OtherSeats(client, profile.id)
            lobby.reconnect_at = lambda seat: self._replace(code=seat.table.code, held=seat.held).lobby(
                person
            )
            old = _("This server runs an older Meeple. Seats from other visits wait until its host updates.")
            lobby.warnings += filter(
                None, [take_damage(), keyring.fault, None if client.server_proves else old]
            )
        return lobby


class JoinForm(FormDraft):
    def __init__(self, at_once: Destination | None = None) -> None:
        """With a destination, it connects at once."""
        known = recall()
        self.address = str(at_once.address) if at_once else known.address
        self.certificate = at_once.certificate if at_once else known.certificate
        self._at_once, self.password = at_once, (at_once and at_once.password) or ""
        self._become((at_once and at_once.profile) or profiles.current())

    def _become(self, profile: Profile) -> None:
        """The choice holds for this window only, or another's games would go missing."""
        self.person, self._profiles = Person(profile), profiles.load()
        self.typed_name: str | None = None

    def opened(self) -> None:
        async def connect(destination: Destination) -> None:
            try:
                if lobby := await self.submit_once():
                    self.front.open(lobby)
            except GameError as error:
                if destination.ends_program:
                    raise Fatal from error
                raise

        if self._at_once:
            self.front.spawn(connect(self._at_once))
        elif damage := take_damage():
            self.front.notice(damage)

    @property
    def settled(self) -> bool:
        return not (self.busy or self._at_once)

    def status(self) -> Words:
        return styled(_("connecting…"), "bold gold") if self.busy else ""

    @property
    def _secure(self) -> bool:
        return any(scheme in self.address.lower() for scheme in ("wss://", "https://"))

    def question(self) -> Question:
        profile = self.person.profile
        address = _(
            "The address that the host gave you, such as 192.168.1.20:7654. You can paste their whole line."
        )
        rows: list[Entry] = [self.text("address", _("Address"), address, then="submit")]
        if self._secure:
            certificate = _("Only if the host made their own certificate: the file that they sent you.")
            rows.append(self.text("certificate", _("Certificate"), certificate, limit=1000))
        rows.append(self.text("password", _("Password"), _("Only if the host has set one."), secret=True))
        if len(self._profiles) > 1:
            names = [(it.id, profile.name if it.id == profile.id else it.name) for it in self._profiles]
            rows.append(PickOne("profile", _("Profile"), names, profile.id, self._choose_profile))
        name = self.text(
            "typed_name", _("Name"), _("What should the others call you?"), limit=profiles.MAX_NAME
        )
        second = _("Every window here is the same player. For a second person to have a seat, choose this.")
        rows += [
            replace(name, value=profile.name) if self.typed_name is None else name,
            self.person.character_choice(),
            Choice("somebody-else", self._ask_who, _("Play as somebody else"), help=second),
        ]
        about = _("Next comes the lobby, where you can join a table or create one.")
        return self.form("join", _("Online play"), about, rows, _("Connect"))

    def _choose_profile(self, id: str) -> None:
        self._become(next((it for it in profiles.load() if it.id == id), self.person.profile))

    def _ask_who(self) -> Prompt:
        ask = _("Who is playing in this window? A new name gets a profile, with its own seats and results.")
        return Prompt(
            _("Play as somebody else"),
            ask,
            lambda name: self._become(person_called(name)),
            limit=profiles.MAX_NAME,
        )

    def destination(self) -> Destination:
        with self.checking("address"):
            return Destination.read(self.address, self.certificate.strip() if self._secure else "")

    async def submit(self) -> Lobby:
        destination = self._at_once or self.destination()._replace(password=self.password or None)
        self._at_once = None
        if self.typed_name not in (None, self.person.profile.name):
            with self.checking("typed_name"):
                self.person.rename(self.typed_name or "")
        self.typed_name, name = None, destination.name
        try:
            lobby = await destination.lobby(
                Person(replace(self.person.profile, name=name)) if name else self.person
            )
        except Refused as refusal:
            if "password" in refusal.code:
                self.password, self.wrong = "", "password"
            raise
        self.address = str(destination.address)
        remember(self.address, destination.certificate)
        return lobby
