"""What a bot recalls of the history: the offers that were refused."""

from typing import Any, NamedTuple

from engine.protocols import History, Seat
from metropolis.board import GROUP_OF, squares_in
from metropolis.bots.bargains import Swap, swap_of
from metropolis.moves import Accept, Decline, Offer
from metropolis.state import State

BETTER_BY = 50
BETTER_SHARE = 0.2
REFUSALS_KEPT = 256


class Refused(NamedTuple):
    price: int
    round: int
    setting: tuple[int, ...]
    times: int


def _setting(state: State, swap: Swap) -> tuple[int, ...]:
    """Who holds what in the groups that a deal touches."""
    groups = 0
    for square in squares_in(swap.give | swap.get):
        groups |= GROUP_OF[square]
    return tuple([deeds & groups for deeds in state.estate.owned])


class Refusals(NamedTuple):
    """The last refusal of each of a seat's deals, in the first `read` moves of a history."""

    seat: Seat = -1
    read: int = 0
    last: Any = None
    deals: dict[Swap, Refused] | None = None

    def brought_up_to(self, history: History, seat: Seat) -> "Refusals":
        """Reads only the new moves, unless the history is not the one read before."""
        goes_on = seat == self.seat and 0 < self.read <= len(history) and history[self.read - 1] is self.last
        deals = dict(self.deals or {}) if goes_on else {}
        for index in range(self.read if goes_on else 0, len(history)):
            state, move = history[index]
            if type(move) is Decline and type(offer := state.pending) is Offer and offer.seat == seat:
                swap, price = swap_of(offer, seat)
                times = deals.pop(swap).times if swap in deals else 0
                deals[swap] = Refused(price, state.round, _setting(state, swap), times + 1)
                if len(deals) > REFUSALS_KEPT:
                    del deals[next(iter(deals))]
        return Refusals(seat, len(history), history[-1] if history else None, deals)

    def least_fresh_price(self, state: State, swap: Swap) -> float:
        """The lowest price at which a deal would not be the same offer over again.

        Each refusal doubles the rounds that must pass before even a better price is tried.
        """
        refused = self.deals.get(swap) if self.deals else None
        if refused is None or refused.setting != _setting(state, swap):
            return float("-inf")
        if state.round < refused.round + 2 ** min(refused.times, 10):
            return float("inf")
        return refused.price + max(BETTER_BY, BETTER_SHARE * abs(refused.price))


def offers_in_gap(history: History, seat: Seat) -> list[Offer]:
    """A seat's offers since the last chance move."""
    offers = []
    for _, move in reversed(history):
        if move.seat == "*":
            break
        if move.seat == seat and type(move) is Offer:
            offers.append(move)
    return offers


def just_declined(history: History, seat: Seat) -> Offer | None:
    if history:
        state, move = history[-1]
        if type(move) is Decline and move.seat == seat and type(state.pending) is Offer:
            return state.pending
    return None


def is_settling_in(history: History, seat: Seat) -> bool:
    """Whether a seat has gone on from dealing to building, mortgaging or leaving jail."""
    move = history[-1][1] if history else None
    return move is not None and move.seat == seat and type(move) not in (Accept, Decline)
