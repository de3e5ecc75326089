"""The user's settings, kept in one TOML file. docs/settings.md describes them."""

import os
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from tui.prefs.folders import config_folder
from tui.prefs.settings.bindings import key_id, leaves
from tui.prefs.settings.file import VERSION, write_changes
from tui.prefs.settings.kinds import Setting, T, bindings, one_of, percent, switch, symbol
from tui.prefs.settings.tomlfile import NEWER_FORMAT, folded, read_toml, written
from tui.prefs.viewer import viewer

SPEEDS = ("slow", "normal", "fast", "instant")


class Settings:
    """Those of whoever is looking: see `tui.prefs.viewer`."""

    language = one_of("language", "auto", ("auto", "en", "ja"))
    theme = one_of("theme", "dark", ("dark", "light", "contrast", "terminal"))
    ascii = switch("ascii", False)
    plain = switch("plain", False)
    currency = symbol("currency", "$")
    player_speed = one_of("player_speed", "normal", SPEEDS)
    cpu_speed = one_of("cpu_speed", "normal", SPEEDS)
    auto_speed = one_of("auto_speed", "normal", SPEEDS)
    banners = switch("banners", True)
    reduced_motion = switch("reduced_motion", False)
    play_forced_moves = switch("play_forced_moves", False)
    cpu_offers = switch("cpu_offers", True)
    table_talk = switch("table_talk", True)
    volume = percent("volume", 50)
    bell = switch("bell", False)
    keys = bindings("keys")

    @property
    def values(self) -> dict[str, Any]:
        return viewer().values

    @property
    def faults(self) -> list[GameError]:
        """What was wrong with the file when it was loaded."""
        return viewer().faults

    @property
    def writable(self) -> bool:
        return viewer().at_home

    @property
    def revision(self) -> int:
        return viewer().revision

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.__get__()

    @property
    def path(self) -> Path:
        return config_folder() / "settings.toml"

    def load(self) -> None:
        self.values.clear()
        self.faults.clear()
        # `Path.exists` raises in a folder that cannot be read.
        if self.writable and os.path.exists(self.path):  # noqa: PTH110
            try:
                for key, value in read_toml(self.path).items():
                    self._take(key, value)
            except BadFile as cause:
                template = N_("{cause} The defaults are used until the file is mended.")
                self.faults.append(GameError(template, cause=cause))
        self.override()

    def _take(self, key: str, value: Any) -> None:
        name = folded(key)
        if name == "version":
            if written(value) != str(VERSION):
                self._note(GameError(NEWER_FORMAT, found=written(value), known=VERSION))
        elif name not in KNOWN:
            template = N_("{key:quoted} is not a known key. The keys here are: {known:list}.")
            self._note(GameError(template, key=key, known=list(KNOWN)))
        elif name in self.values:
            self._note(GameError(N_("The key {found:quoted} is given twice."), found=key))
        elif name == "keys" and isinstance(value, dict):
            self._take_bindings(value)
        else:
            try:
                self.values[name] = KNOWN[name].read(value)
            except GameError as cause:
                self.faults.append(self.fault(cause))

    def _take_bindings(self, table: dict[str, Any]) -> None:
        self.values["keys"] = taken = dict[str, str]()
        for path, keys in leaves(table):
            try:
                taken |= KNOWN["keys"].read({key_id(path): keys})
            except GameError as cause:
                self.faults.append(self.fault(cause))

    def _note(self, cause: GameError) -> None:
        self.faults.append(BadFile.at(self.path, cause))

    def fault(self, cause: GameError) -> GameError:
        """A wrong value in the file, as the user is told of it."""
        return BadFile.at(self.path, GameError(N_("{cause} The default is used."), cause=cause))

    def override(self, **values: Any) -> None:
        """Change settings for this run only."""
        viewer().change(values)

    def change(self, **values: Any) -> None:
        """Change settings at once, and remember them. If that fails, the change holds and this raises."""
        values = {name: KNOWN[name].read(value) for name, value in values.items()}
        changes = dict(values)
        if "keys" in values:
            old, new = self.keys, values["keys"]
            changes["keys"] = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        self.override(**values)
        if self.writable:
            try:
                write_changes(self.path, changes, KNOWN.values())
            except BadFile as cause:
                template = N_("The change holds until you quit, but could not be saved. {cause}")
                raise GameError(template, cause=cause) from None


KNOWN: dict[str, Setting[Any]] = {
    name: setting for name, setting in vars(Settings).items() if isinstance(setting, Setting)
}
"""Meeple's own settings, and those of the plug-ins that are loaded."""

settings = Settings()
