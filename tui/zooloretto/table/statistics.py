"""Zooloretto in the statistics: births, full enclosures and barn losses, and the species behind them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from tui.kit.canvas import Canvas
from tui.kit.text import pad
from tui.table.figures import Figures, draw_bars, draw_rows
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.zooloretto.play import art
from tui.zooloretto.play.tiles import LOOKS, tile_name
from tui.zooloretto.table.chips import chip
from tui.zooloretto.table.scale import only_shapes, paint
from zooloretto import SPECIES

if TYPE_CHECKING:
    from engine.stats.careers import Career

_COUNTS = {"births": N_("Births"), "full_enclosures": N_("Full enclosures"), "barn_losses": N_("Barn losses")}
_BY_SPECIES = {"born": N_("Births"), "full": N_("Full enclosures")}
_YOUNG_WIDTH, _YOUNG_HEIGHT = 10, 4


def _by_species(career: "Career", key: str) -> list[tuple[str, int]]:
    return sorted(((kind, career.tally[f"{key}:{kind}"]) for kind in SPECIES), key=lambda entry: -entry[1])


def _draw_young(lawn: Canvas, career: "Career") -> None:
    """One picture for each birth, or if they are too many, each species in its proportion."""
    if not only_shapes(lawn):
        lawn.fill(art.LAWN)
    young = [kind for kind, count in _by_species(career, "born") for _birth in range(count)]
    if not young:
        lawn.centre(lawn.height // 2, _("No young has been born yet."))
    columns, rows = lawn.width // _YOUNG_WIDTH, lawn.height // _YOUNG_HEIGHT
    shown = min(len(young), columns * rows)
    across = -(-shown // rows)
    herd = lawn.middle(across * _YOUNG_WIDTH, rows * _YOUNG_HEIGHT)
    for place in range(shown):
        column, row = divmod(place, rows)
        picture = art.SMALL[young[place * len(young) // shown]]
        paint(herd, column * _YOUNG_WIDTH + 1, row * _YOUNG_HEIGHT + 1, picture)


class ZoolorettoFigures(Figures):
    best_score = N_("Best zoo")

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        return {
            "births": (N_("Most births in a game"), str),
            "full_enclosures": (N_("Most full enclosures"), str),
        }

    def rows(self, career: "Career") -> list[tuple[Words, Words]]:
        return [(_(name), f"{career.tally[key]:,}") for key, name in _COUNTS.items()]

    def favourites(self, career: "Career") -> list[tuple[Words, Words]]:
        born = [Line(tile_name(kind), f" {count:,}") for kind, count in _by_species(career, "born") if count]
        return [(_("Born most often"), Line.join(", ", born[:3]))]

    def draw(self, canvas: Canvas, career: "Career") -> None:
        if (below := canvas.sub(0, len(SPECIES) + 2)).height >= _YOUNG_HEIGHT + 2:
            _draw_young(below.frame(_("The young so far")), career)
        canvas = canvas.sub(height=len(SPECIES) + 2)
        side = 28 if canvas.width < 100 else 32
        inside = canvas.sub(width=side).frame(_("At the zoo"))
        averages = [(_(name), f"{career.tally[key] / career.seats:.1f}") for key, name in _COUNTS.items()]
        inside.put(0, 0, _("In all games"), "bold")
        draw_rows(inside.sub(0, 1), self.rows(career))
        inside.put(0, 4, _("In an average game"), "bold")
        draw_rows(inside.sub(0, 5), averages)
        half = (canvas.width - side) // 2
        for x, (key, name) in zip((side, side + half), _BY_SPECIES.items(), strict=True):
            bars = [
                (self._label(kind, half), count, f"{count:,}", LOOKS[kind].colour)
                for kind, count in _by_species(career, key)
            ]
            draw_bars(canvas.sub(x, 0, half).frame(_(name)), bars)

    def _label(self, species: str, room: int) -> Line:
        return (
            styled(tile_name(species), "dim")
            if room < 40
            else Line(chip(species), " ", styled(pad(tile_name(species), 12), "dim"))
        )
