"""Reads and checks a skin's TOML file. docs/skins.md describes the format."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rich.cells import cell_len

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_, printable
from metropolis.model.board import GROUPS, SQUARES
from metropolis.model.decks import DECKS, Card
from tui.art.picture import Picture
from tui.prefs.settings.tomlfile import NEWER_FORMAT, folded, read_toml, written
from tui.words.i18n import LANGUAGES

VERSION = 1
TITLE_CELLS = 24
NAME_CELLS = 48
SHORT_CELLS = 6
COLOUR_NAME_CELLS = 12
CARD_CELLS = 140
ART_PIXELS = {"backdrop": (56, 16), "lot": (120, 4), "railroad": (120, 4), "utility": (120, 4)}
MOST_FAULTS = 200
BLANK = re.compile(r"\{([^{}]*)\}")
"""Where a card's square or amount goes in its text."""

NAMED: Mapping[str, tuple[int, ...]] = {
    **GROUPS,
    **{
        folded(kind): tuple(each.square for each in SQUARES if each.kind == kind)
        for kind in ("go", "jail", "parking", "go-to-jail", "tax", "chance", "chest")
    },
}
"""The squares under each key of `names`."""
ONE_NAME = ("go", "jail", "parking", "go_to_jail", "chance", "chest")

_WORDING_KEYS = ("title", "names", "short_names", "colour_names", "cards")
T = TypeVar("T")


class Wording(NamedTuple):
    title: str
    names: dict[int, str]
    shorts: dict[int, str]
    colour_names: dict[str, str]
    cards: dict[tuple[str, str], str]
    """By deck and id."""


class SkinFile(NamedTuple):
    wordings: dict[str, Wording]
    """By language. The one under "" serves any language."""
    colours: dict[str, str]
    art: dict[str, Picture]


class Faults(GameError):
    """All that is wrong with a file. Each of its values is a fault."""

    @classmethod
    def of(cls, faults: list[GameError]) -> "Faults":
        values = {f"fault{index}": fault for index, fault in enumerate(faults[:MOST_FAULTS])}
        return cls(" ".join(f"{{{name}}}" for name in values), **values)


def blanks(card: Card) -> list[str]:
    """The fields that its text may name."""
    return [blank.partition(":")[0] for blank in BLANK.findall(card.text)]


def read_skin(path: Path) -> SkinFile:
    data = read_toml(path)
    for key, version in data.items():
        if folded(key) == "version" and written(version) != str(VERSION):
            raise BadFile.at(path, GameError(NEWER_FORMAT, found=written(version), known=VERSION))
    reader = _Reader()
    skin = reader.skin(data)
    if reader.faults:
        raise BadFile.at(path, Faults.of(reader.faults))
    return skin


