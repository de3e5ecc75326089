"""The face of a deed, of any other square, and of a Chance or Community Chest card."""

from metropolis import SQUARES, View
from tui.kit.canvas import Canvas
from tui.kit.text import cut, wrap
from tui.metropolis.play.cards import costs, rent_words, square_purpose
from tui.metropolis.play.names import group_letter, square_colour
from tui.metropolis.play.skin_file import NAMED
from tui.metropolis.play.skins import skin
from tui.metropolis.table.short_names import name_within
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import money

WIDTH, WIDE = 22, 28
LEAST_ROWS, MOST_ROWS = 11, 13
_QUIET = "#5f5a50"
_MARKED = "#ffe19a"
_DECK_LOOKS = {"chance": ("?", "#ffb454"), "chest": ("≡", "#8ab4ff")}


def _blank(canvas: Canvas, colour: str, head_rows: int) -> tuple[Canvas, Canvas]:
    """A card's head and body. Without colour, a border shows where it is."""
    canvas.fill("paper").sub(height=head_rows).fill("gold" if canvas.sheet.colourless else colour)
    if canvas.sheet.colourless:
        for y in range(head_rows, canvas.height):
            canvas.put(0, y, "│")
            canvas.right(y, "│")
    return canvas.sub(height=head_rows), canvas.sub(1, head_rows, canvas.width - 2)


def _entry(body: Canvas, y: int, label: Words, amount: Words, style: str) -> None:
    body.put(0, y, cut(label, body.right(y, amount, style) - 1), style)


def draw_square_card(canvas: Canvas, game: View, square: int) -> None:
    printed = SQUARES[square]
    if printed.group:
        _draw_deed(canvas, game, square)
        return
    sign, colour = _DECK_LOOKS.get(printed.kind, ("", "#c9ced9"))
    _draw_notice(canvas, name_within(square, canvas.width), sign, colour, square_purpose(game, square))


def _draw_deed(canvas: Canvas, game: View, square: int) -> None:
    printed, rents, sums = SQUARES[square], game.rent_table(square), costs(square)
    art = skin().card_art(square)
    spare = canvas.height - 2 - len(rents) - len(sums)
    art_rows = max(min(spare, (len(art.rows) + 1) // 2), 0)
    canvas = canvas.sub(height=2 + art_rows + len(rents) + 1 + len(sums))
    head, body = _blank(canvas, square_colour(square), 2 + art_rows)
    kind = _("MORTGAGED") if game.deed(square).mortgaged else _("PROPERTY")
    _entry(head.inset(1), 0, kind, money(printed.price), "ink")
    head.centre(1, cut(name_within(square, head.width).upper(), head.width), "bold ink")
    if art_rows and canvas.sheet.colourless:
        group = str(printed.group)
        head.centre(2, cut(Line(group_letter(group), ": ", skin().colour_name(group)), head.width), "ink")
    elif art_rows:
        x = (head.width - max(map(len, art.rows))) // 2
        head.sub(0, 2).pixels(x, art_rows - (len(art.rows) + 1) // 2, art.rows, art.colours)
    for y, line in enumerate(rents):
        if line.current:
            canvas.sub(0, head.height + y, height=1).tint(_MARKED)
            canvas.put(0, head.height + y, "▸", "ink")
        _entry(body, y, *rent_words(line), "bold ink" if line.current else "ink")
    for y, (label, cost) in enumerate(sums, body.height - len(sums)):
        _entry(body, y, label, cost, _QUIET)


def _draw_notice(canvas: Canvas, title: str, sign: str, colour: str, words: Line, player: Words = "") -> None:
    lines = [cut(player, canvas.width - 2)] if player else []
    lines += wrap(str(words), canvas.width - 2)
    head, body = _blank(canvas, colour, 3 if canvas.height >= len(lines) + 3 else 1)
    if head.height > 1:
        for y in (0, 2):
            head.centre(y, "  ".join(sign * (head.width // 3)), "ink")
    head.centre(head.height // 2, cut(title.upper(), head.width), "bold ink")
    for y, line in enumerate(lines, max((body.height - len(lines)) // 2, 0)):
        body.centre(y, line, "ink")


def draw_drawn_card(canvas: Canvas, deck: str, text: Line, player: Line) -> None:
    _draw_notice(canvas, name_within(NAMED[deck][0], canvas.width), *_DECK_LOOKS[deck], text, player)
