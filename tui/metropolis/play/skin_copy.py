"""Writes a new skin from an existing one, with everything spelt out for editing."""

import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from rich.cells import cell_len

from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.storage.textfiles import write_atomically
from metropolis.model.board import GROUPS
from metropolis.model.decks import DECKS
from tui.metropolis.play.skin_file import ART_PIXELS, NAMED, ONE_NAME, TITLE_CELLS, VERSION
from tui.metropolis.play.skins import Skin, skin_files, skins_folder
from tui.words.i18n import _

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def copy_skin(source: Skin, title: str) -> Path:
    """In the language in use. The file is named after the title, and replaces none."""
    if not 0 < cell_len(title) <= TITLE_CELLS:
        raise GameError(N_("Type a title of 1 to {cells} cells."), cells=TITLE_CELLS)
    stem, taken = "-".join(re.findall(r"\w+", title.lower())) or "skin", skin_files()
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (skins_folder() / f"{name}.toml" for name in names if not _RESERVED_ON_WINDOWS.fullmatch(name))
    path = next(path for path in paths if path.stem not in taken and not path.exists())
    write_atomically(path, _toml(source, title))
    return path


def _by_key(name: Callable[[int], str]) -> dict[str, Any]:
    return {key: name(it[0]) if key in ONE_NAME else [*map(name, it)] for key, it in NAMED.items()}


def _toml(source: Skin, title: str) -> str:
    first = {"version": VERSION, "title": title, "names": _by_key(source.name)}
    # Left in force, these would outlast the names that they are short for.
    shorts = [_("For the small board. A line that begins with # is left to Meeple.")]
    shorts += tomlkit.dumps(_by_key(lambda square: source.names()[square][1])).splitlines()
    rest = {
        "colours": {group: source.colour(group) for group in GROUPS},
        "colour_names": {group: source.colour_name(group) for group in GROUPS},
        "cards": {deck: {card: source.card(deck, card) for card in DECKS[deck]} for deck in DECKS},
        "art": _art(source),
    }
    commented = "".join(f"# {line}\n" for line in shorts)
    return f"{tomlkit.dumps(first)}\n[short_names]\n{commented}\n{tomlkit.dumps(rest)}"


def _art(source: Skin) -> dict[str, Any]:
    """Only the source's own pictures, since Classic City's may give the same letters other colours."""
    pictures = source.file.art
    art: dict[str, Any] = {
        subject: tomlkit.string("\n".join(["", *pictures[subject].rows, ""]), multiline=True)
        for subject in ART_PIXELS
        if subject in pictures
    }
    inks = {
        pixel: picture.colours[pixel]
        for picture in pictures.values()
        for pixel in "".join(picture.rows)
        if pixel in picture.colours
    }
    return {**art, "colours": inks}
