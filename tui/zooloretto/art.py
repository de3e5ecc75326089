"""The zoo's pixel pictures, two pixels to a cell. Each sheet holds its pictures side by side."""

from tui.kit.canvas import Canvas
from tui.settings import settings
from zooloretto import COIN, SPECIES, STALLS

Rows = tuple[str, ...]

LAWN = "#3a7345"
PATH = "#6e5b41"
CRATE = "#566382"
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
_WITHOUT_COLOUR = {letter: colour for letter, colour in COLOURS.items() if letter not in "kYGOR"}
"""Where a picture is only a shape, its dark details become holes."""


def _sheet(names: tuple[str, ...], drawing: str) -> dict[str, Rows]:
    columns = zip(*(row.split() for row in drawing.strip().splitlines()), strict=True)
    return dict(zip(names, columns, strict=True))


_SCENERY = ("tree", "pond", "grass", "plot", "back", COIN)

LARGE = (
    _sheet(
        SPECIES,
        """
        .......ppp.. .........tt. y.......y..y ......gggg.. ..kk....kk.. ....bbbb.... ........kw.. .......o.o..
        .......p.wk. ..t..t...tkt y.......yyyy .ggggGGgggg. ..kwwwwwwk.. ..fbffffbf.. .......kwww. .......ooo..
        .......p..k. .tttttt..ttt y.......ykyk gggggGGGgkg. ..wkkwwkkw.. ..fbkffkbf.. .......wkwwk .......okook
        ..pppp.p.... .ttttttt.t.. .yyYyyYyyycc gggggGGGgggg ..wkwwwwkw.. ...bffffb... kwkwkwkwk... ......ooo...
        .pPPPppp.... Tttttttttt.. .ybyybyyby.. gggggGGggw.g ...wwkkww... ..bbfRRfbb.. .wkwkwkww... ....oooocoo.
        ..ppppp..... .tttttttt... .yyybyybyy.. .gggggggg.wg ..kkkwwkkk.. .bbbbbbbbbb. .wkwkwkwk... ...oooocc...
        ....P.P..... .t.T..t.T... .y.Y...y.Y.. .gg.G.gg...g .kkwwwwwwkk. .b.bbbbbb.b. .w.w..w.w... .ooooOOoc...
        ....P....... .t.T..t.T... .y.Y...y.Y.. .gg.G.gg..g. ..kkwwwwkk.. .f.bb..bb.f. .k.k..k.k... oo...OOOOO..
        """,
    )
    | _sheet(
        STALLS,
        """
        .....vv..... ..ewewewew.. ....YYYY.... ...c.cc.c...
        ...vvvvvv... .ewewewewew. ...llrrll... ..cycccycc..
        .vvvvvvvvvv. ..T......T.. ....YYYY.... ..ccyccccy..
        ..wkkkkkkw.. ..TryolryT.. .uwuwuwuwuw. ..rwrwwrwr..
        ..wkkffkkw.. ..eeeeeeeeTT .uwuwuwuwuw. ..rwrwwrwr..
        ..wyarwyaw.. ..eeeeeeee.. ..ukkffkku.. ..rwryyrwr..
        ..vvvvvvvv.. ...kk...T... ..wwwwwwww.. ...wrwwrw...
        ..vvvvvvvv.. ...kk...T... ..uuuuuuuu.. ...wrwwrw...
        """,
    )
    | _sheet(
        _SCENERY,
        """
        ....LLLL.... ............ ............ ............ .eeeeeeeeee. ....yyyy....
        ..LLLlLLLL.. ............ ............ ....ssss.... .eeecececee. ...yccyyy...
        .LLlLLLLrLL. ............ ............ ..ss....ss.. .eeeeeeeeee. ..ycyYYyyy..
        .LLLLrLLlLL. ....AAAAA..l ............ ..s......s.. .eeecccccee. ..yyyYyyyy..
        ..LLLLLLLL.. ..AAAaaAAA.l ............ ..s......s.. .eeecccccee. ..yyyyYyyY..
        .....bb..... .AAAAAAAAAAl ............ ..s......s.. .eeeeccceee. ..yyyYYyyY..
        .....bb..... .AAaaAAAAA.. ....l..l.... ..s......s.. .eeeeeeeeee. ...yyyyyY...
        ....bbbb.... ...AAAAA.... .....ll..... ..ssssssss.. .AAAAAAAAAA. ....YYYY....
        """,
    )
)

