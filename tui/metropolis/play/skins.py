"""Property skins: the names, colours, cards and art of the board. They never touch the rules."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from engine.core.data import RULES_FOLDER
from engine.core.errors import GameError
from engine.core.phrases import N_
from metropolis.formats.vocabulary import GROUP_NAMES
from metropolis.model.board import GROUPS, JAIL, SQUARES
from metropolis.model.decks import DECKS
from tui.art.colours import mix
from tui.art.picture import Picture
from tui.metropolis.play.skin_file import SHORT_CELLS, SkinFile, Wording, read_skin
from tui.metropolis.play.skin_setting import SKIN
from tui.prefs.folders import config_folder
from tui.prefs.settings import settings
from tui.prefs.viewer import per_viewer
from tui.words.i18n import _, language, pgettext

DEFAULT = SKIN.default
SHIPPED = RULES_FOLDER / "metropolis" / "skins"
MOST_SKINS = 200
CARD_WIDTH = 20


def _short_kind(kind: str) -> str:
    return {
        "go": pgettext("square", "GO"),
        "chest": pgettext("square", "Chest"),
        "chance": pgettext("square", "Chance"),
        "tax": pgettext("square", "Tax"),
        "jail": pgettext("square", "Jail"),
        "parking": pgettext("square", "Park"),
        "go-to-jail": pgettext("square", "Arrest"),
    }[kind]


def _first_word(name: str) -> str:
    """After any "The". A word as short as "Old" says too little, and is followed by the next."""
    words = re.sub(r"(?i)^the\s+", "", name).split()
    return set_cell_size(words[0] if cell_len(words[0]) > 3 else " ".join(words), SHORT_CELLS).rstrip()


@dataclass
class Skin:
    """Whatever its file leaves out is as in Classic City."""

    id: str
    file: SkinFile
    base: SkinFile
    _names: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict, init=False)

    @staticmethod
    def _wordings(file: SkinFile) -> list[Wording]:
        return [file.wordings[code] for code in (language(), "") if code in file.wordings]

    @property
    def title(self) -> str:
        return next((words.title for words in self._wordings(self.file) if words.title), self.id)

    def name(self, square: int) -> str:
        return self.names()[square][0]

    def names(self) -> tuple[tuple[str, str], ...]:
        """Each square's name, and its short name or else its first word."""
        if language() not in self._names:
            self._names[language()] = tuple(map(self._find_names, range(len(SQUARES))))
        return self._names[language()]

    def _find_names(self, square: int) -> tuple[str, str]:
        printed = SQUARES[square]
        default = _(printed.name)
        found = [(it.names.get(square), it.shorts.get(square)) for it in self._wordings(self.file)]
        found += [(default, it.shorts.get(square)) for it in self._wordings(self.base)]
        found.append((default, None if printed.group else _short_kind(printed.kind)))
        first = next(index for index, (name, _short) in enumerate(found) if name)
        name = str(found[first][0])
        # A short name that was made for another name is of no use.
        shorts = [short for at, (its, short) in enumerate(found) if short and (at < first or its == name)]
        return name, shorts[0] if shorts else _first_word(name)

    @property
    def jail(self) -> str:
        """What a sentence calls it."""
        return _("jail") if self.name(JAIL) == _(SQUARES[JAIL].name) else self.name(JAIL)

    def card(self, deck: str, card: str) -> str:
        """Its text, with blanks such as `{amount}`."""
        texts = (words.cards.get((deck, card)) for words in self._wordings(self.file))
        return next(filter(None, texts), None) or re.sub(r":\w+\}", "}", _(DECKS[deck][card].text))

    def colour(self, group: str) -> str:
        return self.file.colours.get(group) or self.base.colours[group]

    def colour_name(self, group: str) -> str:
        named = (words.colour_names.get(group) for words in self._wordings(self.file))
        return next(filter(None, named), None) or _(GROUP_NAMES[group])

    def _art(self, subject: str) -> Picture:
        return self.file.art.get(subject) or self.base.art[subject]

    @property
    def backdrop(self) -> Picture:
        return self._art("backdrop")

    def card_art(self, square: int) -> Picture:
        """At most 20 cells by 2, to be drawn on the deed's colour. Each deed has its own part of a strip."""
        group = SQUARES[square].group
        if group is None:
            return Picture((), {})
        strip = self._art(SQUARES[square].kind)
        fellows = [
            deed for deeds in GROUPS.values() for deed in deeds if SQUARES[deed].kind == SQUARES[square].kind
        ]
        start = max(strip.width - CARD_WIDTH, 0) * fellows.index(square) // (len(fellows) - 1)
        shades = {"#": mix(self.colour(group), "#000000", 0.45), "+": mix(self.colour(group), "#ffffff", 0.6)}
        return Picture([row[start : start + CARD_WIDTH] for row in strip.rows], {**strip.colours, **shades})


def skins_folder() -> Path:
    return config_folder() / "skins"


def skin_files() -> dict[str, Path]:
    """Every skin's file by its id, Classic City first. A user's skin replaces a shipped one of its name."""
    files = {DEFAULT: SHIPPED / f"{DEFAULT}.toml"}
    for folder in [SHIPPED, skins_folder()] if settings.writable else [SHIPPED]:
        try:
            found = [
                path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != "."
            ]
        except OSError:
            continue
        files |= {path.stem.strip().lower(): path for path in sorted(found)[:MOST_SKINS]}
    return files


_shipped = lru_cache(maxsize=16)(read_skin)


def load_skin(name: str) -> Skin:
    files = skin_files()
    if (path := files.get(name)) is None:
        template = N_("There is no skin called {name:quoted}. The skins are: {known:list}.")
        raise GameError(template, name=name, known=list(files))
    return Skin(name, (_shipped if path.parent == SHIPPED else read_skin)(path), _classic().file)


def _classic() -> Skin:
    file = _shipped(SHIPPED / f"{DEFAULT}.toml")
    return Skin(DEFAULT, file, file)


@per_viewer
def _chosen() -> tuple[Skin, GameError | None]:
    try:
        return load_skin(settings[SKIN]), None
    except GameError as fault:
        return _classic(), settings.fault(fault)


def skin() -> Skin:
    """The skin in the settings, or Classic City if that cannot be used."""
    return _chosen()[0]


def skin_fault() -> GameError | None:
    """Why the skin in the settings cannot be used."""
    return _chosen()[1]
