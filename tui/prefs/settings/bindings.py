"""The `[keys]` table of the settings: which keys the user has given to which actions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

from engine.core.errors import GameError
from engine.core.phrases import N_
from tui.prefs.settings.tomlfile import folded, written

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
_RETIRED = ("online.download",)
"""Actions of a release that have no key now. A file that names one is still sound."""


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
    keys = [_ALIASES.get(key, key) for key in normalize("NFKC", text).lower().split()]
    if not keys or not all(
        _KEY.fullmatch(key) and key.isprintable() and key not in _QUIT_KEYS for key in keys
    ):
        template = N_("{action} needs keys such as {examples:list}, not {found:quoted}. {quit:list} quit.")
        examples = ["b", "space", "f2", "ctrl+s"]
        raise GameError(template, action=action, examples=examples, found=text, quit=_QUIT_KEYS)
    return " ".join(keys)


def read_bindings(table: dict[str, Any]) -> dict[str, str]:
    named = ((key_id(path), keys) for path, keys in leaves(table))
    return {action: read_binding(action, keys) for action, keys in named if action not in _RETIRED}
