"""What Zooloretto adds to the statistics and the ranking."""

from collections.abc import Callable, Mapping

from engine.stats.careers import Career
from tui.play.figures import Figures
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.zooloretto.play.tiles import tile_name
from zooloretto import SPECIES

COUNTS = {"births": N_("Births"), "full_enclosures": N_("Full enclosures"), "barn_losses": N_("Barn losses")}


def by_species(career: Career, key: str) -> list[tuple[str, int]]:
    return sorted(((kind, career.tally[f"{key}:{kind}"]) for kind in SPECIES), key=lambda entry: -entry[1])


class ZoolorettoFigures(Figures):
    best_score = N_("Best zoo")

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        return {
            "births": (N_("Most births in a game"), str),
            "full_enclosures": (N_("Most full enclosures"), str),
        }

    def rows(self, career: Career) -> list[tuple[Words, Words]]:
        return [(_(name), f"{career.tally[key]:,}") for key, name in COUNTS.items()]

    def favourites(self, career: Career) -> list[tuple[Words, Words]]:
        born = [Line(tile_name(kind), f" {count:,}") for kind, count in by_species(career, "born") if count]
        return [(_("Born most often"), Line.join(", ", born[:3]))]
