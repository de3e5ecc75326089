"""Tiles and trucks as markup, and the macros of this folder's templates."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup

from tui.art.picture import Picture
from tui.web.markup import TEMPLATES, picture
from tui.words.i18n import language
from tui.words.wording import money
from tui.zooloretto.play import art, outcome, targets, tiles
from tui.zooloretto.play.targets import Target
from zooloretto import BARN, KIND, Tile, View

_CAB_COLOURS = "rueov"
_CHASSIS = Picture.of(
    """
    dddddddddddddddddddddddddddddddddddddddddddddddddddd
    ....GGGG.GGGG....................GGGG.........GGGG..
    ....GkkG.GkkG....................GkkG.........GkkG..
    .....GG...GG......................GG...........GG...
    """,
    art.COLOURS | {"d": "#5d6785"},
)


@cache
def sprite(name: str) -> Markup:
    rows = art.BARN_FRONT if name == BARN else art.LARGE[KIND.get(name, name)]
    return picture(Picture(rows, art.COLOURS))


@cache
def body(truck: int) -> Markup:
    """All of a truck but its crates."""
    cab = Picture(art.cab(5, _CAB_COLOURS[truck]), art.COLOURS)
    return picture(cab, "cab") + picture(_CHASSIS, "chassis")


@lru_cache(maxsize=4096)
def tile(name: Tile, id: str = "", planned: bool = False, count: int | None = None) -> Markup:
    """One with an id moves as it appears."""
    return Markup(macros("tiles").one_tile(name, id, planned, count))


def cached(template: str, macro: str, *values: Hashable) -> Markup:
    """What a macro gives, made once for these values in each language and currency."""
    return _cached(template, macro, values, (language(), money(1)))


@lru_cache(maxsize=8192)
def _cached(template: str, macro: str, values: tuple[Hashable, ...], _viewer: Hashable) -> Markup:
    return Markup(getattr(macros(template), macro)(*values))


def pictured(view: View, target: Target) -> str:
    """The sprite that stands for a tile or a place."""
    pen = next((it for it in view.zoo(target.number).enclosures if it.place == target.place), None)
    return target.tile or (BARN if target.place == BARN else (pen and pen.species) or "tree")


@cache
def macros(template: str) -> Any:
    names = {**vars(tiles), **vars(targets), **vars(outcome)}
    names |= {
        "sprite": sprite,
        "body": body,
        "tile": tile,
        "macros": macros,
        "pictured": pictured,
        "cached": cached,
    }
    return TEMPLATES.get_template(f"zooloretto/{template}.html", globals=names).module
