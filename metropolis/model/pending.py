"""Business that lasts several moves. A state holds at most one piece, as `pending`."""

from typing import Literal, NamedTuple, TypeAlias

from engine.core.protocols import Seat
from metropolis.moves import Bid, Offer, Pledge

Cause: TypeAlias = Literal["rent", "tax", "bail", "card", "pay-each", "collect-each"]

UTILITY_THROW = "utility"
"""Pending in phase `dice` when the throw is for the utility card and moves nobody."""


class OrderRolls(NamedTuple):
    """The roll for order: the seats from first to last, with those still level in one group."""

    groups: tuple[tuple[Seat, ...], ...]
    totals: tuple[int, ...]
    """Thrown so far by the group that is rolling."""

    @property
    def rolling(self) -> tuple[Seat, ...]:
        return next((group for group in self.groups if len(group) > 1), ())


class Bidding(NamedTuple):
    square: int
    bid: int
    bidder: Seat | None
    passes: int
    """Since the last bid."""
    bids: tuple[Bid, ...]
    """The latest bids, oldest first."""
    queue: tuple[int, ...]
    """A bankrupt player's deeds that are still to be auctioned (M20)."""


class Purchase(NamedTuple):
    buyer: Seat
    square: int
    price: int
    at_auction: bool
    queue: tuple[int, ...]


class Debt(NamedTuple):
    debtor: Seat
    creditor: Seat | None
    amount: int
    cause: Cause
    steps: int = 0
    """The roll that the debtor moves by once the bail is paid (M10)."""
    appealed: bool = False
    pledges: tuple[Pledge, ...] = ()
    """In seat order."""
    offer: Offer | None = None
    """The debtor's offer, while it waits for an answer."""
