"""An exchange of deeds and cards, and the prices at which a CPU may propose it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.model.board import GROUP_MASKS, PARDON_CEILING, mask_of, mortgage_value, squares_in
from metropolis.moves import Bundle, Offer, Pledge
from metropolis.state import State

ROUND_PRICE = 10
PARDON_WORTH = 25
"""A pardon saves the bail at best, so the network is shown it as a little cash."""


class Swap(NamedTuple):
    """The items of a deal as `seat` sees them. Its price is what `seat` pays, and may be negative."""

    seat: Seat
    partner: Seat
    give: int
    get: int
    give_cards: tuple[str, ...] = ()
    get_cards: tuple[str, ...] = ()

    def offer(self, price: int) -> Offer:
        give = Bundle(squares_in(self.give), self.give_cards, max(price, 0))
        return Offer(
            self.seat, self.partner, give, Bundle(squares_in(self.get), self.get_cards, max(-price, 0))
        )

    def pledge(self, price: int) -> Pledge:
        terms = self.offer(price)
        return Pledge(self.seat, terms.give, terms.get)

    def turned(self) -> "Swap":
        """As the partner sees it."""
        return Swap(self.partner, self.seat, self.get, self.give, self.get_cards, self.give_cards)


class Deal(NamedTuple):
    gain: float
    swap: Swap
    price: int


def best_legal_offer(state: State, deals: Iterable[Deal]) -> Offer | None:
    offers = (deal.swap.offer(deal.price) for deal in sorted(deals, reverse=True))
    return next(filter(state.is_legal, offers), None)


def swap_of(offer: Offer, seat: Seat) -> tuple[Swap, int]:
    """An offer's items and price, as one of its two sides sees them."""
    partner, give, get = (
        (offer.to, offer.give, offer.get) if seat == offer.seat else (offer.seat, offer.get, offer.give)
    )
    swap = Swap(seat, partner, mask_of(give.squares), mask_of(get.squares), give.cards, get.cards)
    return swap, give.cash - get.cash


@lru_cache(maxsize=1024)
def whole_groups(deeds: int) -> int:
    """Every deed of the groups that some deeds are in."""
    return sum([mask for mask in GROUP_MASKS.values() if deeds & mask])


def list_price(state: State, deeds: int) -> int:
    """As the count of worth has it. It is always above the least that M15 allows."""
    return mortgage_value(deeds) + mortgage_value(deeds & ~state.mortgaged)


def even_price(state: State, swap: Swap) -> int:
    """What makes a swap of deeds even at list prices."""
    return list_price(state, swap.get) - list_price(state, swap.give)


def affordable(state: State, swap: Swap, kept: float, kept_by_partner: float) -> tuple[float, float]:
    """The lowest and highest price that leaves each side cash, and sells nothing below list price."""
    cash = state.cash
    low, high = min(0, kept_by_partner - cash[swap.partner]), max(0, cash[swap.seat] - kept)
    if not swap.give:
        low = list_price(state, swap.get) + len(swap.get_cards)
    if not swap.get:
        high = -list_price(state, swap.give) - len(swap.give_cards)
    if not swap.give | swap.get:
        ceiling = PARDON_CEILING * (len(swap.get_cards) - len(swap.give_cards))
        low, high = max(low, min(ceiling, 0)), min(high, max(ceiling, 0))
    return low, high


def most_payable(state: State, swap: Swap, kept: float) -> float:
    """The highest price that a CPU ever accepts: it keeps some cash, and sells nothing below list price."""
    if swap.give and not swap.get:
        return -list_price(state, swap.give)
    return max(0, state.cash[swap.seat] - kept)
