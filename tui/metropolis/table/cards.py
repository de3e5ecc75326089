"""The face of a deed, of any other square, and of a Chance or Community Chest card."""

from metropolis import SQUARES, View
from metropolis.model.board import BAIL
from metropolis.view import RentLine
from tui.kit.canvas import Canvas
from tui.kit.text import cut, wrap
from tui.metropolis.play.names import group_letter, houses_name, square_colour
from tui.metropolis.play.skins import skin
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import money, say

WIDTH, WIDE = 22, 28
LEAST_ROWS, MOST_ROWS = 11, 13
_QUIET = "#5f5a50"
_MARKED = "#ffe19a"
_DECK_LOOKS = {"chance": ("?", "#ffb454"), "chest": ("≡", "#8ab4ff")}
_PURPOSES = {
    "go": N_("Passing or landing here pays a salary of {salary:money}."),
    "tax": N_("Landing here costs {amount:money}."),
    "chance": N_("Draw a card, and do what it says."),
    "chest": N_("Draw a card, and do what it says."),
    "jail": N_("Landing here is only a visit. A prisoner leaves by doubles, a pardon card or {bail:money}."),
    "parking": N_("A rest. Nothing happens here."),
    "go-to-jail": N_("Go straight to {jail}, with no salary on the way."),
}


def _blank(canvas: Canvas, colour: str, head_rows: int) -> tuple[Canvas, Canvas]:
    """A card's head and body. Without colour, a border shows where it is."""
    canvas.fill("paper").sub(height=head_rows).fill("gold" if canvas.sheet.colourless else colour)
    if canvas.sheet.colourless:
        for y in range(head_rows, canvas.height):
            canvas.put(0, y, "│")
            canvas.right(y, "│")
    return canvas.sub(height=head_rows), canvas.sub(1, head_rows, canvas.width - 2)


def _rent_label(line: RentLine) -> Words:
    match line.basis:
        case "bare":
            return _("Rent")
        case "colour":
            return _("Whole colour")
        case "houses":
            return houses_name(line.number)
        case "hotel":
            return _("Hotel")
    return say("{count} owned", count=line.number)


def rent_words(line: RentLine) -> tuple[Words, Words]:
    by_dice = line.basis == "utilities"
    return _rent_label(line), say("{factor} × dice", factor=line.amount) if by_dice else money(line.amount)


def square_purpose(game: View, square: int) -> Line:
    printed = SQUARES[square]
    rules, template = game.rules, _PURPOSES[printed.kind]
    if printed.kind == "go" and rules.go_bonus:
        template = N_("Passing here pays a salary of {salary:money}, and landing here pays it twice.")
    elif printed.kind == "parking" and rules.parking_pot:
        template = N_("Landing here wins the pot, which holds {pot:money}.")
    values = {"salary": rules.salary, "amount": printed.amount, "bail": BAIL, "pot": game.pot}
    return say(template, jail=skin().jail, **values)


def _entry(body: Canvas, y: int, label: Words, amount: Words, style: str) -> None:
    body.put(0, y, cut(label, body.right(y, amount, style) - 1), style)


def draw_square_card(canvas: Canvas, game: View, square: int) -> None:
    printed = SQUARES[square]
    if printed.group:
        _draw_deed(canvas, game, square)
        return
    sign, colour = _DECK_LOOKS.get(printed.kind, ("", "#c9ced9"))
    _draw_notice(canvas, skin().name(square, canvas.width), sign, colour, square_purpose(game, square))


def _draw_deed(canvas: Canvas, game: View, square: int) -> None:
    printed, rents = SQUARES[square], game.rent_table(square)
    costs = [(_("House"), printed.house_cost)] if printed.house_cost else []
    costs.append((_("Mortgage"), printed.mortgage_value))
    art = skin().card_art(square)
    spare = canvas.height - 2 - len(rents) - len(costs)
    art_rows = max(min(spare, (len(art.rows) + 1) // 2), 0)
    canvas = canvas.sub(height=2 + art_rows + len(rents) + 1 + len(costs))
    head, body = _blank(canvas, square_colour(square), 2 + art_rows)
    kind = _("MORTGAGED") if game.deed(square).mortgaged else _("PROPERTY")
    _entry(head.inset(1), 0, kind, money(printed.price), "ink")
    head.centre(1, cut(skin().name(square, head.width).upper(), head.width), "bold ink")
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
    for y, (label, cost) in enumerate(costs, body.height - len(costs)):
        _entry(body, y, label, money(cost), _QUIET)


def _draw_notice(canvas: Canvas, title: str, sign: str, colour: str, words: Line) -> None:
    lines = wrap(str(words), canvas.width - 2)
    head, body = _blank(canvas, colour, 3 if canvas.height >= len(lines) + 3 else 1)
    if head.height > 1:
        for y in (0, 2):
            head.centre(y, "  ".join(sign * (head.width // 3)), "ink")
    head.centre(head.height // 2, cut(title.upper(), head.width), "bold ink")
    for y, line in enumerate(lines, max((body.height - len(lines)) // 2, 0)):
        body.centre(y, line, "ink")


def draw_drawn_card(canvas: Canvas, deck: str, text: Line) -> None:
    _draw_notice(canvas, skin().deck_name(deck, canvas.width), *_DECK_LOOKS[deck], text)
