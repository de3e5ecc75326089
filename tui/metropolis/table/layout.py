"""Where the ring, its middle, the sidebar and the log go in a window of any size."""

from functools import lru_cache
from typing import NamedTuple

from metropolis.model.board import SIZE

ACROSS = 11
"""Squares along one side of the ring, corners included."""
LEAST_PITCH, MOST_PITCH = 7, 13
MOST_SQUARE_ROWS = 4
SIDEBAR, WIDE_SIDEBAR, MOST_SIDEBAR = 29, 36, 44
LEAST_LOG_ROWS, MOST_LOG_ROWS = 3, 8
LEAST_SEAT_ROWS = 4


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Layout(NamedTuple):
    squares: tuple[Box, ...]
    middle: Box
    sidebar: Box | None
    log: Box | None
    """Below the ring. Without room there, the log and the players go in the middle."""


def grid_place(square: int) -> tuple[int, int]:
    """A square's column and row. GO is at the bottom right."""
    last = ACROSS - 1
    side, step = divmod(square, last)
    return ((last - step, last), (0, last - step), (step, 0), (last, step))[side]


_SQUARE_AT = {grid_place(square): square for square in range(SIZE)}


def square_towards(square: int, across: int, down: int) -> int:
    """The next square in a direction on the screen, over the middle or round the edge if need be."""
    column, row = grid_place(square)
    places = (((column + across * n) % ACROSS, (row + down * n) % ACROSS) for n in range(1, ACROSS + 1))
    return next(_SQUARE_AT[place] for place in places if place in _SQUARE_AT)


def _ring_width(pitch: int) -> int:
    # The squares at the sides are two cells wider than the others, and need no gap between them.
    return ACROSS * pitch + 3


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, players: int) -> Layout:
    rows = min(height // ACROSS, MOST_SQUARE_ROWS)
    ring_height = ACROSS * rows
    log_rows = min(height - ring_height, MOST_LOG_ROWS) if height - ring_height >= LEAST_LOG_ROWS else 0
    full_height = ring_height + log_rows
    side = 0
    if width >= _ring_width(LEAST_PITCH) + SIDEBAR and full_height >= LEAST_SEAT_ROWS * players:
        side = WIDE_SIDEBAR if width >= _ring_width(10) + WIDE_SIDEBAR else SIDEBAR
    pitch = min((width - side - 3) // ACROSS, MOST_PITCH)
    ring_width = _ring_width(pitch)
    side = side and min(width - ring_width, MOST_SIDEBAR)
    left, top = (width - ring_width - side) // 2, (height - full_height) // 2

    def box(square: int) -> Box:
        column, row = grid_place(square)
        x = left + (column * pitch + 2 if column else 0)
        return Box(x, top + row * rows, pitch - 1 if 0 < column < ACROSS - 1 else pitch + 1, rows)

    return Layout(
        tuple(map(box, range(SIZE))),
        Box(left + pitch + 2, top + rows, (ACROSS - 2) * pitch - 1, ring_height - 2 * rows),
        Box(left + ring_width + 1, top, side - 1, full_height) if side else None,
        Box(left + 1, top + ring_height, ring_width - 2, log_rows) if log_rows else None,
    )
