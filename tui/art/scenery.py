"""The drawings on the title screen, and the colours of their letters."""

from typing import NamedTuple

from tui.art.picture import Picture


class Lighting(NamedTuple):
    sky: tuple[str, str, str] | None
    """From the top down. None leaves the terminal's own background."""
    colours: dict[str, str]


_THINGS = {
    "r": "#f2635f",
    "y": "#ffd97a",
    "o": "#f0b24a",
    "s": "#a8642c",
    "e": "#aab3c9",
    "f": "#7f89a3",
    "p": "#ff8fb8",
    "w": "#fff8ea",
    "k": "#1a1626",
    "t": "#7a5440",
}
DUSK = Lighting(
    ("#12152b", "#3a2d5e", "#b0606b"),
    {
        **_THINGS,
        "1": "#ffe08f",
        "2": "#ffd166",
        "3": "#f7a94b",
        "4": "#0b0d1c",
        "*": "#9aa0cf",
        "a": "#3b3560",
        "b": "#1d2242",
        "c": "#2a3158",
        "d": "#262b3d",
        "g": "#3f9468",
        "h": "#2c6b52",
        "i": "#34405e",
    },
)
DAY = Lighting(
    ("#7cc2f2", "#b5def7", "#fdf3d8"),
    {
        **_THINGS,
        "1": "#2c4a9a",
        "2": "#24408a",
        "3": "#1b3070",
        "4": "#74aedb",
        "*": "#b5def7",
        "a": "#a9bfdc",
        "b": "#55668f",
        "c": "#7083ad",
        "d": "#6a7082",
        "g": "#4fae6e",
        "h": "#37895a",
        "i": "#a5d3a6",
        "e": "#8d96ad",
        "f": "#69728b",
    },
)
BARE = Lighting(
    None,
    {**_THINGS, "1": "gold", "2": "gold", "3": "gold", "b": "#748ffc", "c": "#8fd3f4", "d": "#aab2c5"}
    | {"g": "#4cc38a", "h": "#3f9468", "y": "#101010", "s": "#d9683f"},
)
"""For few colours or none: shapes only, with dark windows."""


def _drawn(drawing: str) -> Picture:
    return Picture.of(drawing, {})


LOGO = _drawn("""
...rrr................................................
...rrr......11...11.111111.111111.11111..11.....111111
.rrrrrrr....111.111.11.....11.....11..11.11.....11....
rrrrrrrrr...2222222.22.....22.....22..22.22.....22....
..rrrrr.....22.2.22.22222..22222..22222..22.....22222.
..rrrrr.....22...22.22.....22.....22.....22.....22....
.rrr.rrr....33...33.33.....33.....33.....33.....33....
.rrr.rrr....33...33.333333.333333.33.....333333.333333
""")

_ROWS_OF_PLAIN_LOGO = _drawn("""
...rrr......11...11.111111.111111.11111..11.....111111
rrrrrrrrr...111.111.11.....11.....11..11.11.....11....
..rrrrr.....22.2.22.22222..22222..22222..22.....22222.
.rrr.rrr....22...22.22.....22.....22.....22.....22....
.rrr.rrr....33...33.333333.333333.33.....333333.333333
""").rows
PLAIN_LOGO = Picture([row for row in _ROWS_OF_PLAIN_LOGO for _half in range(2)], {})
"""In whole cells, since ASCII has no half blocks."""

GIRAFFE = _drawn("""
..s.s.....
.okoo.....
ooooos....
...oos....
...soo....
...oos....
...osooo..
...ooosoos
...osoooo.
...o.o.oo.
...o.o..o.
...s.s..s.
""")
ELEPHANT = _drawn("""
..eeee.eeee..
.eeeffeeeeee.
.ekeffeeeeeee
.eeeffeeeeeef
.eweefeeeeee.
.e..eeeeeeee.
ee..ee.f.fee.
....ee.f.fee.
""")
FLAMINGO = _drawn("""
.pp...
wpp...
..p...
.p....
.pppp.
.ppppp
...p..
...pp.
...p..
""")
PANDA = _drawn("""
kk...kk
.wwwww.
wkwwwkw
wwwkwww
.kwwwk.
kkwwwkk
.kk.kk.
""")
TREE = _drawn("""
..ggg..
.ggggg.
gggghgg
ghggggh
hgghghh
.hhthh.
...t...
...t...
...t...
""")
ZOO = (TREE, FLAMINGO, PANDA, ELEPHANT, GIRAFFE)
"""From the city outwards. A narrow window loses them from the front."""
