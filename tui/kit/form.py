"""A question's inputs and choices as rows, as in menus, set-up and settings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tui.kit.buttons import sideways
from tui.kit.canvas import Canvas
from tui.kit.field import AmountField, TextField
from tui.kit.keys import LESS, MORE
from tui.kit.listing import Listing, Scroller
from tui.kit.text import cut, width_of
from tui.play.inputs import Amount, PickMany, PickOne, Text
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Entry
from tui.words.i18n import _
from tui.words.line import Line, Words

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


def _ticks(many: PickMany) -> list[Entry]:
    return [
        Choice(
            f"{many.id}-{index}",
            partial(many.toggle, option.value),
            Line("[x] " if option.value in many.value else "[ ] ", option.words),
            note=option.note,
            help=many.help,
        )
        for index, option in enumerate(many.options)
    ]


class Form:
    """`entries` is called for every frame, so they may depend on each other and on the language."""

    def __init__(self, entries: Callable[[], Sequence[Entry]], perform: Callable[[Choice], object]) -> None:
        self._entries, self._perform = entries, perform
        self.listing = Listing()
        self._fields: dict[str, TextField] = {}
        self._amounts = AmountField()

    def rows(self) -> list[Entry]:
        return [row for it in self._entries() for row in (_ticks(it) if isinstance(it, PickMany) else [it])]

    @property
    def current(self) -> Entry:
        rows = self.rows()
        self.listing.count = len(rows)
        return rows[min(self.listing.cursor, len(rows) - 1)]

    def focus(self, id: str | None) -> None:
        found = (index for index, row in enumerate(self.rows()) if row.id == id)
        self.listing.cursor = next(found, self.listing.cursor)

    def field(self, text: Text) -> TextField:
        """It keeps the caret from one frame to the next."""
        field = self._fields.setdefault(text.id, TextField(text.value, text.limit, secret=text.secret))
        if field.text != text.value:
            field.set(text.value)
        return field

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        labels = [row.words if isinstance(row, Choice) else row.label for row in rows]
        valued = [it for it, row in zip(labels, rows, strict=True) if not isinstance(row, Choice) or row.note]
        column = max(map(width_of, valued), default=0) + 2

        def draw_row(line: Canvas, index: int) -> None:
            row, focused = rows[index], index == self.listing.cursor
            closed = isinstance(row, Choice) and row.why_not is not None
            label = cut(labels[index], line.width) if line.upright else labels[index]
            line.put(0, 0, label, "faint" if closed else "bold" if focused else "")
            self.draw_value(line.sub(0, 1) if line.upright else line.sub(column), row, focused)

        self.listing.draw(canvas, len(rows), draw_row, self._clicked)

    def draw_value(self, canvas: Canvas, row: Entry, focused: bool) -> None:
        if isinstance(row, Choice):
            canvas.put(0, 0, cut(row.note, canvas.width), "dim")
        elif isinstance(row, Text):
            self.field(row).draw(canvas.sub(width=min(canvas.width - 1, max(2 * row.limit + 2, 16))), focused)
        elif canvas.upright:
            draw_between_arrows(canvas, row.words, focused, _stepping(row, -1), _stepping(row, 1))
        else:
            arrows, more = "gold" if focused else "faint", _stepping(row, 1)
            x = canvas.put(0, 0, "◂ ", arrows, _stepping(row, -1))
            x = canvas.put(x, 0, cut(row.words, canvas.width - 4), "bold" if focused else "", more)
            canvas.put(x, 0, " ▸", arrows, more)

    def _clicked(self) -> None:
        if isinstance(row := self.current, Choice):
            self._perform(row)

    def actions(self) -> list[Choice]:
        row, own = self.current, []
        if isinstance(row, Choice):
            own = [replace(row, name=CONFIRM, key=CONFIRM, label="", brief="", listed=True)]
        elif isinstance(row, Amount | PickOne):
            own = sideways(row.step if isinstance(row, Amount) else row.turn, _("change"))
        if isinstance(row, Amount) and row.unit > 1:
            fine = replace(row, unit=1)
            own += [Choice(key, _stepping(fine, way), listed=False) for key, way in ((LESS, -1), (MORE, 1))]
        return [*own, *self.listing.actions()]

    def typed(self, key: str, text: str | None) -> bool:
        row = self.current
        if isinstance(row, Text) and (field := self.field(row)).typed(key, text):
            if field.text != row.value:
                row.change(field.text)
            return True
        return isinstance(row, Amount) and self._amounts.typed(row, key, text)


def _stepping(row: Entry, way: int) -> Callable[[], None]:
    assert isinstance(row, Amount | PickOne)
    return partial(row.step if isinstance(row, Amount) else row.turn, way)


class OptionListing(Listing):
    """The options of a `PickOne` as a list. The one at the cursor is its value."""

    def __init__(self, pick: Callable[[], PickOne]) -> None:
        self._pick, self.wraps = pick, True
        Scroller.__init__(self)

    @property
    def cursor(self) -> int:
        pick = self._pick()
        return next((index for index, it in enumerate(pick.options) if it.value == pick.value), 0)

    @cursor.setter
    def cursor(self, index: int) -> None:
        if index != self.cursor:
            self._pick().change(self._pick().options[index].value)

    def move(self, rows: int) -> None:
        self.count = len(self._pick().options)
        super().move(rows)

    def draw_options(self, canvas: Canvas, choose: Callable[[], object]) -> None:
        options = self._pick().options

        def draw_row(row: Canvas, index: int) -> None:
            row.put(0, 0, cut(options[index].words, row.right(0, options[index].note) - 1))

        self.draw(canvas, len(options), draw_row, choose, one_click=False)
