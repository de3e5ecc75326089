"""The two dice."""

from tui.kit.canvas import Canvas
from tui.prefs.settings import settings

_PIPS = {
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}
DIE_WIDTH, DIE_ROWS, GAP = 7, 3, 2
PAIR_WIDTH = 2 * DIE_WIDTH + GAP
LARGE_PIXELS = 12
LARGE_ROWS, LARGE_PAIR_WIDTH = LARGE_PIXELS // 2, 2 * LARGE_PIXELS + GAP
_LARGE_COLOURS = {"w": "#f4f0e4", "s": "#b9b3a1", "k": "#1b1e28", "r": "#e0453f"}


def draw_dice(canvas: Canvas, faces: tuple[int, int], stacked: bool = False) -> None:
    style = "reverse" if canvas.sheet.colourless else "ink on paper"
    for index, face in enumerate(faces):
        for y, pips in enumerate(_PIPS[face]):
            place = (0, index * (DIE_ROWS + 1) + y) if stacked else (index * (DIE_WIDTH + GAP), y)
            canvas.put(*place, f" {' '.join(pips)} ", style)


def _large_face(face: int) -> list[str]:
    """Pixels: rounded corners, a shaded lower edge, and a red pip for the one."""
    pip = "r" if face == 1 else "k"
    blank, edge = "w" * LARGE_PIXELS, LARGE_PIXELS - 2
    rows = [f" {'w' * edge} "]
    for pips in _PIPS[face]:
        row = "w".join(("w" if mark == " " else pip) * 2 for mark in pips)
        rows += [blank, *[f"ww{row}ww"] * 2]
    return [*rows, blank, f" {'s' * edge} "]


def draw_large_dice(canvas: Canvas, faces: tuple[int, int]) -> None:
    if canvas.sheet.colourless or settings.ascii:
        draw_dice(canvas.middle(PAIR_WIDTH, DIE_ROWS), faces)
        return
    for index, face in enumerate(faces):
        canvas.pixels(index * (LARGE_PIXELS + GAP), 0, _large_face(face), _LARGE_COLOURS)
