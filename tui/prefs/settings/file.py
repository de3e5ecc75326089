"""Writes changes into the settings file, and keeps its comments, its spelling and its other keys."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.locks import sole_writer
from engine.storage.textfiles import write_atomically
from tui.prefs.settings.bindings import key_id, leaves
from tui.prefs.settings.kinds import Setting
from tui.prefs.settings.tomlfile import folded, parse_toml, read_toml_text

VERSION = 1


def _fresh_text(known: Iterable[Setting[Any]]) -> str:
    lines = [
        f"{setting.name} = {json.dumps(setting.default)}"
        + (f"  # {setting.comment}" if setting.comment else "")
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
    return tomlkit.dumps(document)


def write_changes(path: Path, values: Mapping[str, Any], known: Iterable[Setting[Any]]) -> None:
    """Change these keys and no others. In a table of bindings, None removes one.

    A file that is not TOML is refused, and left as it is.
    """
    from tomlkit.exceptions import TOMLKitError

    with sole_writer(path):
        exists = os.path.exists(path)  # noqa: PTH110 - `Path.exists` raises in a folder that cannot be read
        text = read_toml_text(path) if exists else _fresh_text(known)
        parse_toml(text, path)
        try:
            text = _edited(text, values)
        except TOMLKitError:
            raise BadFile.at(path, GameError(N_("It could not be edited safely."))) from None
        write_atomically(path, text.replace("\n", "\r\n") if exists and b"\r" in path.read_bytes() else text)
