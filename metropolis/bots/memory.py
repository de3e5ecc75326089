"""What a bot recalls of the history: the offers that were refused."""

from collections.abc import Mapping
from functools import reduce
from math import inf
from operator import or_, xor
from typing import Any, NamedTuple

from engine.core.protocols import CHANCE, History, Seat
from metropolis.bots.swaps import Swap, swap_of, whole_groups
from metropolis.moves import Accept, Decline, Offer, Roll
from metropolis.state import State

BETTER_BY = 50
BETTER_SHARE = 0.2
FREE_REFUSALS = 2
REFUSALS_KEPT = 256
ANSWERS_KEPT = 48


class Refused(NamedTuple):
    price: int
    round: int
    setting: tuple[int, ...]
    """Who held what. Once that changes, the refusal no longer counts."""
    times: int

    def is_recent(self, state: State) -> bool:
        """Each refusal doubles the rounds that are let pass."""
        return state.round < self.round + (1 << min(self.times, 10))


def _setting(state: State, key: Swap | Seat, seat: Seat) -> tuple[int, ...]:
    """For a deal, the holdings in the groups that it touches. For a partner, both sides' deeds."""
    owned = state.estate.owned
    if not isinstance(key, Swap):
        return owned[seat], owned[key]
    groups = whole_groups(key.give | key.get)
    return tuple([deeds & groups for deeds in owned])


class Refusals(NamedTuple):
    """A seat's refused offers, by deal and by partner, in the first `read` moves of a history."""

    seat: Seat = -1
    read: int = 0
    last: Any = None
    refused: Mapping[Swap | Seat, Refused] = {}
    in_a_row: Mapping[Seat, int] = {}
    """By partner, the refusals since the last offer that was accepted."""
    answers: tuple[tuple[State, bool], ...] = ()
    """The latest offers between any two players: the state in which each was open, and if it was accepted."""

    def brought_up_to(self, history: History, seat: Seat) -> "Refusals":
        """Reads only the new moves, unless the history is not the one read before."""
        goes_on = seat == self.seat and 0 < self.read <= len(history) and history[self.read - 1] is self.last
        refused, in_a_row = (dict(self.refused), dict(self.in_a_row)) if goes_on else ({}, {})
        answers = self.answers if goes_on else ()
        for index in range(self.read if goes_on else 0, len(history)):
            state, move = history[index]
            if type(offer := state.pending) is not Offer or type(move) not in (Accept, Decline):
                continue
            answers = (*answers[1 - ANSWERS_KEPT :], (state, type(move) is Accept))
            if offer.seat != seat:
                continue
            if type(move) is Accept:
                in_a_row[offer.to] = 0
            else:
                in_a_row[offer.to] = in_a_row.get(offer.to, 0) + 1
                swap, price = swap_of(offer, seat)
                for key in (swap, swap.partner):
                    setting, earlier = _setting(state, key, seat), refused.pop(key, None)
                    times = earlier.times if earlier and earlier.setting == setting else 0
                    refused[key] = Refused(price, state.round, setting, times + 1)
                while len(refused) > REFUSALS_KEPT:
                    del refused[next(iter(refused))]
        return Refusals(seat, len(history), history[-1] if history else None, refused, in_a_row, answers)

    def _standing(self, state: State, key: Swap | Seat) -> Refused | None:
        refused = self.refused.get(key)
        return refused if refused and refused.setting == _setting(state, key, self.seat) else None

    def would_pester(self, state: State, partner: Seat) -> bool:
        """A change of deeds is a reason to ask again, but less so with each refusal in a row."""
        if (refused := self.refused.get(partner)) is None:
            return False
        times = max(
            refused.times * bool(self._standing(state, partner)), self.in_a_row[partner] - FREE_REFUSALS
        )
        return times > 0 and refused._replace(times=times).is_recent(state)

    def least_fresh_price(self, state: State, swap: Swap) -> float:
        """The lowest price at which a deal would not be the same offer over again."""
        refused = self._standing(state, swap)
        if refused is None:
            return -inf
        better = refused.price + max(BETTER_BY, BETTER_SHARE * abs(refused.price))
        return inf if refused.is_recent(state) else better


def offers_in_gap(history: History, seat: Seat) -> list[Offer]:
    """A seat's offers since the last chance move."""
    offers = []
    for _, move in reversed(history):
        if move.seat == CHANCE:
            break
        if move.seat == seat and type(move) is Offer:
            offers.append(move)
    return offers


def has_asked(history: History, seat: Seat, partner: Seat) -> bool:
    return any(offer.to == partner for offer in offers_in_gap(history, seat))


def _before_last_turn(history: History) -> State | None:
    """The state at the last turn's first roll."""
    return next(
        (state for state, move in reversed(history) if type(move) is Roll and state.phase == "turn"), None
    )


def touches_groups(earlier: State, state: State, seat: Seat) -> bool:
    """Whether a deed has changed hands in a group of which the seat holds some."""
    before, now = earlier.estate.owned, state.estate.owned
    return before != now and bool(whole_groups(now[seat]) & reduce(or_, map(xor, before, now)))


def deeds_just_moved(state: State, seat: Seat, history: History) -> bool:
    earlier = _before_last_turn(history)
    return earlier is not None and touches_groups(earlier, state, seat)


def has_gained(state: State, seat: Seat, history: History) -> bool:
    """Whether a seat may have more to build with than when the last turn began."""
    earlier = _before_last_turn(history)
    return (
        earlier is None
        or seat in (earlier.turn, history[-1][1].seat)
        or state.cash[seat] > earlier.cash[seat]
        or state.estate.owned[seat] != earlier.estate.owned[seat]
    )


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
