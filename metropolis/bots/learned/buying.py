"""Buying and bidding: the deed is judged in everyone's hands, at a range of prices."""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from engine.core.protocols import Seat
from metropolis.bots.learned.boards import board_of
from metropolis.bots.learned.judge import Judge
from metropolis.bots.learned.lookahead import foreseen_odds, is_ending
from metropolis.bots.styles import LearnedStyle
from metropolis.chapters.auction import refuse_deed
from metropolis.model.assets import reach
from metropolis.model.board import BID_STEP, SQUARES
from metropolis.moves import BUY, PASS, Bid, Move
from metropolis.state import State

_MULTIPLES = np.array([0, 0.5, 1, 1.5, 2.2, 3.2, 5, 8])
"""Of the list price."""
_LIST_PRICE = 2
BARGAIN = 0.8
"""A deed is put up for auction if no rival would bid more than this share of its price."""
EAGERNESS = 0.03
"""In log odds: a deed is bought unless leaving it is better by this much, which is the estimate's noise."""


class Sale(NamedTuple):
    limits: dict[Seat, int]
    """For each bidder, the price at which it would as soon see its keenest rival have the deed."""
    gains: dict[Seat, float]
    """From buying at the list price, as against leaving the deed with the bank."""


def _last_price(prices: list[float], gains: list[float]) -> float:
    """Where a gain that falls with the price reaches zero."""
    for index, gain in enumerate(gains):
        if gain < 0:
            if index == 0:
                return 0
            return prices[index] - (prices[index] - prices[index - 1]) * gain / (gain - gains[index - 1])
    return prices[-1]


def weigh_sale(judge: Judge, state: State, square: int) -> Sale:
    """It is the same from the landing to the last bid, so it is worked out once."""
    return _weigh_sale(judge, state._replace(phase="buy", to_act=None, pending=None), square)


@lru_cache(maxsize=16)
def _weigh_sale(judge: Judge, state: State, square: int) -> Sale:
    bidders = [seat for seat in state.table.playing if seat not in state.table.unlapped]
    now, prices = board_of(state), _MULTIPLES * SQUARES[square].price
    # A board for each buyer, and a last one on which nobody buys.
    buys = np.zeros((len(bidders) + 1, len(state.cash)), int)
    buys[range(len(bidders)), bidders] = 1
    cash = now.cash - buys[:, None] * prices[:, None]
    odds = judge.odds(now._replace(owned=now.owned | buys << square, cash=cash))
    own = {seat: odds[place, :, seat] for place, seat in enumerate(bidders)}

    def limit(seat: Seat, board: int) -> int:
        # No rival goes on paying once the deed does it more harm than good.
        gains = own[seat] - np.minimum(odds[board, :, seat], odds[-1, :, seat] + 0.05)
        return int(min(_last_price(prices.tolist(), gains.tolist()), reach(state, seat)))

    alone = {seat: limit(seat, -1) for seat in bidders}
    limits = {}
    for seat in bidders:
        rival = max((other for other in bidders if other != seat), key=alone.__getitem__, default=None)
        limits[seat] = alone[seat] if rival is None else limit(seat, bidders.index(rival))
    return Sale(limits, {seat: own[seat][_LIST_PRICE] - odds[-1, 0, seat] for seat in bidders})


def bid_limit(judge: Judge, state: State, seat: Seat, square: int, style: LearnedStyle) -> int:
    # A deed can always be mortgaged, so it is never worth less than that.
    value = style.keenness * weigh_sale(judge, state, square).limits.get(seat, 0)
    return int(min(max(value, SQUARES[square].mortgage_value), reach(state, seat)))


def rivals_top_bid(judge: Judge, state: State, seat: Seat, square: int) -> int:
    limits, least = weigh_sale(judge, state, square).limits, SQUARES[square].mortgage_value
    bids = [min(max(limit, least), reach(state, other)) for other, limit in limits.items() if other != seat]
    return max(bids, default=0)


def _sold(judge: Judge, state: State, style: LearnedStyle) -> State:
    """After any auction, if all bid in one style."""
    while state.phase == "auction":
        state = state.apply(bid_or_pass(judge, state, cast(Seat, state.to_act), style))
    return state


def buy_or_refuse(judge: Judge, state: State, seat: Seat, style: LearnedStyle) -> Move:
    square = state.at[seat]
    price = SQUARES[square].price
    if price > reach(state, seat):
        return refuse_deed(state, seat)
    sale = weigh_sale(judge, state, square)
    if style.budget and (state.table.rules.auctions or is_ending(state)):
        ends = [_sold(judge, state.apply(move), style) for move in (BUY[seat], refuse_deed(state, seat))]
        bought, left = foreseen_odds(judge, ends, seat, style.last_budget * is_ending(state))
        wanted = bought - left > -EAGERNESS
    elif state.table.rules.auctions:
        contested = rivals_top_bid(judge, state, seat, square) > BARGAIN * price
        wanted = contested and (sale.limits[seat] >= price or sale.gains[seat] > -EAGERNESS)
    else:
        wanted = sale.gains[seat] > -EAGERNESS
    return BUY[seat] if wanted else refuse_deed(state, seat)


def bid_or_pass(judge: Judge, state: State, seat: Seat, style: LearnedStyle) -> Move:
    square, high_bid = state.pending.square, state.pending.bid
    limit = bid_limit(judge, state, seat, square, style)
    if high_bid + BID_STEP > limit or seat in state.table.unlapped:
        return PASS[seat]
    # Long steps while the price is far off keep an auction short, but none beyond what a rival would top.
    stride = max(high_bid + (limit - high_bid) // 4, SQUARES[square].mortgage_value)
    jump = min(stride, rivals_top_bid(judge, state, seat, square), limit)
    return Bid(seat, max(high_bid + BID_STEP, jump // BID_STEP * BID_STEP))
