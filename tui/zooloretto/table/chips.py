"""A chip of three cells for every tile and free space."""

from functools import lru_cache

from tui.kit.text import pad, width_of
from tui.prefs.settings import settings
from tui.words.i18n import pgettext
from tui.words.line import Line, styled
from tui.words.wording import money
from tui.zooloretto.play.tiles import LOOKS, mark_of
from zooloretto import COIN, KIND, STALLS, Enclosure, Tile

STALL_SPACE = "⌂"
CHIP = 3
"""A chip's width in cells."""
MARKS = {"m": "♂", "f": "♀", "young": "°"}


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


def purse(coins: int) -> Line:
    return styled(money(coins), "bold gold")


def free_space(sign: str = "·") -> Line:
    return styled(f" {sign} ", "dim on raised")


def pen_summary(pen: Enclosure, gap: str = " ") -> Line:
    """Such as "Pa♂ 3/5". An enclosure has fertile animals of one sex at most."""
    fertile = [tile for tile in pen.animals if tile.endswith((":m", ":f"))]
    face = chip([*fertile, pen.species][0]) if pen.species else free_space()
    count = f"{len(pen.animals)}/{pen.plot.spaces}"
    return Line(face, gap, styled(count, "bold good" if not pen.room else "text" if pen.animals else "dim"))
