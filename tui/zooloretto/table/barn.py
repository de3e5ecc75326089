"""A barn's tiles, which are stacked ever tighter until they fit."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from tui.kit.canvas import Canvas
from tui.kit.text import width_of
from tui.words.i18n import _
from tui.words.line import Line, styled
from tui.words.wording import signed
from tui.zooloretto.play import art
from tui.zooloretto.play.targets import Target, place_target, tile_target
from tui.zooloretto.table.chips import CHIP
from tui.zooloretto.table.scale import CHIPS, LARGE, SMALL, TileScale, paint
from tui.zooloretto.table.scene import Scene
from zooloretto import BARN, KIND, Tile, Tiles, ZooView


class TileStack(NamedTuple):
    x: int
    y: int
    face: Tile
    tiles: Tiles

    @property
    def figure(self) -> str:
        return str(len(self.tiles)) if len(self.tiles) > 1 else ""


def _flow(heaps: list[tuple[Tile, Tiles]], width: int, gap: int) -> Iterator[TileStack]:
    x = y = 0
    for face, tiles in heaps:
        size = CHIP + len(TileStack(0, 0, face, tiles).figure)
        if x + size > width:
            x, y = 0, y + 1
        yield TileStack(x, y, face, tiles)
        x += size + gap


def stack(tiles: Tiles, width: int, height: int) -> list[TileStack]:
    """Each tile by itself if they fit, else equal tiles together, else each kind together."""

    def heaps(face: Callable[[Tile], Tile]) -> list[tuple[Tile, Tiles]]:
        return [(key, tuple(group)) for key, group in groupby(tiles, face)]

    singles: list[tuple[Tile, Tiles]] = [(tile, (tile,)) for tile in tiles]
    equal, kinds = heaps(str), heaps(KIND.__getitem__)
    for way, gap in ((singles, 1), (equal, 1), (equal, 0), (kinds, 1), (kinds, 0)):
        stacks = list(_flow(way, width, gap))
        if not stacks or stacks[-1].y < height:
            return stacks
    return [each for each in stacks if each.y < height - 1 or (each.y < height and each.x + 8 <= width)]


def _targets(zoo: ZooView, tiles: Tiles) -> list[Target]:
    return [tile_target(zoo.seat, BARN, tile) for tile in tiles]


def draw_stacks(canvas: Canvas, scene: Scene, zoo: ZooView) -> None:
    """The canvas's first column is kept for the pointer at a selected tile."""
    stacks = stack(zoo.barn, canvas.width - 1, canvas.height)
    end = 0
    for each in stacks:
        targets = _targets(zoo, each.tiles)
        if scene.is_selected(targets) and (each.x == 0 or each.x >= end):
            canvas.put(each.x, each.y, "▸", "bold gold")
        words = Line(scene.lit_chip(each.face, targets), styled(each.figure, "bold"))
        end = canvas.put(each.x + 1, each.y, words)
        scene.show(canvas.sub(each.x + 1, each.y, width_of(words), 1), targets[0])
    if hidden := len(zoo.barn) - sum(len(each.tiles) for each in stacks):
        canvas.right(canvas.height - 1, f"+{hidden}", "dim")


def _draw_pictures(canvas: Canvas, scene: Scene, zoo: ZooView, scale: TileScale) -> None:
    for index, tile in enumerate(zoo.barn):
        slot = canvas.sub(index * (scale.width + 1), 0, scale.width, scale.height)
        targets = _targets(zoo, (tile,))
        scene.show(slot, targets[0])
        slot.sub(height=scale.height - 1).tint(art.STRAW)
        scale.picture(slot, tile)
        scale.label(slot, scene.lit_chip(tile, targets))
        if scene.is_selected(targets):
            slot.put(1, scale.height - 1, "▸", "bold gold")


def draw_barn(canvas: Canvas, scene: Scene, zoo: ZooView, scale: TileScale) -> None:
    canvas.tint("earth")
    mark = scene.show(canvas, place_target(zoo.seat, BARN))
    points = sum(line.points for line in scene.view.score_lines(zoo.seat) if line.place == BARN)
    title = Line(
        "▸ " if mark and mark.selected else "", _("Barn"), Line(" ", signed(points)) if points else ""
    )
    inside = canvas.frame(title, "gold" if mark else "#b9835a")
    if mark and mark.note:
        canvas.inset(2).right(0, Line(" ", mark.badge(), " "))
    left = 1
    if scale is not CHIPS and inside.height >= SMALL.height - 1:
        paint(inside, 0, inside.height - len(art.BARN_FRONT) // 2, art.BARN_FRONT)
        left = 3 + len(art.BARN_FRONT[0])
    # A picture's chip stands in the bottom wall.
    floor = canvas.sub(left, 1, canvas.width - left - 1)
    for size in (LARGE, SMALL):
        if size.height <= min(floor.height, scale.height) and len(zoo.barn) * (size.width + 1) < floor.width:
            _draw_pictures(floor.sub(1, floor.height - size.height), scene, zoo, size)
            return
    draw_stacks(floor.sub(height=inside.height), scene, zoo)
