"""A swap, weighed for both sides at any price."""

from math import ceil, floor

from metropolis.bots.simple.valuation import Appraisal, break_even
from metropolis.bots.swaps import ROUND_PRICE, Swap, whole_groups
from metropolis.model.board import SQUARES, squares_in
from metropolis.state import State


def _razed_by(state: State, deeds: int) -> int:
    """The cost of the buildings that go when a debtor parts with some deeds."""
    if not deeds & state.estate.built:
        return 0
    lots = squares_in(whole_groups(deeds))
    return sum(state.estate.houses[lot] * SQUARES[lot].house_cost for lot in lots)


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
