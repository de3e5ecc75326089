"""Buying and bidding."""

from functools import lru_cache

from engine.core.protocols import Seat
from metropolis.bots.raising import LIFT_INTEREST, spare_deeds
from metropolis.bots.reserve import reserve
from metropolis.bots.simple.valuation import Appraisal, Equity, break_even
from metropolis.bots.styles import SimpleStyle
from metropolis.chapters.auction import refuse_deed
from metropolis.model.assets import reach
from metropolis.model.board import BID_STEP, GROUP_OF, SQUARES, mortgage_value
from metropolis.moves import BUY, PASS, Bid, Move
from metropolis.state import State

COMFORTABLE = 100
"""With this much left above the reserve, a deed is bought without further thought."""


def completes(state: State, seat: Seat, square: int) -> bool:
    group = GROUP_OF[square]
    return bool(SQUARES[square].colour) and (state.estate.owned[seat] | 1 << square) & group == group


def spendable(state: State, seat: Seat, square: int, style: SimpleStyle) -> int:
    """What a seat can put into a deed and still meet the rents ahead."""
    cash, kept = state.cash[seat], reserve(state, seat, style)
    decisive = any(completes(state, player, square) for player in state.table.playing)
    if not decisive:
        return cash - round(kept - style.cushion / 2)
    # The deed itself can be mortgaged, so it counts towards the reserve.
    spare = mortgage_value(spare_deeds(state, seat))
    return cash + spare - max(0, kept - SQUARES[square].mortgage_value)


@lru_cache(maxsize=4)
def _buyers(state: State, square: int, style: SimpleStyle) -> tuple[Appraisal, dict[Seat, Equity]]:
    """Each player's equity with the deed. All the bidders of one style share this."""
    appraisal, owned = Appraisal(state, style), state.estate.owned
    return appraisal, {
        seat: appraisal.holding(seat, owned[seat] | 1 << square) for seat in state.table.playing
    }


def deed_value(state: State, seat: Seat, square: int, style: SimpleStyle) -> int:
    """The price at which a seat would as soon see its keenest rival have the deed."""
    appraisal, with_deed = _buyers(state._replace(phase="buy", to_act=None, pending=None), square, style)
    equities, cash, price = appraisal.equities, state.cash, SQUARES[square].price
    rival = max(
        state.table.others[seat], key=lambda other: with_deed[other](cash[other] - price) - equities[other]
    )
    rivals_reach = reach(state, rival)

    def advantage(bid: float) -> float:
        interest = LIFT_INTEREST * max(0, bid - cash[seat])
        won = appraisal.gain(seat, with_deed[seat](cash[seat] - bid - interest), rival, equities[rival])
        if bid > rivals_reach:
            return won
        return won - min(0, appraisal.gain(seat, equities[seat], rival, with_deed[rival](cash[rival] - bid)))

    return int(break_even(advantage, 0, min(reach(state, seat), 10 * price)) or 0)


@lru_cache(maxsize=32)
def bid_limit(state: State, seat: Seat, square: int, style: SimpleStyle) -> int:
    most, least = (
        min(spendable(state, seat, square, style), reach(state, seat)),
        SQUARES[square].mortgage_value,
    )
    if most <= least:
        return most
    # A deed can always be mortgaged, so it is never worth less than that.
    value = max(style.keenness * deed_value(state, seat, square, style), least)
    return int(min(value, most))


def buy_or_refuse(state: State, seat: Seat, style: SimpleStyle) -> Move:
    square = state.at[seat]
    price = SQUARES[square].price
    if state.cash[seat] - price >= reserve(state, seat, style) + COMFORTABLE:
        return BUY[seat]
    if price > min(spendable(state, seat, square, style), reach(state, seat)):
        return refuse_deed(state, seat)
    # Until somebody builds, cash has no better use than a deed.
    wanted = not state.estate.built or deed_value(state, seat, square, style) >= price
    return BUY[seat] if wanted else refuse_deed(state, seat)


def bid_or_pass(state: State, seat: Seat, style: SimpleStyle) -> Move:
    square, high_bid = state.pending.square, state.pending.bid
    # Without the bids so far, the state is the same all through the auction.
    limit = bid_limit(state._replace(pending=None), seat, square, style)
    if high_bid + BID_STEP > limit or seat in state.table.unlapped:
        return PASS[seat]
    # Long steps while the price is far off keep an auction short, but none beyond what anyone could top.
    stride = max(high_bid + (limit - high_bid) // 5, SQUARES[square].mortgage_value)
    jump = min(stride, max(reach(state, other) for other in state.table.others[seat]), limit)
    return Bid(seat, max(high_bid + BID_STEP, jump // BID_STEP * BID_STEP))
