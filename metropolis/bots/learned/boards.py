"""Positions as arrays, so that many can be judged at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.core.protocols import Seat
from engine.network import Flags, Floats
from metropolis.chapters.rescue import shortfall
from metropolis.model.board import SIZE
from metropolis.model.pending import Debt, Purchase
from metropolis.state import State

Integers: TypeAlias = NDArray[np.integer]

FAR_OFF = 200
"""The rounds left in a game without a limit."""
_BEFORE_THE_MOVE = ("order", "deal", "turn", "offer", "dice", "again")


class Boards(NamedTuple):
    """The first axis is the board. Where all boards agree, its length may be 1."""

    owned: Integers
    """(board, seat), as masks."""
    cash: Floats
    """(board, price, seat): each board is judged with every row of cash. What is owed counts as paid."""
    mortgaged: Integers
    houses: Integers
    """(board, square)"""
    at: Integers
    seats: Floats
    """(board, seat, fact): see `_seat_facts`."""
    table: Floats
    """(board, fact): see `_table_facts`."""
    playing: Flags | None


def boards_of(states: Sequence[State]) -> Boards:
    """The states are of one game, and not over."""
    owned, cash = zip(*map(_settled, states), strict=True)
    playing = None
    if any(state.table.out for state in states):
        seats = range(len(cash[0]))
        playing = np.array([[seat not in state.table.out for seat in seats] for state in states])
    return Boards(
        np.array(owned),
        np.array(cash, float)[:, None],
        np.array([state.mortgaged for state in states]),
        np.frombuffer(b"".join([state.estate.houses for state in states]), np.uint8).reshape(-1, SIZE),
        np.array([state.at for state in states]),
        np.array([_seat_facts(state) for state in states]),
        np.array([_table_facts(state) for state in states]),
        playing,
    )


@lru_cache(maxsize=16)
def board_of(state: State) -> Boards:
    """Shared between callers, so its arrays must not be changed."""
    return boards_of([state])


def _settled(state: State) -> tuple[Sequence[int], Sequence[int]]:
    """The deeds and the cash once what is owed has been paid, which may leave less than nothing."""
    owed, owned, cash = state.pending, [*state.estate.owned], [*state.cash]
    if type(owed) is Debt:
        cash[owed.debtor] -= owed.amount
        if owed.creditor is not None:
            cash[owed.creditor] += owed.amount - max(0, shortfall(state))
    elif type(owed) is Purchase:
        cash[owed.buyer] -= owed.price
        owned[owed.buyer] |= 1 << owed.square
    return owned, cash


def _next_to_roll(state: State) -> Seat:
    rolls = state.doubles or (state.phase in _BEFORE_THE_MOVE and type(state.pending) is not Debt)
    return state.turn if rolls and state.turn not in state.table.out else state.table.others[state.turn][0]


def _seat_facts(state: State) -> list[tuple[float, ...]]:
    """In jail, the tries there, rent lost by it, pardons, no lap yet, rolls next, turns to wait, inherits."""
    table, first, owed = state.table, _next_to_roll(state), state.pending
    waits = dict(zip((first, *table.others[first]), range(len(table.playing)), strict=True))
    if state.phase == "order":  # Nobody is first yet.
        first, waits = -1, dict.fromkeys(waits, 0)
    heir = owed.creditor if type(owed) is Debt and shortfall(state) > 0 else None
    return [
        (
            tries is not None,
            (tries or 0) / 2,
            tries is not None and not table.rules.jail_rent,
            state.estate.pardons.count(seat),
            seat in table.unlapped,
            seat == first,
            waits.get(seat, 0) / len(waits),
            seat == heir,
        )
        for seat, tries in enumerate(state.jail)
    ]


def rounds_left(state: State) -> float:
    table = state.table
    if table.time_called:
        return 0
    if table.max_rounds is None:
        return FAR_OFF
    turns = len(table.playing) if state.turn in table.out else table.playing[::-1].index(state.turn)
    turns += _next_to_roll(state) == state.turn
    return min(table.max_rounds - state.round + turns / len(table.playing), FAR_OFF)


def _table_facts(state: State) -> tuple[float, ...]:
    """The rounds left, the bank's houses and the rivals, which `features` reads; then the rules."""
    table, rules, left = state.table, state.table.rules, rounds_left(state)
    rivals = len(table.playing) - 1
    to_go = rivals if rules.end_after is None else min(rivals, rules.end_after - len(table.out))
    return (
        1 / (1 + left),
        min(state.estate.bank_houses / 16, 1),
        rivals / 3,
        1 / rivals,
        0.9**left,
        0.97**left,
        (rivals - to_go) / rivals,
        ((rules.salary * (1.2 if rules.go_bonus else 1) + rules.snake_eyes / 6) / 200) ** 0.5 - 1,
        rules.parking_pot,
        min(table.pot / 500, 3),
        not rules.jail_rent,
        not rules.auctions,
        not rules.even_building,
        not rules.building_stock,
        not rules.price_floors,
    )
