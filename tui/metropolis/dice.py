"""The two dice."""

from tui.kit.canvas import Canvas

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


def draw_dice(canvas: Canvas, faces: tuple[int, int]) -> None:
    style = "reverse" if canvas.sheet.colourless else "ink on paper"
    for index, face in enumerate(faces):
        for y, pips in enumerate(_PIPS[face]):
            canvas.put(index * (DIE_WIDTH + GAP), y, f" {' '.join(pips)} ", style)
