"""Trades: many swaps are judged at a few prices, and the most promising ones at many."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from engine.core.protocols import Seat
from engine.network import Flags, Floats
from metropolis.bots.learned.boards import board_of
from metropolis.bots.learned.judge import Judge
from metropolis.bots.memory import Refusals
from metropolis.bots.styles import HARD, LearnedStyle
from metropolis.bots.swaps import PARDON_WORTH, ROUND_PRICE, Deal, Swap, affordable, even_price, most_payable
from metropolis.model.board import GROUP_MASKS, whole_colours
from metropolis.state import State

ODDS_PER_CASH = 0.0012
"""Turns a style's margin, which is in money, into log odds."""
CONCESSION = 0.3
"""What each refusal in a row, after the first, adds to the partner's share of the next offer."""
STALEMATE_ROUND = 20
STALEMATE_ALLOWANCE = 0.015
MOST_ALLOWANCE = 0.4
SWAPS_PRICED = 4
DEALS_CHECKED = 2
ROUGH_ERROR = 0.08
"""How far, in log odds, a few prices over the whole range may underrate a deal."""
MOST_PRICES = 40
_ROUGH = np.linspace(0, 1, 7)
_FINE = np.arange(-3, 7) * ROUND_PRICE


def gains(judge: Judge, state: State, swaps: Sequence[Swap], prices: Floats) -> tuple[Floats, Floats]:
    """What some swaps add to the log odds of their seat and of the partner. All are (swap, price)."""
    now, rows = board_of(state), np.arange(1, len(swaps) + 1)
    seats, partners, give, get = np.array([swap[:4] for swap in swaps]).T
    owned = now.owned.repeat(len(swaps) + 1, axis=0)
    owned[rows, seats] ^= give | get
    owned[rows, partners] ^= give | get
    cash = now.cash + np.zeros((len(owned), prices.shape[1], 1))
    cash[rows, :, seats] -= prices
    cash[rows, :, partners] += prices
    odds = judge.odds(now._replace(owned=owned, cash=cash))
    odds -= odds[0, 0].copy()
    return odds[rows, :, seats], odds[rows, :, partners]


def completes(state: State, swap: Swap) -> bool:
    held = state.estate.owned[swap.seat]
    return not set(whole_colours(held ^ swap.give | swap.get)) <= set(whole_colours(held))


def completes_both(state: State, swap: Swap) -> bool:
    return completes(state, swap) and completes(state, swap.turned())


def _is_stalemate(state: State) -> bool:
    return state.round > STALEMATE_ROUND and not any(map(whole_colours, state.estate.owned))


def _allowance(state: State, swap: Swap) -> float:
    """Where nobody can build, a game never ends. So as the rounds pass, a colour is worth a small loss."""
    if not _is_stalemate(state):
        return 0
    return completes(state, swap) * min(STALEMATE_ALLOWANCE * (state.round - STALEMATE_ROUND), MOST_ALLOWANCE)


def accepts(judge: Judge, state: State, swap: Swap, prices: Sequence[int], style: LearnedStyle) -> Flags:
    """At which of some prices a swap's seat agrees to it."""
    paid, cards = np.array(prices, float), len(swap.get_cards) - len(swap.give_cards)
    own, theirs = gains(judge, state, [swap], paid[None] - cards * PARDON_WORTH)
    margin = style.margin * ODDS_PER_CASH if swap.give | swap.get else 0
    agreed: Flags = own[0] + _allowance(state, swap) >= margin + style.envy * np.maximum(theirs[0], 0)
    return agreed & (paid <= most_payable(state, swap, style.cushion / 2))


def _holdings(state: State, seat: Seat) -> list[tuple[int, int]]:
    """Each group in which a seat has deeds to trade, and those deeds."""
    deeds = state.estate.owned[seat] & ~state.estate.built
    return [(group, deeds & group) for group in GROUP_MASKS.values() if deeds & group]


