"""The Zooloretto table."""

from typing import TYPE_CHECKING

from engine.core.data import RULES_FOLDER
from engine.core.phrases import N_
from tui.play.plugin import RuleChange
from tui.table.plugin import SetupChoices, TablePlugin

if TYPE_CHECKING:
    from engine.core.game import Options
    from tui.kit.form import Row
    from tui.play.narrator import Narrator
    from tui.play.questions import Asker
    from tui.play.session import Session
    from tui.players.cast import Cast
    from tui.table.figures import Figures
    from tui.table.page import Table
    from tui.table.tutorial import Lesson
    from tui.table.view import TableView


class ZoolorettoPlugin(TablePlugin):
    title = N_("Zooloretto")
    blurb = N_("Load the trucks, pick the best one and fill your zoo.")
    books = RULES_FOLDER / "zooloretto"

    def narrator(self, cast: "Cast") -> "Narrator":
        from tui.zooloretto.narrator import ZoolorettoNarrator

        return ZoolorettoNarrator(cast)

    def asker(self, session: "Session") -> "Asker":
        from tui.zooloretto.questions import ZoolorettoAsker

        return ZoolorettoAsker(session)

    def figures(self) -> "Figures":
        from tui.zooloretto.statistics import ZoolorettoFigures

        return ZoolorettoFigures()

    def view(self, table: "Table") -> "TableView":
        from tui.zooloretto.view import ZoolorettoView

        return ZoolorettoView(table)

    def default_choices(self) -> SetupChoices:
        from tui.zooloretto.setup import ZooChoices

        return ZooChoices()

    def setup_rows(self, choices: SetupChoices, players: int) -> list["Row"]:
        from tui.zooloretto.setup import setup_rows

        return setup_rows(choices, players)

    def load_keys(self) -> None:
        from tui.zooloretto import keys  # noqa: F401

    def rule_changes(self, options: "Options") -> list[RuleChange]:
        from tui.zooloretto.setup import rule_changes

        return rule_changes(options)

    def lesson(self) -> "Lesson":
        from tui.zooloretto.tutorial import LESSON

        return LESSON


PLUGIN = ZoolorettoPlugin()
