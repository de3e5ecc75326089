"""What moves make happen, in the order it happens. `cash_changes` reads the money in any of them."""

from typing import Literal

from engine.core.facts import Event
from engine.core.protocols import Seat
from metropolis.model.pending import Cause
from metropolis.moves import Bundle


class OrderRolled(Event):
    seat: Seat
    first: int
    second: int


class OrderTied(Event):
    """These seats now roll again among themselves."""

    seats: tuple[Seat, ...]


class OrderSettled(Event):
    order: tuple[Seat, ...]


class Dealt(Event):
    seat: Seat
    square: int


class RoundBegan(Event):
    round: int


class TurnBegan(Event):
    seat: Seat


class DiceRolled(Event):
    seat: Seat
    first: int
    second: int
    purpose: Literal["move", "jail", "utility"]


class Moved(Event):
    """A token walks clockwise, except by `back`, and by `jail`, where it is carried."""

    seat: Seat
    start: int
    end: int
    how: Literal["dice", "card", "back", "jail"]


class SalaryPaid(Event):
    seat: Seat
    amount: int


class Lapped(Event):
    """The player has been round the board, and may buy from now on (H8)."""

    seat: Seat


class SnakeEyesPaid(Event):
    seat: Seat
    amount: int


class PotGrew(Event):
    """The payment just made went into the pot, which now holds `pot`."""

    amount: int
    pot: int


class PotTaken(Event):
    seat: Seat
    amount: int


class RentPaid(Event):
    seat: Seat
    owner: Seat
    square: int
    amount: int


class RentWaived(Event):
    """The deed landed on is mortgaged, or its owner is in jail (H6)."""

    seat: Seat
    owner: Seat
    square: int
    cause: Literal["mortgage", "jail"] = "mortgage"


class TaxPaid(Event):
    seat: Seat
    square: int
    amount: int


class CardDrawn(Event):
    """The card is `DECKS[deck][card]`."""

    seat: Seat
    deck: str
    card: str


class CardCollected(Event):
    """Money from the bank, because of a card."""

    seat: Seat
    amount: int


class CardPaid(Event):
    """Money to another player or (None) the bank, because of a card."""

    seat: Seat
    receiver: Seat | None
    amount: int


class PurchaseOpened(Event):
    """The buyer is short of cash, and must mortgage before paying."""

    seat: Seat
    square: int
    price: int


class Bought(Event):
    seat: Seat
    square: int
    price: int
    at_auction: bool


class LeftWithBank(Event):
    """The player passed the deed over (H7), or may not buy yet (H8)."""

    seat: Seat
    square: int
    cause: Literal["pass", "first-lap"]


class AuctionOpened(Event):
    """`seat` is asked first. `foreclosed` marks a deed from a bankruptcy to the bank."""

    seat: Seat
    square: int
    foreclosed: bool


class BidMade(Event):
    seat: Seat
    square: int
    amount: int


class BidPassed(Event):
    seat: Seat
    square: int


class AuctionWon(Event):
    """Nothing changes hands until `Bought`."""

    seat: Seat
    square: int
    price: int


class AuctionUnsold(Event):
    square: int


class ColourCompleted(Event):
    seat: Seat
    colour: str


class ColourBroken(Event):
    seat: Seat
    colour: str


class Built(Event):
    """`houses` now stand on the lot; 5 is a hotel."""

    seat: Seat
    square: int
    houses: int
    amount: int


class Sold(Event):
    """`houses` are left on the lot; 4 means that a hotel was broken down."""

    seat: Seat
    square: int
    houses: int
    amount: int


class Razed(Event):
    seat: Seat
    colour: str
    houses: int
    hotels: int
    amount: int


class Mortgaged(Event):
    seat: Seat
    square: int
    amount: int


class Unmortgaged(Event):
    seat: Seat
    square: int
    amount: int


class Jailed(Event):
    seat: Seat
    cause: Literal["square", "card", "doubles"]


class JailRollFailed(Event):
    """`tries` have failed so far. After the third the bail is due."""

    seat: Seat
    tries: int


class BailPaid(Event):
    seat: Seat
    amount: int


class PardonUsed(Event):
    seat: Seat
    deck: str


class Freed(Event):
    seat: Seat
    how: Literal["bail", "pardon", "doubles"]


class Offered(Event):
    seat: Seat
    to: Seat
    give: Bundle
    get: Bundle


class OfferAccepted(Event):
    """Followed by `Traded`, or in a debt by `Pledged`."""

    seat: Seat
    proposer: Seat


class OfferDeclined(Event):
    seat: Seat
    proposer: Seat


class Traded(Event):
    """`give` went from `seat` to `partner`, and `get` the other way."""

    seat: Seat
    partner: Seat
    give: Bundle
    get: Bundle


class DebtOpened(Event):
    seat: Seat
    creditor: Seat | None
    amount: int
    cause: Cause


class DebtPaid(Event):
    """The money moves in the event that follows, just as if it had been paid at once."""

    seat: Seat
    creditor: Seat | None
    amount: int


class Appealed(Event):
    seat: Seat
    helpers: tuple[Seat, ...]


class Pledged(Event):
    seat: Seat
    debtor: Seat
    give: Bundle
    get: Bundle


class AppealPassed(Event):
    seat: Seat
    debtor: Seat


class PledgesDropped(Event):
    helpers: tuple[Seat, ...]


class Rescued(Event):
    """Followed by any `Razed`, and a `Traded` for each helper."""

    seat: Seat
    helpers: tuple[Seat, ...]


class WentBankrupt(Event):
    """All this went to the creditor or (None) the bank.

    Before a bankruptcy to a player the buildings are `Razed`, and `cash` includes the proceeds.
    """

    seat: Seat
    creditor: Seat | None
    cash: int
    squares: tuple[int, ...]
    cards: tuple[str, ...]
    houses: int
    hotels: int


class TimeCalled(Event):
    pass


class GameEnded(Event):
    """By `bankruptcy` one player is left. The others end in a count: `bankruptcies` is that of H13."""

    winners: tuple[Seat, ...]
    cause: Literal["bankruptcy", "bankruptcies", "time", "rounds"]
    worth: tuple[int, ...]


def _transfer(payer: Seat | None, receiver: Seat | None, amount: int) -> tuple[tuple[Seat, int], ...]:
    sides = ((payer, -amount), (receiver, amount))
    return tuple((seat, change) for seat, change in sides if seat is not None and change)


def cash_changes(event: Event) -> tuple[tuple[Seat, int], ...]:
    """The (seat, change) pairs of an event. Over a move's events they add up to all that cash did."""
    match event:
        case SalaryPaid() | SnakeEyesPaid() | PotTaken() | CardCollected() | Sold() | Razed() | Mortgaged():
            return _transfer(None, event.seat, event.amount)
        case TaxPaid() | BailPaid() | Built() | Unmortgaged():
            return _transfer(event.seat, None, event.amount)
        case Bought():
            return _transfer(event.seat, None, event.price)
        case RentPaid():
            return _transfer(event.seat, event.owner, event.amount)
        case CardPaid():
            return _transfer(event.seat, event.receiver, event.amount)
        case Traded():
            return _transfer(event.seat, event.partner, event.give.cash - event.get.cash)
        case WentBankrupt():
            return _transfer(event.seat, event.creditor, event.cash)
    return ()
