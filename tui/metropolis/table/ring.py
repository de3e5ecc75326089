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
from tui.kit.text import cut, width_of, wrap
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
    viewer: Seat | None
    """If they stand here. They are then the first of `tokens` or of `prisoners`."""
    lit: bool
    payment: int
    prize: int | None
    """The salary on GO, and any pot on Free Parking."""


def faces_of(game: View, motion: Motion, lit: Collection[int], viewer: Seat) -> list[SquareFace]:
    standing: dict[int, tuple[Seat, ...]] = {}
    seats = sorted(game.playing, key=lambda seat: (seat != viewer, seat != game.turn))
    for seat in seats:
        if seat not in motion.jailed:
            standing[motion.at[seat]] = (*standing.get(motion.at[seat], ()), seat)
    prisoners = tuple(seat for seat in seats if seat in motion.jailed)
    paid_at, paid = motion.payment or (None, 0)
    prizes = {"go": game.rules.salary, "parking": motion.pot}
    faces = []
    for square in range(len(SQUARES)):
        printed, owner, houses, mortgaged = game.deed(square)
        rent = 0 if owner is None or printed.kind == "utility" else game.rent(square)
        tokens, held = standing.get(square, ()), prisoners if square == JAIL else ()
        payment = paid if square == paid_at else 0
        prize = prizes.get(printed.kind)
        people = tokens, held, viewer if viewer in tokens + held else None
        faces.append(
            SquareFace(square, owner, houses, mortgaged, rent, *people, square in lit, payment, prize)
        )
    return faces


