"""Looks past the dice: a position is worth the mean of those that the next rolls lead to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

import numpy as np

from engine.core.protocols import CHANCE, Seat
from engine.network import DECIMALS, Floats
from metropolis.bots.learned.boards import rounds_left
from metropolis.bots.learned.judge import Judge
from metropolis.bots.styles import LearnedStyle
from metropolis.model.board import SQUARES
from metropolis.moves import BUY, ROLL
from metropolis.state import State

A_ROLL = 60
"""About how many positions one roll leads to, with its cards."""
SUREST = 1e-7
LAST_ROUNDS = 2


def is_ending(state: State) -> bool:
    return rounds_left(state) <= LAST_ROUNDS


def budget_in(state: State, style: LearnedStyle) -> int:
    return style.last_budget if is_ending(state) else style.budget


def _landings(state: State, chance: float) -> Iterator[tuple[State, float]]:
    """A deed is bought if the cash is there. A debt or an auction is left to the network."""
    if state.to_act == CHANCE:
        draws = state.chances()
        total = sum([weight for _, weight in draws])
        for draw, weight in draws:
            yield from _landings(state.apply(draw), chance * weight / total)
    elif state.phase == "buy" and state.cash[state.turn] >= SQUARES[state.at[state.turn]].price:
        yield state.apply(BUY[state.turn]), chance
    else:
        yield state, chance


def _rolls(state: State) -> bool:
    return state.phase in ("turn", "again")


def _after_a_roll(spread: Mapping[State, float]) -> dict[State, float]:
    after: dict[State, float] = defaultdict(float)
    for state, chance in spread.items():
        rolled = state.apply(ROLL[cast(Seat, state.to_act)]) if _rolls(state) else state
        for landed, share in _landings(rolled, chance):
            after[landed] += share
    return after


def foreseen_odds(judge: Judge, states: Sequence[State], seat: Seat, budget: int) -> Floats:
    """A seat's log odds in each state, after as many rolls as fit into a budget of positions."""
    spreads = [{state: 1.0} for state in states]
    while 0 < (cost := A_ROLL * sum(_rolls(state) for spread in spreads for state in spread)) <= budget:
        spreads, budget = [*map(_after_a_roll, spreads)], budget - cost
    chances = np.array([judge.chances([*spread])[:, seat] @ [*spread.values()] for spread in spreads])
    odds: Floats = np.log((chances + SUREST) / (1 - chances + SUREST))
    return odds.round(DECIMALS // 2)
