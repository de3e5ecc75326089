"""One line of typed text, with the editing keys of a shell's input line."""

import re
import unicodedata
from functools import partial

from engine.core.phrases import printable
from tui.kit.canvas import Canvas
from tui.kit.text import pad, width_of
from tui.play.inputs import Amount
from tui.words.graphemes import graphemes

_MOVES_TO = {
    "previous": ("left", "ctrl+b"),
    "next": ("right", "ctrl+f"),
    "previous word": ("ctrl+left", "alt+left", "alt+b"),
    "next word": ("ctrl+right", "alt+right", "alt+f"),
    "start": ("home", "ctrl+a"),
    "end": ("end", "ctrl+e"),
}
_DELETES_TO = {
    "previous": ("backspace", "shift+backspace", "ctrl+h"),
    "next": ("delete", "ctrl+d"),
    "previous word": ("ctrl+w", "ctrl+backspace", "alt+backspace"),
    "next word": ("ctrl+delete", "alt+d"),
    "start": ("ctrl+u",),
    "end": ("ctrl+k",),
}
_MOVES, _DELETES = (
    {key: to for to, keys in table.items() for key in keys} for table in (_MOVES_TO, _DELETES_TO)
)
_COUNTED_FROM = 0.8
_CODE_POINTS_PER_CELL = 8
"""Enough for any emoji. A huge paste is not measured whole for each frame."""
_AMOUNT = re.compile(r"[$¥€£]? ?([0-9]+|[0-9]{1,3}(?:[,.' _][0-9]{3})+) ?[$€円]?")
"""A whole number as people write it. "12.50" and "-5" are none, and must not become 1250 and 5."""


class TextField:
    """It keeps text that is past its limit, and shows by how much, so that the writer chooses what goes."""

    def __init__(
        self, text: str = "", limit: int = 200, *, digits: bool = False, secret: bool = False
    ) -> None:
        self.limit, self.digits, self.secret = limit, digits, secret
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)

    @property
    def number(self) -> int:
        """The value of a field of digits."""
        return int(self.text or 0)

    def typed(self, key: str, text: str | None) -> bool:
        if text:
            return self._insert(text)
        if key in _DELETES:
            start, end = sorted((self.caret, self._place(_DELETES[key])))
            self.text, self.caret = self.text[:start] + self.text[end:], start
        elif key in _MOVES and not self.digits:  # The arrows step an amount.
            self.caret = self._place(_MOVES[key])
        else:
            return False
        return True

    def _insert(self, text: str) -> bool:
        if self.digits:
            if not (amount := _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())):
                return False
            text = re.sub(r"\D", "", amount[1])
            if len(self.text + text) > self.limit:  # All or nothing: its first digits are another number.
                return True
        text = printable(text)
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)
        return True

    def _place(self, name: str) -> int:
        before, after = self.text[: self.caret], self.text[self.caret :]
        steps = {
            "previous": -len("".join(graphemes(before)[-1:])),
            "next": len("".join(graphemes(after)[:1])),
            "previous word": -_word_length(before[::-1]),
            "next word": _word_length(after),
            "start": -len(before),
            "end": len(after),
        }
        return self.caret + steps[name]

    def draw(self, canvas: Canvas, focused: bool = True, counted: bool = False) -> None:
        """The count shows near the limit, or with `counted` always."""
        canvas.tint("ground" if canvas.upright else "raised")
        over = (length := len(self.text.strip())) > self.limit
        if counted or over or (focused and length >= _COUNTED_FROM * self.limit):
            count = f"{'!' * over}{length}/{self.limit}"
            canvas = canvas.sub(width=canvas.right(0, count, "bold bad" if over else "dim") - 1)
        start, most = self.caret if focused else 0, _CODE_POINTS_PER_CELL * canvas.width
        before = graphemes(self.text[max(start - most, 0) : start])[-canvas.width :]
        after = graphemes(self.text[start : start + most])[: canvas.width]
        if self.secret:
            before, after = ["•"] * len(before), ["•"] * len(after)
        while before and width_of("".join(before)) > canvas.width - 2:
            del before[0]
        visible = before + after
        while visible and width_of("".join(visible)) > canvas.width:
            visible.pop()
        canvas.put(0, 0, "".join(visible))
        if focused:
            x = width_of("".join(before))
            canvas.put(x, 0, after[0] if after else " ", "ink on gold")
            canvas.place_caret(x, 0)


def _word_length(text: str) -> int:
    """Of the first word and the gap before it. A folder's name in a path is a word too."""
    word = re.match(r"[\s/\\]*[^\s/\\]*", text)
    return word.end() if word else 0


class AmountField:
    """Types into an `Amount`, and draws it. The first digit that is typed replaces what is there."""

    MOST_DIGITS, CELLS, LEAP = 6, 11, 10

    def __init__(self) -> None:
        self._typed: tuple[str, int] | None = None

    def typed(self, amount: Amount, key: str, text: str | None) -> bool:
        goes_on = self._typed == (amount.id, amount.value) or not text
        field = TextField(
            str(amount.value) if amount.value and goes_on else "", self.MOST_DIGITS, digits=True
        )
        if not field.typed(key, text):
            return False
        self._typed = amount.id, field.number
        amount.change(field.number)
        return True

    def draw(self, canvas: Canvas, amount: Amount, focused: bool = True, leaps: bool = False) -> int:
        """With `leaps`, the mouse can also step by ten units. Returns the x after it."""
        x, far = 0, self.LEAP
        for mark, units in (
            [("« ", -far), ("− ", -1), (" +", 1), (" »", far)] if leaps else [(" − ", -1), (" + ", 1)]
        ):
            if units == 1:
                cells = self.CELLS - 3 * canvas.upright
                field = canvas.sub(x, 0, cells, canvas.touch).on_click(None, lambda rows: amount.step(-rows))
                field.put(0, 0, pad(f"{amount.words} ", cells, "right"), "bold" * focused)
                x += cells
                if focused:
                    field.tint("select")
                    canvas.place_caret(x - 1, 0)
            sign = pad(mark.strip(), 3, "centre") if canvas.upright else mark
            canvas.sub(x, 0, width_of(sign), canvas.touch).tint("raised")
            x = canvas.put(x, 0, sign, "bold gold on raised", partial(amount.step, units))
        return x
