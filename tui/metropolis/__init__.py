"""The Metropolis table."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.data import RULES_FOLDER
from engine.core.phrases import N_
from tui.metropolis.play.skin_setting import SKIN
from tui.play.plugin import RuleChange, SetupChoices
from tui.table.plugin import TablePlugin
from tui.words.i18n import _

if TYPE_CHECKING:
    from engine.core.errors import GameError
    from engine.core.game import Options
    from engine.stats.careers import Career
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


class MetropolisPlugin(TablePlugin):
    title = N_("Metropolis")
    blurb = N_("Buy streets, strike deals and become master of the city.")
    books = RULES_FOLDER / "metropolis"
    settings = (SKIN,)
    web_style = Path(__file__).parent / "web" / "board.css"

    def narrator(self, cast: "Cast") -> "Narrator":
        from tui.metropolis.play.narrator import MetropolisNarrator

        return MetropolisNarrator(cast)

    def asker(self, session: "RunningGame") -> "Asker":
        from tui.metropolis.play.questions import MetropolisAsker

        return MetropolisAsker(session)

    def figures(self) -> "Figures":
        from tui.metropolis.play.figures import MetropolisFigures

        return MetropolisFigures()

    def draw_figures(self, canvas: "Canvas", career: "Career") -> None:
        from tui.metropolis.table.statistics import draw_figures

        draw_figures(canvas, career)

    def view(self, table: "Tabletop") -> "TableView":
        from tui.metropolis.table.view import MetropolisView

        return MetropolisView(table)

    def web_board(self, session: "Session") -> "WebBoard":
        from tui.metropolis.web.board import MetropolisBoard

        return MetropolisBoard(session)

    def setup_rows(self, choices: SetupChoices, players: int) -> list["Entry"]:
        from tui.metropolis.play.house_rules import setup_rows

        return setup_rows(choices)

    def rule_changes(self, options: "Options") -> list[RuleChange]:
        from tui.metropolis.play.house_rules import rule_changes

        return rule_changes(options)

    def set_words(self, name: str) -> tuple[str, str]:
        from tui.metropolis.play.house_rules import SET_WORDS

        title, about = SET_WORDS[name]
        return _(title), _(about)

    def short_game(self, rung: int | None) -> "Options":
        house_rules: dict[int | None, Options] = {
            None: {"max_rounds": 20},
            1: {"max_rounds": 15, "auctions": False},
            2: {"max_rounds": 20, "parking_pot": True},
            4: {"go_bonus": True},
            6: {"jail_rent": False},
            8: {"even_building": False},
        }
        return {"rules": "quick", **house_rules.get(rung, {})}

    def load_keys(self) -> None:
        from tui.metropolis.table import (
            skin_page,  # noqa: F401
            view,  # noqa: F401
        )

    def lesson(self) -> "Lesson":
        from tui.kit.keys import RIGHT
        from tui.metropolis.play.tutorial import LESSON

        return LESSON._replace(values={**LESSON.values, "right": RIGHT})

    def setting_rows(self) -> list["Entry"]:
        from tui.metropolis.play.skin_choice import setting_rows

        return setting_rows()

    def setting_faults(self) -> list["GameError"]:
        from tui.metropolis.play.skins import skin_fault

        return [fault] if (fault := skin_fault()) else []


PLUGIN = MetropolisPlugin()
