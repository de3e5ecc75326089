"""How tiles, places and trucks read in plain English. A table brings its own words for these kinds."""

from engine.core.phrases import PLAIN, Vocabulary
from zooloretto.model.zoo import BARN, NUMBER

_MARKS = {"m": "male ", "f": "female ", "young": "young "}


def _tile(tile: str) -> str:
    kind, _, mark = tile.partition(":")
    return _MARKS.get(mark, "") + kind


def _place(place: str) -> str:
    if place == BARN:
        return "the barn"
    return f"enclosure {NUMBER[place] + 1}" if place in NUMBER else place


VOCABULARY: Vocabulary = {
    **PLAIN,
    "tile": _tile,
    "species": str,
    "herd": lambda species: f"{species}s",
    "points": lambda count: f"{count} point{'s' * (count != 1)}",
    "tile_count": lambda count: f"{count} tile{'s' * (count != 1)}",
    "place": _place,
    "truck": lambda truck: f"truck {truck + 1}",
}
