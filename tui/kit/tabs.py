"""A row of tabs, of which one is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tui.kit.canvas import Canvas
from tui.kit.text import Line, Words

T = TypeVar("T")


def draw_tabs(
    canvas: Canvas, tabs: Sequence[tuple[T, Words]], current: T, choose: Callable[[T], object]
) -> int:
    """Returns the x after the last tab."""
    x = 0
    for value, words in tabs:
        style = "bold text on select" if value == current else "dim on panel"
        x = canvas.put(x, 0, Line(" ", words, " "), style, partial(choose, value)) + 1
    return x


def turned(values: Sequence[T], current: T, step: int = 1) -> T:
    """The next value, or the previous one, going round."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]
