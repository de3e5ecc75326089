"""An exchange of deeds and cards, weighed for both sides at any price."""

from math import ceil, floor
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.valuation import Appraisal, break_even
from metropolis.model.board import GROUP_OF, PARDON_CEILING, SQUARES, mask_of, mortgage_value, squares_in
from metropolis.moves import Bundle, Offer
from metropolis.state import State

ROUND_PRICE = 10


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


def swap_of(offer: Offer, seat: Seat) -> tuple[Swap, int]:
    """An offer's items and price, as one of its two sides sees them."""
    partner, give, get = (
        (offer.to, offer.give, offer.get) if seat == offer.seat else (offer.seat, offer.get, offer.give)
    )
    swap = Swap(seat, partner, mask_of(give.squares), mask_of(get.squares), give.cards, get.cards)
    return swap, give.cash - get.cash


def list_price(state: State, deeds: int) -> int:
    """As the count of worth has it. It is always above the least that M15 allows."""
    return mortgage_value(deeds) + mortgage_value(deeds & ~state.mortgaged)


def _razed_by(state: State, deeds: int) -> int:
    """The cost of the buildings that go when a debtor parts with some deeds."""
    if not deeds & state.estate.built:
        return 0
    lots = {lot for square in squares_in(deeds) for lot in squares_in(GROUP_OF[square])}
    return sum(state.estate.houses[lot] * SQUARES[lot].house_cost for lot in lots)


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


class Bargain:
    def __init__(self, appraisal: Appraisal, swap: Swap) -> None:
        self.appraisal, self.swap = appraisal, swap
        state = appraisal.state
        seat, partner, give, get, give_cards, get_cards = swap
        owned, cards = state.estate.owned, len(get_cards) - len(give_cards)
        self._own = appraisal.holding(seat, owned[seat] ^ give | get, cards, _razed_by(state, give))
        self._theirs = appraisal.holding(partner, owned[partner] ^ get | give, -cards, _razed_by(state, get))
        self._cash, self._their_cash = state.cash[seat], state.cash[partner]

    def gain(self, price: float) -> float:
        own, theirs = self._own(self._cash - price), self._theirs(self._their_cash + price)
        return self.appraisal.gain(self.swap.seat, own, self.swap.partner, theirs)

    def partners_gain(self, price: float) -> float:
        own, theirs = self._own(self._cash - price), self._theirs(self._their_cash + price)
        return self.appraisal.gain(self.swap.partner, theirs, self.swap.seat, own)

    def room(self, low: float, high: float, margin: float, partners_margin: float) -> tuple[int, int] | None:
        """The prices between `low` and `high` at which both sides gain, if there are any."""
        if high < low or self.partners_gain(high) < partners_margin:
            return None
        most = break_even(self.gain, low, high, margin)
        if most is None:
            return None
        rebate = break_even(lambda less: self.partners_gain(most - less), 0, most - low, partners_margin)
        if rebate is None or ceil(most - rebate) > floor(most):
            return None
        return ceil(most - rebate), floor(most)


def price_within(room: tuple[int, int], greed: float) -> int:
    """A round price that keeps a share of the room for the payer."""
    least, most = room
    price = ceil((most - greed * (most - least)) / ROUND_PRICE) * ROUND_PRICE
    return min(price, most)
