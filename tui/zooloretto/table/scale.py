"""The sizes in which a tile is drawn: a chip alone, or under a picture."""

from dataclasses import dataclass, field

from tui.kit.canvas import Canvas
from tui.kit.text import cut, wrap
from tui.prefs.settings import settings
from tui.words.line import Line, Words
from tui.zooloretto.play import art
from tui.zooloretto.play.art import Rows
from tui.zooloretto.play.tiles import mark_of, tile_name
from tui.zooloretto.table.chips import CHIP, chip
from zooloretto import KIND, Tile

_WITHOUT_COLOUR = {letter: colour for letter, colour in art.COLOURS.items() if letter not in "kYGOR"}
"""Where a picture is only a shape, its dark details become holes."""


def only_shapes(canvas: Canvas) -> bool:
    return canvas.sheet.colourless or settings.ascii


def paint(canvas: Canvas, x: int, y: int, rows: Rows) -> None:
    canvas.pixels(x, y, rows, _WITHOUT_COLOUR if only_shapes(canvas) else art.COLOURS)


@dataclass(frozen=True, eq=False)
class TileScale:
    width: int
    height: int
    """Of one tile, the chip's row included."""
    pictures: dict[str, Rows] = field(default_factory=dict)
    young: dict[str, Rows] = field(default_factory=dict)

    def picture(self, canvas: Canvas, name: str) -> None:
        """A tile or a piece of scenery, standing just above the chip's row."""
        rows = self.young.get(KIND[name]) if mark_of(name) == "young" else None
        if rows := rows or self.pictures.get(KIND.get(name, name)):
            paint(canvas, (self.width - len(rows[0])) // 2, self.height - 1 - len(rows) // 2, rows)

    def scenery(self, canvas: Canvas, name: str) -> None:
        """As a mere shape, it could be taken for a tile."""
        if not only_shapes(canvas):
            self.picture(canvas, name)

    def label(self, canvas: Canvas, words: Words) -> None:
        canvas.put((self.width - CHIP) // 2, self.height - 1, words)

    def tile(self, canvas: Canvas, tile: Tile) -> None:
        self.picture(canvas, tile)
        self.label(canvas, chip(tile))


CHIPS = TileScale(CHIP, 1)
TINY = TileScale(6, 3, art.TINY)
SMALL = TileScale(8, 4, art.SMALL, art.TINY)
LARGE = TileScale(12, 5, art.LARGE, art.SMALL)


def draw_portrait(canvas: Canvas, name: str) -> None:
    """A large picture on a card of its own, 14 cells by 4."""
    canvas.sub(width=LARGE.width + 2, height=LARGE.height - 1).tint(art.LAWN)
    LARGE.picture(canvas.sub(1), name)


def draw_tile_heading(canvas: Canvas, tile: Tile, pictured: bool) -> tuple[Canvas, int]:
    """The tile's name, beside its picture or its chip. Returns where more may go, and the rows taken."""
    if pictured:
        draw_portrait(canvas, tile)
        canvas = canvas.sub(LARGE.width + 3, 0, height=LARGE.height - 1)
        canvas.put(0, 0, chip(tile))
        canvas.lines(1, wrap(tile_name(tile), canvas.width)[:2], "bold")
        return canvas.sub(0, 3), canvas.height
    canvas.put(0, 0, cut(Line(chip(tile), " ", tile_name(tile)), canvas.width), "bold")
    return canvas.sub(height=0), 1
