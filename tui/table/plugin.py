"""What a game gives the screens, found through the `meeple.tables` entry points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any

from engine.core.errors import BadSetup, GameError
from engine.core.phrases import N_

if TYPE_CHECKING:
    from engine.core.facts import Event
    from engine.core.protocols import Seat
    from tui.app.app import MeepleApp
    from tui.kit.form import Row
    from tui.play.narrator import Narrator
    from tui.players.cast import Cast
    from tui.table.figures import Figures
    from tui.table.page import Table
    from tui.table.tutorial import Lesson
    from tui.table.view import TableView

GROUP = "meeple.tables"


@dataclass
class Choices:
    """What a game's own rows of the set-up screen choose."""

    options: dict[str, Any] = field(default_factory=dict)
    minutes: float | None = None
    random_first: bool = False


class TablePlugin(ABC):
    """Its methods import what they need when called, so that listing the games stays quick."""

    title: str
    blurb: str

    @abstractmethod
    def narrator(self, cast: "Cast") -> "Narrator": ...

    @abstractmethod
    def view(self, table: "Table") -> "TableView": ...

    def figures(self) -> "Figures":
        """How the game's scores and its own statistics are shown."""
        from tui.table.figures import Figures

        return Figures()

    def lesson(self) -> "Lesson | None":
        """Its guided first game."""
        return None

    def default_choices(self) -> Choices:
        return Choices()

    def setup_rows(self, choices: Choices, players: int) -> list["Row"]:
        """Rows that edit `choices` in place. Called for every frame, and once more before the game starts."""
        return []

    def moods(self, event: "Event") -> list[tuple["Seat", str]]:
        """Whom the event makes `glad` or `sore`, for table talk."""
        return []

    def setting_rows(self, app: "MeepleApp") -> list["Row"]:
        """Its own rows of the settings screen."""
        return []

    def setting_faults(self) -> list[GameError]:
        """What is wrong with the settings that only this game reads."""
        return []


def table_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@lru_cache(maxsize=64)
def load_plugin(game: str) -> TablePlugin:
    for entry in entry_points(group=GROUP, name=game):
        plugin: TablePlugin = entry.load()
        return plugin
    raise BadSetup(N_("No table is installed for the game {name:quoted}."), name=game)
