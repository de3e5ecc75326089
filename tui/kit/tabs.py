"""A row of tabs, of which one is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of
from tui.words.line import Line, Words

T = TypeVar("T")


def draw_tabs(
    canvas: Canvas, tabs: Sequence[tuple[T, Words]], current: T, choose: Callable[[T], object]
) -> int:
    """Returns the x after the last tab."""
    x, crowded = 0, sum(width_of(words) + 3 for _value, words in tabs) > canvas.width + 1
    for value, whole in tabs:
        words = cut(whole, (canvas.width + 1) // len(tabs) - 3) if crowded else whole
        style = "bold text on select" if value == current else "dim on panel"
        end = canvas.put(x, 0, Line(" ", words, " "), style, partial(choose, value))
        if canvas.upright:
            canvas.sub(x, 1, end - x, 1).tint(style.split()[-1])
        x = end + 1
    return x


def turned(values: Sequence[T], current: T, step: int = 1) -> T:
    """The next value, or the previous one, going round."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]
