"""How tiles and places read: a name, a colour and a chip of three cells for every tile."""

from functools import lru_cache
from typing import NamedTuple

from tui.kit.text import pad, width_of
from tui.prefs.settings import settings
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, styled
from tui.words.wording import money, say
from zooloretto import BARN, COIN, KIND, PLOTS, STALLS, Place, Tile

CHIP = 3
"""A chip's width in cells."""
MARKS = {"m": "♂", "f": "♀", "young": "°"}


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


def _letters(kind: str) -> str:
    """At most two cells for a species, and three for a stall."""
    return {
        "flamingo": pgettext("tile letters", "Fl"),
        "camel": pgettext("tile letters", "Ca"),
        "leopard": pgettext("tile letters", "Le"),
        "elephant": pgettext("tile letters", "El"),
        "panda": pgettext("tile letters", "Pa"),
        "chimp": pgettext("tile letters", "Ch"),
        "zebra": pgettext("tile letters", "Ze"),
        "kangaroo": pgettext("tile letters", "Ka"),
        "kiosk": pgettext("tile letters", "Kio"),
        "barrow": pgettext("tile letters", "Fru"),
        "snacks": pgettext("tile letters", "Sna"),
        "popcorn": pgettext("tile letters", "Pop"),
    }[kind]


def mark_of(tile: Tile) -> str:
    """One of the keys of `MARKS`, or empty for a plain tile."""
    return tile.partition(":")[2]


def mark_sign(mark: str) -> str:
    """In ASCII a capital, which cannot be read as a third letter of the species."""
    return str(Line(MARKS.get(mark, ""))).upper()


def chip(tile: Tile) -> Line:
    return _chip(tile, settings.revision)


@lru_cache(maxsize=128)
def _chip(tile: Tile, revision: int) -> Line:
    if tile == COIN:
        face = Line("(", settings.currency, ")")
        return styled(face if width_of(face) == CHIP else "(¢)", "bold gold on raised")
    kind = KIND[tile]
    letters = pad(_letters(kind) + mark_sign(mark_of(tile)), CHIP)
    return styled(letters, f"bold {'#ffffff' if kind in STALLS else 'ink'} on {LOOKS[kind].colour}")


def chips(tiles: tuple[Tile, ...] | list[Tile]) -> Line:
    return Line.join(" ", map(chip, tiles))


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


def purse(coins: int) -> Line:
    return styled(money(coins), "bold gold")
