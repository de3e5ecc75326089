"""One zoo in full: its owner, fenced enclosures side by side, stalls on the path below, and the barn."""

from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of, wrap
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, styled
from tui.words.wording import money, say, signed_money
from tui.zooloretto.play import art
from tui.zooloretto.play.keys import ZOOS
from tui.zooloretto.play.outcome import points_text
from tui.zooloretto.play.targets import place_target, tile_target
from tui.zooloretto.play.tiles import pen_number
from tui.zooloretto.table.barn import draw_barn
from tui.zooloretto.table.chips import STALL_SPACE, free_space, purse
from tui.zooloretto.table.layout import pen_rows
from tui.zooloretto.table.scale import CHIPS, LARGE, SMALL, TileScale
from tui.zooloretto.table.scene import Mark, Scene
from zooloretto import Enclosure, Plot, ZooView

_CHIPS_WIDTH = 9


def owner_label(scene: Scene, zoo: ZooView, cells: int) -> Line:
    """The key that opens the zoo, and whose it is. An arrow marks whose turn it is."""
    key = cut(ZOOS[zoo.seat].cap, 1, "")
    name = scene.label(zoo.seat, cells)
    return Line(Line(key, "▸" if zoo.seat == scene.mover else " ", style="bold gold"), name)


def coins_now(scene: Scene, zoo: ZooView) -> Line:
    change = scene.coin_changes.get(zoo.seat)
    return styled(signed_money(change), "bold") if change else purse(zoo.coins)


def is_out(scene: Scene, zoo: ZooView) -> bool:
    view = scene.view
    return zoo.sitting_out and view.phase != "over" and not (view.phase == "place" and view.turn == zoo.seat)


def sign(plot: Plot, earning: str = "", colour: str = "text") -> Line:
    """Points when full and when one short, with the one that counts now underlined, and the coins."""
    full, short = (
        styled(points, "bold underline" if earning == kind else "")
        for kind, points in (("full", plot.full), ("one_short", plot.one_short))
    )
    coins = styled(f" +{money(plot.coins)}", "gold") if plot.coins else ""
    return Line(full, "/", short, coins, style=colour)


def draw_owner(canvas: Canvas, scene: Scene, zoo: ZooView) -> None:
    wide, points = canvas.width > 40, styled(points_text(zoo.score), "bold text")
    score = styled(say(N_("score {score}") if wide else N_("{score}pt"), score=points), "dim")
    resting = _("sitting out") if canvas.width > 50 else pgettext("zooloretto", "out")
    gap, coins = " " * (1 + wide), coins_now(scene, zoo)
    out = styled(gap + resting if is_out(scene, zoo) else "", "italic dim")
    room = canvas.width - width_of(Line(gap, coins, gap, score, out)) - 4
    x = canvas.put(0, 0, owner_label(scene, zoo, min(room, 28)), click=partial(scene.open_zoo, zoo.seat))
    x = canvas.put(x, 0, Line(gap, coins, gap))
    x = canvas.put(x, 0, score, click=partial(scene.open_score, zoo.seat))
    x = canvas.put(x, 0, out)
    if width_of(kind := scene.cast.kind(zoo.seat)) + x + 3 < canvas.width:
        canvas.inset(1).right(0, kind, "dim")


def _draw_fence(canvas: Canvas, mark: Mark | None, built: bool) -> None:
    rail, post, side = "━╋┃" if mark and mark.selected else "─┼│" if built else "╌·╎"
    style = "bold gold" if mark else art.WOOD if built else "faint"
    run = ((post + rail) * canvas.width)[: canvas.width - 2] + rail + post
    canvas.put(0, 0, run, style)
    canvas.put(0, canvas.height - 1, run, style)
    for x in (0, canvas.width - 1):
        canvas.sub(x, 1, 1).lines(0, [side] * (canvas.height - 2), style)


