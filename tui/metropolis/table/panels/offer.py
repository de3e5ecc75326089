"""A deal in two columns, and an offer as its receiver sees it."""

from collections.abc import Callable
from functools import cached_property

from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.stack import Draw, Stack
from tui.kit.text import cut, wrap
from tui.metropolis.play.offers import OfferDraft
from tui.metropolis.table.holdings import columns, draw_item
from tui.metropolis.table.panels.base import MetropolisPanel, fitted, rows_for
from tui.play.questions import Choice
from tui.words.line import Line, styled
from tui.words.wording import money

OUTCOME_ROWS = 3


def both(draw_side: Callable[[Canvas, int], object]) -> Draw:
    return lambda canvas: [draw_side(column, side) for side, column in enumerate(columns(canvas))]


class DealPanel(MetropolisPanel):
    large = True
    help_topic = "trade"

    def draw_outcome(self, canvas: Canvas, side: int) -> None:
        lines = self.draft.outcome(side).lines()
        rows = [row for line in lines for row in wrap(line, canvas.width)]
        canvas.lines(
            0,
            rows
            if len(rows) <= canvas.height
            else [cut(line, canvas.width) for line in lines[: canvas.height]],
        )


class OfferPanel(DealPanel):
    draft: OfferDraft
    widest = 66

    @cached_property
    def scroller(self) -> Scroller:
        return Scroller()

    @property
    def _rows(self) -> int:
        return max(len(self.draft.goods(side)) + bool(it.cash) for side, it in enumerate(self.draft.bundles))

    def parts(self, stack: Stack) -> None:
        note = Line(*self.draft.verdict() or self.speech())
        stack.block(both(lambda row, side: row.put(0, 0, cut(self.draft.heading(side), row.width))), 1)
        stack.block(both(self._draw_goods), self._rows, 1)
        outcomes = [self.draft.outcome(side).lines() for side in (0, 1)]
        rows = max(sum(len(wrap(line, stack.width // 2 - 1)) for line in lines) for lines in outcomes)
        stack.block(
            both(lambda canvas, side: self.draw_outcome(canvas.sub(0, 1), side)),
            1 + max(rows, rows_for(stack, OUTCOME_ROWS)),
        )
        stack.gap(2, grows=True)
        stack.block(lambda canvas: canvas.lines(0, fitted(note, canvas.width, canvas.height)), 3)
        stack.buttons(self.buttons())

    def _draw_goods(self, canvas: Canvas, side: int) -> None:
        cash, goods = self.draft.bundles[side].cash, self.draft.goods(side)
        for index, row in self.scroller.rows(canvas, self._rows):
            if cash and index == 0:
                row.put(0, 0, styled(money(cash), "bold"))
            elif (number := index - bool(cash)) < len(goods):
                draw_item(row, self.game, goods[number], "bold")

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        return [*super().actions(), *scrolling]
