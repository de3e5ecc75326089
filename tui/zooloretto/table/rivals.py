"""The zoos that are not in the middle: in pictures if there is room, else a line or a tab each."""

from functools import partial
from itertools import pairwise

from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, width_of
from tui.words.i18n import _, pgettext
from tui.words.line import Line, styled
from tui.words.wording import say, signed
from tui.zooloretto.play import art
from tui.zooloretto.play.outcome import points_text
from tui.zooloretto.play.targets import place_target
from tui.zooloretto.table.barn import draw_stacks
from tui.zooloretto.table.chips import STALL_SPACE, chip, free_space, pen_summary
from tui.zooloretto.table.scale import LARGE, SMALL, TINY
from tui.zooloretto.table.scene import Scene
from tui.zooloretto.table.zoo import coins_now, draw_owner, is_out, owner_label
from zooloretto import BARN, Enclosure, ZooView

_PEN_COLUMN, _LEAST_BARN = 8, 20


def _draw_herd(lawn: Canvas, pen: Enclosure) -> None:
    """Every animal and free space, as large as they fit, or else one picture for them all."""
    lawn.tint(art.LAWN)
    for spaces in (pen.plot.spaces, 1):
        for scale in (LARGE, SMALL, TINY):
            tall = scale.height - 1
            across = min(lawn.width // scale.width, spaces)
            if not across or (down := -(-spaces // across)) * tall > lawn.height:
                continue
            across = -(-spaces // down)
            pitch = min(lawn.width // across, scale.width + 2)
            herd = lawn.middle((across - 1) * pitch + scale.width, down * tall)
            for index in range(spaces):
                slot = herd.sub(index % across * pitch, index // across * tall, scale.width, tall)
                if index < len(pen.animals):
                    scale.picture(slot, pen.animals[index])
                else:
                    slot.centre(tall // 2, "·", "#f4f4f4")
            return


def _draw_pen(canvas: Canvas, scene: Scene, zoo: ZooView, pen: Enclosure, points: int) -> None:
    mark = scene.show(canvas, place_target(zoo.seat, pen.place))
    _draw_herd(canvas.sub(height=canvas.height - 2), pen)
    below = canvas.sub(0, canvas.height - 2)
    below.tint("select" if mark else "grass")
    end = below.put(0, 0, pen_summary(pen, " " * (below.width > 6)))
    stalls = [*map(chip, pen.stalls), *[free_space(STALL_SPACE)] * pen.stall_room]
    below.put(0, 1, Line.join(" " * (below.width > 6), stalls))
    if points and end + width_of(gained := signed(points)) < below.width:
        below.right(0, gained)
    if mark:
        canvas.centre(0, cut(mark.badge(), canvas.width))


def draw_pictured(canvas: Canvas, scene: Scene, zoo: ZooView) -> None:
    """The animals get the room. Signs and unbuilt plots are the same in every zoo, and are left out."""
    draw_owner(canvas.sub(height=1), scene, zoo)
    barn_rows = 1 + (len(zoo.barn) > canvas.width // 6 and canvas.height > 8)
    pens = canvas.sub(0, 1, height=canvas.height - 1 - barn_rows)
    posts = [(pens.width + 1) * index // len(zoo.enclosures) for index in range(len(zoo.enclosures) + 1)]
    for pen, line, (left, right) in zip(
        zoo.enclosures, scene.view.score_lines(zoo.seat), pairwise(posts), strict=False
    ):
        _draw_pen(pens.sub(left, 0, right - left - 1), scene, zoo, pen, line.points)
    barn = canvas.sub(0, canvas.height - barn_rows)
    barn.tint("earth")
    mark = scene.show(barn, place_target(zoo.seat, BARN))
    x = barn.put(0, 0, _("Barn"), "bold gold" if mark else "#b9835a")
    if not zoo.barn:
        barn.put(x + 1, 0, _("empty"), "dim")
    draw_stacks(barn.sub(x), scene, zoo)


def draw_brief(canvas: Canvas, scene: Scene, zoos: list[ZooView]) -> None:
    pens = max(len(zoo.enclosures) for zoo in zoos)
    name = 9 if canvas.width < 100 else 12
    coins_x, score_x, pens_x = name + 9, name + 15, name + 23
    gap = " " if pens_x + pens * (_PEN_COLUMN + 1) + _LEAST_BARN <= canvas.width else ""
    column = _PEN_COLUMN + len(gap)
    stalls_x = pens_x + pens * column
    barn_x = stalls_x + 3
    canvas.put(coins_x, 0, pad(_("coins"), 6, "right"), "dim")
    canvas.put(score_x, 0, pad(_("score"), 6, "right"), "dim")
    canvas.put(pens_x, 0, _("enclosures"), "dim")
    canvas.put(stalls_x - 4, 0, pad(_("stalls"), 6, "right"), "dim")
    canvas.put(barn_x + 1, 0, cut(_("barn"), canvas.width - barn_x - 1), "dim")
    for y, zoo in enumerate(zoos, 1):
        row = canvas.sub(0, y, height=1).on_click(partial(scene.open_zoo, zoo.seat))
        row.put(0, 0, owner_label(scene, zoo, name))
        if is_out(scene, zoo):
            row.put(name + 5, 0, pgettext("zooloretto", "out"), "italic dim")
        row.put(coins_x, 0, pad(coins_now(scene, zoo), 6, "right"))
        row.put(
            score_x, 0, pad(points_text(zoo.score), 6, "right"), "bold", partial(scene.open_score, zoo.seat)
        )
        for index, pen in enumerate(zoo.enclosures):
            row.put(pens_x + index * column, 0, pen_summary(pen, gap))
        stalls = sum(len(pen.stalls) for pen in zoo.enclosures)
        row.put(stalls_x + 1, 0, str(stalls), "text" if stalls else "dim")
        draw_stacks(row.sub(barn_x), scene, zoo)


def draw_zoo_tabs(canvas: Canvas, scene: Scene, focus: int) -> None:
    """Each player's name, coins and score. Whoever sits out is dimmed, and the open zoo's tab is lit."""
    zoos = scene.view.zoos
    pitch = (canvas.width + 1) // len(zoos)
    for zoo in zoos:
        tab = canvas.sub(zoo.seat * pitch, 0, pitch - 1).fill("select" if zoo.seat == focus else "panel")
        tab.on_click(partial(scene.open_score if zoo.seat == focus else scene.open_zoo, zoo.seat))
        label = scene.label(zoo.seat, tab.width - 2)
        tab.put(0, 0, styled(str(label), "strike dim") if is_out(scene, zoo) else label)
        start = tab.right(1, say("{score}pt", score=points_text(zoo.score)), "bold")
        turn = styled("▸" if zoo.seat == scene.mover else " ", "bold gold")
        tab.put(0, 1, cut(Line(turn, coins_now(scene, zoo)), start))
