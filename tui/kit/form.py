"""Rows of labelled choices, fields and commands, as in menus, set-up and settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Listing
from tui.kit.text import cut, width
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words

_ARROW_CELLS = 5


def draw_between_arrows(
    canvas: Canvas, words: Words, focused: bool, less: Callable[[], object], more: Callable[[], object]
) -> None:
    """A value under its label, upright. Each arrow takes taps on both rows."""
    canvas.centre(0, cut(words, canvas.width - 2 * _ARROW_CELLS), "bold" if focused else "info")
    for x, sign, run in ((0, "◂", less), (canvas.width - _ARROW_CELLS, "▸", more)):
        arrow = canvas.sub(x, 0, _ARROW_CELLS)
        arrow.centre(0, sign, "gold" if focused else "dim")
        arrow.with_row_above().on_click(run)


@dataclass
class Row:
    label: Words
    help: Words = field(default="", kw_only=True)

    def draw_value(self, canvas: Canvas, focused: bool) -> None:
        """Draw what stands right of the label."""

    def clicked(self) -> None:
        pass

    def actions(self) -> list[Choice]:
        return []

    def typed(self, key: str, text: str | None) -> bool:
        return False


@dataclass
class Command(Row):
    run: Callable[[], object]
    value: Words = ""

    def draw_value(self, canvas: Canvas, focused: bool) -> None:
        canvas.put(0, 0, cut(self.value, canvas.width), "dim")

    def clicked(self) -> None:
        self.run()

    def actions(self) -> list[Choice]:
        return [Choice(CONFIRM, self.run)]


@dataclass
class Choice(Row):
    options: Sequence[tuple[Any, Words]]
    value: Any
    change: Callable[[Any], object]

    def turn(self, step: int) -> None:
        values = [value for value, _words in self.options]
        index = values.index(self.value) + step if self.value in values else 0
        self.change(values[index % len(values)])

    @property
    def words(self) -> Words:
        return next((words for value, words in self.options if value == self.value), str(self.value))

    def draw_value(self, canvas: Canvas, focused: bool) -> None:
        words = self.words
        arrows = "gold" if focused else "faint"
        if canvas.upright:
            draw_between_arrows(canvas, words, focused, partial(self.turn, -1), partial(self.turn, 1))
            return
        x = canvas.put(0, 0, "◂ ", arrows, partial(self.turn, -1))
        x = canvas.put(x, 0, cut(words, canvas.width - 4), "bold" if focused else "", partial(self.turn, 1))
        canvas.put(x, 0, " ▸", arrows, partial(self.turn, 1))

    def actions(self) -> list[Choice]:
        return [
            Choice(LEFT, partial(self.turn, -1), brief=_("change")),
            Choice(RIGHT, partial(self.turn, 1), brief=_("change")),
        ]


def switch(label: Words, value: bool, change: Callable[[bool], object], help: Words = "") -> Choice:
    return Choice(label, [(False, _("off")), (True, _("on"))], value, change, help=help)


@dataclass
class Entry(Row):
    field: TextField

    def draw_value(self, canvas: Canvas, focused: bool) -> None:
        self.field.draw(canvas.sub(width=min(canvas.width - 1, 2 * self.field.limit + 2)), focused)

    def typed(self, key: str, text: str | None) -> bool:
        return self.field.typed(key, text)


class Form:
    """`rows` is called for every frame, so the rows may depend on each other and on the language."""

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        self.rows = rows
        self.listing = Listing()

    @property
    def current(self) -> Row:
        rows = self.rows()
        self.listing.count = len(rows)
        return rows[min(self.listing.cursor, len(rows) - 1)]

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        valued = [row for row in rows if not isinstance(row, Command) or row.value]
        column = max((width(row.label) for row in valued), default=0) + 2

        def draw_row(line: Canvas, index: int) -> None:
            focused = index == self.listing.cursor
            label = cut(rows[index].label, line.width) if line.upright else rows[index].label
            line.put(0, 0, label, "bold" if focused else "")
            rows[index].draw_value(line.sub(0, 1) if line.upright else line.sub(column), focused)

        self.listing.draw(canvas, len(rows), draw_row, self._clicked)

    def _clicked(self) -> None:
        self.current.clicked()

    def actions(self) -> list[Choice]:
        return [*self.current.actions(), *self.listing.actions()]

    def typed(self, key: str, text: str | None) -> bool:
        return self.current.typed(key, text)
