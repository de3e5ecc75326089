"""The Zooloretto table."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.data import RULES_FOLDER
from engine.core.phrases import N_
from tui.play.plugin import RuleChange, SetupChoices
from tui.table.plugin import TablePlugin

if TYPE_CHECKING:
    from engine.core.game import Options
    from engine.stats.careers import Career
    from tui.art.picture import Picture
    from tui.kit.canvas import Canvas
    from tui.play.asker import Asker
    from tui.play.figures import Figures
    from tui.play.lesson import Lesson
    from tui.play.narrator import Narrator
    from tui.play.questions import Entry
    from tui.play.running_game import RunningGame
    from tui.play.session import Session
    from tui.players.cast import Cast
    from tui.table.tabletop import Tabletop
    from tui.table.view import TableView
    from tui.web.board import WebBoard


class ZoolorettoPlugin(TablePlugin):
    title = N_("Zooloretto")
    blurb = N_("Load the trucks, pick the best one and fill your zoo.")
    books = RULES_FOLDER / "zooloretto"
    web_style = Path(__file__).parent / "web" / "board.css"

    def narrator(self, cast: "Cast") -> "Narrator":
        from tui.zooloretto.play.narrator import ZoolorettoNarrator

        return ZoolorettoNarrator(cast)

    def asker(self, session: "RunningGame") -> "Asker":
        from tui.zooloretto.play.questions import ZoolorettoAsker

        return ZoolorettoAsker(session)

    def figures(self) -> "Figures":
        from tui.zooloretto.play.figures import ZoolorettoFigures

        return ZoolorettoFigures()

    def draw_figures(self, canvas: "Canvas", career: "Career") -> None:
        from tui.zooloretto.table.statistics import draw_figures

        draw_figures(canvas, career)

    def view(self, table: "Tabletop") -> "TableView":
        from tui.zooloretto.table.view import ZoolorettoView

        return ZoolorettoView(table)

    def web_board(self, session: "Session") -> "WebBoard":
        from tui.zooloretto.web.board import ZoolorettoBoard

        return ZoolorettoBoard(session)

    def mascots(self) -> list["Picture"]:
        """For the game's cover."""
        from tui.art.picture import Picture
        from tui.zooloretto.play.art import COLOURS, LARGE

        return [Picture(LARGE[name], COLOURS) for name in ("panda", "flamingo", "elephant", "leopard")]

    def default_choices(self) -> SetupChoices:
        from tui.zooloretto.play.setup import ZooChoices

        return ZooChoices()

    def setup_rows(self, choices: SetupChoices, players: int) -> list["Entry"]:
        from tui.zooloretto.play.setup import setup_rows

        return setup_rows(choices, players)

    def short_game(self, rung: int | None) -> "Options":
        return {"boxed": True} if rung in (4, 7, 10) else {}

    def load_keys(self) -> None:
        from tui.zooloretto.play import keys  # noqa: F401

    def rule_changes(self, options: "Options") -> list[RuleChange]:
        from tui.zooloretto.play.setup import rule_changes

        return rule_changes(options)

    def lesson(self) -> "Lesson":
        from tui.zooloretto.play.lesson import LESSON

        return LESSON


PLUGIN = ZoolorettoPlugin()
