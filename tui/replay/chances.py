"""The chart of each player's chance of winning."""

from collections.abc import Sequence
from itertools import accumulate

from tui.kit.canvas import Canvas
from tui.kit.chart import draw_lines, index_at
from tui.kit.text import cut, pad
from tui.players.cast import Cast
from tui.words.line import Line, styled
from tui.words.wording import percent

AXIS = 5
"""The cells left of the plot."""


def draw_chances(
    canvas: Canvas, cast: Cast, chances: Sequence[Sequence[float]], lit: float | None = None
) -> Canvas:
    """`lit` is a share of the way through the game. Returns the plot, without its axis."""
    plot, last = canvas.sub(AXIS), canvas.height - 1
    for y in range(canvas.height):
        labelled = y in (0, last) or 2 * y == last
        label = percent(1 - y / max(last, 1)) if labelled else ""
        canvas.put(
            0, y, Line(Line(pad(label, AXIS - 1, "right"), style="dim"), "┤" if labelled else "│"), "faint"
        )
    if lit is not None:
        plot.sub(round(lit * (plot.width - 1)), 0, 1).tint("lit")
    columns = [chances[index_at(x, len(chances), plot.width)] for x in range(plot.width)]
    seats = sorted(range(len(chances[-1])), key=chances[-1].__getitem__)
    draw_lines(
        plot, [([at[seat] for at in columns], cast.colour(seat), cast.shape(seat)) for seat in seats], 0, 1
    )
    return plot


def draw_bar(canvas: Canvas, cast: Cast, chances: Sequence[float]) -> None:
    """Everyone's chance in one row: each figure, and then its share of the cells that are left."""
    labels = [Line(cast.shape(seat), styled(percent(chance), "bold")) for seat, chance in enumerate(chances)]
    room = max(canvas.width - (len("●100%") * len(labels) - 1), 0)
    ends = [round(room * total) for total in accumulate(chances)]
    parts = [
        Line(label, styled("▇" * (end - start), cast.colour(seat)))
        for seat, (label, start, end) in enumerate(zip(labels, [0, *ends], ends, strict=False))
    ]
    canvas.put(0, 0, cut(Line.join(" ", parts), canvas.width))
