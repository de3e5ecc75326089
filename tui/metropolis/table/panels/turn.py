"""The small questions: rolling, leaving jail, holding the floor and buying."""

from collections.abc import Sequence

from metropolis import View
from tui.kit.buttons import keyed
from tui.metropolis.play.buying import Buying
from tui.metropolis.play.keys import ASSETS, TRADE
from tui.metropolis.table.panels.base import BoardView, MetropolisPanel
from tui.play.questions import Choice, Draft
from tui.words.line import Words


class TurnPanel(MetropolisPanel):
    def __init__(self, view: BoardView, draft: Draft) -> None:
        super().__init__(view, draft)
        self.kind = draft.question().id
        self.help_topic = {"jail": "jail", "floor": "building"}.get(self.kind, "")

    def lines(self) -> Sequence[Words]:
        return [*self.question.lines, *self.speech()]

    def buttons(self) -> list[Choice]:
        """The ways out of jail fill their row."""
        return [it for it in self.actions() if self.kind != "jail" or it.key not in (ASSETS, TRADE)]

    def actions(self) -> list[Choice]:
        return sorted(keyed(self.question), key=lambda choice: choice.key is TRADE)


class BuyingPanel(MetropolisPanel):
    draft: Buying

    def card_preview(self) -> View:
        return self.draft.after
