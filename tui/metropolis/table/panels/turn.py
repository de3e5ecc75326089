"""Between turns: rolling, leaving jail, and holding the floor."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.metropolis.table.panels.assets import AssetsPanel
from tui.metropolis.table.panels.base import ASSETS, TRADE, QuestionPanel
from tui.metropolis.table.panels.trade import TradePanel
from tui.play.asker import Question
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView


class TurnPanel(QuestionPanel):
    def asked(self) -> Question:
        return self.view.asker.between_turns(self.seat)

    def lines(self) -> Sequence[Words]:
        return [*self.asked().lines, *self.speech()][-2:]

    def business(self) -> list[Choice]:
        return [
            Choice(ASSETS, lambda: AssetsPanel(self.view, self.seat).open(), brief=_("assets")),
            Choice(TRADE, lambda: TradePanel(self.view, self.seat).open(), brief=_("trade")),
        ]

    def buttons(self) -> list[Choice]:
        return [*super().buttons(), *self.business()]


class AgainPanel(QuestionPanel):
    def asked(self) -> Question:
        return self.view.asker.again(self.seat)


class JailPanel(TurnPanel):
    help_topic = "jail"

    def lines(self) -> Sequence[Words]:
        return [*self.asked().lines, *self.speech()]

    def buttons(self) -> list[Choice]:
        return QuestionPanel.buttons(self)

    def actions(self) -> list[Choice]:
        return [*self.buttons(), *self.business()]


class FloorPanel(TurnPanel):
    help_topic = "building"

    def lines(self) -> Sequence[Words]:
        return [*self.speech(), *self.asked().lines]


def turn_panel(view: "MetropolisView", seat: Seat) -> QuestionPanel:
    game = view.game
    if game.phase == "again":
        return AgainPanel(view, seat)
    if seat != game.turn:
        return FloorPanel(view, seat)
    return (JailPanel if game.player(seat).jailed else TurnPanel)(view, seat)
