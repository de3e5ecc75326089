"""What is shown while nobody here is asked."""

from collections.abc import Sequence

from tui.kit.canvas import Canvas
from tui.metropolis.play.waiting import waiting_lines
from tui.metropolis.table.panels.auction import WatchAuctionPanel
from tui.metropolis.table.panels.base import BoardView, MetropolisPanel
from tui.metropolis.table.panels.debt import WatchDebtPanel
from tui.metropolis.table.panels.opening import DealtPanel, OrderPanel
from tui.metropolis.table.result import CountPanel
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Words, styled


class WatchTurnPanel(MetropolisPanel):
    def title(self) -> Words:
        game = self.game
        return (
            _("The game is over.")
            if game.phase == "over"
            else self.say("{seat:player}'s turn", seat=game.turn)
        )

    def lines(self) -> Sequence[Words]:
        table, game = self.table, self.game
        if speech := self.speech():
            return speech
        at_rest = table.match.state is game.state
        return waiting_lines(self.view.asker, game) or [styled(_("Any key skips the animation."), "dim")] * (
            not (at_rest or table.session.asleep)
        )

    def buttons(self) -> list[Choice]:
        return [*self.table.session.side_choices(), *self.table.skipping(), *self.view.asker.floor_choices()]


class WaitingPanel(TablePanel):
    """Stands for whichever panel follows the flow that is going on."""

    colour, grows = "faint", True

    def __init__(self, view: BoardView) -> None:
        super().__init__(view.table)
        self.view = view

    def follow(self) -> MetropolisPanel:
        view, game = self.view, self.view.game
        kind: type[MetropolisPanel] = WatchTurnPanel
        if view.motion.counted is not None:
            kind = CountPanel
        elif game.phase == "order":
            kind = OrderPanel
        elif game.phase == "deal":
            kind = DealtPanel
        elif game.auction:
            kind = WatchAuctionPanel
        elif game.debt:
            kind = WatchDebtPanel
        self.large, self.help_topic = kind.large, kind.help_topic
        return kind(view)

    def title(self) -> Words:
        return self.follow().title()

    def size(self, width: int, height: int) -> tuple[int, int]:
        return self.follow().size(width, height)

    def draw(self, canvas: Canvas) -> None:
        self.follow().draw(canvas)
