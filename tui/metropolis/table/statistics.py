"""Metropolis in the statistics: rent, trades, auctions and colours, inside a heat map of the board."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from metropolis import GROUPS, SQUARES
from tui.art.colours import mix
from tui.kit.canvas import Canvas
from tui.metropolis.play.skins import skin
from tui.metropolis.table.layout import ACROSS, grid_place
from tui.metropolis.table.short_names import short_name
from tui.table.figures import Figures, draw_bars, draw_rows
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

if TYPE_CHECKING:
    from engine.stats.careers import Career

COLD, WARM, HOT = "#1b202b", "#6a5a33", "#ffe9a8"
_SIGNS = {"go": "←", "jail": "╫", "parking": "P", "go-to-jail": "↙", "chance": "?", "chest": "≡", "tax": "−"}


def _heat(share: float) -> str:
    return mix(COLD, WARM, 2 * share) if share < 0.5 else mix(WARM, HOT, 2 * share - 1)


def _landings(career: "Career") -> list[int]:
    return [career.tally[f"landed:{square.square}"] for square in SQUARES]


def _best_groups(career: "Career") -> list[tuple[str, int]]:
    rents = [(group, career.tally[f"rent:{group}"]) for group in GROUPS]
    return sorted((entry for entry in rents if entry[1]), key=lambda entry: -entry[1])


class MetropolisFigures(Figures):
    best_score = N_("Greatest fortune")

    def score(self, score: float) -> str:
        return money(round(score))

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        return {
            "rent_earned": (N_("Most rent in a game"), money),
            "trades": (N_("Most trades in a game"), str),
        }

    def rows(self, career: "Career") -> list[tuple[Words, Words]]:
        tally = career.tally
        completed = sum(tally[f"completed:{group}"] for group in GROUPS)
        return [
            (_("Rent earned"), money(tally["rent_earned"])),
            (_("Rent paid"), money(tally["rent_paid"])),
            (_("Colours completed"), f"{completed:,}"),
            (_("Trades made"), f"{tally['trades']:,}"),
            (_("Auctions won"), f"{tally['auctions_won']:,}"),
            (_("Spent at auctions"), money(tally["auction_spent"])),
        ]

    def favourites(self, career: "Career") -> list[tuple[Words, Words]]:
        landings = _landings(career)
        often = sorted((square for square, count in enumerate(landings) if count), key=lambda n: -landings[n])
        colours = [f"{skin().colour_name(group)} {money(rent)}" for group, rent in _best_groups(career)]
        squares = [f"{skin().name(square)} {landings[square]:,}" for square in often]
        return [
            (_("Best colours, by rent"), Line.join(", ", colours[:3])),
            (_("Most landings"), Line.join(", ", squares[:3])),
        ]

    def draw(self, canvas: Canvas, career: "Career") -> None:
        pitch, rows = min(canvas.width // ACROSS, 12), min(canvas.height // ACROSS, 2)
        ring = canvas.middle(ACROSS * pitch, ACROSS * rows)
        self._draw_ring(ring, pitch, rows, _landings(career))
        inside = ring.inset(pitch + 2, rows)
        inside.centre(inside.height - 1, _("Around the edge: each square's share of landings"), "dim")
        body = inside.sub(0, rows - 1 + (rows > 1), height=inside.height - 3 * rows + 1)
        half = body.width // 2
        body.put(0, 0, _("In all games"), "bold")
        draw_rows(body.sub(0, 1, half - 2), self.rows(career))
        body.put(half + 1, 0, _("Best colours, by rent"), "bold")
        bars = [
            (skin().colour_name(group), rent, money(rent), skin().colour(group))
            for group, rent in _best_groups(career)
        ]
        draw_bars(body.sub(half + 1, 1), bars)

    def _draw_ring(self, ring: Canvas, pitch: int, rows: int, landings: list[int]) -> None:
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
