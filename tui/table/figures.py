"""What a game adds to the statistics and the ranking. As it stands, it suits a game that counts nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, width_of
from tui.words.i18n import N_
from tui.words.line import Line, Words, styled

if TYPE_CHECKING:
    from engine.stats.careers import Career


class Figures:
    best_score = N_("Best score")

    def score(self, score: float) -> str:
        """A score, or an average of them."""
        return f"{score:,.1f}".removesuffix(".0")

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        """Keys of the game's tally that are worth a record: a name marked with `N_`, and how it reads."""
        return {}

    def rows(self, career: "Career") -> list[tuple[Words, Words]]:
        """The game's own figures, as names and values."""
        return []

    def favourites(self, career: "Career") -> list[tuple[Words, Words]]:
        """More rows for the command line, in place of what `draw` shows as pictures."""
        return []

    def draw(self, canvas: Canvas, career: "Career") -> None:
        """At least 80 cells by 12."""
        draw_rows(canvas.sub(2, 1, 40), self.rows(career))


def draw_rows(canvas: Canvas, rows: Sequence[tuple[Words, Words]]) -> None:
    """Names at the left and values at the right."""
    for y, (name, value) in enumerate(rows):
        canvas.put(0, y, cut(name, canvas.right(y, cut(value, canvas.width * 2 // 3), "bold") - 1), "dim")


def draw_bars(canvas: Canvas, bars: Sequence[tuple[Words, int, Words, str]]) -> None:
    """Each is a name, a size, how that reads, and a colour. Those past the bottom are left out."""
    bars = bars[: canvas.height]
    names = min(max((width_of(bar[0]) for bar in bars), default=0), canvas.width * 3 // 5)
    values = max((width_of(bar[2]) for bar in bars), default=0)
    room, most = canvas.width - names - values - 2, max((bar[1] for bar in bars), default=0)
    for y, (name, size, value, colour) in enumerate(bars):
        length = max(round(room * size / most), 1) if size > 0 else 0
        canvas.put(0, y, Line(pad(name, names), " ", styled("▇" * length, colour)))
        canvas.right(y, value, "bold")
