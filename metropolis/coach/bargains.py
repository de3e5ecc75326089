"""Auctions won cheaply because the others had no cash. None is a slip, yet they can decide a game."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from engine.core.adviser import Pattern
from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis.bots.advice import win_chances
from metropolis.model.board import SQUARES
from metropolis.moves import Bid, Move
from metropolis.state import State
from metropolis.view import View

LEAST_BARGAINS = 3


class Bargains(Remark):
    winner: Seat
    count: int
    percent: int
    points: int


class LostBargains(Bargains):
    template = N_(
        "{winner:player} won {count} auctions at about {percent}% of the list price while {seat:player} "
        "was short of cash, which cost {seat:player} about {points} points."
    )
    seat: Seat


class WonBargains(Bargains):
    template = N_(
        "{winner:player} won {count} auctions at about {percent}% of the list price from rivals "
        "who were short of cash, which gained about {points} points."
    )


def bargains(history: Sequence[tuple[State, Move]], seat: Seat) -> list[Pattern]:
    """A bargain is measured against paying the list price, and to be short of cash is to have less."""
    won: defaultdict[Seat, list[tuple[int, int, float]]] = defaultdict(list)
    sales = [View(state).for_sale if state.phase == "auction" else None for state, _ in history]
    for square, run in groupby(range(len(history)), sales.__getitem__):
        ats = [*run]
        bids = [move for at in ats if isinstance(move := history[at][1], Bid)]
        if square is None or not bids:
            continue
        state, bid, price = history[ats[0]][0], bids[-1], SQUARES[square].price
        rivals = state.table.others[seat] if bid.seat == seat else [seat]
        short = seat in state.table.playing and all(state.cash[rival] < price for rival in rivals)
        # The winner may have to raise the money before the deed changes hands.
        later = (state for state, _ in history[ats[-1] + 1 :] if state.phase != "settle")
        if short and bid.amount < price and (after := next(later, None)):
            cash = [*after.cash]
            cash[bid.seat] -= price - bid.amount
            gain = win_chances(after)[seat] - win_chances(after._replace(cash=tuple(cash)))[seat]
            won[bid.seat].append((bid.amount, price, gain))
    found = []
    for winner, deeds in won.items():
        bid_in_all, listed, gain = map(sum, zip(*deeds, strict=True))
        figures = winner, len(deeds), 5 * round(20 * bid_in_all / listed), round(100 * abs(gain))
        if len(deeds) >= LEAST_BARGAINS and (gain > 0) == (winner == seat):
            found.append(Pattern(gain, WonBargains(*figures) if gain > 0 else LostBargains(*figures, seat)))
    return found
