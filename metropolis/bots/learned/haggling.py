"""Offers priced by rules of thumb or list prices, as most players judge them, and picked by the network."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np

from engine.core.protocols import Seat
from metropolis.bots.learned import dealing
from metropolis.bots.learned.judge import Judge
from metropolis.bots.memory import Refusals
from metropolis.bots.reserve import reserve
from metropolis.bots.simple.bargains import Bargain
from metropolis.bots.simple.dealing import PARTNERS_MARGIN, accepts
from metropolis.bots.simple.valuation import Appraisal, break_even
from metropolis.bots.styles import HARD, SEASONED, LearnedStyle
from metropolis.bots.swaps import ROUND_PRICE, Deal, Swap, even_price, swap_of
from metropolis.state import State


@lru_cache(maxsize=256)
def _is_a_gain(judge: Judge, offered: State, seat: Seat) -> bool:
    """Whether the network calls the open offer good for a seat."""
    swap, price = swap_of(offered.pending, seat)
    return bool(dealing.accepts(judge, offered, swap, [price], HARD)[0])


@lru_cache(maxsize=256)
def _sign_of_insight(judge: Judge, offered: State, seat: Seat, agreed: bool) -> int:
    """1 if only the network explains a seat's stand on the open offer, and -1 if only rules of thumb do."""
    swap, price = swap_of(offered.pending, seat)
    by_network = _is_a_gain(judge, offered, seat) == agreed
    return int(by_network) - (accepts(offered, swap, [price], SEASONED)[0] == agreed)


def insight(judge: Judge, refusals: Refusals, partner: Seat) -> int:
    """Above 0 if a partner's offers and answers have been the network's, below if those of rules of thumb."""
    return sum(
        _sign_of_insight(judge, offered, partner, accepted or partner == offered.pending.seat)
        for offered, accepted in refusals.answers
        if partner in (offered.pending.seat, offered.pending.to)
    )


def rivals_want_a_share(judge: Judge, refusals: Refusals) -> bool:
    """Whether another player has turned down an offer that was a gain."""
    refused = (offered for offered, accepted in refusals.answers if not accepted)
    return any(it.pending.to != refusals.seat and _is_a_gain(judge, it, it.pending.to) for it in refused)


def answers_by_list_price(refusals: Refusals, partner: Seat) -> list[bool]:
    """A partner's answers, if list prices explain them all and it has made no offer."""
    answers = []
    for offered, accepted in refusals.answers:
        if partner in (offered.pending.seat, offered.pending.to):
            swap, price = swap_of(offered.pending, partner)
            if partner == offered.pending.seat or accepted != (price < even_price(offered, swap)):
                return []
            answers.append(accepted)
    return answers


class Haggle:
    """One seat's look for its best deal among those that rules of thumb call good for the partner."""

    def __init__(self, judge: Judge, state: State, style: LearnedStyle, refusals: Refusals) -> None:
        self.judge, self.state, self.style, self.refusals = judge, state, style, refusals

    @cached_property
    def appraisal(self) -> Appraisal:
        return Appraisal(self.state, SEASONED)

    @cached_property
    def kept(self) -> dict[Seat, float]:
        return {seat: reserve(self.state, seat, SEASONED) / 2 for seat in self.state.table.playing}

    def best(self, swaps: Iterable[Swap]) -> list[Deal]:
        least = dealing.least_gain(self.style)
        return [
            deal
            for deal in dealing.widest(self.state, swaps, self.style.widenings, self._priced)
            if deal.gain > least
        ]

    def _least_price(self, swap: Swap) -> int | None:
        low, high = dealing.price_range(self.state, swap, self.style, self.refusals)
        low = max(low, min(0, self.kept[swap.partner] - self.state.cash[swap.partner]))
        if high < low:
            return None
        gain = Bargain(self.appraisal, swap).partners_gain
        rebate = break_even(lambda less: gain(high - less), 0, high - low, PARTNERS_MARGIN)
        return None if rebate is None else min(ceil((high - rebate) / ROUND_PRICE) * ROUND_PRICE, int(high))

    def _priced(self, swaps: Iterable[Swap]) -> list[Deal]:
        prices = {swap: price for swap in swaps if (price := self._least_price(swap)) is not None}
        if not prices:
            return []
        own, _ = dealing.gains(
            self.judge, self.state, [*prices], np.array([*prices.values()], float)[:, None]
        )
        return [*map(Deal, own[:, 0].tolist(), prices, prices.values())]


class ListPriceHaggle(Haggle):
    """The same among the deals that gain the partner a little at list prices."""

    def _least_price(self, swap: Swap) -> int | None:
        low, high = dealing.price_range(self.state, swap, self.style, self.refusals)
        least = max(low, even_price(self.state, swap) + 1)
        return min(ceil(least / ROUND_PRICE) * ROUND_PRICE, floor(high)) if least <= floor(high) else None
