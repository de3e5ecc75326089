"""Parts one above the other. A page names them, and this finds their rows, upright or not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tui.kit.buttons import button_rows, draw_buttons
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.kit.listing import Listing, Scroller
from tui.kit.text import wrap_all
from tui.play.questions import Choice
from tui.words.line import Words

Draw = Callable[[Canvas], object]


@dataclass
class _Part:
    draw: Draw
    rows: int
    least: int
    grows: bool
    pitch: int


class Stack:
    """Short of room, the gaps go first, and then each part gives way down to its `least`, the last first."""

    def __init__(self, width: int, upright: bool, perform: Callable[[Choice], object]) -> None:
        self.width, self.upright, self._perform = width, upright, perform
        self._touch = TOUCH_ROWS if upright else 1
        self._parts: list[_Part] = []

    def block(self, draw: Draw, rows: int, least: int | None = None, grows: bool = False) -> None:
        """With `grows`, it takes any rows that are spare."""
        self._parts.append(_Part(draw, rows, rows if least is None else least, grows, 1))

    def targets(self, draw: Draw, count: int = 1, least: int | None = None, grows: bool = False) -> None:
        """Room for so many things that can be clicked, one above the other."""
        touch = self._touch
        self._parts.append(
            _Part(draw, count * touch, (count if least is None else least) * touch, grows, touch)
        )

    def gap(self, rows: int = 1, grows: bool = False) -> None:
        self.block(_blank, rows, 0, grows)

    def text(self, *lines: Words, style: str = "", scroller: Scroller | None = None, least: int = 1) -> None:
        """Wrapped. What has no room is reached by the `scroller`, or else left out."""
        rows = wrap_all(lines, self.width - 2 * bool(scroller))

        def draw(canvas: Canvas) -> None:
            if scroller:
                scroller.draw_lines(canvas, rows)
            else:
                canvas.lines(0, rows[: canvas.height], style)

        self.block(draw, len(rows), min(least, len(rows)))

    def listing(
        self, listing: Listing, count: int, draw_row: Callable[[Canvas, int], object], **more: Any
    ) -> None:
        """`more` is as for `Listing.draw`."""
        self.targets(partial(listing.draw, count=count, draw_row=draw_row, **more), count, min(count, 3))

    def buttons(self, choices: Sequence[Choice]) -> None:
        """They keep to the bottom, unless a part above them grows."""
        if not any(part.grows for part in self._parts):
            self.gap(0, grows=True)
        count = len(button_rows(choices, self.width, self.upright))
        self.targets(lambda canvas: draw_buttons(canvas, choices, self._perform, 0), count)

    @property
    def height(self) -> int:
        return sum(part.rows for part in self._parts)

    def draw(self, canvas: Canvas) -> None:
        spare = canvas.height - self.height
        for part in [*(it for it in self._parts if it.draw is _blank), *reversed(self._parts)]:
            given_up = min(-(spare // part.pitch) * part.pitch, part.rows - part.least) if spare < 0 else 0
            part.rows, spare = part.rows - given_up, spare + given_up
        y = 0
        for part in self._parts:
            if part.grows and spare > 0:
                part.rows, spare = part.rows + spare, 0
            if part.rows:
                part.draw(canvas.sub(0, y, height=part.rows))
            y += part.rows


def _blank(_canvas: Canvas) -> None:
    pass
