"""The zoo's pixel pictures, a letter of `COLOURS` to a pixel. Each sheet holds its pictures side by side."""

from zooloretto import COIN, SPECIES, STALLS

Rows = tuple[str, ...]

LAWN = "#3a7345"
STRAW = "#85744a"
PATH = "#6e5b41"
CRATES = ("#3f5a6b", "#36505f")
WOOD = "#c9a06a"

COLOURS = {
    "k": "#15151a",
    "w": "#f8f8f8",
    "p": "#fb9cc8",
    "P": "#e4609f",
    "t": "#e2bd8f",
    "T": "#b58d5c",
    "y": "#fbd04a",
    "Y": "#c98f14",
    "g": "#b0bedc",
    "G": "#8290b4",
    "b": "#5c3620",
    "f": "#f0c39a",
    "o": "#fb8b4b",
    "O": "#cf6429",
    "c": "#fff0d0",
    "r": "#e2485a",
    "R": "#a12f38",
    "v": "#a274f0",
    "e": "#25c2b0",
    "u": "#4f8af5",
    "a": "#9fdcff",
    "A": "#3f8fc4",
    "l": "#58a55e",
    "L": "#24552f",
    "s": "#857052",
    "d": "#3c4252",
}


def _sheet(names: tuple[str, ...], drawing: str) -> dict[str, Rows]:
    columns = zip(*(row.split() for row in drawing.strip().splitlines()), strict=True)
    return dict(zip(names, columns, strict=True))


_SCENERY = ("tree", "pond", "grass", "plot", "back", COIN)

_LARGE_ANIMALS = """
    .......pp... .........tt. y.......y..y ......gggg.. .......k...k ....bbbb.... ........kw.. .......o.o..
    ......pppwk. ..t..t...tkt y.......yyyy .ggggGGgggg. ..wwwkkwwwww ..fbffffbf.. .......kwww. .......ooo..
    ......p...k. .tttttt..ttt y.......ykyk gggggGGGgkg. .wwwwkkwkwkw ..fbkffkbf.. .......wkwwk .......okook
    ...pp..p.... .ttttttt.t.. .yyYyyYyyycc gggggGGGgggg .wwwwkkwwwww ...bffffb... kwkwkwkwk... ......ooo...
    .pPPPppp.... Tttttttttt.. .ybyybyyby.. gggggGGggw.g .wwwwkkkwkw. ..bbfRRfbb.. .wkwkwkww... ....oooocoo.
    ..ppppp..... .tttttttt... .yyybyybyy.. .gggggggg.wg .kkwwkkk.... .bbbbbbbbbb. .wkwkwkwk... ...oooocc...
    ....P.P..... .t.T..t.T... .y.Y...y.Y.. .gg.G.gg...g .kkk.kkk.... .b.bbbbbb.b. .w.w..w.w... .ooooOOoc...
    ....P....... .t.T..t.T... .y.Y...y.Y.. .gg.G.gg..g. .kk...kk.... .f.bb..bb.f. .k.k..k.k... oo...OOOOO..
    """
_LARGE_STALLS = """
    .....vv..... ..ewewewew.. ....YYYY.... ...c.cc.c...
    ...vvvvvv... .ewewewewew. ...llrrll... ..cycccycc..
    .vvvvvvvvvv. ..T......T.. ....YYYY.... ..ccyccccy..
    ..waaaaaaw.. ..TryolryT.. .uwuwuwuwuw. ..rwrwwrwr..
    ..waaaaaaw.. ..eeeeeeeeTT .uwuwuwuwuw. ..rwrwwrwr..
    ..wyurcyew.. ..eeeeeeee.. ..uddddddu.. ..rwryyrwr..
    ..vvvvvvvv.. ...kk...T... ..wwwwwwww.. ...wrwwrw...
    ..vvvvvvvv.. ...kk...T... ..uuuuuuuu.. ...wrwwrw...
    """
