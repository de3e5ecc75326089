"""Metropolis in the statistics: rent, trades, auctions and colours, inside a heat map of the board."""

from engine.stats.careers import Career
from metropolis import SQUARES
from tui.art.colours import mix
from tui.kit.canvas import Canvas
from tui.metropolis.play.figures import MetropolisFigures, best_groups, landings_of
from tui.metropolis.play.skins import skin
from tui.metropolis.table.layout import ACROSS, grid_place
from tui.metropolis.table.short_names import short_name
from tui.table.figures import draw_bars, draw_rows
from tui.words.i18n import _
from tui.words.line import styled
from tui.words.wording import money

COLD, WARM, HOT = "#1b202b", "#6a5a33", "#ffe9a8"
_SIGNS = {"go": "←", "jail": "╫", "parking": "P", "go-to-jail": "↙", "chance": "?", "chest": "≡", "tax": "−"}


def _heat(share: float) -> str:
    return mix(COLD, WARM, 2 * share) if share < 0.5 else mix(WARM, HOT, 2 * share - 1)


def draw_figures(canvas: Canvas, career: Career) -> None:
    pitch, rows = min(canvas.width // ACROSS, 12), min(canvas.height // ACROSS, 2)
    ring = canvas.middle(ACROSS * pitch, ACROSS * rows)
    _draw_ring(ring, pitch, rows, landings_of(career))
    inside = ring.inset(pitch + 2, rows)
    inside.centre(inside.height - 1, _("Around the edge: each square's share of landings"), "dim")
    body = inside.sub(0, rows - 1 + (rows > 1), height=inside.height - 3 * rows + 1)
    half = body.width // 2
    body.put(0, 0, _("In all games"), "bold")
    draw_rows(body.sub(0, 1, half - 2), MetropolisFigures().rows(career))
    body.put(half + 1, 0, _("Best colours, by rent"), "bold")
    bars = [
        (skin().colour_name(group), rent, money(rent), skin().colour(group))
        for group, rent in best_groups(career)
    ]
    draw_bars(body.sub(half + 1, 1), bars)


def _draw_ring(ring: Canvas, pitch: int, rows: int, landings: list[int]) -> None:
    total, ordered = sum(landings) or 1, sorted(landings)
    # Jail is visited far more than any other square, and would leave the rest all cold.
    low, high = ordered[0], max(ordered[-2], ordered[0] + 1)
    for square, count in zip(SQUARES, landings, strict=True):
        column, row = grid_place(square.square)
        heat = round(min((count - low) / (high - low), 1), 1)
        cell = ring.sub(column * pitch, row * rows, pitch, rows).fill(_heat(heat))
        ink = "bold #12151c" if heat >= 0.7 else "#f2eee2"
        sign = styled("█", f"art {skin().colour(square.group)}") if square.group else _SIGNS[square.kind]
        cell.put(0, 0, sign, ink)
        if rows > 1:
            cell.put(2, 0, short_name(square.square, pitch - 2), ink)
        cell.sub(width=pitch - 1).right(rows - 1, f"{count / total:.{int(count < 0.0995 * total)}%}", ink)
