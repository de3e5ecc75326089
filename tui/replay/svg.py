"""A screen as an SVG picture that loads nothing, with every character pinned to its cell."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from rich.color import Color

from tui.kit.canvas import Canvas, Sheet
from tui.kit.page import Page
from tui.kit.palette import Palette
from tui.prefs.settings import settings

CELL_WIDTH, CELL_HEIGHT, BASELINE, FONT_SIZE = 9, 18, 14, 15
FONTS = "DejaVu Sans Mono, Menlo, Consolas, Noto Sans Mono CJK JP, monospace"
_BLOCKS = {"█": (0, 8), "▀": (0, 4)} | {char: (8 - size, size) for size, char in enumerate("▁▂▃▄▅▆▇", 1)}
"""The top and height in eighths of a cell. As rectangles they join without seams in any font."""


def page_svg(page: Page, size: tuple[int, int], title: str) -> str:
    """The page without its dialogs, notices and row of keys."""
    width, height = size
    sheet = Sheet(width, height - 1)
    page.draw(Canvas(sheet).sub(0, 1))
    page.draw_top_bar(Canvas(sheet).sub(height=1).fill("panel").inset(1))
    return sheet_svg(sheet, title)


def sheet_svg(sheet: Sheet, title: str) -> str:
    palette = Palette("dark" if settings.theme == "terminal" else settings.theme)
    box = f"{sheet.width * CELL_WIDTH} {sheet.height * CELL_HEIGHT}"
    rows = [[*_row(sheet, y, palette)] for y in range(sheet.height)]
    shapes = sorted((shape for row in rows for shape in row), key=lambda shape: shape.startswith("<text"))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box}" font-family="{FONTS}" '
        f'font-size="{FONT_SIZE}" shape-rendering="crispEdges">'
    )
    return "\n".join([head, f"<title>{escape(title)}</title>", *shapes, "</svg>", ""])


def _hex(colour: Color | None) -> str:
    return colour.get_truecolor().hex if colour else "none"


def _rect(x: int, y: float, width: int, height: float, fill: str) -> str:
    return (
        f'<rect x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT:g}" width="{width * CELL_WIDTH}" '
        f'height="{height * CELL_HEIGHT:g}" fill="{fill}"/>'
    )


def _row(sheet: Sheet, y: int, palette: Palette) -> Iterator[str]:
    chars, inks, backgrounds = sheet.row(y)
    for style, run in groupby(range(sheet.width), lambda x: palette.style(inks[x], backgrounds[x])):
        cells = [*run]
        front, back = _hex(style.color), _hex(style.bgcolor)
        if style.reverse:
            front, back = back, front
        yield _rect(cells[0], y, len(cells), 1, back)
        for x in cells:
            if chars[x] in _BLOCKS:
                top, height = _BLOCKS[chars[x]]
                yield _rect(x, y + top / 8, 1, height / 8, front)
        placed = [(x, char) for x in cells if chars[x] not in _BLOCKS for char in chars[x]]
        if any(char != " " for _x, char in placed):
            weight = ' font-weight="bold"' if style.bold else ""
            words = "".join(_words(placed))
            yield f'<text y="{y * CELL_HEIGHT + BASELINE}" fill="{front}"{weight}>{words}</text>'


def _words(placed: list[tuple[int, str]]) -> Iterator[str]:
    """Spaces get no place of their own, because viewers differ in which of them they drop."""
    for blank, run in groupby(placed, lambda cell: cell[1] == " "):
        columns, chars = zip(*run, strict=True)
        places = " ".join(str(x * CELL_WIDTH) for x in columns)
        yield " " if blank else f'<tspan x="{places}">{escape("".join(chars))}</tspan>'
