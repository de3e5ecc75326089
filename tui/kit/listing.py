"""Rows that scroll, by keys and by mouse: a list with a cursor, and plain text."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, FIRST, LAST, PAGE_DOWN, PAGE_UP, UP
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words

_FAR = 10**9


class Scroller:
    """A window on rows. Only those in view are drawn, so there may be any number."""

    def __init__(self, top: int = 0) -> None:
        self.top, self.count, self.height = top, 0, 1

    def move(self, rows: int) -> None:
        self.top = max(min(self.top + rows, self.count - self.height), 0)

    def actions(self, label: Words = "") -> list[Choice]:
        label = label or _("scroll")
        return [
            Choice(UP, partial(self.move, -1), brief=label),
            Choice(DOWN, partial(self.move, 1), brief=label),
            Choice(PAGE_UP, partial(self.move, -self.height), listed=False),
            Choice(PAGE_DOWN, partial(self.move, self.height), listed=False),
            Choice(FIRST, partial(self.move, -_FAR), listed=False),
            Choice(LAST, partial(self.move, _FAR), listed=False),
        ]

    def needed_actions(self) -> list[Choice]:
        """None while everything is in view."""
        return self.actions() if self.count > self.height else []

    def rows(self, canvas: Canvas, count: int, pitch: int = 1) -> list[tuple[int, Canvas]]:
        """Each entry in view with its canvas. If some are out of view, a scroll bar takes two columns."""
        self.count, self.height = count, max(canvas.height // pitch, 1)
        self.top = max(min(self.top, count - self.height), 0)
        canvas.on_click(None, self.move)
        if count > self.height:
            self._draw_bar(canvas.sub(canvas.width - 1))
            canvas = canvas.sub(width=canvas.width - 2)
        shown = range(self.top, min(self.top + canvas.height // pitch, count))
        return [(index, canvas.sub(0, (index - self.top) * pitch, height=pitch)) for index in shown]

    def draw_lines(self, canvas: Canvas, lines: Sequence[Words]) -> None:
        """Lines that are already wrapped to two cells less than the canvas."""
        for index, row in self.rows(canvas, len(lines)):
            row.put(0, 0, lines[index])

    def _draw_bar(self, bar: Canvas) -> None:
        size = max(bar.height * self.height // self.count, 1)
        start = round((bar.height - size) * self.top / (self.count - self.height))
        for y in range(bar.height):
            if start <= y < start + size:
                bar.put(0, y, "█", "dim")
            else:
                leap = partial(self.move, self.height * (-1 if y < start else 1))
                bar.put(0, y, "│", "faint", None if bar.upright else leap)


class Listing(Scroller):
    """Rows with a cursor."""

    def __init__(self, cursor: int = 0, wraps: bool = True) -> None:
        super().__init__()
        self.cursor, self.wraps = cursor, wraps

    def move(self, rows: int) -> None:
        if self.wraps and abs(rows) == 1 and self.count:
            self.cursor = (self.cursor + rows) % self.count
        else:
            self.cursor = max(min(self.cursor + rows, self.count - 1), 0)

    def actions(self, label: Words = "") -> list[Choice]:
        return super().actions(label or _("select"))

    def draw(
        self,
        canvas: Canvas,
        count: int,
        draw_row: Callable[[Canvas, int], object],
        choose: Callable[[], object] | None = None,
        one_click: bool = True,
        focused: bool = True,
    ) -> None:
        """A click moves the cursor and calls `choose`; without `one_click`, that takes a second click."""
        self.cursor = max(min(self.cursor, count - 1), 0)
        self.top = min(max(self.top, self.cursor - canvas.height // canvas.touch + 1), self.cursor)
        for index, row in self.rows(canvas, count, canvas.touch):
            row.on_click(partial(self._click, index, choose, one_click))
            if focused and index == self.cursor:
                row.tint("select")
                row.put(0, 0, "▸", "gold")
            elif canvas.upright and index % 2:
                row.tint("raised")
            draw_row(row.sub(2), index)

    def _click(self, index: int, choose: Callable[[], object] | None, one_click: bool) -> None:
        again, self.cursor = self.cursor == index, index
        if choose and (one_click or again):
            choose()
