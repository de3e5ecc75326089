"""Figures as rows and as bars, for the statistics."""

from collections.abc import Sequence

from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, width_of
from tui.words.line import Line, Words, styled


def draw_rows(canvas: Canvas, rows: Sequence[tuple[Words, Words]]) -> None:
    """Names at the left and values at the right."""
    for y, (name, value) in enumerate(rows):
        canvas.put(0, y, cut(name, canvas.right(y, cut(value, canvas.width * 2 // 3), "bold") - 1), "dim")


def draw_bars(canvas: Canvas, bars: Sequence[tuple[Words, int, Words, str]]) -> None:
    """Each is a name, a size, how that reads, and a colour. Those past the bottom are left out."""
    bars = bars[: canvas.height]
    names = min(max((width_of(bar[0]) for bar in bars), default=0), canvas.width * 3 // 5)
    values = max((width_of(bar[2]) for bar in bars), default=0)
    room, most = canvas.width - names - values - 2, max((bar[1] for bar in bars), default=0)
    for y, (name, size, value, colour) in enumerate(bars):
        length = max(round(room * size / most), 1) if size > 0 else 0
        canvas.put(0, y, Line(pad(name, names), " ", styled("▇" * length, colour)))
        canvas.right(y, value, "bold")