_LARGE_SCENERY = """
    ....LLLL.... ............ ............ ............ .AAAAAAAAAA. ....yyyy....
    ..LLLlLLLL.. ............ ............ ............ .AAAwwwwAAA. ...yccyyy...
    .LLlLLLLrLL. ............ ............ ....ssss.... .AAwwAAwwAA. ..ycyYYyyy..
    .LLLLrLLlLL. ....AAAAA..l ............ ..ss....ss.. .AAAAAAwwAA. ..yyyYyyyy..
    ..LLLLLLLL.. ..AAAaaAAA.l ............ ..s......s.. .AAAAwwwAAA. ..yyyyYyyY..
    .....bb..... .AAAAAAAAAAl ............ ..s......s.. .AAAAAAAAAA. ..yyyYYyyY..
    .....bb..... .AAaaAAAAA.. ...l..l.l... ..s......s.. .AAAAwwAAAA. ...yyyyyY...
    ....bbbb.... ...AAAAA.... ....lll.l... ..ssssssss.. .AAAAAAAAAA. ....YYYY....
    """
_SMALL_ANIMALS = """
    ....ppk. .....tt. y....y.y ...ggg.. ........ ..bbb... .....kw. ....o...
    ....p... .tt..t.. y....yyy ggGGgkg. ....k.k. fbfffbf. .....wwk ....ook.
    .pp..p.. tttt.t.. .yyyyyky ggGGggg. .wwkwww. .bkfkb.. wkwkwk.. ...oo...
    pPPppp.. tttttt.. .ybybyc. ggggg.g. wwwkwkw. ..fff... wkwkww.. ..oocO..
    ..P..... t..t.... .yybyy.. gg.gg.g. kwwkkw.. .bbbbb.. w....w.. .oOOc...
    ..P..... T..T.... .y...y.. gg.gg..g kk.kk... b.b.b.b. k....k.. o..OOO..
    """
_SMALL_STALLS = """
    ...v.... ewewewe. ..YYY... ..c.c...
    .vvvvv.. .T...T.. ..rlr... .cycyc..
    vvvvvvv. .royrl.. uwuwuwu. .ccccc..
    .waaaw.. .eeeeeT. .udddu.. .rwrwr..
    .wyrew.. .eeeee.. .wwwww.. .rwrwr..
    .vvvvv.. ..k..T.. .uuuuu.. .rwrwr..
    """
_SMALL_SCENERY = """
    ..LLL... ........ ........ ........ AAAwwwAA ........
    .LLlLL.. ........ ........ ........ AAwAAAwA ..yyy...
    LLLLrLL. ..AAA.l. ........ ..sss... AAAAAwAA .ycyyy..
    .LLLLL.. AAAaAAl. ........ .s...s.. AAAAwAAA .yyYyy..
    ...b.... AAAAAA.. .l.l.l.. .s...s.. AAAAAAAA .yyyyY..
    ...b.... .AAA.... ..lll... .sssss.. AAAAwAAA ..yYY...
    """
_TINY_ANIMALS = """
    ...pk. ....t. ...... ...... ...k.. ..b... ...wk. ...o..
    ...p.. .t.tt. y..yy. .gGk.. .wkww. .fff.. ...w.. ...ok.
    .ppp.. tttt.. .ybyk. ggggg. wwkwk. .bbb.. wkwk.. .ooc..
    ..P... t..t.. .y.y.. g.g.g. k.k... .b.b.. w..w.. o.OO..
    """

LARGE = _sheet(SPECIES, _LARGE_ANIMALS) | _sheet(STALLS, _LARGE_STALLS) | _sheet(_SCENERY, _LARGE_SCENERY)
SMALL = _sheet(SPECIES, _SMALL_ANIMALS) | _sheet(STALLS, _SMALL_STALLS) | _sheet(_SCENERY, _SMALL_SCENERY)
TINY = _sheet(SPECIES, _TINY_ANIMALS)
"""The young, among grown animals of the small size, and a rival's herd."""

BARN_FRONT: Rows = ("...GGGG...", ".GGrrrrGG.", "GrrrwwrrrG", ".rrrrrrrr.", ".rrwbbwrr.", ".rrwbbwrr.")


def cab(width: int, body: str) -> Rows:
    """A truck's front, six pixels high, in the colour of the letter `body`."""
    glass = body + "a" * max(width - 2, 1)
    return (body * (width - 1), glass, glass, body * width, body * width, body * (width - 1) + "c")


def chassis(width: int) -> Rows:
    """A truck's bed and wheels, two pixels high."""
    between = width - 8
    return ("dGkG" + "d" * between + "GkGd", ".GGG" + "." * between + "GGG.")