def _slots(canvas: Canvas, scale: TileScale, count: int) -> list[Canvas]:
    """Two to a row."""
    spare = canvas.width - 2 * scale.width
    left = spare // 3
    pitch = scale.width + spare - 2 * left
    return [
        canvas.sub(left + index % 2 * pitch, index // 2 * scale.height, scale.width, scale.height)
        for index in range(count)
    ]


def _draw_animals(canvas: Canvas, pen: Enclosure, scale: TileScale) -> None:
    for index, slot in enumerate(_slots(canvas, scale, 6)):
        if index < len(pen.animals):
            scale.tile(slot, pen.animals[index])
        elif index < pen.plot.spaces:
            scale.scenery(slot, "grass")
            scale.label(slot, free_space())
        else:
            scale.scenery(slot, "tree" if index % 2 else "pond")


def _draw_mascot(canvas: Canvas, pen: Enclosure) -> Canvas:
    """A wide enclosure of chips has one picture for them all. Returns the room left for the chips."""
    for scale in (LARGE, SMALL):
        if canvas.width >= scale.width + _CHIPS_WIDTH:
            lawn = canvas.sub(width=scale.width + min(canvas.width - scale.width - _CHIPS_WIDTH, 2))
            lawn.tint(art.LAWN)
            draw = scale.picture if pen.species else scale.scenery
            draw(lawn.middle(scale.width, scale.height - 1), pen.species or "grass")
            return canvas.sub(lawn.width)
    return canvas


def _draw_stalls(canvas: Canvas, scene: Scene, zoo: ZooView, pen: Enclosure, scale: TileScale) -> None:
    for index, slot in enumerate(_slots(canvas, scale, pen.plot.stall_spaces)):
        if index < len(pen.stalls):
            target = tile_target(zoo.seat, pen.place, pen.stalls[index])
            scene.show(slot.with_row_above() if slot.upright else slot, target)
            scale.picture(slot, target.tile)
            scale.label(slot, scene.lit_chip(target.tile, [target]))
        else:
            scale.scenery(slot, "plot")
            scale.label(slot, free_space(STALL_SPACE))


def _draw_pen(canvas: Canvas, scene: Scene, zoo: ZooView, plot: Plot, scale: TileScale, scoring: str) -> None:
    number = pen_number(plot.place)
    pen = zoo.enclosures[number - 1] if number <= len(zoo.enclosures) else None
    mark = scene.show(canvas, place_target(zoo.seat, plot.place))
    fenced = canvas.sub(height=canvas.height - scale.height)
    if pen:
        fenced.tint("grass")
    _draw_fence(fenced, mark, pen is not None)
    inside, colour = fenced.inset(1, 1), "text" if pen else "dim"
    words = sign(plot, scoring, colour)
    fenced.put(1, 0, f" {number} ", "bold gold" if mark else f"bold {colour}")
    if scale is CHIPS:
        if pen:
            inside = _draw_mascot(inside, pen)
        inside.centre(0, cut(words, inside.width))
        inside = inside.sub(0, 1)
    else:
        fenced.inset(2).right(0, Line(" ", cut(words, fenced.width - 8), " "))
    if mark:
        fenced.centre(fenced.height - 1, cut(mark.badge(), fenced.width))
    if pen:
        if scale is not CHIPS:
            inside.tint(art.LAWN)
        _draw_animals(inside, pen, scale)
        _draw_stalls(
            canvas.sub(inside.left - canvas.left, fenced.height, inside.width), scene, zoo, pen, scale
        )
    else:
        lines = [*wrap(_("expand"), inside.width), cut(money(scene.view.costs["expand"]), inside.width)]
        for y, line in enumerate(lines, (inside.height - len(lines)) // 2):
            inside.centre(y, line, "dim")


def _draw_pens(canvas: Canvas, scene: Scene, zoo: ZooView, scale: TileScale) -> None:
    plots = [*(pen.plot for pen in zoo.enclosures), *zoo.unopened]
    scoring: list[str] = [line.kind for line in scene.view.score_lines(zoo.seat)[: len(zoo.enclosures)]]
    scoring += [""] * len(zoo.unopened)
    posts = [(canvas.width - 1) * index // len(plots) for index in range(len(plots) + 1)]
    if scale is not CHIPS:
        canvas.sub(0, canvas.height - scale.height).tint(art.PATH)

    def layer(index: int) -> tuple[int, int]:
        """Neighbours share a fence, which looks as the one that matters more wants it."""
        mark = scene.marks.get(place_target(zoo.seat, plots[index].place))
        return 1 + mark.selected if mark else 0, -index

    for index in sorted(range(len(plots)), key=layer):
        part = canvas.sub(posts[index], 0, posts[index + 1] - posts[index] + 1)
        _draw_pen(part, scene, zoo, plots[index], scale, scoring[index])


def draw_zoo(canvas: Canvas, scene: Scene, zoo: ZooView, scale: TileScale) -> None:
    top = 0 if canvas.upright else 1  # There, a tab says whose it is.
    if top:
        draw_owner(canvas.sub(height=1), scene, zoo)
    _draw_pens(canvas.sub(0, top, height=pen_rows(scale)), scene, zoo, scale)
    draw_barn(canvas.sub(0, top + pen_rows(scale)), scene, zoo, scale)
