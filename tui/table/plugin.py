"""What a game gives the screens, found through the `meeple.tables` entry points."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from engine.core.errors import GameError
from tui.play.plugin import GamePlugin, load_game_plugin, table_names

if TYPE_CHECKING:
    from tui.kit.page import App
    from tui.play.questions import Entry
    from tui.table.figures import Figures
    from tui.table.page import Table
    from tui.table.tutorial import Lesson
    from tui.table.view import TableView


@dataclass
class SetupChoices:
    """What the set-up screen chooses, apart from the players."""

    options: dict[str, Any] = field(default_factory=dict)
    minutes: float | None = None
    random_first: bool = False
    finish_round: bool = True


class TablePlugin(GamePlugin):
    @abstractmethod
    def view(self, table: "Table") -> "TableView": ...

    def figures(self) -> "Figures":
        """How the game's scores and its own statistics are shown."""
        from tui.table.figures import Figures

        return Figures()

    def lesson(self) -> "Lesson | None":
        """Its guided first game."""
        return None

    def default_choices(self) -> SetupChoices:
        return SetupChoices()

    def setup_rows(self, choices: SetupChoices, players: int) -> list["Entry"]:
        """Rows that edit `choices` in place. Called for every frame, and once more before the game starts."""
        return []

    def load_keys(self) -> None:
        """Import the modules that declare its keys, so that all can be remapped before a game begins."""

    def setting_rows(self, app: "App") -> list["Entry"]:
        """Its own rows of the settings screen."""
        return []

    def setting_faults(self) -> list[GameError]:
        """What is wrong with its settings beyond their kind. Asked only if one is not at its default."""
        return []


def load_plugin(game: str) -> TablePlugin:
    return cast(TablePlugin, load_game_plugin(game))


def load_plugins() -> list[TablePlugin]:
    """Call this before reading the settings, some of which are theirs."""
    return [load_plugin(game) for game in table_names()]
