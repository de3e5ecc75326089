"""Buying a deed, auctions, and paying for either (M6, H7, H8)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import overload

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.mortgage import mortgage_moves, why_not_mortgage
from metropolis.chapters.turn import carry_on
from metropolis.model.assets import mortgageable, reach, tell_colours
from metropolis.model.board import BID_STEP, MOST_PLAYERS, SQUARES
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.pending import Bidding, Purchase
from metropolis.moves import AUCTION, BUY, PASS, PAY, Auction, Bid, Buy, Mortgage, Move, Pass, Pay
from metropolis.refusals import Reason

BIDS_KEPT = 24
_TABLED_BIDS = 400


class _ManyBids(Sequence[Move]):
    """A pass and a range of bids too long to make in advance."""

    def __init__(self, seat: Seat, amounts: range) -> None:
        self._seat, self._amounts = seat, amounts

    def __len__(self) -> int:
        return len(self._amounts) + 1

    def __contains__(self, move: object) -> bool:
        if isinstance(move, Bid):
            return move.seat == self._seat and type(move.amount) is int and move.amount in self._amounts
        return move == PASS[self._seat]

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(self[place] for place in places)
        return Bid(self._seat, self._amounts[places - 1]) if places else PASS[self._seat]


@lru_cache(maxsize=MOST_PLAYERS)
def _bids(seat: Seat) -> tuple[Move, ...]:
    return tuple(Bid(seat, step * BID_STEP) for step in range(_TABLED_BIDS))


def buying_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    price = SQUARES[state.at[seat]].price
    refusal = refuse_deed(state, seat)
    return (BUY[seat], refusal) if price <= state.cash[seat] or price <= reach(state, seat) else (refusal,)


def refuse_deed(state: StateOrDraft, seat: Seat) -> Move:
    """The move of a player who does not buy."""
    return AUCTION[seat] if state.table.rules.auctions else PASS[seat]


def why_not_buy(state: StateOrDraft, move: Buy) -> Reason | None:
    price, limit = SQUARES[state.at[move.seat]].price, reach(state, move.seat)
    return refusals.BeyondReach(price, limit) if price > limit else None


def buy(draft: Draft, move: Buy) -> None:
    square = draft.at[move.seat]
    _close_sale(draft, Purchase(move.seat, square, SQUARES[square].price, False, ()))


def why_not_put_up(state: StateOrDraft, move: Auction) -> Reason | None:
    return None if state.table.rules.auctions else refusals.NoAuctions()


def put_up(draft: Draft, move: Auction) -> None:
    _open(draft, move.seat, draft.at[move.seat], (), foreclosed=False)


def why_not_pass_over(state: StateOrDraft, move: Pass) -> Reason | None:
    return refusals.BuyOrAuction(state.at[move.seat]) if state.table.rules.auctions else None


def pass_over(draft: Draft, move: Pass) -> None:
    if draft.watched:
        draft.tell(events.LeftWithBank(move.seat, draft.at[move.seat], "pass"))
    carry_on(draft)


def auction_next(draft: Draft, queue: tuple[int, ...]) -> None:
    """Auction the next of a bankrupt player's deeds (M20), or go on with play if there is none."""
    if queue and draft.table.rules.auctions:
        _open(draft, draft.table.others[draft.turn][0], queue[0], queue[1:], foreclosed=True)
    else:
        carry_on(draft)


def _open(draft: Draft, first: Seat, square: int, queue: tuple[int, ...], foreclosed: bool) -> None:
    draft.phase = "auction"
    draft.to_act = first
    draft.pending = Bidding(square, 0, None, 0, (), queue)
    if draft.watched:
        draft.tell(events.AuctionOpened(first, square, foreclosed))


def bidding_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    if seat in state.table.unlapped:
        return (PASS[seat],)
    lowest, highest = state.pending.bid // BID_STEP + 1, reach(state, seat) // BID_STEP
    if highest < _TABLED_BIDS:
        return (PASS[seat],) + _bids(seat)[lowest : highest + 1]  # noqa: RUF005 (twice as fast)
    return _ManyBids(seat, range(lowest * BID_STEP, (highest + 1) * BID_STEP, BID_STEP))


def why_not_bid(state: StateOrDraft, move: Bid) -> Reason | None:
    amount = move.amount
    if move.seat in state.table.unlapped:
        return refusals.FirstLap(move.seat)
    if type(amount) is not int or amount % BID_STEP:
        return refusals.BidInTens(BID_STEP)
    if amount <= state.pending.bid:
        return refusals.BidTooLow(state.pending.bid + BID_STEP)
    if amount > state.cash[move.seat] and amount > reach(state, move.seat):
        return refusals.BeyondReach(amount, reach(state, move.seat))
    return None


def bid(draft: Draft, move: Bid) -> None:
    square, _, _, _, bids, queue = draft.pending
    draft.pending = Bidding(square, move.amount, move.seat, 0, (*bids[1 - BIDS_KEPT :], move), queue)
    draft.to_act = draft.table.others[move.seat][0]
    if draft.watched:
        draft.tell(events.BidMade(move.seat, square, move.amount))


def pass_bid(draft: Draft, move: Pass) -> None:
    square, high_bid, bidder, passes, bids, queue = draft.pending
    if draft.watched:
        draft.tell(events.BidPassed(move.seat, square))
    others = draft.table.others[move.seat]
    if others[0] == bidder:
        if draft.watched:
            draft.tell(events.AuctionWon(bidder, square, high_bid))
        _close_sale(draft, Purchase(bidder, square, high_bid, True, queue))
    elif passes == len(others):
        if draft.watched:
            draft.tell(events.AuctionUnsold(square))
        auction_next(draft, queue)
    else:
        draft.pending = Bidding(square, high_bid, bidder, passes + 1, bids, queue)
        draft.to_act = others[0]


def _close_sale(draft: Draft, purchase: Purchase) -> None:
    buyer, square, price, at_auction, queue = purchase
    if draft.cash[buyer] < price:
        draft.phase = "settle"
        draft.to_act = buyer
        draft.pending = purchase
        if draft.watched:
            draft.tell(events.PurchaseOpened(buyer, square, price))
        return
    before = draft.estate
    draft.add_cash(buyer, -price)
    draft.estate = before.with_owner((square,), buyer)
    if draft.watched:
        draft.tell(events.Bought(buyer, square, price, at_auction))
        tell_colours(draft, before, [buyer])
    auction_next(draft, queue)


def settling_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    if state.cash[seat] >= state.pending.price:
        return (PAY[seat],)
    return mortgage_moves(seat, mortgageable(state, seat))


def why_not_mortgage_to_buy(state: StateOrDraft, move: Mortgage) -> Reason | None:
    if state.cash[move.seat] >= state.pending.price:
        return refusals.MustPay(state.pending.price).under("M6")
    return why_not_mortgage(state, move)


def why_not_settle(state: StateOrDraft, move: Pay) -> Reason | None:
    short = state.pending.price - state.cash[move.seat]
    return refusals.StillShort(short).under("M6") if short > 0 else None


def settle(draft: Draft, move: Pay) -> None:
    _close_sale(draft, draft.pending)
