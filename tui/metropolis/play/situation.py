"""How things stand for a player, in sentences, for the table's panels and for play line by line."""

from collections import Counter
from collections.abc import Sequence

from engine.core.protocols import Seat
from metropolis import SQUARES, Move, View, moves
from metropolis.model.board import SIZE
from tui.kit.text import short_names
from tui.metropolis.play.holdings import completer, fellow_owners
from tui.metropolis.play.names import buildings_name, colour_name, pardon_name, square_name
from tui.play.narrator import Narrator
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money, say

TOTALS = range(2, 13)
_OWED = {
    "rent": N_("{debtor:player} owes {creditor:player} {amount:money} for {at:square}."),
    "tax": N_("{debtor:player} owes the bank {amount:money} in {at:square}."),
    "bail": N_("{debtor:player} owes the bank {amount:money} to leave {jail}."),
    "card": N_("{debtor:player} owes the bank {amount:money} for a card."),
    "pay-each": N_("{debtor:player} owes the others {amount:money} in all for a card."),
    "collect-each": N_("{debtor:player} owes {creditor:player} {amount:money} for a card."),
}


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
        Line(
            _("the bank") if owner is None else short_names(narrator.cast.label(owner), 24 // len(owners)),
            f" ×{count}" * (count > 1),
        )
        for owner, count in owners.items()
    ]
    group = colour_name(str(SQUARES[square].group))
    return say("Rest of {group}: {holders}", group=group, holders=Line.join(_(", "), names))


def what_is_owed(narrator: Narrator, game: View) -> Line:
    debt = game.debt
    assert debt is not None
    return narrator.say(_OWED[debt.cause], **debt._asdict(), at=game.player(debt.debtor).at)


def steps(payment: Sequence[Move]) -> list[Words]:
    sales = Counter(move.square for move in payment if isinstance(move, moves.Sell))
    sold = [Line(square_name(lot), f" ×{count}" * (count > 1)) for lot, count in sales.items()]
    razed = [colour_name(move.colour) for move in payment if isinstance(move, moves.Raze)]
    deeds = sorted(move.square for move in payment if isinstance(move, moves.Mortgage))
    kinds = (
        (N_("Mortgage {list}."), [*map(square_name, deeds)]),
        (N_("Sell buildings on {list}."), sold),
        (N_("Raze {list}."), razed),
    )
    return [say(template, list=listed(items)) for template, items in kinds if items]


def _heir(narrator: Narrator, creditor: Seat | None) -> Words:
    return _("the bank") if creditor is None else narrator.cast.label(creditor)


def plight(narrator: Narrator, game: View, helper: Seat) -> list[Words]:
    """The debtor's, as a helper sees it."""
    means = say("You have {cash:money} to pledge for deeds or cards.", cash=game.player(helper).cash)
    if not (game.shortfall and game.bequest):
        return [_("The debtor could pay without help."), means]
    heir = _heir(narrator, game.bequest.creditor)
    return [
        say("Alone, the debtor is {short:money} short.", short=game.shortfall),
        means,
        styled(say("In a bankruptcy, everything goes to {heir}.", heir=heir), "dim"),
    ]


def bankruptcy(narrator: Narrator, game: View) -> list[Words]:
    """Where everything would go."""
    lost = game.bequest
    assert lost is not None
    goods: list[Words] = [money(lost.cash), *map(pardon_name, lost.cards)]
    deeds: list[Words] = [square_name(square) for square in lost.squares]
    auctioned = (
        bool(deeds) and lost.creditor is None and game.rules.auctions and not game.next_bankruptcy_ends
    )
    lines: list[Words] = [styled(_("You would leave the game."), "bold bad"), ""]
    if game.next_bankruptcy_ends:
        lines[0] = Line(lines[0], " ", _("That ends it for everyone."))
    if buildings := buildings_name(lost.houses, lost.hotels):
        lines.append(say("Back to the bank: {buildings}.", buildings=buildings))
    heir = _heir(narrator, lost.creditor)
    lines.append(say("To {heir}: {list}.", heir=heir, list=listed(goods if auctioned else goods + deeds)))
    if auctioned:
        lines.append(say("To be auctioned by the bank, one by one: {list}.", list=listed(deeds)))
    return lines
