"""How squares, colours, decks and the sides of a trade read at the table."""

from string import ascii_uppercase

from engine.core.phrases import Vocabulary
from metropolis import COLOURS, SQUARES, Bundle, View
from tui.metropolis.play.skin_file import NAMED
from tui.metropolis.play.skins import skin
from tui.words.line import Line, styled
from tui.words.wording import listed, money, say, say_n


def square_colour(square: int) -> str:
    group = SQUARES[square].group
    return skin().colour(group) if group else "text"


def group_letter(group: str) -> str:
    """What stands for a group's colour on a terminal that has none."""
    return ascii_uppercase[list(COLOURS).index(group)] if group in COLOURS else group[0].upper()


def square_name(square: int) -> Line:
    name = skin().name(square)
    return styled(name, square_colour(square)) if SQUARES[square].group else Line(name)


def rent_now(game: View, square: int) -> str:
    by_dice = SQUARES[square].kind == "utility" and game.rent(square)
    return f"{game.rent(square, 1)}×" if by_dice else money(game.rent(square))


def colour_name(group: str) -> Line:
    return styled(skin().colour_name(group), f"bold {skin().colour(group)}")


def deck_name(deck: str) -> str:
    return skin().name(NAMED[deck][0])


def pardon_name(deck: str) -> Line:
    return say("the {deck} pardon card", deck=deck_name(deck))


def bundle_name(bundle: Bundle) -> Line:
    cash = [money(bundle.cash)] if bundle.cash else []
    return listed([*map(square_name, bundle.squares), *map(pardon_name, bundle.cards), *cash])


def houses_name(count: int) -> Line:
    return say_n("{count} house", "{count} houses", count)


def hotels_name(count: int) -> Line:
    return say_n("{count} hotel", "{count} hotels", count)


def buildings_name(houses: int, hotels: int) -> Line:
    return listed([name(count) for name, count in ((houses_name, houses), (hotels_name, hotels)) if count])


def bank_stock(game: View) -> Line:
    if not game.rules.building_stock:
        return say("unlimited buildings")
    houses, hotels = houses_name(game.bank_houses), hotels_name(game.bank_hotels)
    return say("bank: {houses}, {hotels}", houses=houses, hotels=hotels)


KINDS: Vocabulary = {"square": square_name, "colour": colour_name, "deck": deck_name, "bundle": bundle_name}
