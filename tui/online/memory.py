"""What this machine remembers of servers: the last address, their certificates and the players' secrets."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import Annotated, Literal

from filelock import FileLock, Timeout
from pydantic import Field

from engine.core.errors import BadFile, GameError
from engine.online.client.keyring import Secret
from engine.online.wire.address import Address
from engine.online.wire.news import News, Tables, TableView
from engine.record import Lenient
from engine.storage.locks import sole_writer
from engine.storage.textfiles import read_json, set_aside, write_atomically
from engine.validation import validated
from tui.prefs.folders import data_folder, servers_file

Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]


class HeldSecret(Lenient):
    secret: Token
    location: str
    issuer: str = ""
    profile: str
    window: int
    games_over_days: bool = False
    """Whether it had a seat at one, when that was last known."""

    def as_secret(self) -> Secret:
        return Secret(self.secret, self.location, self.issuer)


class Memory(Lenient):
    version: Literal[2] = 2
    address: str = ""
    certificate: str = ""
    fingerprints: dict[str, str] = Field(default_factory=dict)
    secrets: list[HeldSecret] = Field(default_factory=list)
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


def _read() -> Memory:
    data = read_json(servers_file()) if servers_file().exists() else {}
    if isinstance(data, dict) and data.get("version") == 1:
        return validated(_Version1, data, BadFile).upgraded()
    return validated(Memory, data, BadFile)


def recall() -> Memory:
    with suppress(GameError, OSError):
        return _read()
    return Memory()


def remember(address: str, certificate: str) -> None:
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
        try:
            known = _read()
        except (GameError, OSError):
            set_aside(servers_file())
            known = Memory()
        if (changed := known.model_copy(update=changes(known))) != known:
            write_atomically(servers_file(), json.dumps(changed.model_dump(), indent=2) + "\n", private=True)


class SeatSecrets:
    """A profile's keyring. A second window on the same profile and address is somebody else."""

    def __init__(self, address: Address, profile: str, first_window: int = 1) -> None:
        for window in count(first_window):
            self._profile, self._window = profile, window
            name = sha256(f"{address.location} {profile} {window}".encode()).hexdigest()[:12]
            self._lock = FileLock(data_folder() / f".online-{name}.lock", thread_local=False)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                continue
            except (OSError, NotImplementedError):
                pass
            break
        self._unsaved: list[Secret] = []
        self._in_use = ""
        self._noted: tuple[str, bool] | None = None
        self.fault: BadFile | None = None
        """Why the latest secret could not be saved."""

    def fingerprint(self, location: str) -> str:
        return recall().fingerprints.get(location, "")

    def secrets(self) -> list[Secret]:
        own = [
            held for held in recall().secrets if (held.profile, held.window) == (self._profile, self._window)
        ]
        return [*self._unsaved, *(held.as_secret() for held in own)]

    def keep(self, secret: Secret, fingerprint: str | None) -> None:
        def changes(known: Memory) -> dict[str, object]:
            days = any(it.games_over_days for it in known.secrets if it.secret == secret.secret)
            held = HeldSecret(
                **secret._asdict(), profile=self._profile, window=self._window, games_over_days=days
            )
            pins = known.fingerprints | ({} if fingerprint is None else {secret.location: fingerprint})
            return {
                "fingerprints": {location: pin for location, pin in pins.items() if pin},
                "secrets": [held, *(other for other in known.secrets if other.secret != secret.secret)],
            }

        self._in_use = secret.secret
        try:
            _change(changes)
        except BadFile as fault:
            self._unsaved, self.fault = [secret], fault

    def follow(self, message: News | None) -> None:
        """Note where there are games over days, so that the title screen need ask no other server."""
        if isinstance(message, Tables):
            has_any = any(table.days_per_move for table in message.yours)
        elif isinstance(message, TableView) and message.setup.days_per_move and message.seat is not None:
            has_any = True
        else:
            return
        if self._noted != (noted := (self._in_use, has_any)):
            self._noted = noted
            note_games_over_days(*noted)

    def release(self) -> None:
        self._lock.release()
