"""A puzzle at the real table."""

from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.play.replay.keys import ANSWER, SKIP
from tui.table.page import Table


class PuzzleTable(Table):
    def actions(self) -> list[Choice]:
        """The answer comes straight after the panel's keys, so that the footer has room for it."""
        first = {ANSWER, SKIP, *(action.key for action in self.panel.actions())} - {BACK}
        return sorted(super().actions(), key=lambda action: action.key not in first)
