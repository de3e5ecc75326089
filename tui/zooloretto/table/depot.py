"""The top of the table: the two piles with the tile just drawn, and the trucks."""

from typing import NamedTuple

from tui.kit.canvas import Canvas
from tui.kit.text import cut, short_names, width_of
from tui.words.i18n import _, pgettext
from tui.words.line import Line, styled
from tui.zooloretto.play import art
from tui.zooloretto.play.targets import PILE, truck_target
from tui.zooloretto.play.tiles import truck_name
from tui.zooloretto.table.chips import CHIP, chip, free_space
from tui.zooloretto.table.scale import CHIPS, LARGE, SMALL, TileScale, only_shapes, paint
from tui.zooloretto.table.scene import Mark, Scene
from zooloretto import Tile, TruckView, View

_PICTURE_ROWS = SMALL.height + 2
_LEAST_CAB, _MOST_CAB = 2, 6
_WIDE_PILES, _LEAST_BAY = 15, 14


class Depot(NamedTuple):
    """What the top of the table shows, which lags behind the state while a move is in motion."""

    view: View
    first_pile: int
    """The size of the draw pile when the game began."""
    drawn: Tile | None
    leaving: tuple[int, float] | None
    """A truck that is driving off, and how far it has come, from 0 to 1."""


def _draw_countdown(canvas: Canvas, depot: Depot) -> None:
    """The end pile, then what is left of the draw pile, which shrinks towards it."""
    view, end_cells = depot.view, 2
    room = canvas.width - end_cells
    left = min(-(-room * view.draw_pile // max(depot.first_pile, 1)), room)
    end = styled("▒" * end_cells if view.end_pile else " " * end_cells, "bad")
    canvas.put(0, 0, Line(end, styled("█" * left, "info"), styled("░" * (room - left), "faint")))


def _draw_count(canvas: Canvas, y: int, name: str, count: int, style: str) -> None:
    start = canvas.right(y, str(count), f"bold {style}")
    canvas.put(0, y, cut(name, start - 1), "dim")


def _draw_piles(canvas: Canvas, scene: Scene, depot: Depot) -> None:
    view = depot.view
    mark = scene.show(canvas, PILE)
    pictured = canvas.height >= _PICTURE_ROWS
    top = canvas.height - 3 if pictured else 0
    names = (
        (_("draw pile"), _("end pile"))
        if canvas.width > 11
        else (pgettext("zooloretto", "pile"), pgettext("zooloretto", "end"))
    )
    _draw_count(canvas, top, names[0], view.draw_pile, "gold" if mark else "text")
    _draw_count(canvas, top + 2, names[1], view.end_pile, "bad" if view.last_round else "dim")
    if depot.drawn and not pictured:
        canvas.put(0, 1, Line(styled(" ▸ ", "bold gold"), chip(depot.drawn)))
    else:
        _draw_countdown(canvas.sub(0, top + 1, height=1), depot)
    if pictured:
        card = canvas.sub(0, top - SMALL.height + 1, SMALL.width, SMALL.height - 1)
        if depot.drawn:
            card.tint(art.LAWN)
            canvas.right(top - 2, chip(depot.drawn))
        SMALL.picture(card, depot.drawn or "back")


def _cargo(canvas: Canvas, truck: TruckView, scale: TileScale, pitch: int) -> None:
    for index in range(truck.spaces):
        slot = canvas.sub(index * pitch, 0, scale.width)
        if slot.width < scale.width:
            return  # It has driven out of sight.
        if index < len(truck.tiles):
            scale.tile(slot, truck.tiles[index])
        else:
            scale.label(slot, free_space())


def _number(truck: TruckView, mark: Mark | None) -> Line:
    if mark and mark.selected:
        return styled(f"▸{truck.number + 1} ", "bold ink on gold")
    return styled(f" {truck.number + 1} ", "bold gold on ground" if mark else "bold dim on ground")


def _draw_outlined(canvas: Canvas, truck: TruckView, mark: Mark | None, has_cab: bool) -> None:
    inner = truck.spaces * (CHIP + 1) - 1
    wheels = "o" + "─" * (inner - 2) + "o" if inner < 7 else "─o" + "─" * (inner - 4) + "o─"
    ends = ("┬─╮", "│ ╰╮", "┴─o╯") if has_cab else ("╮", "│", "╯")
    rows = ("╭" + "─" * inner, "│" + " " * inner, "╰" + wheels)
    for y, (row, end) in enumerate(zip(rows, ends, strict=True)):
        canvas.put(0, y, (row + end)[: canvas.width], "gold" if mark else "dim")
    if canvas.width > CHIP:
        canvas.put(1, 0, _number(truck, mark))
    _cargo(canvas.sub(1, 1), truck, CHIPS, CHIP + 1)
    if mark and mark.note:
        badge = cut(mark.badge(), canvas.width - 5)
        canvas.put(max(inner + 1 - width_of(badge), 4), 0, badge)


def _draw_pictured(canvas: Canvas, truck: TruckView, mark: Mark | None, scale: TileScale, room: int) -> None:
    pitch = scale.width + ((room - _MOST_CAB) // 3 > scale.width) + (scale is CHIPS and room > 20)
    width, rows, bed = truck.spaces * pitch + (pitch == CHIP + 1), max(scale.height, 3), canvas.height - 2
    box = canvas.sub(0, bed - rows, width, rows)
    box.tint(art.CRATES[0])
    if scale is CHIPS:
        _cargo(box.sub(1, 1), truck, scale, pitch)
    else:
        box.sub(pitch, 0, pitch).tint(art.CRATES[1])
        _cargo(box.sub(pitch - scale.width), truck, scale, pitch)
    cab = min(room - width, _MOST_CAB)
    paint(canvas, width, bed - 3, art.cab(cab, "y" if mark and mark.selected else "r"))
    paint(canvas, 0, bed, art.chassis(width + cab))
    if canvas.width >= width + cab:
        canvas.sub(width=width + cab).centre(bed, _number(truck, mark))
        if mark and not mark.worth:
            canvas.sub(width=width + cab).centre(bed + 1, cut(mark.badge(), width + cab))


def _draw_taken(canvas: Canvas, scene: Scene, truck: TruckView) -> None:
    """An empty parking bay, marked out in the colour of whoever drove the truck away."""
    taker = truck.taken_by
    bay = canvas.sub(height=max(canvas.height - 1, 3))
    colour = "faint" if taker is None else scene.cast.colour(taker)
    for y in (0, bay.height - 1):
        bay.put(0, y, "╌" * bay.width, colour)
    bay.put(1, 0, Line(" ", cut(truck_name(truck.number), bay.width - 3), " "), "dim")
    who = (
        pgettext("zooloretto", "taken")
        if taker is None
        else short_names(scene.cast.label(taker), bay.width - 4)
    )
    bay.centre(bay.height // 2, who, "dim")


def _cargo_scale(room: int, rows: int) -> TileScale:
    fitting = (
        scale for scale in (LARGE, SMALL) if 3 * scale.width + _LEAST_CAB <= room and scale.height + 2 <= rows
    )
    return next(fitting, CHIPS)


def _pile_width(width: int, trucks: int, rows: int) -> int:
    """The piles give up a few cells if that lets the trucks fit, or carry pictures."""
    if width < _WIDE_PILES + trucks * _LEAST_BAY:
        return width - trucks * _LEAST_BAY
    wide, narrow = (_cargo_scale((width - piles) // trucks - 1, rows) for piles in (_WIDE_PILES, 12))
    return _WIDE_PILES if wide is narrow else 12


def _bays(canvas: Canvas, trucks: int) -> list[Canvas]:
    """The piles' place, and then each truck's. Upright, they stand in two rows."""
    if canvas.upright:
        across, rows = 2 if trucks < 4 else 3, canvas.height // 2
        pitch = (canvas.width + 1) // across
        return [
            canvas.sub(at % across * pitch, at // across * rows, pitch - 1, rows) for at in range(trucks + 1)
        ]
    piles = _pile_width(canvas.width, trucks, canvas.height)
    pitch = (canvas.width - piles) // trucks
    bays = [canvas.sub(piles + truck * pitch, 0, pitch - 1) for truck in range(trucks)]
    return [canvas.sub(width=piles - 1).inset(piles == _WIDE_PILES), *bays]


def draw_depot(canvas: Canvas, scene: Scene, depot: Depot) -> None:
    trucks = depot.view.trucks
    piles, *bays = _bays(canvas, len(trucks))
    _draw_piles(piles, scene, depot)
    for truck, bay in zip(trucks, bays, strict=False):
        room, scale = bay.width, _cargo_scale(bay.width, bay.height)
        mark = scene.show(bay, truck_target(truck.number))
        if depot.leaving and depot.leaving[0] == truck.number:
            bay = bay.sub(round(depot.leaving[1] * room))
        if truck.taken:
            _draw_taken(bay, scene, truck)
        elif bay.height >= _PICTURE_ROWS and not (scale is CHIPS and only_shapes(canvas)):
            _draw_pictured(bay, truck, mark, scale, room)
        else:
            _draw_outlined(bay.sub(0, bay.height - 4), truck, mark, room >= 16)
        if mark and bay.height > 3:
            fitting = (worth for worth in mark.worth if width_of(worth) <= bay.width)
            bay.put(0, bay.height - 1, next(fitting, ""))
