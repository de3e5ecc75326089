"""What a player holds, as a row of marks or as rows of a list."""

from itertools import groupby

from engine.core.protocols import Seat
from metropolis import SQUARES, View
from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of
from tui.metropolis.play.names import deck_name, group_letter, square_colour
from tui.metropolis.play.situation import Item, by_group
from tui.metropolis.play.skins import skin
from tui.metropolis.table.short_names import buildings_mark, short_name
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say

PARDON_MARK = "P"
COLUMN_GAP = 2


def deed_mark(square: int, colourless: bool, mortgaged: bool = False) -> Line:
    """A chip of its colour, hollow if mortgaged. Without colour, its group's letter, small if mortgaged."""
    letter = group_letter(str(SQUARES[square].group))
    whole, hollow = (letter, letter.lower()) if colourless else ("▮", "▯")
    return styled(hollow if mortgaged else whole, square_colour(square))


def holdings(game: View, seat: Seat, cells: int, colourless: bool) -> Line:
    """A mark for each pardon card and each deed. A whole colour is underlined."""
    player = game.player(seat)
    groups = [
        Line(
            *[deed_mark(square, colourless, game.deed(square).mortgaged) for square in squares],
            style="underline" if group in player.colours else "",
        )
        for group, squares in groupby(by_group(player.deeds), lambda square: SQUARES[square].group)
    ]
    if player.cards:
        groups.insert(0, styled(PARDON_MARK * len(player.cards), "bold gold"))
    spaced = Line.join(" ", groups)
    return spaced if width_of(spaced) <= cells else cut(Line(*groups), cells)


def draw_item(row: Canvas, game: View, item: Item, style: str = "", badge: Words = "") -> None:
    """Its name, and on the right its buildings, its mortgage or else its price."""
    if isinstance(item, str):
        x, name = row.put(0, 0, PARDON_MARK, "bold gold") + 1, say("Pardon: {deck}", deck=deck_name(item))
        row.put(x, 0, name if x + width_of(name) <= row.width else _("Pardon card"))
        return
    printed, _owner, houses, mortgaged = game.deed(item)
    price = styled(money(printed.price), "dim")
    note = styled(_("mtg"), "bad") if mortgaged else buildings_mark(houses, 2) if houses else price
    start = row.right(row.height - 1, Line(badge, note)) - (not badge)
    room = start if row.height == 1 else row.width
    whole = skin().name(item)
    name = styled(whole if width_of(whole) <= room - 2 else short_name(item, room - 2), style)
    row.put(0, 0, cut(Line(deed_mark(item, row.sheet.colourless), " ", name), room))


def columns(canvas: Canvas) -> tuple[Canvas, Canvas]:
    width = (canvas.width - COLUMN_GAP) // 2
    return canvas.sub(width=width), canvas.sub(canvas.width - width)
