"""What the card of a deed or of any other square says."""

from metropolis import SQUARES, View
from metropolis.model.board import BAIL
from metropolis.view import RentLine
from tui.metropolis.play.names import houses_name
from tui.metropolis.play.skins import skin
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import money, say

_PURPOSES = {
    "go": N_("Passing or landing here pays a salary of {salary:money}."),
    "tax": N_("Landing here costs {amount:money}."),
    "chance": N_("Draw a card, and do what it says."),
    "chest": N_("Draw a card, and do what it says."),
    "jail": N_("Landing here is only a visit. A prisoner leaves by doubles, a pardon card or {bail:money}."),
    "parking": N_("A rest. Nothing happens here."),
    "go-to-jail": N_("Go straight to {jail}, with no salary on the way."),
}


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


def costs(square: int) -> list[tuple[Words, Words]]:
    printed = SQUARES[square]
    house = [(_("House"), money(printed.house_cost))] if printed.house_cost else []
    return [*house, (_("Mortgage"), money(printed.mortgage_value))]
