"""Turns the app's sheets into what the page draws."""

from functools import lru_cache
from itertools import groupby

from rich.color import Color
from rich.terminal_theme import MONOKAI

from tui.kit.canvas import Sheet
from tui.kit.palette import Ink, Palette


@lru_cache(maxsize=4096)
def look(palette: Palette, ink: Ink, background: str) -> tuple[str, str, str]:
    """Two CSS colours, and the page's classes."""
    style = palette.style(ink, background)
    front = (style.color or Color.default()).get_truecolor(MONOKAI).hex
    back = (style.bgcolor or Color.default()).get_truecolor(MONOKAI, foreground=False).hex
    flags = {"bold": style.bold, "italic": style.italic, "underline": style.underline, "strike": style.strike}
    classes = " ".join(name for name, on in flags.items() if on)
    return (back, front, classes) if style.reverse else (front, back, classes)


def _runs(sheet: Sheet, y: int, palette: Palette) -> list[tuple[str | list[str], str, str, str]]:
    chars, inks, backgrounds = sheet.row(y)
    runs, x = [], 0
    for (ink, background), run in groupby(zip(inks, backgrounds, strict=True)):
        cells = chars[x : (x := x + len(list(run)))]
        text = "".join(cells)
        runs.append((text if text.isascii() else cells, *look(palette, ink, background)))
    return runs


def frame(sheet: Sheet, palette: Palette, before: Sheet | None) -> dict[str, object]:
    """It has only the rows that differ from `before`."""
    changed = [y for y in range(sheet.height) if not before or sheet.row(y) != before.row(y)]
    return {
        "size": (sheet.width, sheet.height),
        "ground": look(palette, Ink(), "ground")[1],
        "rows": {y: _runs(sheet, y, palette) for y in changed},
        "spots": [(*spot[:4], spot.click is not None) for spot in sheet.spots],
        "caret": sheet.caret and (*sheet.caret, sheet.typing),
    }