SMALL = (
    _sheet(
        SPECIES,
        """
        ....pp.. ......tt y....y.y ...Gggg. kk....kk ..bbbb.. .....kw. ....o.o.
        ....p.k. .t.t..tt y....yyy ggGGgkg. .wwwwww. fbffffbf .....wwk ....oook
        .pp.p... ttttt.t. .ybybykc ggGGgggg wkkwwkkw fbkffkbf wkwkwk.. ...ooo..
        pPPpp... ttttttt. .byybyy. gggggw.g wkwwwwkw .bffffb. wkwkww.. ..ooocoo
        ..P..... t.T.t... .y...y.. gg.gg..g .wwkkww. .bfRRfb. w.w.w... .ooOOc..
        ..P..... t.T.t... .y...y.. gg.gg... ..wwww.. ..bffb.. k.k.k... oo.OOOO.
        """,
    )
    | _sheet(
        STALLS,
        """
        ...vv... ewewewew ..YYYY.. ..c.cc..
        vvvvvvvv .T....T. ..rllr.. .cycccy.
        .wkkkkw. .TryolT. uwuwuwuw .rwrrwr.
        .wkffkw. .eeeeeeT .ukffku. .rwrrwr.
        .vvvvvv. .eeeeee. .wwwwww. .rwrrwr.
        .vvvvvv. ..kk..T. .uuuuuu. ..wrrw..
        """,
    )
    | _sheet(
        _SCENERY,
        """
        ..LLLL.. ........ ........ ........ eeeeeeee ..yyyy..
        .LLlLLL. ........ ........ ..ssss.. eecececc .ycyyyy.
        .LLLLrL. ...AAA.l ........ .s....s. eeeeeeee .yyYYyy.
        ..LLLL.. .AAaAAAl ........ .s....s. eeecccee .yyYYyy.
        ...bb... .AAAAAA. ..l..l.. .s....s. eeecccee .yyyyyY.
        ...bb... ..AAA... ...ll... .ssssss. AAAAAAAA ..YYYY..
        """,
    )
)

TINY = _sheet(
    SPECIES,
    """
    ...pk. ....tt y...yy ..Ggg. k....k .bbbb. ...kw. ...o..
    ...p.. .tt.t. .ybyyk ggGgkg .wwww. fkffkf ....wk ...ook
    .ppp.. ttttt. .byy.. gggg.g .kwwk. .ffff. wkwkw. .oooc.
    ..P... t..t.. .y.y.. g..g.. .wwww. ..bb.. w...w. o.OOO.
    """,
)
"""The young, among grown animals of the small size."""

BARN_ROOF: Rows = ("..RRRR..", "RRRRRRRR", ".rwbbwr.", ".rwbbwr.")


def paint(canvas: Canvas, x: int, y: int, rows: Rows) -> None:
    shape_only = canvas.sheet.colourless or settings.ascii
    canvas.pixels(x, y, rows, _WITHOUT_COLOUR if shape_only else COLOURS)


def cab(width: int, height: int) -> Rows:
    """A truck's front, in pixels."""
    window = max((height - 2) // 2, 1)
    roof = "r" * (width - 1)
    glass = "r" + "a" * max(width - 2, 1)
    body = ["r" * width] * (height - window - 2)
    return (roof, *[glass] * window, *body, "r" * (width - 1) + "y")
