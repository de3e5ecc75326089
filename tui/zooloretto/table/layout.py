"""Divides the window: the trucks on top, one zoo and the panel below them, then the other zoos."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tui.zooloretto.table.scale import CHIPS, LARGE, SMALL, TileScale

Box = tuple[int, int, int, int]

BARN_ROWS = 4
_LEAST_PANEL, _MOST_PANEL = 34, 56
_LEAST_RIVAL = 30
_LEAST_RIVAL_ROWS, _MOST_RIVAL_ROWS = 8, 12
_UNSEEN_ROWS, _CHAT_ROWS, _LOG_ROWS = 8, 5, 7
_PANEL_ROWS = 16


class Layout(NamedTuple):
    scale: TileScale
    pictured: bool
    """Whether the other zoos have pictures, or only a line each."""
    depot: Box
    zoo: Box
    panel: Box
    log: Box
    rivals: Box
    aside: Box | None
    """For the chat, or else the unseen tiles."""


def pen_rows(scale: TileScale) -> int:
    """Two fences, three rows of animals and one of stalls. Chips leave no room for the sign in the fence."""
    return 2 + 4 * scale.height + (scale is CHIPS)


def zoo_rows(scale: TileScale) -> int:
    return 1 + pen_rows(scale) + BARN_ROWS


def _least_width(scale: TileScale, pens: int) -> int:
    """Neighbouring pens share a fence. Chips need a cell between them."""
    return pens * (2 * scale.width + 1 + (scale is CHIPS)) + 1


def _depot_rows(scale: TileScale) -> int:
    return 3 if scale is CHIPS else scale.height + 2


def _choose(width: int, height: int, rivals: int, pens: int) -> tuple[TileScale, bool, int]:
    """Seeing every zoo's animals comes before the size of the pictures. Last come the rivals' rows."""
    for pictured, scale in product((True, False), (LARGE, SMALL, CHIPS)):
        rows = height - _depot_rows(scale) - zoo_rows(scale) - (2 if scale is CHIPS else 0)
        least = _LEAST_RIVAL_ROWS if pictured else rivals + 1
        widths = _least_width(scale, pens) + _LEAST_PANEL, pictured * rivals * _LEAST_RIVAL
        if rows >= least and max(widths) <= width:
            more = max(rows - least - 2, 0) // 2 * 2  # A herd stands in two rows, and the log wants some too.
            return scale, pictured, min(least + more, _MOST_RIVAL_ROWS) if pictured else least
    return CHIPS, False, rivals + 1


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, players: int, pens: int, chat: bool) -> Layout:
    rivals = players - 1
    scale, pictured, rival_rows = _choose(width, height, rivals, pens)
    roomy = pens * (11 if scale is CHIPS else 2 * scale.width + 3) + 1
    zoo_width = max(min(roomy, width - _LEAST_PANEL - 1), _least_width(scale, pens), width - _MOST_PANEL)
    depot, middle = _depot_rows(scale), zoo_rows(scale)
    spare = height - depot - middle - rival_rows
    side_x = zoo_width + (width - zoo_width > _LEAST_PANEL + 1)
    side_width = width - side_x
    aside: Box | None = None
    if scale is CHIPS:
        depot += spare > 3
        middle += min(max(spare - 5, 0), 4)
        log = (1, depot + middle + rival_rows, width - 2, height - depot - middle - rival_rows)
        panel = (side_x, depot, side_width, middle)
    else:
        middle += spare
        rows = min(_PANEL_ROWS, middle - _LOG_ROWS - _CHAT_ROWS * (chat and rivals > 1))
        panel = (side_x, depot, side_width, rows)
        log = (side_x, depot + rows, side_width, middle - rows)
    rivals_box = (0, depot + middle, width, rival_rows)
    if pictured and rivals == 1:
        rivals_box = (0, depot + middle, zoo_width, rival_rows)
        aside = (side_x, depot + middle, side_width, rival_rows)
    elif scale is not CHIPS and log[3] >= (rows := _CHAT_ROWS if chat else _UNSEEN_ROWS) + _LOG_ROWS:
        aside = (side_x, depot + middle - rows, side_width, rows)
        log = (*log[:3], log[3] - rows)
    return Layout(
        scale, pictured, (0, 0, width, depot), (0, depot, zoo_width, middle), panel, log, rivals_box, aside
    )
