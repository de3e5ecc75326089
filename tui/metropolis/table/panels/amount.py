"""A sum of money that can be typed, or stepped by key or mouse."""

from collections.abc import Callable
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.text import cut, pad, width_of
from tui.words.line import Line
from tui.words.wording import money

MOST_DIGITS = 6
CELLS = 11
LEAP = 10


class AmountField:
    """The first digit that is typed replaces what is there. Only stepping keeps within `bounds`."""

    def __init__(
        self, value: int, unit: int, bounds: range, changed: Callable[[], object] = lambda: None
    ) -> None:
        self.unit, self.bounds, self.changed = unit, bounds, changed
        self.set(value)

    def set(self, value: int) -> None:
        self.value, self._typing = value, False

    def step(self, units: int) -> None:
        on_a_unit = (self.value // self.unit if units > 0 else -(-self.value // self.unit)) + units
        self.set(max(min(on_a_unit * self.unit, self.bounds[-1]), self.bounds.start))
        self.changed()

    def typed(self, key: str, text: str | None) -> bool:
        kept = str(self.value) if self.value and (self._typing or not text) else ""
        field = TextField(kept, MOST_DIGITS, digits=True)
        if not field.typed(key, text):
            return False
        self.value, self._typing = field.number, True
        self.changed()
        return True

    def draw(self, canvas: Canvas, x: int, y: int, focused: bool = True, leaps: bool = False) -> int:
        """With `leaps`, the mouse can also step by ten units. Returns the x after it."""
        steps = [("« ", -LEAP), ("− ", -1), (" +", 1), (" »", LEAP)] if leaps else [(" − ", -1), (" + ", 1)]
        for mark, units in steps:
            if units == 1:
                cells = CELLS - 3 * canvas.upright
                field = canvas.sub(x, y, cells, canvas.touch).on_click(None, lambda rows: self.step(-rows))
                if focused:
                    field.tint("select")
                field.put(0, 0, cut(pad(f"{money(self.value)} ", cells, "right"), cells), "bold" * focused)
                x += cells
                if focused:
                    canvas.place_caret(x - 1, y, "digits")
            sign = pad(mark.strip(), 3, "centre") if canvas.upright else Line(mark)
            canvas.sub(x, y, width_of(sign), canvas.touch).tint("raised")
            x = canvas.put(x, y, sign, "bold gold on raised", partial(self.step, units))
        return x
