"""The table on a narrow screen: a small ring on top, the log, and the decision at the bottom."""

from functools import lru_cache

from metropolis.model.board import SIZE
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.metropolis.table import cards, dice
from tui.metropolis.table.layout import ACROSS, Box, Layout, grid_place
from tui.metropolis.table.middle import draw_backdrop, draw_card, draw_throw
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.players import draw_player_lines

MOST_PITCH = 5
RING_ROWS = ACROSS * TOUCH_ROWS
LEAST_LOG_ROWS, LEAST_CITY_ROWS = 3, 6


@lru_cache(maxsize=4)
def lay_out_upright(width: int) -> Layout:
    pitch = min(width // ACROSS, MOST_PITCH)
    left = (width - ACROSS * pitch) // 2
    places = map(grid_place, range(SIZE))
    squares = tuple(Box(left + x * pitch, y * TOUCH_ROWS, pitch, TOUCH_ROWS) for x, y in places)
    middle = Box(left + pitch, TOUCH_ROWS, (ACROSS - 2) * pitch, RING_ROWS - 2 * TOUCH_ROWS)
    return Layout(squares, middle, None, None)


def draw_upright(canvas: Canvas, view: BoardView, layout: Layout) -> None:
    """All but the ring."""
    table = view.table
    view.draws_banner = False
    top = canvas.height - 1 - table.panel.size(canvas.width - 2, canvas.height - 1)[1]
    if top < RING_ROWS:
        top -= top % TOUCH_ROWS  # Half a square would be too small to tap.
    log = canvas.sub(1, RING_ROWS, canvas.width - 2, top - RING_ROWS)
    _draw_middle(canvas.sub(height=top).sub(*layout.middle), view, log.height < LEAST_LOG_ROWS)
    if log.height >= LEAST_LOG_ROWS:
        table.draw_log(log)
    table.draw_panel(canvas.sub(0, top))


def _draw_middle(canvas: Canvas, view: BoardView, with_log: bool) -> None:
    seats = len(view.game.order)
    if canvas.height < seats:
        return
    draw_player_lines(canvas.sub(0, int(canvas.height > seats + cards.LEAST_ROWS + 1), height=seats), view)
    stage = canvas.sub(1, seats + min(max(canvas.height - seats - cards.LEAST_ROWS, 0), 2), canvas.width - 2)
    card = stage.sub(stage.width - cards.WIDTH, 0, height=cards.MOST_ROWS)
    if card.height >= cards.LEAST_ROWS and draw_card(card, view, not with_log and view.table.acting is None):
        if view.motion.dice:
            dice.draw_dice(stage.sub(1), view.motion.dice, stacked=True)
    elif stage.height > dice.DIE_ROWS:
        draw_throw(stage, view)
        rest = stage.sub(0, dice.DIE_ROWS + 1)
        if with_log and view.table.session.shown:
            view.table.draw_log(rest)
        elif rest.height >= LEAST_CITY_ROWS:
            draw_backdrop(rest)