OWNER_TINT = 0.24
MOST_KEPT = 600
SMALL_NAME_CELLS = 4
LEAST_CROWD_CELLS = 4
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
        look = (boxes, theme, settings.revision, tokens)
        if look != self._look or len(self._drawn) > MOST_KEPT:
            self._look, self._theme, self._drawn = look, theme, {}
        self._colourless = canvas.sheet.colourless
        for face, box in zip(faces, boxes, strict=True):
            if face not in self._drawn:
                self._drawn[face] = sheet = Sheet(box.width, box.height)
                (self._draw_small_square if canvas.upright else self._draw_square)(Canvas(sheet), face)
            canvas.sub(*box).paste(self._drawn[face])
            if box.height >= canvas.touch:
                canvas.sub(*box).on_click(partial(clicked, face.square))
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
        """The start of its name, and its foot below it, or in a single row beside it."""
        printed, (column, row) = SQUARES[face.square], grid_place(face.square)
        head, foot = tile.sub(height=1), tile.sub(0, 1)
        if tile.height == 1:
            head, foot = tile.sub(width=SMALL_NAME_CELLS), tile.sub(SMALL_NAME_CELLS)
        # Along the top and the bottom, squares would run together without a gap.
        cells = head.width - (row in (0, ACROSS - 1) and column < ACROSS - 1)
        tile.sub(width=tile.width - head.width + cells).fill(self._ground(face))
        name = short_name(face.square)
        name = short_name(face.square, cells) if name.isascii() else name
        style = "bold gold" if face.square % (ACROSS - 1) == 0 else "dim"
        if printed.group:
            name = group_letter(printed.group) + name if self._colourless else name
            style = f"strike {square_colour(face.square)}" if face.mortgaged else "bold ink"
            head.sub(width=cells).fill("raised" if face.mortgaged else square_colour(face.square))
        head.put(0, 0, cut(name, cells, ""), f"{style} reverse" if face.lit and self._colourless else style)
        self._draw_foot(foot, head, face, cells if tile.height > 1 else foot.width)

    def _draw_square(self, tile: Canvas, face: SquareFace) -> None:
        column, row = grid_place(face.square)
        at_side = column in (0, ACROSS - 1) and row not in (0, ACROSS - 1)
        if at_side:
            tile = self._draw_edge(tile, face, left=column == 0)
        # Low squares at a side touch, and only a dark second line keeps them apart.
        tile.fill("panel" if at_side and tile.height == 2 and not face.lit else self._ground(face))
        own_row = bool(face.tokens) and tile.height > 2
        named = self._draw_name(tile, face, min(tile.height - 1 - own_row, 2))
        if own_row:
            tile.centre(tile.height - 2, self._crowd(face, face.tokens, tile.width))
            face = face._replace(tokens=())
        elif face.rent and named < tile.height - 1:
            tile.centre(tile.height - 2, cut(money(face.rent), tile.width))
        self._draw_foot(tile.sub(0, tile.height - 1), tile.sub(height=1), face, tile.width, at_side)

    def _draw_foot(
        self, foot: Canvas, head: Canvas, face: SquareFace, cells: int, owner_shown: bool = False
    ) -> None:
        """Tokens never take the room of an owner or of buildings: they would sooner cover the name."""
        crowd = self._crowd(face, face.tokens, foot.width)
        room = min(foot.width - width_of(crowd), cells)
        mark = self._mark(face, room, owner_shown)
        if crowd and width_of(mark) > room:
            head.fill(self._ground(face)).right(0, self._crowd(face, face.tokens, head.width))
            crowd, room, mark = Line(), cells, self._mark(face, cells, owner_shown)
        foot.right(0, crowd)
        x = min((cells - width_of(mark)) // 2, room - width_of(mark)) if face.owner is None else 0
        foot.put(x, 0, mark)

    def _mark(self, face: SquareFace, cells: int, owner_shown: bool) -> Line:
        """What a square says of itself, in the cells if it can be said in so few."""
        if face.payment and width_of(payment := signed_money(face.payment)) <= cells:
            return styled(payment, "bold")
        if face.square == JAIL:
            bar = "|" if settings.ascii else "╫"
            held = self._crowd(face, face.prisoners, max(cells, LEAST_CROWD_CELLS), bar * 2)
            return held or styled(bar * min(cells, 3), "dim")
        if face.owner is None:
            return styled(_sign(face, cells), _quiet(face))
        owner = Line() if owner_shown else self.cast.shape(face.owner)
        cells -= width_of(owner)
        if face.mortgaged:
            return Line(owner, styled(_("mtg") if width_of(_("mtg")) <= cells else "✗", "bold bad"))
        return Line(owner, buildings_mark(face.houses, max(cells, 2)))

    def _crowd(self, face: SquareFace, seats: Sequence[Seat], cells: int, ends: str = "") -> Line:
        """Tokens stand in brackets, as an owner's mark never does. The viewer's are square and gold."""
        if not seats:
            return Line()
        chips, room = [self.cast.token(seat) for seat in seats], cells - 2
        first, last = (chips[at].spans[0][1] for at in (0, -1))
        if len(chips) > room:
            kept = max(room - 2, 1)
            last = "reverse text on ink"
            chips[kept:] = [styled(f"+{len(chips) - kept}"[: room - kept], last)]
        mine = seats[0] == face.viewer
        if mine:
            first = last = "bold reverse gold on ink"
        left, right = list(ends or ("[]" if mine else "()"))
        return Line(styled(left, first), *chips, styled(right, last))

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

    def _draw_name(self, tile: Canvas, face: SquareFace, rows: int) -> int:
        """Returns how many rows it takes."""
        printed = SQUARES[face.square]
        lines = _name_lines(face.square, tile.width, rows)
        style = "bold gold" if face.square % (ACROSS - 1) == 0 else "text"
        if printed.group:
            tile.sub(height=1).fill("raised" if face.mortgaged else square_colour(face.square))
            style = f"strike {square_colour(face.square)}" if face.mortgaged else "bold ink"
        tile.centre(0, lines[0], style)
        if lines[1:]:
            tile.centre(1, lines[1], _quiet(face) if printed.group else style)
        return len(lines)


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
