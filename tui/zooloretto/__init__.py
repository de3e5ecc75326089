"""The Zooloretto table."""

from typing import TYPE_CHECKING

from engine.phrases import N_
from tui.table.plugin import TablePlugin

if TYPE_CHECKING:
    from tui.cast import Cast
    from tui.table.narrator import Narrator
    from tui.table.page import Table
    from tui.table.view import TableView


class ZoolorettoPlugin(TablePlugin):
    title = N_("Zooloretto")
    blurb = N_("Load the trucks, pick the best one and fill your zoo.")

    def narrator(self, cast: "Cast") -> "Narrator":
        from tui.zooloretto.narrator import ZoolorettoNarrator

        return ZoolorettoNarrator(cast)

    def view(self, table: "Table") -> "TableView":
        from tui.zooloretto.view import ZoolorettoView

        return ZoolorettoView(table)


PLUGIN = ZoolorettoPlugin()
