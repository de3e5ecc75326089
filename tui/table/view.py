"""The part of a table that a game draws and asks itself."""

from collections.abc import Iterator
from typing import Any

from engine.core.facts import Event
from tui.kit.canvas import Canvas
from tui.kit.question_dialog import QuestionDialog
from tui.play.questions import Choice, Draft
from tui.table.tabletop import TablePanel as TablePanel
from tui.table.tabletop import Tabletop
from tui.words.i18n import _
from tui.words.line import Words


class GeneralPanel(QuestionDialog, TablePanel):
    """Any question, inside the board."""

    widest = narrowest = 1000

    def __init__(self, table: Tabletop, draft: Draft) -> None:
        super().__init__(draft)
        self.page = self.table = table
        self.colour = self.question.colour

    def actions(self) -> list[Choice]:
        """Esc is the table's."""
        return [it for it in super().actions() if it.run != self.close]


class TableView:
    """As it stands, it shows the scores, the log and the question, which is enough to play any game."""

    hurry = 0.35
    """The share of its time that an event gets if a person here is waiting and it does not touch them."""
    draws_banner = False
    """Whether `draw` shows `table.banner`. Otherwise the top bar does."""

    def __init__(self, table: Tabletop) -> None:
        self.table = table

    def draw(self, canvas: Canvas) -> None:
        """Draw `table.state`, and give `table.draw_panel` and `table.draw_log` their places."""
        table, scores = self.table, self.table.session.asker.scores()
        canvas.inset(1).lines(0, scores)
        rest = canvas.sub(0, len(scores))
        rows = max(table.panel.size(rest.width - 4, rest.height // 2)[1], 4) + 2
        table.draw_log(rest.sub(height=rest.height - rows).frame(_("Game log")))
        table.draw_panel(rest.sub(0, rest.height - rows))

    def panel_for(self, draft: Draft) -> TablePanel | None:
        """The game's own way to lay a question out, inside the board."""
        return None

    def waiting(self) -> TablePanel:
        """The panel for all the times when nobody here is asked. It is made once."""
        return TablePanel(self.table)

    def result(self) -> TablePanel | None:
        """The game's own `tui.table.result.ResultPanel`."""
        return None

    def subtitle(self) -> Words:
        return ""

    def status(self) -> Words:
        """The right side of the top bar. The table adds the clock."""
        return ""

    def actions(self) -> list[Choice]:
        """Keys that work whatever the panel, unless the panel takes them."""
        return []

    def help_topic(self) -> str:
        """The section of the rule book for this moment. By default, the one for the phase."""
        return str(self.table.state.phase)

    def welcome(self) -> TablePanel | None:
        """Shown before a new game's first move. Play waits until it is closed."""
        return None

    def begin_move(self, before: Any, move: Any) -> None:
        """A move's events are about to be shown. `table.state` is already the state after it."""

    def animate(self, event: Event) -> Iterator[float]:
        """Change what is drawn step by step, yielding each step's seconds at normal speed.

        It always runs to its end, at once if animation is off. Banners and sounds start here too.
        """
        return iter(())

    def is_automatic(self, event: Event) -> bool:
        """Whether the event goes at the AUTO PROCESS speed and not at its player's."""
        return False

    def end_move(self) -> None:
        """The move's events have all been shown."""

    def reset(self) -> None:
        """The table has jumped, as on opening, undo or in a replay: forget whatever was in motion."""
