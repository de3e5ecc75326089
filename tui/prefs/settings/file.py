"""The text of the settings file. A line that is not TOML is passed over, and nothing in the file is lost."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.locks import sole_writer
from engine.storage.textfiles import write_atomically
from tui.prefs.settings.kinds import Setting, key_id, leaves
from tui.prefs.settings.tomlfile import folded, parse_toml, read_toml_text

VERSION = 1
MOST_BAD_LINES = 20
_MASK = "#\ue000"
"""Makes a bad line a comment while the file is parsed."""


def read_leniently(path: Path) -> tuple[str, dict[str, Any], list[BadFile]]:
    """The text with its bad lines masked, what the rest says, and a fault for each bad line."""
    lines, faults = read_toml_text(path).split("\n"), list[BadFile]()
    while True:
        text = "\n".join(lines)
        try:
            return text, parse_toml(text, path), faults
        except BadFile as fault:
            faults.append(fault)
            index = fault.values["line"] - 1
            if len(faults) > MOST_BAD_LINES or lines[index].startswith(_MASK):
                raise faults[0] from None
            lines[index] = _MASK + lines[index]


def _fresh_text(known: Iterable[Setting[Any]]) -> str:
    lines = [
        f"{setting.name} = {json.dumps(setting.default)}" + (f"  # {setting.hint}" if setting.hint else "")
        for setting in known
        if not isinstance(setting.default, dict)
    ]
    return "\n".join([f"version = {VERSION}", "", *lines, ""])


def _spelling(table: Mapping[str, Any], name: str) -> str:
    return next((key for key in table if folded(key) == name), name)


def _rebind(table: Any, action: str, keys: str | None) -> None:
    path = next((path for path, _keys in leaves(table) if key_id(path) == action), (action,))
    for key in path[:-1]:
        table = table[key]
    if keys is None:
        table.pop(path[-1], None)
    else:
        table[path[-1]] = keys


def _edited(text: str, values: Mapping[str, Any]) -> str:
    import tomlkit

    document: Any = tomlkit.parse(text)
    for name, value in values.items():
        key = _spelling(document, name)
        if isinstance(value, dict):
            if not isinstance(document.get(key), dict):
                document[key] = tomlkit.table()
            for action, keys in value.items():
                _rebind(document[key], action, keys)
        else:
            document[key] = value
    lines = []
    for line in tomlkit.dumps(document).split("\n"):
        # A bad line for a setting that now has a good one stays as a comment.
        mended = line.startswith(_MASK) and folded(line.removeprefix(_MASK).partition("=")[0]) in values
        lines.append(line.replace(_MASK, "# " if mended else "", 1))
    return "\n".join(lines)


def write_changes(path: Path, values: Mapping[str, Any], known: Iterable[Setting[Any]]) -> None:
    """Change these keys and no others. In a table of bindings, None removes one."""
    from tomlkit.exceptions import TOMLKitError

    with sole_writer(path):
        exists = os.path.exists(path)  # noqa: PTH110 - `Path.exists` raises in a folder that cannot be read
        try:
            text = _edited(read_leniently(path)[0] if exists else _fresh_text(known), values)
        except TOMLKitError:
            raise BadFile.at(path, GameError(N_("It could not be edited safely."))) from None
        write_atomically(path, text.replace("\n", "\r\n") if exists and b"\r" in path.read_bytes() else text)
