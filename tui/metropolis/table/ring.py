"""The ring of forty squares."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis import SQUARES, View
from metropolis.model.board import JAIL
from tui.art.colours import mix
from tui.art.themes import THEMES
from tui.kit.canvas import Canvas, Sheet
from tui.kit.text import cut, pad, width_of, wrap
from tui.metropolis.play.names import group_letter, square_colour
from tui.metropolis.play.skin_file import SHORT_CELLS
from tui.metropolis.play.skins import skin
from tui.metropolis.table.layout import ACROSS, Box, grid_place
from tui.metropolis.table.motion import Motion
from tui.metropolis.table.short_names import buildings_mark, short_name
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, signed_money


class SquareFace(NamedTuple):
    """All that one square shows."""

    square: int
    owner: Seat | None
    houses: int
    mortgaged: bool
    rent: int
    tokens: tuple[Seat, ...]
    prisoners: tuple[Seat, ...]
    lit: bool
    payment: int
    prize: int | None
    """The salary on GO, and any pot on Free Parking."""


def faces_of(game: View, motion: Motion, lit: Collection[int]) -> list[SquareFace]:
    standing: dict[int, tuple[Seat, ...]] = {}
    for seat in sorted(game.playing, key=lambda seat: seat != game.turn):
        if seat not in motion.jailed:
            standing[motion.at[seat]] = (*standing.get(motion.at[seat], ()), seat)
    prisoners = tuple(seat for seat in game.playing if seat in motion.jailed)
    paid_at, paid = motion.payment or (None, 0)
    prizes = {"go": game.rules.salary, "parking": motion.pot}
    faces = []
    for square in range(len(SQUARES)):
        printed, owner, houses, mortgaged = game.deed(square)
        rent = 0 if owner is None or printed.kind == "utility" else game.rent(square)
        tokens, held = standing.get(square, ()), prisoners if square == JAIL else ()
        payment = paid if square == paid_at else 0
        prize = prizes.get(printed.kind)
        faces.append(
            SquareFace(square, owner, houses, mortgaged, rent, tokens, held, square in lit, payment, prize)
        )
    return faces


OWNER_TINT = 0.24
MOST_KEPT = 600
_SIGNS = {"chance": ("?", "bold gold"), "chest": ("≡", "bold info"), "parking": ("P", "bold info")}


class Ring:
    """Draws each face once, and then copies it."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self._theme, self._colourless = "", False
        self._look: object = None
        self._drawn: dict[SquareFace, Sheet] = {}

    def draw(
        self,
        canvas: Canvas,
        boxes: Sequence[Box],
        faces: Sequence[SquareFace],
        theme: str,
        clicked: Callable[[int], object],
    ) -> None:
        tokens = [self.cast.token(seat).spans for seat in range(len(self.cast.players))]
        look = (boxes[0], theme, settings.revision, tokens)
        if look != self._look or len(self._drawn) > MOST_KEPT:
            self._look, self._theme, self._drawn = look, theme, {}
        self._colourless = canvas.sheet.colourless
        for face, box in zip(faces, boxes, strict=True):
            if face not in self._drawn:
                self._drawn[face] = sheet = Sheet(box.width, box.height)
                (self._draw_small_square if canvas.upright else self._draw_square)(Canvas(sheet), face)
            canvas.sub(*box).on_click(partial(clicked, face.square)).paste(self._drawn[face])
            if face.lit and not canvas.upright and grid_place(face.square)[1] in (0, ACROSS - 1):
                flank(canvas, face.square, box, "┃", "┃")
        if canvas.sheet.colourless and not canvas.upright:
            for face, box in zip(faces, boxes, strict=True):
                _draw_group_letter(canvas, face.square, box)

    def _ground(self, face: SquareFace) -> str:
        if face.lit:
            return "lit"
        if not SQUARES[face.square].group:
            return "panel"
        panel = THEMES[self._theme]["panel"]
        if face.owner is None or not panel.startswith("#"):
            return "raised"
        return mix(panel, self.cast.colour(face.owner), OWNER_TINT)

    def _draw_small_square(self, tile: Canvas, face: SquareFace) -> None:
        """The start of its name, over its owner and buildings, or its price, and whoever stands there."""
        printed, head = SQUARES[face.square], tile.sub(height=1)
        if grid_place(face.square)[1] in (0, ACROSS - 1):
            tile = tile.sub(width=tile.width - 1)  # A gap, or the squares would run together.
        if short_name(face.square).isascii():  # Two wide letters need the gap too.
            head = tile.sub(height=1)
        name = short_name(face.square, head.width)
        tile.fill(self._ground(face))
        style = "bold gold" if face.square % (ACROSS - 1) == 0 else "dim"
        if printed.group:
            name = group_letter(printed.group) + name if self._colourless else name
            style = f"strike {square_colour(face.square)}" if face.mortgaged else "bold ink"
            head.fill("raised" if face.mortgaged else square_colour(face.square))
        head.put(
            0, 0, cut(name, head.width, ""), f"{style} reverse" if face.lit and self._colourless else style
        )
        mark = Line("╫" * (face.square == JAIL), self._crowd(face.prisoners, 2, 1))
        if face.owner is not None:
            mark = Line(self.cast.shape(face.owner), buildings_mark(face.houses, 2) if face.houses else "")
        elif not (face.tokens or mark):
            mark = styled(_sign(face, tile.width), _quiet(face))
        if face.tokens and width_of(mark) > 2:
            mark = Line(mark.slice(0, 1), mark.slice(len(str(mark)) - 1, len(str(mark))))
        tile.right(1, self._crowd(face.tokens, tile.width - tile.put(0, 1, mark), 2))

    def _draw_square(self, tile: Canvas, face: SquareFace) -> None:
        column, row = grid_place(face.square)
        at_side = column in (0, ACROSS - 1) and row not in (0, ACROSS - 1)
        if at_side:
            tile = self._draw_edge(tile, face, left=column == 0)
        # Low squares at a side touch, and only a dark second line keeps them apart.
        tile.fill("panel" if at_side and tile.height == 2 and not face.lit else self._ground(face))
        named = self._draw_name(tile, face)
        if face.square == JAIL:
            self._draw_jail(tile, face)
            return
        if face.tokens and tile.height > 3:
            tile.centre(tile.height - 2, self._crowd(face.tokens, tile.width))
            face = face._replace(tokens=())
        elif face.rent and named < tile.height - 1:
            tile.centre(tile.height - 2, cut(money(face.rent), tile.width))
        foot, payment = tile.sub(0, tile.height - 1), signed_money(face.payment)
        if face.payment and width_of(payment) < foot.width:
            foot.right(0, self._crowd(face.tokens, foot.width - foot.put(0, 0, payment, "bold")))
        else:
            self._draw_foot(foot, face, owner_shown=at_side)

    def _draw_edge(self, tile: Canvas, face: SquareFace, left: bool) -> Canvas:
        """At a side, a bracket ties a square's lines together, and holds its owner. Returns the rest."""
        plain, owned = ("╭│╰", "┏┃┗") if left else ("╮│╯", "┓┃┛")
        if settings.ascii:
            plain = owned = "/|\\" if left else "\\|/"
        top, middle, bottom = list(plain if face.owner is None and not face.lit else owned)
        colour = "faint" if face.owner is None else self.cast.colour(face.owner)
        colour = "bold gold" if face.lit else colour
        if face.owner is not None:
            tile.sub(0 if left else tile.width - 2, 0, 2).fill(self._ground(face))
        for y, char in enumerate(top + middle * (tile.height - 2) + bottom):
            tile.put(0 if left else tile.width - 1, y, char, colour)
        if face.owner is not None:
            tile.put(1 if left else tile.width - 2, 0, self.cast.shape(face.owner))
        return tile.sub(2 if left else 0, 0, tile.width - 2)

    def _draw_name(self, tile: Canvas, face: SquareFace) -> int:
        """Returns how many rows it takes."""
        printed = SQUARES[face.square]
        lines = _name_lines(face.square, tile.width, min(tile.height - 1, 2))
        style = "bold gold" if face.square % (ACROSS - 1) == 0 else "text"
        if printed.group:
            tile.sub(height=1).fill("raised" if face.mortgaged else square_colour(face.square))
            style = f"strike {square_colour(face.square)}" if face.mortgaged else "bold ink"
        tile.centre(0, lines[0], style)
        if lines[1:] and face.square != JAIL:
            tile.centre(1, lines[1], _quiet(face) if printed.group else style)
        return len(lines)

    def _chip(self, seat: Seat, cells: int) -> Line:
        """A token, widened where there is room, since one cell is easy to miss."""
        token = self.cast.token(seat)
        return styled(pad(str(token), cells, "centre"), token.spans[0][1])

    def _crowd(self, seats: Sequence[Seat], cells: int, widest: int = 3) -> Line:
        """The tokens, or if they are too many for the cells, the first of them and how many there are."""
        if len(seats) <= cells:
            return Line(*[self._chip(seat, min(cells // len(seats), widest)) for seat in seats])
        count = styled(len(seats), "bold gold on raised")
        return Line(self.cast.token(seats[0]), count) if cells > 1 else count

    def _draw_foot(self, foot: Canvas, face: SquareFace, owner_shown: bool) -> None:
        bare = face.owner is not None and not (face.houses or face.mortgaged)
        crowd = self._crowd(face.tokens, foot.width - 2 if bare else max(foot.width - 4, 2))
        room = foot.right(0, crowd)
        if face.owner is None:
            sign = styled(_sign(face, room), _quiet(face))
            x = (foot.width - width_of(sign)) // 2
            foot.put(max(min(x, room - width_of(sign)), 0), 0, sign)
            return
        x = 0 if owner_shown else foot.put(0, 0, self.cast.shape(face.owner))
        if face.mortgaged:
            foot.put(x, 0, cut(_("mtg"), room - x, ""), "bad")
        else:
            foot.put(x, 0, buildings_mark(face.houses, room - x))

    def _draw_jail(self, tile: Canvas, face: SquareFace) -> None:
        """Prisoners stand between the bars, and visitors outside them."""
        shared_row = tile.height == 2
        cells = tile.width - 3 if shared_row else tile.width
        crowd = self._crowd(face.prisoners, cells - 2, 1)
        before = (cells - width_of(crowd)) // 2
        for y in range(1, max(tile.height - 1, 2)):
            tile.put(0, y, ("|" if settings.ascii else "╫") * cells, "dim")
        tile.put(before, 1, crowd)
        tile.right(tile.height - 1, self._crowd(face.tokens, 2 if shared_row else tile.width))


def _draw_group_letter(canvas: Canvas, square: int, box: Box) -> None:
    """Without colour, a letter beside the name tells which deeds belong together."""
    if group := SQUARES[square].group:
        x = {0: box.x, ACROSS - 1: box.x + box.width - 1}.get(grid_place(square)[0], box.x - 1)
        canvas.put(x, box.y, group_letter(group), "reverse on ground")


def flank(canvas: Canvas, square: int, box: Box, left: str, right: str) -> None:
    """Mark a square in the gaps beside it."""
    column = grid_place(square)[0]
    for y in range(box.y, box.y + box.height):
        if column > 0:
            canvas.put(box.x - 1, y, left, "bold gold")
        if column < ACROSS - 1:
            canvas.put(box.x + box.width, y, right, "bold gold")


def _quiet(face: SquareFace) -> str:
    """Grey would be lost on a tinted square."""
    return "text" if face.lit or face.owner is not None else "dim"


def _name_lines(square: int, cells: int, rows: int) -> list[Line]:
    """The whole name if it fits without breaking a word, and otherwise the short one."""
    name, short = skin().name(square), short_name(square, min(cells, SHORT_CELLS))
    whole_words = all(width_of(word) <= cells for word in name.split())
    lines = wrap(name, cells) if whole_words else _break_at_short_name(name, short)
    return lines if len(lines) <= rows and all(width_of(line) <= cells for line in lines) else [Line(short)]


def _break_at_short_name(name: str, short: str) -> list[Line]:
    """Japanese has no spaces, but a word ends where the short name does, or after its particle."""
    if short.isascii() or short not in name:
        return [Line(short)]
    before, word, after = name.partition(f"{short}の" if f"{short}の" in name else short)
    return [Line(before + word), Line(after)] if after else [Line(before), Line(word)]


def _sign(face: SquareFace, cells: int) -> Words:
    """What stands on a square that nobody owns."""
    printed = SQUARES[face.square]
    if printed.kind in _SIGNS and face.prize is None:
        return styled(*_SIGNS[printed.kind])
    amount = printed.price or printed.amount or face.prize or 0
    forms = [money(amount), str(amount)]
    if printed.kind == "go":
        forms.insert(0, f"← {forms[0]}")
    elif printed.kind == "go-to-jail":
        forms = [f"↙ {skin().jail}", f"↙ {short_name(JAIL)}", "↙"]
    form = next((form for form in forms if width_of(form) <= cells), "")
    return styled(form, "bold good" if printed.kind == "parking" and amount else "")
