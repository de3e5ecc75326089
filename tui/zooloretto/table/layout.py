"""Divides the window: the trucks on top, one zoo and the panel below them, then the other zoos."""

from functools import lru_cache
from typing import Literal, NamedTuple

from tui.zooloretto.table.scale import CHIPS, LARGE, SMALL, TileScale

Box = tuple[int, int, int, int]
RivalStyle = Literal["fenced", "low", "card", "brief"]
"""A fenced zoo with its barn below or, when low, beside it; a card with a line per enclosure; one line."""

BARN_ROWS = 4
_LEAST_PANEL, _MOST_PANEL = 34, 56
_LEAST_CARD, _LEAST_BARN = 30, 24
_UNSEEN_ROWS = 8
_PANEL_ROWS = 16


class Layout(NamedTuple):
    scale: TileScale
    rival_style: RivalStyle
    depot: Box
    zoo: Box
    panel: Box
    log: Box
    rivals: Box
    unseen: Box | None


def pen_rows(scale: TileScale) -> int:
    """Two fences, three rows of animals and one of stalls. Chips leave no room for the sign in the fence."""
    return 2 + 4 * scale.height + (scale is CHIPS)


def zoo_rows(scale: TileScale) -> int:
    return 1 + pen_rows(scale) + BARN_ROWS


def _least_width(scale: TileScale, pens: int) -> int:
    """Neighbouring pens share a fence. Chips need a cell between them."""
    return pens * (2 * scale.width + 1 + (scale is CHIPS)) + 1


def _rival_size(style: RivalStyle, rivals: int, pens: int) -> tuple[int, int]:
    """The least width of one, and the height of all."""
    return {
        "fenced": (_least_width(CHIPS, pens) + 1, zoo_rows(CHIPS)),
        "low": (_least_width(CHIPS, pens) + _LEAST_BARN, 1 + pen_rows(CHIPS)),
        "card": (_LEAST_CARD, pens + 4),
        "brief": (0, rivals + 1),
    }[style]


def _depot_rows(scale: TileScale) -> int:
    return 3 if scale is CHIPS else scale.height + 2


def _choose(width: int, height: int, rivals: int, pens: int) -> tuple[TileScale, RivalStyle]:
    """Seeing every zoo in full comes before the size of the pictures."""
    in_full: tuple[RivalStyle, ...] = ("fenced", "low", "card")
    scales = (LARGE, SMALL, CHIPS)
    tries = [(scale, style) for scale in scales for style in in_full]
    for scale, style in [*tries, *((scale, "brief") for scale in scales)]:
        rival_width, rival_rows = _rival_size(style, rivals, pens)
        rows = _depot_rows(scale) + zoo_rows(scale) + rival_rows + (2 if scale is CHIPS else 0)
        if rows <= height and max(_least_width(scale, pens) + _LEAST_PANEL, rivals * rival_width) <= width:
            return scale, style
    return CHIPS, "brief"


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, players: int, pens: int) -> Layout:
    rivals = players - 1
    scale, style = _choose(width, height, rivals, pens)
    rival_width, rival_rows = _rival_size(style, rivals, pens)
    roomy = pens * (11 if scale is CHIPS else 2 * scale.width + 3) + 1
    zoo_width = max(min(roomy, width - _LEAST_PANEL - 1), _least_width(scale, pens), width - _MOST_PANEL)
    depot, middle = _depot_rows(scale), zoo_rows(scale)
    spare = height - depot - middle - rival_rows
    side_x = zoo_width + (width - zoo_width > _LEAST_PANEL + 1)
    side_width = width - side_x
    unseen: Box | None = None
    if scale is CHIPS:
        depot += spare > 3
        middle += min(max(spare - 5, 0), 4)
        log = (1, depot + middle + rival_rows, width - 2, height - depot - middle - rival_rows)
        panel = (side_x, depot, side_width, middle)
    else:
        middle += spare
        panel = (side_x, depot, side_width, _PANEL_ROWS)
        log = (side_x, depot + _PANEL_ROWS, side_width, middle - _PANEL_ROWS)
    rivals_box = (0, depot + middle, width, rival_rows)
    if style != "brief" and rivals == 1 and rival_width <= zoo_width:
        rivals_box = (0, depot + middle, zoo_width + 1, rival_rows)
        unseen = (side_x, depot + middle, side_width, rival_rows)
    elif scale is not CHIPS and log[3] >= _UNSEEN_ROWS + 5:
        unseen = (side_x, depot + middle - _UNSEEN_ROWS, side_width, _UNSEEN_ROWS)
        log = (*log[:3], log[3] - _UNSEEN_ROWS)
    return Layout(
        scale, style, (0, 0, width, depot), (0, depot, zoo_width, middle), panel, log, rivals_box, unseen
    )
