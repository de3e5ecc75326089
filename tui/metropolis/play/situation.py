"""What a player holds, and how things stand for them."""

from collections import Counter
from collections.abc import Iterable

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, View
from metropolis.model.board import SIZE
from tui.metropolis.play.names import colour_name
from tui.play.narrator import Narrator
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say

Item = int | str
"""A deed by its square, or a pardon card by its deck."""
_GROUP_ORDER = list(GROUPS)


def by_group(deeds: Iterable[int]) -> list[int]:
    return sorted(deeds, key=lambda square: _GROUP_ORDER.index(str(SQUARES[square].group)))


def fellow_owners(game: View, square: int) -> Counter[Seat | None]:
    """How many of the other deeds of its group each player, or the bank, holds."""
    return Counter(game.deed(other).owner for other in GROUPS[str(SQUARES[square].group)] if other != square)


def completer(game: View, square: int) -> Seat | None:
    """The player who holds all the other lots of its colour, but not this one."""
    seat, *others = fellow_owners(game, square)
    return None if others or not SQUARES[square].colour or seat == game.deed(square).owner else seat


TOTALS = range(2, 13)


def squares_ahead(game: View, seat: Seat) -> dict[int, int]:
    """By the total of the dice."""
    return {total: (game.player(seat).at + total) % SIZE for total in TOTALS}


def outlook(narrator: Narrator, game: View, seat: Seat) -> list[Words]:
    """The dearest rent that the dice could bring, so that a player knows what to keep in hand."""
    rents = [
        (game.rent(square, total), square)
        for total, square in squares_ahead(game, seat).items()
        if game.deed(square).owner not in (None, seat)
    ]
    rent, square = max(rents, default=(0, 0))
    if not rent:
        return []
    words = narrator.say("Dearest rent ahead: {rent:money} at {square:square}.", rent=rent, square=square)
    return [styled(words, "gold" if rent > game.player(seat).cash else "dim")]


def ownership(narrator: Narrator, game: View, square: int) -> Words:
    printed, owner, _houses, mortgaged = game.deed(square)
    if not printed.group:
        return styled(_("Nobody can own this square."), "dim")
    if owner is None:
        return say("The bank will sell it for {price:money}.", price=printed.price)
    if mortgaged:
        return narrator.say("{owner:player} has mortgaged it: no rent is due.", owner=owner)
    rent: Words = money(game.rent(square))
    if printed.kind == "utility":
        rent = say("{factor} × dice", factor=game.rent(square, 1))
    return narrator.say(
        "{owner:player} owns it. Rent now: {rent}", owner=owner, rent=styled(rent, "bold gold")
    )


def holders(narrator: Narrator, game: View, square: int, buyer: Seat | None) -> Line:
    """Who holds the rest of a deed's group, or for whom it would complete a colour."""
    colour, seat = SQUARES[square].colour, completer(game, square)
    if seat is not None and seat == buyer:
        return styled(narrator.say("★ This completes {colour:colour}!", colour=colour), "bold")
    if seat is not None:
        needs = narrator.say("{seat:player} needs it to complete {colour:colour}.", seat=seat, colour=colour)
        return styled(needs, "gold")
    owners = fellow_owners(game, square)
    names = [
        Line(_("the bank") if owner is None else narrator.cast.label(owner), f" ×{count}" * (count > 1))
        for owner, count in owners.items()
    ]
    group = colour_name(str(SQUARES[square].group))
    return say("Rest of {group}: {holders}", group=group, holders=Line.join(_(", "), names))
