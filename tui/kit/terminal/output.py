"""Turns each frame into the bytes that change the last one into it."""

from functools import lru_cache, partial
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.color import Color, ColorSystem

from tui.kit.canvas import Sheet
from tui.kit.palette import Ink, Palette

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SHOWN_ON_A_SPACE = {"4", "7", "9"}
_LARGE = 2048
"""A terminal may show so many characters in parts, unless it is told to wait for the end."""


class _Pen(NamedTuple):
    """Parameters of the escape sequence that selects a style."""

    attributes: str
    back: str
    front: str
    """Empty where any will do."""


def _colour(colour: Color | None, system: ColorSystem | None, front: bool) -> str:
    shown = colour.downgrade(system) if colour and system else Color.default()
    return ";".join(shown.get_ansi_codes(front))


def _pen(palette: Palette, system: ColorSystem | None, ink: Ink, background: str, space: bool) -> _Pen:
    style = palette.style(ink, background)
    codes = [code for name, code in _ATTRIBUTES.items() if getattr(style, name)]
    back = _colour(style.bgcolor, system, False)
    if space and not _SHOWN_ON_A_SPACE.intersection(codes):
        return _Pen("", back, "")
    return _Pen(";".join(codes), back, _colour(style.color, system, True))


class Output:
    def __init__(self, system: ColorSystem | None) -> None:
        self._system = system
        self._use(Palette())
        self.forget()

    def _use(self, palette: Palette) -> None:
        self._palette, self._pens = palette, lru_cache(8192)(partial(_pen, palette, self._system))

    def forget(self) -> None:
        """Nothing is known of what the terminal shows, so the next frame is sent whole."""
        self._sheet = Sheet(0, 0)
        self._pen: _Pen | None = None
        self._cursor: tuple[int, int] | None = None

    def changes(self, sheet: Sheet, palette: Palette) -> str:
        if palette != self._palette:
            self._use(palette)
            self.forget()
        old, self._sheet, parts = self._sheet, sheet, list[str]()
        comparable = (old.width, old.height) == (sheet.width, sheet.height)
        for y in range(sheet.height):
            if not comparable or sheet.row(y) != old.row(y):
                self._row(y, old if comparable else None, parts)
        if sheet.caret:
            parts.append(self._move(*sheet.caret))
        text = "".join(parts)
        return f"\x1b[?2026h{text}\x1b[?2026l" if len(text) > _LARGE else text

    def _row(self, y: int, old: Sheet | None, parts: list[str], start: int = 0) -> None:
        cells, pens = [*zip(*self._sheet.row(y), strict=True)], self._pens
        before = [*zip(*old.row(y), strict=True)] if old else []
        for x in compress(count(), map(ne, cells, before)) if old else range(start, len(cells)):
            char, ink, background = cells[x]
            if not char:
                continue
            pen = pens(ink, background, char == " ")
            if old and before[x][0] == char and pen == pens(*before[x][1:], char == " "):
                continue
            size = 2 if x + 1 < len(cells) and not cells[x + 1][0] else 1
            if self._cursor != (x, y):
                parts.append(self._move(x, y))
            if pen is not self._pen:
                self._pen, sequence = _switch(self._pen, pen)
                parts.append(sequence)
            if len(char) > 1 or char > "\uffff":
                # Terminals disagree on an emoji's width. Clear its cells, and put the rest of the row back.
                parts += " " * size, f"\x1b[{x + 1}G", char
                self._cursor = None
                if old:
                    self._row(y, None, parts, x + size)
                    return
            else:
                parts.append(char)
                self._cursor = x + size, y

    def _move(self, x: int, y: int) -> str:
        cursor, self._cursor = self._cursor, (x, y)
        if cursor and cursor[1] == y and cursor[0] <= x:
            return f"\x1b[{x - cursor[0]}C" if cursor[0] < x else ""
        return f"\x1b[{y + 1};{x + 1}H"


@lru_cache(maxsize=8192)
def _switch(held: _Pen | None, pen: _Pen) -> tuple[_Pen, str]:
    """The pen that is held afterwards, and the shortest sequence that takes it up."""
    if held is None or held.attributes != pen.attributes:
        codes = ["0", *pen]
    else:
        codes = [new for new, old in zip(pen, held, strict=True) if new != old]
        pen = pen if pen.front else pen._replace(front=held.front)
    return pen, f"\x1b[{';'.join(filter(None, codes))}m" if any(codes) else ""
