"""The last step: where everything would go, and a deliberate yes."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import moves
from tui.kit.canvas import Canvas
from tui.metropolis.play.situation import bankruptcy
from tui.metropolis.table.panels.base import MetropolisPanel, fitted
from tui.play.keys import CONFIRM, YES
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView


class BankruptcyPanel(MetropolisPanel):
    large = True
    colour = "bad"
    help_topic = "debt"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        bequest = self.game.bequest
        assert bequest is not None
        self.seat, self.bequest = seat, bequest

    def title(self) -> Words:
        return self.say("{seat:player}: bankruptcy", seat=self.seat)

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 72)
        return width, min(len(self._wrapped(width)) + 1 + self.touch, height)

    def lit(self) -> Collection[int]:
        return self.bequest.squares

    def lines(self) -> Sequence[Words]:
        return bankruptcy(self.view.narrator, self.game)

    def draw(self, canvas: Canvas) -> None:
        y, end = 0, self.draw_buttons(canvas, self.buttons())
        for line in self.lines():
            y = canvas.lines(y, fitted(line, canvas.width, end - y))

    def buttons(self) -> list[Choice]:
        bankrupt = self.move_action(YES, moves.Bankrupt(self.seat), _("Go bankrupt"))
        return [Choice(CONFIRM, self.close, _("Not yet")), bankrupt]