def group_swaps(state: State, seat: Seat, partners: Iterable[Seat], early: bool) -> Iterator[Swap]:
    """One group or none each way, adding to a group of either side that is sold out.

    If `early`, the bank may still have some of that group, and any group may be bought for cash.
    """
    owned, mine = state.estate.owned, [(0, 0), *_holdings(state, seat)]
    sold = sum(owned)
    ripe = sum([group for group in GROUP_MASKS.values() if early or group & sold == group])
    for partner in partners:
        for wanted, get in [(0, 0), *_holdings(state, partner)]:
            for offered, give in mine:
                adds = (owned[seat] & wanted | owned[partner] & offered) & ripe
                if (adds or (early and not give)) and wanted != offered:
                    yield Swap(seat, partner, give, get)


def _widened(state: State, swap: Swap) -> Iterator[Swap]:
    """With one more group on either side."""
    moved = swap.give | swap.get
    for group, deeds in _holdings(state, swap.seat):
        if not group & moved:
            yield swap._replace(give=swap.give | deeds)
    for group, deeds in _holdings(state, swap.partner):
        if not group & moved:
            yield swap._replace(get=swap.get | deeds)


def widest(
    state: State, swaps: Iterable[Swap], widenings: int, rate: Callable[[Iterable[Swap]], list[Deal]]
) -> list[Deal]:
    """Rates some swaps, and the best of them again with more groups thrown in. Best first."""
    tried = dict.fromkeys(swaps)
    ranked = sorted(rate(tried), reverse=True)
    for _ in range(widenings):
        best = [deal.swap for deal in ranked[: 1 + 2 * widenings]]
        wider = {wide: None for swap in best for wide in _widened(state, swap) if wide not in tried}
        tried |= wider
        ranked = sorted(ranked + rate(wider), reverse=True)
    return ranked


def least_gain(style: LearnedStyle) -> float:
    """Of an offer that it makes."""
    return style.worth_asking + style.margin * ODDS_PER_CASH


def price_range(state: State, swap: Swap, style: LearnedStyle, refusals: Refusals) -> tuple[float, float]:
    """The lowest and highest price that it may offer."""
    low, high = affordable(state, swap, style.cushion, HARD.cushion)
    if whole_colours(swap.get):  # However little use its owner has for a colour, less would be an insult.
        low = max(low, even_price(state, swap))
    return max(low, refusals.least_fresh_price(state, swap)), high


