"""The kinds of value that a setting may take, and how each is read from what people write."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rich.cells import cell_len

from engine.core.errors import GameError
from engine.core.phrases import N_
from tui.prefs.settings.tomlfile import folded, written

if TYPE_CHECKING:
    from tui.prefs.settings import Settings

T = TypeVar("T")

_NAMED_KEYS = "enter escape space tab backspace delete insert home end pageup pagedown up down left right"
_KEY = re.compile(rf"\S|((ctrl|alt|shift)\+)*({_NAMED_KEYS.replace(' ', '|')}|f\d\d?)|((ctrl|alt)\+)+[a-z]")
_ALIASES = {
    "esc": "escape",
    "return": "enter",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "del": "delete",
    "bksp": "backspace",
}
_QUIT_KEYS = ("ctrl+c", "ctrl+q")


def _plain(value: object) -> str:
    return folded(unicodedata.normalize("NFKC", written(value)))


class Setting(Generic[T]):
    """One key of the file."""

    hint = ""
    """The comment beside it in a new file."""

    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value: T = settings.values.get(self.name, self.default)
        return value

    def read(self, value: Any) -> T:
        """The value as the program uses it, or a `GameError` that says what is allowed."""
        raise NotImplementedError

    def not_among(self, value: Any, allowed: Sequence[str]) -> GameError:
        template = N_("{key} must be one of {allowed:list}, not {found:quoted}.")
        return GameError(template, key=self.name, allowed=allowed, found=written(value))


class OneOf(Setting[str]):
    def __init__(self, default: str, allowed: Sequence[str]) -> None:
        super().__init__(default)
        self.allowed, self.hint = allowed, ", ".join(allowed)

    def read(self, value: Any) -> str:
        if _plain(value) not in self.allowed:
            raise self.not_among(value, self.allowed)
        return _plain(value)


class Switch(Setting[bool]):
    def read(self, value: Any) -> bool:
        if _plain(value) not in ("true", "on", "yes", "false", "off", "no"):
            raise self.not_among(value, ("true", "false"))
        return _plain(value) in ("true", "on", "yes")


class Percent(Setting[int]):
    hint = "0-100"

    def read(self, value: Any) -> int:
        found = re.fullmatch(r"([0-9]{1,3})(\.0)?%?", _plain(value))
        if not found or int(found[1]) > 100:
            template = N_("{key} must be a whole number from 0 to 100, not {found:quoted}.")
            raise GameError(template, key=self.name, found=written(value))
        return int(found[1])


class Symbol(Setting[str]):
    CELLS = 3

    def read(self, value: Any) -> str:
        text = unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) else ""
        fits = 0 < cell_len(text) <= self.CELLS and len(text) <= self.CELLS
        if not (fits and text.isprintable()) or any(char.isdigit() for char in text):
            template = N_(
                "{key} must be a symbol, 1 to {cells} cells wide with no digit, not {found:quoted}."
            )
            raise GameError(template, key=self.name, cells=self.CELLS, found=written(value))
        return text


class FileName(Setting[str]):
    def read(self, value: Any) -> str:
        if not (isinstance(value, str) and value.strip()):
            template = N_("{key} must be a name in quotes, not {found:quoted}.")
            raise GameError(template, key=self.name, found=written(value))
        return value.strip().lower().removesuffix(".toml")


def key_id(path: Sequence[str]) -> str:
    return folded(".".join(path)).replace("_", "-")


def leaves(table: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """TOML reads an unquoted `table.undo` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict) and len(path) < 4:
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def read_binding(action: str, value: Any) -> str:
    """Key names with spaces between."""
    text = " ".join(map(written, value)) if isinstance(value, list) else written(value)
    keys = [_ALIASES.get(key, key) for key in unicodedata.normalize("NFKC", text).lower().split()]
    if not keys or not all(
        _KEY.fullmatch(key) and key.isprintable() and key not in _QUIT_KEYS for key in keys
    ):
        template = N_("{action} needs keys such as {examples:list}, not {found:quoted}. {quit:list} quit.")
        examples = ["b", "space", "f2", "ctrl+s"]
        raise GameError(template, action=action, examples=examples, found=text, quit=_QUIT_KEYS)
    return " ".join(keys)


class Bindings(Setting[dict[str, str]]):
    def read(self, value: Any) -> dict[str, str]:
        if not isinstance(value, dict):
            raise GameError(N_("{place} must be a table, such as [{place}]."), place=self.name)
        return {key_id(path): read_binding(key_id(path), keys) for path, keys in leaves(value)}
