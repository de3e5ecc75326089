"""The table on a narrow screen: the trucks, a tab for each zoo, one zoo, and the decision at the bottom."""

from functools import partial

from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.kit.text import cut, short_names
from tui.words.line import Line, styled
from tui.words.wording import say
from tui.zooloretto.play.outcome import points_text
from tui.zooloretto.table.layout import pen_rows
from tui.zooloretto.table.scale import CHIPS
from tui.zooloretto.table.scene import Scene
from tui.zooloretto.table.zoo import coins_now, is_out

DEPOT_ROWS = 6
ZOO_ROWS = pen_rows(CHIPS) + 3
BOARD_ROWS = DEPOT_ROWS + TOUCH_ROWS + ZOO_ROWS
WIDEST = 56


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
