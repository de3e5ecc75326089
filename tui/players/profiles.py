"""Named profiles: who plays on this machine, with their character and token.

Every change reads the file afresh under a lock, so two copies of the program keep each other's changes.
A spare copy stands in for a damaged file, and the damaged one is set aside, never overwritten.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_, printable, trimmed
from engine.storage.locks import sole_writer
from tui.players.cast import local_name, numbered_name
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.folders import config_folder
from tui.prefs.settings import settings
from tui.prefs.settings.tomlfile import NEWER_FORMAT
from tui.prefs.spare import SparedFile

FORMAT = "meeple-profiles"
VERSION = 1
FIRST_ID = "first"
MAX_NAME = 20
MOST_PROFILES = 100
MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Profile:
    id: str
    name: str
    character: str = next(iter(CHARACTERS))
    token: str = next(iter(TOKENS))


@dataclass
class _ProfileList:
    profiles: list[Profile] = field(default_factory=lambda: [Profile(FIRST_ID, numbered_name(1))])
    current: str = FIRST_ID
    fault: BadFile | None = None

    def index(self, profile_id: str) -> int:
        for index, profile in enumerate(self.profiles):
            if profile.id == profile_id:
                return index
        raise GameError(N_("This profile has been deleted."))


def path() -> Path:
    return config_folder() / "profiles.json"


def load() -> list[Profile]:
    """Never empty: until one is saved there is "Player 1", whose id stays the same when renamed."""
    return _read().profiles


def current() -> Profile:
    book = _read()
    return next((profile for profile in book.profiles if profile.id == book.current), book.profiles[0])


def fault() -> BadFile | None:
    """What is wrong with the file, if the profiles come from the spare copy."""
    return _read().fault


def choose(profile_id: str) -> None:
    """Make it the current one."""
    with _editing() as book:
        book.index(profile_id)
        book.current = profile_id


def create(name: str, character: str | None = None, token: str | None = None) -> Profile:
    """Without a character or a token, it gets the one that fewest profiles have."""
    with _editing() as book:
        if len(book.profiles) >= MOST_PROFILES:
            raise GameError(N_("There can be at most {most} profiles."), most=MOST_PROFILES)
        profile = Profile(
            secrets.token_hex(8),
            _free_name(name, book.profiles),
            character or min(CHARACTERS, key=[other.character for other in book.profiles].count),
            token or min(TOKENS, key=[other.token for other in book.profiles].count),
        )
        book.profiles.append(profile)
    return profile


def rename(profile_id: str, name: str) -> Profile:
    with _editing() as book:
        index = book.index(profile_id)
        others = [other for other in book.profiles if other.id != profile_id]
        book.profiles[index] = replace(book.profiles[index], name=_free_name(name, others))
    return book.profiles[index]


def dress(profile_id: str, character: str, token: str) -> Profile:
    with _editing() as book:
        index = book.index(profile_id)
        book.profiles[index] = replace(book.profiles[index], character=character, token=token)
    return book.profiles[index]


def delete(profile_id: str) -> None:
    with _editing() as book:
        index = book.index(profile_id)
        if len(book.profiles) == 1:
            raise GameError(N_("The last profile cannot be deleted. Rename it instead."))
        del book.profiles[index]


def same_name(first: str, second: str) -> bool:
    return len({unicodedata.normalize("NFKC", name).strip().casefold() for name in (first, second)}) == 1


def checked_name(name: str) -> str:
    name = printable(trimmed(unicodedata.normalize("NFC", name)))
    if not 0 < len(name) <= MAX_NAME:
        raise GameError(N_("A name has 1 to {most} characters."), most=MAX_NAME)
    return name


def _free_name(name: str, others: list[Profile]) -> str:
    name = checked_name(name)
    if any(same_name(local_name(name), other.name) for other in others):
        raise GameError(N_("There is already a profile called {name:quoted}."), name=name)
    return name


def _fields(data: Any) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else {}


def _word(value: Any) -> str:
    return printable(value.strip().lower()[:100]) if isinstance(value, str) else ""


def _parse(data: Any) -> _ProfileList:
    top = _fields(data)
    if top.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise GameError(NEWER_FORMAT, found=top["version"], known=VERSION)
    entries = top.get("profiles")
    if not isinstance(entries, list) or not 0 < len(entries) <= MOST_PROFILES:
        raise GameError(N_("It must hold a list of 1 to {most} profiles."), most=MOST_PROFILES)
    profiles: dict[str, Profile] = {}
    for number, entry in enumerate(map(_fields, entries), 1):
        profile_id, character, token = (_word(entry.get(key)) for key in ("id", "character", "token"))
        if not profile_id or profile_id in profiles or not isinstance(entry.get("name"), str):
            raise GameError(N_("Profile {number} needs a name and an id of its own."), number=number)
        profiles[profile_id] = Profile(
            profile_id,
            local_name(checked_name(entry["name"])),
            character if character in CHARACTERS else Profile.character,
            token if token in TOKENS else Profile.token,
        )
    return _ProfileList(list(profiles.values()), _word(top.get("current")))


def _read() -> _ProfileList:
    if not settings.writable:
        return _ProfileList()
    file = SparedFile(path(), _parse, MAX_BYTES)
    return replace(file.content or _ProfileList(), fault=file.fault)


@contextmanager
def _editing() -> Iterator[_ProfileList]:
    if not settings.writable:
        yield _ProfileList()
        return
    with sole_writer(path()):
        file = SparedFile(path(), _parse, MAX_BYTES)
        yield (book := file.content or _ProfileList())
        profiles = [asdict(profile) for profile in book.profiles]
        file.write({"format": FORMAT, "version": VERSION, "current": book.current, "profiles": profiles})
