"""Reads and checks a skin's TOML file. docs/skins.md describes the format."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from rich.cells import cell_len

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_, printable
from metropolis.model.board import GROUPS
from tui.kit.picture import Picture
from tui.prefs.i18n import LANGUAGES
from tui.prefs.settings.tomlfile import NEWER_FORMAT, folded, read_toml, written

VERSION = 1
TITLE_CELLS = 24
NAME_CELLS = 16
SHORT_CELLS = 6
COLOUR_NAME_CELLS = 8
ART_PIXELS = {"backdrop": (56, 16), "lot": (120, 4), "railroad": (120, 4), "utility": (120, 4)}

_WORDING_KEYS = ("title", "names", "short_names", "colour_names")


class Wording(NamedTuple):
    title: str
    names: dict[int, str]
    shorts: dict[int, str]
    colour_names: dict[str, str]


class SkinFile(NamedTuple):
    wordings: dict[str, Wording]
    """By language. The one under "" serves any language."""
    colours: dict[str, str]
    art: dict[str, Picture]


def read_skin(path: Path) -> SkinFile:
    data = read_toml(path)
    try:
        return _skin(data)
    except GameError as cause:
        raise BadFile.at(path, cause) from None


def _skin(data: dict[str, Any]) -> SkinFile:
    for key, version in data.items():
        if folded(key) == "version" and written(version) != str(VERSION):
            raise GameError(NEWER_FORMAT, found=written(version), known=VERSION)
    top = _table(data, "", ("version", *_WORDING_KEYS, "colours", "art", *LANGUAGES))
    wordings = {"": _wording(top, "")} | {
        code: _wording(_table(top[code], code, _WORDING_KEYS), f"{code}.")
        for code in LANGUAGES
        if code in top
    }
    colours = _table(top.get("colours", {}), "colours", GROUPS)
    art = _table(top.get("art", {}), "art", (*ART_PIXELS, "colours"))
    inks = _inks(art.pop("colours", {}))
    return SkinFile(
        wordings,
        {group: _colour(value, f"colours.{group}") for group, value in colours.items()},
        {subject: _picture(drawing, subject, inks) for subject, drawing in art.items()},
    )


def _any_table(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GameError(N_("{place} must be a table, such as [{place}]."), place=place)
    return value


def _table(value: Any, place: str, known: Collection[str]) -> dict[str, Any]:
    table = {}
    for key, item in _any_table(value, place).items():
        name, full = folded(key).replace("color", "colour"), f"{place}.{key}".lstrip(".")
        if name not in known:
            template = N_("{key:quoted} is not a known key. The keys here are: {known:list}.")
            raise GameError(template, key=full, known=list(known))
        if name in table:
            raise GameError(N_("The key {found:quoted} is given twice."), found=full)
        table[name] = item
    return table


def _text(value: Any, place: str, cells: int) -> str:
    text = (
        unicodedata.normalize("NFC", value).replace("\u00a0", " ").strip() if isinstance(value, str) else ""
    )
    if unseen := [char for char in text if printable(char) != char]:
        template = N_("{place} holds the invisible character {code}. Remove it.")
        raise GameError(template, place=place, code=f"U+{ord(unseen[0]):04X}")
    if not 0 < cell_len(text) <= cells:
        template = N_("{place} must be text, 1 to {cells} cells wide, not {found:quoted}.")
        raise GameError(template, place=place, cells=cells, found=written(value))
    return text


def _by_square(value: Any, place: str, cells: int) -> dict[int, str]:
    named = {}
    for group, names in _table(value, place, GROUPS).items():
        squares = GROUPS[group]
        if not isinstance(names, list) or len(names) != len(squares):
            template = N_("{place} must be a list of {count} names.")
            raise GameError(template, place=f"{place}.{group}", count=len(squares))
        for square, name in zip(squares, names, strict=True):
            named[square] = _text(name, f"{place}.{group}", cells)
    return named


def _wording(table: dict[str, Any], prefix: str) -> Wording:
    place = f"{prefix}colour_names"
    colour_names = _table(table.get("colour_names", {}), place, GROUPS)
    return Wording(
        _text(table["title"], f"{prefix}title", TITLE_CELLS) if "title" in table else "",
        _by_square(table.get("names", {}), f"{prefix}names", NAME_CELLS),
        _by_square(table.get("short_names", {}), f"{prefix}short_names", SHORT_CELLS),
        {group: _text(name, f"{place}.{group}", COLOUR_NAME_CELLS) for group, name in colour_names.items()},
    )


def _colour(value: Any, place: str) -> str:
    found = (
        re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", value.strip().lower())
        if isinstance(value, str)
        else None
    )
    if not found:
        template = N_('{place} must be a colour such as "#ff8800", not {found:quoted}.')
        raise GameError(template, place=place, found=written(value))
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _inks(value: Any) -> dict[str, str]:
    inks = {}
    for letter, colour in _any_table(value, "art.colours").items():
        if not re.fullmatch("[a-zA-Z0-9]", letter):
            raise GameError(
                N_("A key of art.colours is one letter or digit, not {found:quoted}."), found=letter
            )
        inks[letter] = _colour(colour, f"art.colours.{letter}")
    # A letter in the other case means the same, unless it has a colour of its own.
    return {letter.swapcase(): colour for letter, colour in inks.items()} | inks


def _picture(drawing: Any, subject: str, inks: dict[str, str]) -> Picture:
    place, (width, height) = f"art.{subject}", ART_PIXELS[subject]
    rows = [row.strip() for row in drawing.strip().split("\n")] if isinstance(drawing, str) else []
    if not 0 < len(rows) <= height or max(map(len, rows)) > width:
        template = N_("{place} must be text of at most {height} rows of {width} pixels.")
        raise GameError(template, place=place, height=height, width=width)
    free = ". " if subject == "backdrop" else ". #+"
    for pixel in "".join(rows):
        if pixel not in inks and pixel not in free:
            template = N_("{place} uses {found:quoted}, which has no colour in art.colours.")
            raise GameError(template, place=place, found=pixel)
    return Picture(tuple(rows), inks)