def even_deals(
    judge: Judge, state: State, swaps: Iterable[Swap], style: LearnedStyle, refusals: Refusals
) -> Iterator[Deal]:
    """Between the last two players one's gain is the other's loss, so it asks only its own least price."""
    for swap in swaps:
        low, high = price_range(state, swap, style, refusals)
        if low <= high:
            prices = range(int(high) // ROUND_PRICE * ROUND_PRICE, int(low) - 1, -ROUND_PRICE)
            prices = prices[:: len(prices) // MOST_PRICES + 1]
            if prices and (price := _first_agreed(judge, state, swap, prices, style)) is not None:
                yield Deal(-abs(price), swap, price)


@lru_cache(maxsize=256)
def _first_agreed(judge: Judge, state: State, swap: Swap, prices: range, style: LearnedStyle) -> int | None:
    agreed = accepts(judge, state, swap, prices, style)
    return prices[agreed.argmax()] if agreed.any() else None


class DealSearch:
    """One seat's look for the deal that gains it most, and still leaves the partner a fair share."""

    def __init__(
        self,
        judge: Judge,
        state: State,
        style: LearnedStyle,
        refusals: Refusals,
        share: float,
        floors: Mapping[Swap, int],
    ) -> None:
        self.judge, self.state, self.style = judge, state, style
        self.refusals, self.share, self.floors = refusals, share, floors
        self.ranges: dict[Swap, tuple[float, float]] = {}

    def best(self, swaps: Iterable[Swap]) -> list[Deal]:
        # Swaps that come with a floor have been widened already, and a wider one would have no floor.
        widenings = 0 if self.floors else self.style.widenings - 1
        ranked = widest(self.state, swaps, widenings, self._by_joint_gain)
        rough = self._rough([deal.swap for deal in ranked[: SWAPS_PRICED * (1 + self.style.widenings)]])
        if self.style.thorough:
            near = [deal for deal in rough[: 1 + self.style.widenings] if deal.gain > -ROUGH_ERROR]
            self.ranges |= {deal.swap: self._range_around(deal) for deal in near}
            rough = self._rough([deal.swap for deal in near])
        hopeful = [deal for deal in rough[:DEALS_CHECKED] if deal.gain > 0]
        return self._exact(hopeful) if hopeful else []

    def _range_around(self, deal: Deal) -> tuple[float, float]:
        low, high = self.ranges[deal.swap]
        step = (high - low) * _ROUGH[1]
        return max(low, deal.price - step), min(high, deal.price + step)

    def _by_joint_gain(self, candidates: Iterable[Swap]) -> list[Deal]:
        """Those that add enough to the two sides together, at about list prices."""
        state, swaps, prices = self.state, [], []
        for swap in candidates:
            low, high = price_range(state, swap, self.style, self.refusals)
            low = max(low, self.floors.get(swap, low))
            self.ranges[swap] = low, high
            if low <= high:
                swaps.append(swap)
                prices.append(min(max(even_price(state, swap), low), high))
        if not swaps:
            return []
        own, theirs = gains(self.judge, state, swaps, np.array(prices, float)[:, None])
        joint = (own + theirs)[:, 0] + self._allowances(swaps).sum(axis=0)[:, 0]
        found = np.flatnonzero(joint > self.style.worth_asking)
        return [Deal(joint[row].item(), swaps[row], int(prices[row])) for row in found]

    def _allowances(self, swaps: Sequence[Swap]) -> Floats:
        """(side, swap, 1)"""
        if not _is_stalemate(self.state):
            return np.zeros((2, len(swaps), 1))
        sides = (swaps, map(Swap.turned, swaps))
        return np.array([[[_allowance(self.state, swap)] for swap in side] for side in sides])

    def _surpluses(self, swaps: Sequence[Swap], prices: Floats) -> tuple[Floats, Floats]:
        """What each side gains beyond the least that it wants."""
        own, theirs = gains(self.judge, self.state, swaps, prices)
        refused = np.array([[self.refusals.in_a_row.get(swap.partner, 0)] for swap in swaps])
        shares = np.minimum(self.share + CONCESSION * np.maximum(refused - 1, 0), 1)
        theirs -= HARD.margin * ODDS_PER_CASH + shares * np.maximum(own, 0)
        own -= least_gain(self.style)
        allowed, allowed_partner = self._allowances(swaps)
        return own + allowed, theirs + allowed_partner

    def _rough(self, swaps: Sequence[Swap]) -> list[Deal]:
        """Best first, each at about the least price that the partner would take."""
        if not swaps:
            return []
        lows, highs = np.array([self.ranges[swap] for swap in swaps], float).T[..., None]
        prices = lows + (highs - lows) * _ROUGH
        own, theirs = self._surpluses(swaps, prices)
        rows, after = np.arange(len(swaps)), (theirs >= 0).argmax(axis=1)
        before = np.maximum(after - 1, 0)
        back = theirs[rows, after] / np.maximum(theirs[rows, after] - theirs[rows, before], 1e-9)
        gain, price = (
            part[rows, after] + back * (part[rows, before] - part[rows, after]) for part in (own, prices)
        )
        found = np.flatnonzero(theirs[rows, after] >= 0).tolist()
        return sorted([Deal(gain[row].item(), swaps[row], int(price[row])) for row in found], reverse=True)

    def _exact(self, deals: Sequence[Deal]) -> list[Deal]:
        swaps = [deal.swap for deal in deals]
        lows, highs = np.array([self.ranges[swap] for swap in swaps], float).T[..., None]
        prices = np.array([deal.price // ROUND_PRICE * ROUND_PRICE + _FINE for deal in deals], float)
        prices = np.minimum(np.maximum(prices, np.ceil(lows)), np.floor(highs))
        own, theirs = self._surpluses(swaps, prices)
        own[theirs < 0] = 0
        picks = enumerate(own.argmax(axis=1))
        priced = [Deal(own[row, best].item(), swaps[row], int(prices[row, best])) for row, best in picks]
        return [deal._replace(gain=deal.gain + least_gain(self.style)) for deal in priced if deal.gain > 0]
