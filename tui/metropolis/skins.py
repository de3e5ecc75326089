"""Property skins: the names, colours and art of the deeds. They never touch the rules."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from engine.core.data import RULES_FOLDER
from engine.core.errors import GameError
from engine.core.phrases import N_
from metropolis.formats.vocabulary import GROUP_NAMES
from metropolis.model.board import GROUPS, SQUARES
from tui.kit.palette import mix
from tui.kit.picture import Picture
from tui.kit.text import cut
from tui.metropolis import SKIN
from tui.metropolis.skin_file import SHORT_CELLS, SkinFile, Wording, read_skin
from tui.prefs.folders import config_folder
from tui.prefs.i18n import _, language, pgettext
from tui.prefs.settings import settings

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


@dataclass
class Skin:
    """Whatever its file leaves out is as in Classic City."""

    id: str
    file: SkinFile
    base: SkinFile
    _words: dict[tuple[str, int], tuple[str, str]] = field(default_factory=dict, init=False)

    @staticmethod
    def _wordings(file: SkinFile) -> list[Wording]:
        return [file.wordings[code] for code in (language(), "") if code in file.wordings]

    @property
    def title(self) -> str:
        return next((words.title for words in self._wordings(self.file) if words.title), self.id)

    def name(self, square: int) -> str:
        return self._named(square)[0]

    def short(self, square: int) -> str:
        """At most 6 cells."""
        return self._named(square)[1]

    def _named(self, square: int) -> tuple[str, str]:
        key = (language(), square)
        if key not in self._words:
            self._words[key] = self._find_names(square)
        return self._words[key]

    def _find_names(self, square: int) -> tuple[str, str]:
        if not SQUARES[square].group:
            return _(SQUARES[square].name), _short_kind(SQUARES[square].kind)
        short = ""
        for words in self._wordings(self.file) + self._wordings(self.base):
            short = short or words.shorts.get(square, "")
            if name := words.names.get(square):
                return name, short or str(cut(name.split()[0], SHORT_CELLS, ""))
        return _(SQUARES[square].name), short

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


@lru_cache(maxsize=1)
def _chosen(revision: int) -> tuple[Skin, GameError | None]:
    try:
        return load_skin(settings[SKIN]), None
    except GameError as fault:
        return _classic(), settings.fault(fault)


def skin() -> Skin:
    """The skin in the settings, or Classic City if that cannot be used."""
    return _chosen(settings.revision)[0]


def skin_fault() -> GameError | None:
    """Why the skin in the settings cannot be used."""
    return _chosen(settings.revision)[1]
