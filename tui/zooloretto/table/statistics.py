"""Zooloretto in the statistics: births, full enclosures and barn losses, and the species behind them."""

from engine.stats.careers import Career
from tui.kit.canvas import Canvas
from tui.kit.text import pad
from tui.table.figures import draw_bars, draw_rows
from tui.words.i18n import N_, _
from tui.words.line import Line, styled
from tui.zooloretto.play import art
from tui.zooloretto.play.figures import COUNTS, ZoolorettoFigures, by_species
from tui.zooloretto.play.tiles import LOOKS, tile_name
from tui.zooloretto.table.chips import chip
from tui.zooloretto.table.scale import only_shapes, paint
from zooloretto import SPECIES

_BY_SPECIES = {"born": N_("Births"), "full": N_("Full enclosures")}
_YOUNG_WIDTH, _YOUNG_HEIGHT = 10, 4


def _draw_young(lawn: Canvas, career: Career) -> None:
    """One picture for each birth, or if they are too many, each species in its proportion."""
    if not only_shapes(lawn):
        lawn.fill(art.LAWN)
    young = [kind for kind, count in by_species(career, "born") for _birth in range(count)]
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


def draw_figures(canvas: Canvas, career: Career) -> None:
    if (below := canvas.sub(0, len(SPECIES) + 2)).height >= _YOUNG_HEIGHT + 2:
        _draw_young(below.frame(_("The young so far")), career)
    canvas = canvas.sub(height=len(SPECIES) + 2)
    side = 28 if canvas.width < 100 else 32
    inside = canvas.sub(width=side).frame(_("At the zoo"))
    averages = [(_(name), f"{career.tally[key] / career.seats:.1f}") for key, name in COUNTS.items()]
    inside.put(0, 0, _("In all games"), "bold")
    draw_rows(inside.sub(0, 1), ZoolorettoFigures().rows(career))
    inside.put(0, 4, _("In an average game"), "bold")
    draw_rows(inside.sub(0, 5), averages)
    half = (canvas.width - side) // 2
    for x, (key, name) in zip((side, side + half), _BY_SPECIES.items(), strict=True):
        bars = [
            (_label(kind, half), count, f"{count:,}", LOOKS[kind].colour)
            for kind, count in by_species(career, key)
        ]
        draw_bars(canvas.sub(x, 0, half).frame(_(name)), bars)


def _label(species: str, room: int) -> Line:
    name = styled(tile_name(species), "dim")
    return name if room < 40 else Line(chip(species), " ", styled(pad(name, 12), "dim"))
