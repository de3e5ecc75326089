"""What both the maker and the receiver of an offer see: what it would do to each side."""

from engine.core.protocols import Seat
from metropolis import View
from metropolis.chapters.terms import Terms
from tui.kit.canvas import Canvas
from tui.kit.text import cut, wrap
from tui.metropolis.play.trades import outcome
from tui.metropolis.table.panels.base import fitted

OUTCOME_ROWS = 3
COLUMN_GAP = 2


def columns(canvas: Canvas) -> tuple[Canvas, Canvas]:
    width = (canvas.width - COLUMN_GAP) // 2
    return canvas.sub(width=width), canvas.sub(canvas.width - width)


def draw_outcome(canvas: Canvas, game: View, terms: Terms, seat: Seat) -> None:
    lines = outcome(game, terms, seat)
    if canvas.upright:
        lines = [row for line in lines for row in wrap(line, canvas.width)]
    *first, last = lines[: canvas.height]
    y = canvas.lines(0, [cut(line, canvas.width) for line in first])
    canvas.lines(y, fitted(last, canvas.width, canvas.height - y))
