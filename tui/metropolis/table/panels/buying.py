"""An unowned deed: buy it, or put it up for auction."""

from collections.abc import Collection

from metropolis import GROUPS, SQUARES, View, moves
from tui.metropolis.table.panels.base import QuestionPanel
from tui.play.asker import Question
from tui.play.questions import Choice


class BuyingPanel(QuestionPanel):
    def asked(self) -> Question:
        return self.view.asker.buying(self.seat)

    def lit(self) -> Collection[int]:
        return GROUPS[str(SQUARES[self.game.player(self.seat).at].group)]

    def card_preview(self) -> View:
        buy = moves.Buy(self.seat)
        return View(self.state.apply(buy)) if self.state.is_legal(buy) else self.game

    def actions(self) -> list[Choice]:
        """The answer that is on Enter also keeps its own key."""
        obvious = self.asked().answers[0]
        return [*self.buttons(), *([self.action(obvious.key, obvious)] if obvious.key else [])]
