"""What a game gives the screens, found through the `meeple.tables` entry points."""

from typing import TYPE_CHECKING, cast

from tui.play.plugin import GamePlugin, load_game_plugin

if TYPE_CHECKING:
    from engine.stats.careers import Career
    from tui.kit.canvas import Canvas
    from tui.table.tabletop import Tabletop
    from tui.table.view import TableView


class TablePlugin(GamePlugin):
    def view(self, table: "Tabletop") -> "TableView":
        from tui.table.view import TableView

        return TableView(table)

    def draw_figures(self, canvas: "Canvas", career: "Career") -> None:
        """The game's own part of a player's statistics, in at least 80 cells by 12."""
        from tui.table.figures import draw_rows

        draw_rows(canvas.sub(2, 1, 40), self.figures().rows(career))


def load_plugin(game: str) -> TablePlugin:
    return cast(TablePlugin, load_game_plugin(game))
