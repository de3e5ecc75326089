"""Charts in text cells: a one-line sparkline, and lines that can be told apart without colour."""

from collections.abc import Sequence
from typing import TypeAlias

from tui.kit.canvas import Canvas
from tui.words.glyphs import shown
from tui.words.line import Line, Words

Series: TypeAlias = tuple[Sequence[float], str, Words]
"""Values, a colour, and a mark of one cell such as a player's shape."""

_BARS = "▁▂▃▄▅▆▇█"
_MARK_EVERY = 16


def index_at(column: int, count: int, width: int) -> int:
    """Which of `count` values a column shows. The first and the last are always shown."""
    return round(column * (count - 1) / (width - 1)) if width > 1 else count - 1


def column_of(index: int, count: int, width: int) -> int:
    return round(index * (width - 1) / max(count - 1, 1))


def _levels(values: Sequence[float], width: int, low: float, high: float, steps: int) -> list[int]:
    """For each column, a level from 0 to `steps - 1`."""
    if not values:
        return []
    shares = ((values[index_at(x, len(values), width)] - low) / (high - low or 1) for x in range(width))
    return [round(min(max(share, 0), 1) * (steps - 1)) for share in shares]


def sparkline(values: Sequence[float], width: int, low: float, high: float) -> str:
    """The values stretched or thinned to `width` cells. No values give an empty string."""
    return shown("".join(_BARS[level] for level in _levels(values, width, low, high, len(_BARS))))


def draw_lines(canvas: Canvas, series: Sequence[Series], low: float, high: float) -> None:
    """Each series across the whole canvas, `high` in the top row. A later one lies on top."""
    if canvas.width < 1 or canvas.height < 1:
        return
    tracks = [
        [canvas.height - 1 - level for level in _levels(values, canvas.width, low, high, canvas.height)]
        for values, _colour, _mark in series
    ]
    for rows, (_values, colour, _mark) in zip(tracks, series, strict=True):
        for x, y in enumerate(rows):
            _draw_step(canvas, x, rows[max(x - 1, 0)], y, colour)
    for number, (rows, (_values, colour, mark)) in enumerate(zip(tracks, series, strict=True)):
        if rows and mark:
            for x in _marked_columns(rows, number * _MARK_EVERY // len(series)):
                canvas.put(x, rows[x], Line(mark), colour)


def _draw_step(canvas: Canvas, x: int, before: int, y: int, colour: str) -> None:
    leaving, arriving = "──" if y == before else "╯╭" if y < before else "╮╰"
    for row in range(min(y, before), max(y, before) + 1):
        char = leaving if row == before else arriving if row == y else "│"
        canvas.sheet.write(canvas.left + x, canvas.top + row, [shown(char)], colour)


def _marked_columns(rows: list[int], offset: int) -> list[int]:
    """The end, and level stretches at intervals. The offset keeps lines that coincide from hiding a mark."""
    columns = [len(rows) - 1]
    for start in range(2 + offset, len(rows) - 3, _MARK_EVERY):
        level = (x for x in range(start, min(start + 3, len(rows))) if rows[x] == rows[x - 1])
        columns.append(next(level, start))
    return columns
