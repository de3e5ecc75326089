"""Each player's worth over the game, as a chart."""

from collections.abc import Sequence

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.chart import draw_lines, sparkline
from tui.kit.text import width_of
from tui.players.cast import Cast
from tui.words.line import Line
from tui.words.wording import money

AXIS_STEP = 500
ROWS_FOR_A_LINE, LEAST_LINE_CELLS = 3, 40


def draw_worth_chart(
    canvas: Canvas, series: Sequence[Sequence[int]], cast: Cast, seats: Sequence[Seat]
) -> None:
    """A line for each seat, the first of them on top, between round sums. Small, they would be a tangle."""
    if canvas.height < ROWS_FOR_A_LINE * len(seats) or canvas.width < LEAST_LINE_CELLS:
        _draw_rows(canvas, series, cast, seats)
        return
    low = min(map(min, series)) // AXIS_STEP * AXIS_STEP
    high = (max(map(max, series)) // AXIS_STEP + 1) * AXIS_STEP
    axis = canvas.sub(width=width_of(money(high)))
    axis.right(0, money(high), "dim")
    axis.right(axis.height - 1, money(low), "dim")
    lines = [(series[seat], cast.colour(seat), cast.shape(seat)) for seat in reversed(seats)]
    draw_lines(canvas.sub(axis.width + 1), lines, low, high)


def _draw_rows(canvas: Canvas, series: Sequence[Sequence[int]], cast: Cast, seats: Sequence[Seat]) -> None:
    """A row for each seat, all to one scale, which ends in the worth now."""
    high = max(map(max, series))
    step = 2 if canvas.height >= 2 * len(seats) - 1 else 1
    rows = range(max(canvas.height - step * (len(seats) - 1) - 1, 0) // 2, canvas.height, step)
    for y, seat in zip(rows, seats, strict=False):
        line = sparkline(series[seat], canvas.width - 3 - width_of(money(high)), 0, high)
        canvas.put(0, y, Line(cast.shape(seat), " ", line), cast.colour(seat))
        canvas.right(y, money(series[seat][-1]))
