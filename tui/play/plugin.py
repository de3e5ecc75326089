"""What a game gives to play with no screen. Its `TablePlugin` adds the drawing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.errors import BadSetup, GameError
from engine.core.phrases import N_
from tui.play.installed import table_names, tables
from tui.prefs.settings import KNOWN
from tui.prefs.settings.kinds import Setting
from tui.words.i18n import add_catalogues

if TYPE_CHECKING:
    from engine.core.game import Options
    from tui.play.asker import Asker
    from tui.play.figures import Figures
    from tui.play.lesson import Lesson
    from tui.play.narrator import Narrator
    from tui.play.questions import Entry
    from tui.play.running_game import RunningGame
    from tui.play.session import Session
    from tui.players.cast import Cast
    from tui.words.line import Words


class RuleChange(NamedTuple):
    """One way in which a game differs from the standard one."""

    brief: "Words"
    """For a list, as in "no auctions"."""
    sentence: "Words"
    amends: Sequence[str] = ()
    """The numbers of the rules beside which the rule book repeats the sentence."""


@dataclass
class SetupChoices:
    """What a set-up chooses, apart from the players."""

    options: dict[str, Any] = field(default_factory=dict)
    minutes: float | None = None
    random_first: bool = False
    finish_round: bool = True


class GamePlugin(ABC):
    """Its methods import what they need when called, so that listing the games stays quick."""

    title: str
    blurb: str
    books: Path | None = None
    """The folder of its rule book: `book.en.md`, and `book.ja.md` if there is one."""
    catalogues: Path | None = None
    """The folder of its translations, which are `ja/*.po`."""
    web_style: Path | None = None
    """The style sheet of its `web_board`."""
    settings: Sequence[Setting[Any]] = ()
    """Its own keys of `settings.toml`. Read one with `settings[SETTING]`."""

    @abstractmethod
    def narrator(self, cast: "Cast") -> "Narrator": ...

    def rule_changes(self, options: "Options") -> list[RuleChange]:
        return [RuleChange(f"{key}={value}", f"{key}={value}") for key, value in options.items()]

    def set_words(self, name: str) -> tuple[str, str]:
        """The title of one of the game's `rule_sets`, and a sentence about it."""
        return name, ""

    def figures(self) -> "Figures":
        """How the game's scores and its own statistics read."""
        from tui.play.figures import Figures

        return Figures()

    def asker(self, session: "RunningGame") -> "Asker":
        from tui.play.asker import Asker

        return Asker(session)

    def web_board(self, session: "Session") -> Any:
        """Its `WebBoard`, which draws it in a browser. With None it is played by its questions alone."""
        return None

    def lesson(self) -> "Lesson | None":
        """Its guided first game."""
        return None

    def short_game(self, rung: int | None) -> "Options":
        """The options of this rung of its ladder, from 1, or with None those of the daily game."""
        return {}

    def default_choices(self) -> SetupChoices:
        return SetupChoices()

    def setup_rows(self, choices: SetupChoices, players: int) -> list["Entry"]:
        """Rows that edit `choices` in place. Called for every frame, and once more before the game starts."""
        return []

    def load_keys(self) -> None:
        """Import the modules that declare its keys, so that all can be remapped before a game begins."""

    def setting_rows(self) -> list["Entry"]:
        """Its own rows of the settings screen."""
        return []

    def setting_faults(self) -> list[GameError]:
        """What is wrong with its settings beyond their kind. Asked only if one is not at its default."""
        return []


@lru_cache(maxsize=64)
def load_game_plugin(game: str) -> GamePlugin:
    for entry in tables().select(name=game):
        plugin: GamePlugin = entry.load()
        for setting in plugin.settings:
            if KNOWN.setdefault(setting.name, setting).default != setting.default:
                raise ValueError(f"The table of {game} declares the setting {setting.name}, which is taken.")
        if plugin.catalogues:
            add_catalogues(plugin.catalogues)
        return plugin
    raise BadSetup(N_("No table is installed for the game {name:quoted}."), name=game)


def load_game_plugins() -> list[GamePlugin]:
    """Call this before reading the settings, some of which are theirs."""
    return [*map(load_game_plugin, table_names())]
