"""Turns each frame into the bytes that change the last one into it."""

from functools import lru_cache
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


@lru_cache(maxsize=8192)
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
        self.forget()

    def forget(self) -> None:
        """Nothing is known of what the terminal shows, so the next frame is sent whole."""
        self._sheet, self._palette = Sheet(0, 0), Palette()
        self._pen: _Pen | None = None
        self._cursor: tuple[int, int] | None = None

    def changes(self, sheet: Sheet, palette: Palette) -> str:
        old, parts = self._sheet, list[str]()
        comparable = (old.width, old.height, self._palette) == (sheet.width, sheet.height, palette)
        self._sheet, self._palette = sheet, palette
        for y in range(sheet.height):
            if not comparable or sheet.row(y) != old.row(y):
                self._row(y, old if comparable else None, parts)
        if sheet.caret:
            parts.append(self._move(*sheet.caret))
        text = "".join(parts)
        return f"\x1b[?2026h{text}\x1b[?2026l" if len(text) > _LARGE else text

    def _row(self, y: int, old: Sheet | None, parts: list[str]) -> None:
        palette, system = self._palette, self._system
        chars, inks, backgrounds = self._sheet.row(y)
        before = [*zip(*old.row(y), strict=True)] if old else None
        for x, cell in enumerate(zip(chars, inks, backgrounds, strict=True)):
            char, ink, background = cell
            if not char or (before and before[x] == cell):
                continue
            pen = _pen(palette, system, ink, background, char == " ")
            if before and before[x][0] == char and pen == _pen(palette, system, *before[x][1:], char == " "):
                continue
            size = 2 if chars[x + 1 : x + 2] == [""] else 1
            parts += self._move(x, y), self._take(pen)
            if len(char) > 1 or char > "\uffff":
                # Terminals disagree on an emoji's width. Clear its cells, and put the rest of the row back.
                parts += " " * size, "\b" * size if x + size < len(chars) else f"\x1b[{x + 1}G", char
                self._cursor = before = None
            else:
                parts.append(char)
                self._cursor = x + size, y

    def _move(self, x: int, y: int) -> str:
        cursor, self._cursor = self._cursor, (x, y)
        if cursor and cursor[1] == y and cursor[0] <= x:
            return f"\x1b[{x - cursor[0]}C" if cursor[0] < x else ""
        return f"\x1b[{y + 1};{x + 1}H"

    def _take(self, pen: _Pen) -> str:
        held = self._pen
        if pen is held:
            return ""
        if held is None or held.attributes != pen.attributes:
            self._pen, codes = pen, ["0", *pen]
        else:
            self._pen = pen if pen.front else pen._replace(front=held.front)
            codes = [new for new, old in zip(pen, held, strict=True) if new != old]
        return f"\x1b[{';'.join(filter(None, codes))}m" if any(codes) else ""
