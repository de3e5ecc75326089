"""How tiles and places read: a name and a colour for every tile."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import listed, say
from zooloretto import BARN, COIN, KIND, PLOTS, STALLS, Place, Tile, View, ZooView


class TileLook(NamedTuple):
    name: str
    colour: str
    herd: str = ""
    """A species in the plural."""


LOOKS = {
    "flamingo": TileLook(N_("flamingo"), "#f78fc0", N_("flamingos")),
    "camel": TileLook(N_("camel"), "#dcb488", N_("camels")),
    "leopard": TileLook(N_("leopard"), "#f7cb45", N_("leopards")),
    "elephant": TileLook(N_("elephant"), "#a5b4d6", N_("elephants")),
    "panda": TileLook(N_("panda"), "#f4f4f4", N_("pandas")),
    "chimp": TileLook(N_("chimp"), "#bd8560", N_("chimps")),
    "zebra": TileLook(N_("zebra"), "#86d3f2", N_("zebras")),
    "kangaroo": TileLook(N_("kangaroo"), "#fb8b4b", N_("kangaroos")),
    "kiosk": TileLook(N_("kiosk"), "#8a5cdb"),
    "barrow": TileLook(N_("fruit barrow"), "#12897e"),
    "snacks": TileLook(N_("snack bar"), "#3b70d9"),
    "popcorn": TileLook(N_("popcorn stand"), "#d23f4f"),
    COIN: TileLook(N_("coin"), "#ffd166"),
}
_QUALIFIED = {"m": N_("male {species}"), "f": N_("female {species}"), "young": N_("young {species}")}
_NUMBERS = {plot.place: number for number, plot in enumerate(PLOTS, 1)}


def mark_of(tile: Tile) -> str:
    """Either "m", "f", "young", or empty for a plain tile."""
    return tile.partition(":")[2]


def tile_name(tile: Tile) -> Line:
    """Such as "female panda"."""
    if tile not in KIND:
        return Line(tile)
    name, mark = _(LOOKS[KIND[tile]].name), mark_of(tile)
    return say(_QUALIFIED[mark], species=name) if mark else Line(name)


def a_tile(tile: Tile) -> Line:
    """Such as "a female panda" or "an elephant"."""
    name = tile_name(tile)
    return say("an {tile}", tile=name) if str(name)[0] in "aeiou" else say("a {tile}", tile=name)


def herd_name(species: str) -> str:
    return _(LOOKS[species].herd)


def pen_number(place: Place) -> int:
    return _NUMBERS[place]


def place_name(place: Place) -> Line:
    if place in _NUMBERS:
        return say("enclosure {number}", number=_NUMBERS[place])
    return Line(_("the barn") if place == BARN else place)


def place_title(place: Place) -> Line:
    """As it stands alone, in a list or a heading."""
    return Line(_("Barn")) if place == BARN else say("Enclosure {number}", number=_NUMBERS[place])


def truck_name(truck: int) -> Line:
    return say("truck {number}", number=truck + 1)


def unseen_title(view: View) -> Line:
    return say("Unseen tiles: {count}", count=sum(view.unseen.values()))


def counted(tiles: Iterable[Tile]) -> Line:
    """Such as "panda ×2 and kiosk"."""
    names = [Line(tile_name(tile), f" ×{count}" * (count > 1)) for tile, count in Counter(tiles).items()]
    return listed(names or [_("empty")])


def destination(zoo: ZooView, tile: Tile, place: Place) -> Line:
    """A place as a row of a list."""
    if place == BARN:
        return place_title(place)
    number = pen_number(place)
    if tile in STALLS:
        return say("Beside enclosure {number}", number=number)
    if species := zoo.enclosures[number - 1].species:
        return say("{number}: with {herd}", number=number, herd=herd_name(species))
    return place_title(place)
