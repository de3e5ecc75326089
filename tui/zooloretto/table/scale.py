"""The three sizes in which a tile is drawn: a chip alone, or under a small or a large picture."""

from dataclasses import dataclass, field

from tui.kit.canvas import Canvas
from tui.words.line import Words
from tui.zooloretto.play.tiles import CHIP, chip, mark_of
from tui.zooloretto.table import art
from tui.zooloretto.table.art import Rows
from zooloretto import KIND, Tile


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
            art.paint(canvas, (self.width - len(rows[0])) // 2, self.height - 1 - len(rows) // 2, rows)

    def scenery(self, canvas: Canvas, name: str) -> None:
        """As a mere shape, it could be taken for a tile."""
        if not art.only_shapes(canvas):
            self.picture(canvas, name)

    def label(self, canvas: Canvas, words: Words) -> None:
        canvas.put((self.width - CHIP) // 2, self.height - 1, words)

    def tile(self, canvas: Canvas, tile: Tile) -> None:
        self.picture(canvas, tile)
        self.label(canvas, chip(tile))


CHIPS = TileScale(CHIP, 1)
SMALL = TileScale(8, 4, art.SMALL, art.TINY)
LARGE = TileScale(12, 5, art.LARGE, art.SMALL)


def draw_portrait(canvas: Canvas, name: str) -> None:
    """A large picture on a card of its own, 14 cells by 4."""
    canvas.sub(width=LARGE.width + 2, height=LARGE.height - 1).tint(art.LAWN)
    LARGE.picture(canvas.sub(1), name)
