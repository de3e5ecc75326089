"""What this machine remembers of servers: the last address, and each player's secret for each."""

import json
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from filelock import FileLock, Timeout
from pydantic import Field

from engine.core.errors import BadFile, GameError
from engine.online.wire.address import Address
from engine.record import Part
from engine.storage.locks import sole_writer
from engine.storage.textfiles import read_json, set_aside, write_atomically
from engine.validation import validated
from tui.prefs.folders import data_folder

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Memory(Part):
    version: Literal[1] = 1
    address: str = ""
    certificate: str = ""
    secrets: dict[str, Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]] = Field(
        default_factory=dict
    )


def path() -> Path:
    return data_folder() / "online.json"


def _read() -> Memory:
    return validated(Memory, read_json(path()), BadFile) if path().exists() else Memory()


def recall() -> Memory:
    with suppress(GameError, OSError):
        return _read()
    return Memory()


def remember(secrets: dict[str, str] | None = None, **keys: str) -> None:
    with sole_writer(path()):
        try:
            known = _read()
        except (GameError, OSError):
            set_aside(path())
            known = Memory()
        changed = known.model_copy(update={**keys, "secrets": known.secrets | (secrets or {})})
        write_atomically(path(), json.dumps(changed.model_dump(), indent=2) + "\n", private=True)


class Identity:
    """A profile's secret for one server. A second window on the same profile is somebody else."""

    def __init__(self, address: Address, profile: str) -> None:
        server = (
            address._replace(host="localhost", secure=False) if address.host in _THIS_MACHINE else address
        )
        for window in count(1):
            self._key = f"{server} {profile} {window}"
            name = f".online-{sha256(self._key.encode()).hexdigest()[:12]}.lock"
            self._lock = FileLock(data_folder() / name, thread_local=False)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                continue
            except (OSError, NotImplementedError):
                pass
            break
        self.secret = recall().secrets.get(self._key)

    def keep(self, secret: str) -> None:
        if secret != self.secret:
            self.secret = secret
            remember({self._key: secret})

    def release(self) -> None:
        self._lock.release()
