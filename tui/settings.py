"""The user's settings, kept in one TOML file."""

import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.errors import BadFile, GameError
from engine.textfiles import read_text, write_atomically
from tui.folders import config_folder

T = TypeVar("T")

MAX_BYTES = 100_000
SPEEDS = ("slow", "normal", "fast", "instant")


class Setting(Generic[T]):
    """One key of the file: its default, and the values that it may take."""

    def __init__(self, default: T, allowed: Sequence[T] | None = None) -> None:
        self.default = default
        self.allowed = allowed

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value: T = settings.values.get(self.name, self.default)
        return value


class Settings:
    language = Setting("auto", ("auto", "en", "ja"))
    theme = Setting("dark", ("dark", "light", "contrast", "terminal"))
    ascii = Setting(False)
    currency = Setting("$")
    skin = Setting("classic")
    player_speed = Setting("normal", SPEEDS)
    cpu_speed = Setting("normal", SPEEDS)
    auto_speed = Setting("normal", SPEEDS)
    banners = Setting(True)
    reduced_motion = Setting(False)
    play_forced_moves = Setting(False)
    cpu_offers = Setting(True)
    table_talk = Setting(True)
    volume = Setting(50, range(101))
    bell = Setting(False)
    keys = Setting[dict[str, str]]({})

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.faults: list[GameError] = []
        self.writable = True
        self.revision = 0
        """Goes up at every change, so that what is cached from the settings can tell."""
        self.watchers: list[Callable[[], None]] = []

    @property
    def path(self) -> Path:
        return config_folder() / "settings.toml"

    def load(self) -> None:
        self.values, self.faults = {}, []
        try:
            found = tomllib.loads(read_text(self.path, MAX_BYTES)) if self.path.exists() else {}
        except BadFile as fault:
            self.faults.append(fault)
            found = {}
        self.override(**found)

    def override(self, **values: Any) -> None:
        """Change settings for this run only."""
        self.values.update(values)
        self.revision += 1
        for watcher in self.watchers:
            watcher()

    def change(self, **values: Any) -> None:
        """Change settings at once, and remember them."""
        import tomlkit

        self.override(**values)
        document = tomlkit.parse(read_text(self.path, MAX_BYTES) if self.path.exists() else "")
        document.update(values)
        write_atomically(self.path, tomlkit.dumps(document))


settings = Settings()
