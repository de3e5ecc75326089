"""The table on a narrow screen: a small ring on top, the log, and the decision at the bottom."""

from functools import lru_cache

from metropolis.model.board import SIZE
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.metropolis.table import cards, dice
from tui.metropolis.table.layout import ACROSS, Box, Layout, grid_place
from tui.metropolis.table.middle import draw_backdrop, draw_card, draw_throw
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.players import draw_player_lines
from tui.metropolis.table.ring import SMALL_NAME_CELLS

MOST_PITCH = 5
RING_ROWS = ACROSS * TOUCH_ROWS
LOW_RING_ROWS = ACROSS - 2 + 2 * TOUCH_ROWS
LEAST_LOG_ROWS, LEAST_CITY_ROWS = 3, 6


def rows_above_panel(canvas: Canvas, view: BoardView) -> int:
    return canvas.height - 1 - view.table.panel.size(canvas.width - 2, canvas.height - 1)[1]


@lru_cache(maxsize=16)
def lay_out_upright(width: int, rows: int) -> Layout:
    """A panel never covers part of the ring: the sides shrink to a row a square, and then it goes."""
    if rows < LOW_RING_ROWS:
        return Layout((), Box(0, 0, width, rows), None, None)
    pitch = min(width // ACROSS, MOST_PITCH)
    left, last = (width - ACROSS * pitch) // 2, ACROSS - 1
    side_width, side_rows = (pitch, TOUCH_ROWS) if rows >= RING_ROWS else (pitch + SMALL_NAME_CELLS, 1)
    middle = Box(left + side_width, TOUCH_ROWS, ACROSS * pitch - 2 * side_width, (ACROSS - 2) * side_rows)

    def box(square: int) -> Box:
        x, y = grid_place(square)
        if y in (0, last):
            return Box(left + x * pitch, y and middle.y + middle.height, pitch, TOUCH_ROWS)
        return Box(
            middle.x + middle.width if x else left, middle.y + (y - 1) * side_rows, side_width, side_rows
        )

    bottom = middle.height + 2 * TOUCH_ROWS
    log = Box(1, bottom, width - 2, rows - bottom) if rows - bottom >= LEAST_LOG_ROWS else None
    return Layout(tuple(map(box, range(SIZE))), middle, None, log)


def draw_upright(canvas: Canvas, view: BoardView, layout: Layout) -> None:
    """All but the ring."""
    view.draws_banner = False
    _draw_middle(canvas.sub(*layout.middle), view, layout)
    if layout.log:
        view.table.draw_log(canvas.sub(*layout.log))
    view.table.draw_panel(canvas.sub(0, rows_above_panel(canvas, view)))


def _draw_middle(canvas: Canvas, view: BoardView, layout: Layout) -> None:
    seats, with_log = len(view.game.order), not layout.log
    players = canvas.sub(0, int(canvas.height > seats + cards.LEAST_ROWS + 1), height=seats)
    draw_player_lines(players, view, with_places=not layout.squares)
    gap = min(max(canvas.height - seats - cards.LEAST_ROWS, int(canvas.height > seats + dice.DIE_ROWS)), 2)
    stage = canvas.sub(1, seats + gap, canvas.width - 2)
    card = stage.sub(stage.width - cards.WIDTH, 0, height=cards.MOST_ROWS)
    if card.height >= cards.LEAST_ROWS and draw_card(card, view, not with_log and view.table.acting is None):
        if view.motion.dice:
            dice.draw_dice(stage.sub(1), view.motion.dice, stacked=True)
    elif with_log and view.table.session.shown and 0 < stage.height < dice.DIE_ROWS + 1 + LEAST_LOG_ROWS:
        view.table.draw_log(stage)
    elif stage.height >= dice.DIE_ROWS:
        draw_throw(stage, view)
        rest = stage.sub(0, dice.DIE_ROWS + 1)
        if with_log and view.table.session.shown:
            view.table.draw_log(rest)
        elif rest.height >= LEAST_CITY_ROWS:
            draw_backdrop(rest)
