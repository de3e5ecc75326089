"""What this machine remembers of servers: the last address, their certificates and the players' secrets."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.core.errors import BadFile, GameError
from engine.online.client.keyring import Secret
from engine.online.wire.address import Address
from engine.online.wire.news import News, TableNews, Tables
from engine.record import Lenient
from engine.storage.locks import sole_writer
from engine.validation import validated
from tui.players import profiles
from tui.prefs.folders import servers_file
from tui.prefs.settings import settings
from tui.prefs.settings.tomlfile import NEWER_FORMAT
from tui.prefs.spare import SparedFile, spare_of
from tui.words.i18n import N_

Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
BOT = "bot:"
"""With its name, what a bot has in place of a profile's id."""


class HeldSecret(Lenient):
    secret: Token
    location: str
    issuer: str = ""
    profile: str
    window: int = 1
    """Above 1, an extra player that a second window once made. It is used only for its own seats."""
    games_over_days: bool = False
    """Whether it had a seat at one, when that was last known."""

    def as_secret(self) -> Secret:
        return Secret(self.secret, self.location, self.issuer)


class Memory(Lenient):
    version: Literal[2] = 2
    address: str = ""
    certificate: str = ""
    fingerprints: dict[str, str] = Field(default_factory=dict)
    secrets: list[HeldSecret]
    """The latest first."""


class _Version1(Lenient):
    version: Literal[1]
    address: str = ""
    certificate: str = ""
    secrets: dict[Annotated[str, Field(pattern=r"^\S+ .+ [0-9]{1,9}$")], Token] = Field(default_factory=dict)

    def upgraded(self) -> Memory:
        """Its secrets were filed by address alone, so each server must first prove which are its own."""
        held = []
        for key, secret in self.secrets.items():
            typed, *profile, window = key.split(" ")
            address = Address.read(typed)
            issuer = address.url if typed.startswith("wss://") else ""
            held.append(
                HeldSecret(
                    secret=secret,
                    location=address.location,
                    issuer=issuer,
                    profile=" ".join(profile),
                    window=int(window),
                )
            )
        return Memory(address=self.address, certificate=self.certificate, secrets=held)


def _parse(data: Any) -> Memory:
    version = data.get("version") if isinstance(data, dict) else None
    if version == 1:
        return validated(_Version1, data, GameError).upgraded()
    if isinstance(version, int) and version > 2:
        raise GameError(NEWER_FORMAT, found=version, known=2)
    return validated(Memory, data, GameError)


_unreported: dict[Path, GameError] = {}
"""Damage that was met. Writing mends it, perhaps before there is a screen to say so."""


def _read() -> SparedFile[Memory]:
    file = SparedFile(servers_file(), _parse)
    if file.fault:
        saved = N_("{cause} Your seats come from the spare copy.")
        lost = N_("{cause} There is no spare copy to take your seats from. The file is kept.")
        _unreported[file.path] = GameError(saved if file.content else lost, cause=file.fault)
    return file


def take_damage() -> GameError | None:
    """What the user has yet to be told of a damaged file."""
    return _unreported.pop(servers_file(), None) if settings.writable else None


def recall() -> Memory:
    return (_read().content if settings.writable else None) or Memory(secrets=[])


def secrets_of(profile: str) -> list[HeldSecret]:
    """The usual ones first, and of those the latest. A deleted profile's go to the current one, as extras."""
    held = recall().secrets
    own = sorted((it for it in held if it.profile == profile), key=lambda it: it.window)
    if profile != profiles.current().id:
        return own
    living = {it.id for it in profiles.load()} | {it.profile for it in held if it.profile.startswith(BOT)}
    return [*own, *(it.model_copy(update={"window": 2}) for it in held if it.profile not in living)]


def remember(address: str, certificate: str) -> None:
    if settings.writable:
        _change(lambda _known: {"address": address, "certificate": certificate})


def note_games_over_days(secret: str, has_any: bool) -> None:
    def changes(known: Memory) -> dict[str, object]:
        noted = {"games_over_days": has_any}
        return {
            "secrets": [it.model_copy(update=noted) if it.secret == secret else it for it in known.secrets]
        }

    with suppress(BadFile):
        _change(changes)


def _change(changes: Callable[[Memory], dict[str, object]]) -> None:
    with sole_writer(servers_file()):
        file = _read()
        known = file.content or Memory(secrets=[])
        changed = known.model_copy(update=changes(known))
        if changed != known or file.fault or not spare_of(file.path).exists():
            file.write(changed.model_dump(), private=True)


class SeatSecrets:
    """A profile's keyring, the same in every window. With `only`, it holds just that one of its secrets."""

    def __init__(self, profile: str, only: HeldSecret | None = None) -> None:
        self._profile, self._only = profile, only
        self._unsaved: list[Secret] = []
        self._in_use = ""
        self._noted: tuple[str, bool] | None = None
        self.fault: BadFile | None = None
        """Why the latest secret could not be saved."""

    def fingerprint(self, location: str) -> str:
        return recall().fingerprints.get(location, "")

    def secrets(self) -> list[Secret]:
        own = [self._only] if self._only else [it for it in secrets_of(self._profile) if it.window == 1]
        return [*self._unsaved, *(held.as_secret() for held in own)]

    def keep(self, secret: Secret, fingerprint: str | None) -> None:
        def changes(known: Memory) -> dict[str, object]:
            before = next((it for it in known.secrets if it.secret == secret.secret), None)
            held = (before or HeldSecret(**secret._asdict(), profile=self._profile)).model_copy(
                update=secret._asdict()
            )
            if self._only and before:  # A visit to its seats does not make it the usual one.
                secrets = [held if it is before else it for it in known.secrets]
            else:
                secrets = [held, *(it for it in known.secrets if it is not before)]
            pins = known.fingerprints | ({} if fingerprint is None else {secret.location: fingerprint})
            return {"fingerprints": {place: pin for place, pin in pins.items() if pin}, "secrets": secrets}

        self._in_use = secret.secret
        try:
            _change(changes)
        except BadFile as fault:
            self._unsaved, self.fault = [secret], fault

    def follow(self, message: News | None) -> None:
        """Note where there are games over days, so that the title screen need ask no other server."""
        if isinstance(message, Tables):
            has_any = any(table.days_per_move for table in message.yours)
        elif isinstance(message, TableNews) and message.setup.days_per_move and message.seat is not None:
            has_any = True
        else:
            return
        if self._noted != (noted := (self._in_use, has_any)):
            self._noted = noted
            note_games_over_days(*noted)
