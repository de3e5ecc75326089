"""What a game gives the screens, found through the `meeple.tables` entry points."""

from abc import abstractmethod
from typing import TYPE_CHECKING, cast

from tui.play.plugin import GamePlugin, load_game_plugin

if TYPE_CHECKING:
    from tui.table.figures import Figures
    from tui.table.page import Table
    from tui.table.view import TableView


class TablePlugin(GamePlugin):
    @abstractmethod
    def view(self, table: "Table") -> "TableView": ...

    def figures(self) -> "Figures":
        """How the game's scores and its own statistics are shown."""
        from tui.table.figures import Figures

        return Figures()


def load_plugin(game: str) -> TablePlugin:
    return cast(TablePlugin, load_game_plugin(game))
