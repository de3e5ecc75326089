"""The zoos that are not in the middle: fenced if there is room, else as cards, else a line or a tab each."""

from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, short_names
from tui.words.i18n import _, pgettext
from tui.words.line import Line, styled
from tui.words.wording import money, say
from tui.zooloretto.play.outcome import points_text
from tui.zooloretto.play.targets import place_target
from tui.zooloretto.play.tiles import pen_number
from tui.zooloretto.table.barn import draw_stacks
from tui.zooloretto.table.chips import STALL_SPACE, chip, free_space, pen_summary
from tui.zooloretto.table.scene import Scene
from tui.zooloretto.table.zoo import coins_now, earning, is_out, owner_label, sign
from zooloretto import BARN, Enclosure, ZooView

_PEN_COLUMN, _LEAST_BARN = 8, 20


def _spaces(pen: Enclosure, gap: str) -> Line:
    animals = [*map(chip, pen.animals), *[free_space()] * pen.room]
    stalls = [*map(chip, pen.stalls), *[free_space(STALL_SPACE)] * pen.stall_room]
    return Line(Line.join(gap, animals), " ", Line.join(gap, stalls))


def draw_card(canvas: Canvas, scene: Scene, zoo: ZooView) -> None:
    canvas.on_click(partial(scene.open_zoo, zoo.seat))
    acting = zoo.seat == scene.mover
    canvas.frame("", scene.cast.colour(zoo.seat) if acting else "faint")
    edge, inside = canvas.inset(1), canvas.inset(1, 1)
    start = edge.right(0, Line(" ", coins_now(scene, zoo), " "))
    edge.put(0, 0, Line(owner_label(scene, zoo, start - 6), " "))
    score = say("score {score}", score=styled(points_text(zoo.score), "bold text"))
    edge.right(edge.height - 1, Line(" ", score, " "), "dim", partial(scene.open_score, zoo.seat))
    if is_out(scene, zoo):
        edge.put(0, edge.height - 1, Line(" ", _("sitting out"), " "), "italic dim")
    for y, (pen, scoring) in enumerate(zip(zoo.enclosures, earning(scene, zoo), strict=True)):
        row = inside.sub(0, y, height=1)
        row.tint("grass")
        mark = scene.show(row, place_target(zoo.seat, pen.place))
        row.put(0, 0, str(pen_number(pen.place)), "bold ink on gold" if mark else "dim")
        x = row.put(1, 0, _spaces(pen, " " if inside.width >= 36 else ""))
        row.right(
            0, cut(mark.badge() if mark and mark.note else sign(pen.plot, scoring, "dim"), row.width - x)
        )
    for y, plot in enumerate(zoo.unopened, len(zoo.enclosures)):
        cost = money(scene.view.costs["expand"])
        x = inside.put(0, y, Line(pen_number(plot.place), " ", _("expand"), " ", cost), "faint")
        inside.right(y, cut(str(sign(plot)), inside.width - x), "faint")
    barn = inside.sub(0, len(zoo.enclosures) + len(zoo.unopened))
    barn.tint("earth")
    scene.show(barn, place_target(zoo.seat, BARN))
    if not zoo.barn:
        barn.put(1, 0, _("The barn is empty."), "faint")
    draw_stacks(barn, scene, zoo)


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
        label = short_names(scene.cast.label(zoo.seat), tab.width - 2)
        tab.put(0, 0, styled(str(label), "strike dim") if is_out(scene, zoo) else label)
        start = tab.right(1, say("{score}pt", score=points_text(zoo.score)), "bold")
        turn = styled("▸" if zoo.seat == scene.mover else " ", "bold gold")
        tab.put(0, 1, cut(Line(turn, coins_now(scene, zoo)), start))
