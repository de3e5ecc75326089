"""What a game gives to play with no screen. Its `TablePlugin` adds the drawing."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.errors import BadSetup
from engine.core.phrases import N_
from tui.prefs.settings import KNOWN
from tui.prefs.settings.kinds import Setting
from tui.words.i18n import add_catalogues

if TYPE_CHECKING:
    from engine.core.game import Options
    from tui.play.asker import Asker
    from tui.play.narrator import Narrator
    from tui.play.session import Session
    from tui.players.cast import Cast
    from tui.words.line import Words

GROUP = "meeple.tables"


class RuleChange(NamedTuple):
    """One way in which a game differs from the standard one."""

    brief: "Words"
    """For a list, as in "no auctions"."""
    sentence: "Words"
    amends: Sequence[str] = ()
    """The numbers of the rules beside which the rule book repeats the sentence."""


class GamePlugin(ABC):
    """Its methods import what they need when called, so that listing the games stays quick."""

    title: str
    blurb: str
    books: Path | None = None
    """The folder of its rule book: `book.en.md`, and `book.ja.md` if there is one."""
    catalogues: Path | None = None
    """The folder of its translations, which are `ja/*.po`."""
    settings: Sequence[Setting[Any]] = ()
    """Its own keys of `settings.toml`. Read one with `settings[SETTING]`."""

    @abstractmethod
    def narrator(self, cast: "Cast") -> "Narrator": ...

    def rule_changes(self, options: "Options") -> list[RuleChange]:
        return [RuleChange(f"{key}={value}", f"{key}={value}") for key, value in options.items()]

    def set_words(self, name: str) -> tuple[str, str]:
        """The title of one of the game's `rule_sets`, and a sentence about it."""
        return name, ""

    def asker(self, session: "Session") -> "Asker":
        from tui.play.asker import Asker

        return Asker(session)


@lru_cache(maxsize=1)
def _installed(_path: tuple[str, ...]) -> EntryPoints:
    """Kept while the import path is the same, since looking reads a file of every installed package."""
    return entry_points(group=GROUP)


def table_names() -> list[str]:
    return sorted(_installed(tuple(sys.path)).names)


@lru_cache(maxsize=64)
def load_game_plugin(game: str) -> GamePlugin:
    for entry in _installed(tuple(sys.path)).select(name=game):
        plugin: GamePlugin = entry.load()
        for setting in plugin.settings:
            if KNOWN.setdefault(setting.name, setting).default != setting.default:
                raise ValueError(f"The table of {game} declares the setting {setting.name}, which is taken.")
        if plugin.catalogues:
            add_catalogues(plugin.catalogues)
        return plugin
    raise BadSetup(N_("No table is installed for the game {name:quoted}."), name=game)
