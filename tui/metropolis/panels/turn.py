"""Between turns: rolling, leaving jail, and holding the floor."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.keys import Action
from tui.kit.text import Words
from tui.metropolis.panels.assets import AssetsPanel
from tui.metropolis.panels.base import ASSETS, TRADE, QuestionPanel
from tui.metropolis.panels.trade import TradePanel
from tui.play.questions import Question
from tui.prefs.i18n import _

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView


class TurnPanel(QuestionPanel):
    def question(self) -> Question:
        return self.view.asker.between_turns(self.seat)

    def lines(self) -> Sequence[Words]:
        return [*self.question().lines, *self.speech()][-2:]

    def business(self) -> list[Action]:
        return [
            Action(ASSETS, lambda: AssetsPanel(self.view, self.seat).open(), brief=_("assets")),
            Action(TRADE, lambda: TradePanel(self.view, self.seat).open(), brief=_("trade")),
        ]

    def buttons(self) -> list[Action]:
        return [*super().buttons(), *self.business()]


class AgainPanel(QuestionPanel):
    def question(self) -> Question:
        return self.view.asker.again(self.seat)


class JailPanel(TurnPanel):
    help_topic = "jail"

    def lines(self) -> Sequence[Words]:
        return [*self.question().lines, *self.speech()]

    def buttons(self) -> list[Action]:
        return QuestionPanel.buttons(self)

    def actions(self) -> list[Action]:
        return [*self.buttons(), *self.business()]


class FloorPanel(TurnPanel):
    help_topic = "building"

    def lines(self) -> Sequence[Words]:
        return [*self.speech(), *self.question().lines]


def turn_panel(view: "MetropolisView", seat: Seat) -> QuestionPanel:
    game = view.game
    if game.phase == "again":
        return AgainPanel(view, seat)
    if seat != game.turn:
        return FloorPanel(view, seat)
    return (JailPanel if game.player(seat).jailed else TurnPanel)(view, seat)
