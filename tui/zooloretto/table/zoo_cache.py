"""Keeps each zoo as it was last drawn. A move changes one or two, and copying is far quicker."""

from collections.abc import Callable
from dataclasses import replace

from tui.kit.canvas import Canvas, Sheet
from tui.prefs.settings import settings
from tui.words.line import Line
from tui.zooloretto.play.targets import Target
from tui.zooloretto.table.scene import Scene
from tui.zooloretto.table.zoo import is_out
from zooloretto import ZooView

_MOST = 48

Anchors = dict[Target, tuple[int, int]]


def _looks(scene: Scene, zoo: ZooView) -> tuple[object, ...]:
    """Everything in a scene that shows in this zoo."""
    seat = zoo.seat
    marks = tuple(
        (target, mark.selected, *Line(mark.note).spans)
        for target, mark in scene.marks.items()
        if target.place and target.number == seat
    )
    owner = (
        *scene.cast.label(seat).spans,
        str(scene.you_mark(seat)),
        scene.mover == seat,
        is_out(scene, zoo),
    )
    return zoo, marks, owner, scene.coin_changes.get(seat), settings.revision


class ZooCache:
    def __init__(self) -> None:
        self._kept: dict[object, tuple[Sheet, Anchors]] = {}

    def draw(
        self,
        canvas: Canvas,
        scene: Scene,
        zoo: ZooView,
        style: object,
        draw: Callable[[Canvas, Scene, ZooView], object],
    ) -> None:
        """`style` tells apart the different ways to `draw` a zoo."""
        size = canvas.width, canvas.height, canvas.sheet.colourless
        key = size, canvas.upright, style, _looks(scene, zoo)
        if (kept := self._kept.pop(key, None)) is None:
            kept = Sheet(*size), {}
            kept[0].upright = canvas.upright
            draw(Canvas(kept[0]), replace(scene, anchors=kept[1]), zoo)
            if len(self._kept) >= _MOST:
                del self._kept[next(iter(self._kept))]
        sheet, anchors = self._kept[key] = kept
        left, top = canvas.left, canvas.top
        canvas.paste(sheet)
        canvas.sheet.overflow += sheet.overflow
        canvas.sheet.spots += [spot._replace(x=spot.x + left, y=spot.y + top) for spot in sheet.spots]
        scene.anchors.update({target: (x + left, y + top) for target, (x, y) in anchors.items()})
