"""A deal in two columns, and an offer as its receiver sees it."""

from collections.abc import Callable
from functools import cached_property

from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.stack import Draw, Stack
from tui.kit.text import wrap_all
from tui.metropolis.play.offers import OfferDraft
from tui.metropolis.table.holdings import COLUMN_GAP, columns, draw_item
from tui.metropolis.table.panels.base import MetropolisPanel, rows_for, steady_text
from tui.play.questions import Choice
from tui.table.tabletop import within
from tui.words.line import styled
from tui.words.wording import money

OUTCOME_ROWS = 3


def both(draw_side: Callable[[Canvas, int], object]) -> Draw:
    return lambda canvas: [draw_side(column, side) for side, column in enumerate(columns(canvas))]


class DealPanel(MetropolisPanel):
    large = True
    help_topic = "trade"

    def outcome_part(self, stack: Stack) -> None:
        cells = (stack.width - COLUMN_GAP) // 2
        sides = [wrap_all(self.draft.outcome(side).lines(), cells) for side in (0, 1)]
        rows = max(map(len, sides))
        draw = both(lambda canvas, side: canvas.lines(0, sides[side]))
        stack.block(draw, max(rows, rows_for(stack, OUTCOME_ROWS)), rows)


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
        stack.block(both(lambda row, side: row.put(0, 0, within(self.draft.heading(side), row.width))), 1)
        stack.block(both(self._draw_goods), self._rows, 1)
        stack.gap()
        self.outcome_part(stack)
        stack.gap(2, grows=True)
        steady_text(stack, 2, *self.draft.verdict() or self.speech())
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
