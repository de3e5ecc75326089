"""The Metropolis table."""

from typing import TYPE_CHECKING

from engine.phrases import N_
from tui.table.plugin import TablePlugin

if TYPE_CHECKING:
    from tui.cast import Cast
    from tui.table.narrator import Narrator
    from tui.table.page import Table
    from tui.table.view import TableView


class MetropolisPlugin(TablePlugin):
    title = N_("Metropolis")
    blurb = N_("Buy streets, strike deals and become master of the city.")

    def narrator(self, cast: "Cast") -> "Narrator":
        from tui.metropolis.narrator import MetropolisNarrator

        return MetropolisNarrator(cast)

    def view(self, table: "Table") -> "TableView":
        from tui.metropolis.view import MetropolisView

        return MetropolisView(table)


PLUGIN = MetropolisPlugin()