class _Reader:
    """Goes on after a fault, so that all are found in one reading."""

    def __init__(self) -> None:
        self.faults: list[GameError] = []

    def fault(self, template: str, /, **values: Any) -> None:
        self.faults.append(GameError(template, **values))

    def skin(self, data: dict[str, Any]) -> SkinFile:
        top = self.table(data, "", ("version", *_WORDING_KEYS, "colours", "art", *LANGUAGES))
        wordings = {"": self.wording(top, "")} | {
            code: self.wording(self.table(top[code], code, _WORDING_KEYS), f"{code}.")
            for code in LANGUAGES
            if code in top
        }
        colours = self.each(top.get("colours", {}), "colours", GROUPS, self.colour)
        art = self.table(top.get("art", {}), "art", (*ART_PIXELS, "colours"))
        inks = self.inks(art.pop("colours", {}))
        return SkinFile(wordings, colours, {name: self.picture(it, name, inks) for name, it in art.items()})

    def any_table(self, value: Any, place: str) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        self.fault(N_("{place} must be a table, such as [{place}]."), place=place)
        return {}

    def table(self, value: Any, place: str, known: Collection[str]) -> dict[str, Any]:
        table, spellings = {}, {folded(name): name for name in known}
        for key, item in self.any_table(value, place).items():
            name, full = spellings.get(folded(key).replace("color", "colour")), f"{place}.{key}".lstrip(".")
            if name is None:
                template = N_("{key:quoted} is not a known key. The keys here are: {known:list}.")
                self.fault(template, key=full, known=list(known))
            elif name in table:
                self.fault(N_("The key {found:quoted} is given twice."), found=full)
            else:
                table[name] = item
        return table

    def each(
        self, value: Any, place: str, known: Collection[str], read: Callable[[Any, str], T]
    ) -> dict[str, T]:
        return {key: read(item, f"{place}.{key}") for key, item in self.table(value, place, known).items()}

    def text(self, value: Any, place: str, cells: int) -> str:
        text = unicodedata.normalize("NFC", value if isinstance(value, str) else "")
        text = text.replace("\u00a0", " ").strip()
        if unseen := [char for char in text if char not in printable(text)]:
            template = N_("{place} holds the invisible character {code}. Remove it.")
            self.fault(template, place=place, code=f"U+{ord(unseen[0]):04X}")
        elif not 0 < cell_len(text) <= cells:
            template = N_("{place} must be text, 1 to {cells} cells wide, not {found:quoted}.")
            self.fault(template, place=place, cells=cells, found=written(value))
        return text

    def wording(self, table: dict[str, Any], prefix: str) -> Wording:
        return Wording(
            self.text(table["title"], f"{prefix}title", TITLE_CELLS) if "title" in table else "",
            self.by_square(table.get("names", {}), f"{prefix}names", NAME_CELLS),
            self.by_square(table.get("short_names", {}), f"{prefix}short_names", SHORT_CELLS),
            self.each(
                table.get("colour_names", {}),
                f"{prefix}colour_names",
                GROUPS,
                lambda name, place: self.text(name, place, COLOUR_NAME_CELLS),
            ),
            {
                (deck, card): self.card(text, f"{prefix}cards.{deck}.{card}", DECKS[deck][card])
                for deck, cards in self.table(table.get("cards", {}), f"{prefix}cards", DECKS).items()
                for card, text in self.table(cards, f"{prefix}cards.{deck}", DECKS[deck]).items()
            },
        )

    def by_square(self, value: Any, place: str, cells: int) -> dict[int, str]:
        named: dict[int, str] = {}
        for key, names in self.table(value, place, NAMED).items():
            squares, here = NAMED[key], f"{place}.{key}"
            if key in ONE_NAME:
                named |= dict.fromkeys(squares, self.text(names, here, cells))
                continue
            texts = [self.text(name, here, cells) for name in names] if isinstance(names, list) else []
            if len(texts) != len(squares):
                self.fault(N_("{place} must be a list of {count} names."), place=here, count=len(squares))
            named.update(zip(squares, texts, strict=False))
        return named

    def card(self, value: Any, place: str, card: Card) -> str:
        text = self.text(value, place, CARD_CELLS)
        for blank in BLANK.finditer(text):
            if folded(blank[1]) not in blanks(card):
                template = N_("{place} has {found:quoted}, which this card cannot fill in.")
                self.fault(template, place=place, found=blank[0])
        return text

    def colour(self, value: Any, place: str) -> str:
        text = value.strip().lower() if isinstance(value, str) else ""
        if found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text):
            return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])
        template = N_('{place} must be a colour such as "#ff8800", not {found:quoted}.')
        self.fault(template, place=place, found=written(value))
        return ""

    def inks(self, value: Any) -> dict[str, str]:
        inks = {}
        for letter, colour in self.any_table(value, "art.colours").items():
            if not re.fullmatch("[a-zA-Z0-9]", letter):
                template = N_("A key of art.colours is one letter or digit, not {found:quoted}.")
                self.fault(template, found=letter)
            inks[letter] = self.colour(colour, f"art.colours.{letter}")
        # A letter in the other case means the same, unless it has a colour of its own.
        return {letter.swapcase(): colour for letter, colour in inks.items()} | inks

    def picture(self, drawing: Any, subject: str, inks: dict[str, str]) -> Picture:
        place, (width, height) = f"art.{subject}", ART_PIXELS[subject]
        rows = [row.strip() for row in drawing.strip().split("\n")] if isinstance(drawing, str) else []
        if not 0 < len(rows) <= height or max(map(len, rows)) > width:
            template = N_("{place} must be text of at most {height} rows of {width} pixels.")
            self.fault(template, place=place, height=height, width=width)
        free = ". " if subject == "backdrop" else ". #+"
        for pixel in dict.fromkeys("".join(rows)):
            if pixel not in inks and pixel not in free:
                template = N_("{place} uses {found:quoted}, which has no colour in art.colours.")
                self.fault(template, place=place, found=pixel)
        return Picture(tuple(rows), inks)
