"""Between turns: plans for building, mortgaging and lifting are judged by where they end. So is jail."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.core.protocols import Seat
from metropolis.bots.income import steps_ahead
from metropolis.bots.learned.boards import board_of, boards_of
from metropolis.bots.learned.judge import Judge
from metropolis.bots.learned.lookahead import A_ROLL, budget_in, foreseen_odds, is_ending
from metropolis.bots.raising import by_yield, spare_deeds
from metropolis.bots.reserve import reserve
from metropolis.bots.styles import LearnedStyle
from metropolis.bots.swaps import PARDON_WORTH
from metropolis.chapters.mortgage import MORTGAGE, UNMORTGAGE
from metropolis.model.board import (
    BAIL,
    COLOURS,
    DEEDS,
    GROUP_MASKS,
    HOTEL,
    SIZE,
    SQUARES,
    squares_in,
    whole_colours,
)
from metropolis.moves import Bail, Build, Move, Pardon
from metropolis.state import State

EAGERNESS = 0.0001
"""In log odds for each unit put to work. To the network, houses now and houses soon look much alike."""
ZEAL = 0.005
"""What a style's keenness adds to that, for each unit above 1."""
PLENTY = 300
"""A mortgage is lifted the more eagerly, the more times this much cash is left."""
SCARCE_HOUSES = 8
DEEDS_MISSED = 0.08
"""In log odds, by a prisoner while the bank has them all. It is less than the network can tell apart."""
CLOSE_CALL = 0.03
"""In log odds. Before the last rounds, only plans that are rated this near the best are looked into."""


class Plan(NamedTuple):
    first: Move | None
    cash: int
    mortgaged: int
    houses: bytes
    invested: int


def _wants_houses(state: State, seat: Seat) -> bool:
    colours = whole_colours(state.estate.owned[seat])
    return any(state.estate.houses[lot] < HOTEL - 1 for colour in colours for lot in COLOURS[colour])


def _building_plans(state: State, seat: Seat, colour: str, kept: int) -> Iterator[Plan]:
    """Ever more houses on a colour. The player about to roll lifts and takes mortgages for them."""
    estate, cash, mortgaged = state.estate, state.cash[seat], state.mortgaged
    blocked = squares_in(mortgaged & GROUP_MASKS[colour])
    if blocked and seat != state.turn:
        return
    spare = [*by_yield(estate.owned[seat], spare_deeds(state, seat))] if seat == state.turn else []
    first_mortgage = MORTGAGE[seat][spare[0]] if spare else None
    cash -= sum([SQUARES[lot].lift_cost for lot in blocked])
    mortgaged &= ~GROUP_MASKS[colour]
    houses, stock, hotels = bytearray(estate.houses), estate.bank_houses, estate.bank_hotels
    if stock < SCARCE_HOUSES and any(_wants_houses(state, rival) for rival in state.table.others[seat]):
        hotels = 0  # A hotel would hand four houses back. Shortages are too rare for the network to know.
    levels = tuple([houses[lot] for lot in COLOURS[colour]])
    first: Move | None = UNMORTGAGE[seat][blocked[0]] if blocked else None
    for count, (lot, level, cost, _, _) in enumerate(
        steps_ahead(colour, levels, state.table.rules.even_building), 1
    ):
        if not (hotels if level == HOTEL else stock):
            return
        stock, hotels = (stock + HOTEL - 1, hotels - 1) if level == HOTEL else (stock - 1, hotels)
        houses[lot], cash, first = level, cash - cost, first or Build(seat, lot)
        while cash < kept:
            if not spare:
                return
            square = spare.pop(0)
            cash, mortgaged, first = (
                cash + SQUARES[square].mortgage_value,
                mortgaged | 1 << square,
                first_mortgage,
            )
        yield Plan(first, cash, mortgaged, bytes(houses), count * cost)


def _lifting_plans(state: State, seat: Seat, kept: int) -> Iterator[Plan]:
    deeds, cash, mortgaged = state.estate.owned[seat], state.cash[seat], state.mortgaged
    squares = by_yield(deeds, deeds & mortgaged)[::-1]
    for square in squares:
        cash, mortgaged = cash - SQUARES[square].lift_cost, mortgaged ^ 1 << square
        if cash < kept:
            return
        idle = (state.cash[seat] - cash) * cash // PLENTY
        yield Plan(UNMORTGAGE[seat][squares[0]], cash, mortgaged, state.estate.houses, idle)


def _carried_out(state: State, seat: Seat, plan: Plan) -> State:
    estate, cash = state.estate, [*state.cash]
    for lot, level in enumerate(plan.houses):
        if level != estate.houses[lot]:
            estate = estate.with_houses(lot, level)
    cash[seat] = plan.cash
    return state._replace(cash=tuple(cash), mortgaged=plan.mortgaged, estate=estate)


@lru_cache(maxsize=64)
def develop(judge: Judge, state: State, seat: Seat, style: LearnedStyle, may_lift: bool) -> Move | None:
    """The first move of the best plan, or None if doing nothing is best."""
    deeds = state.estate.owned[seat]
    colours, lifts = whole_colours(deeds), may_lift and seat == state.turn and deeds & state.mortgaged
    if not (colours or lifts):
        return None
    kept = reserve(state, seat, style)
    plans = [Plan(None, state.cash[seat], state.mortgaged, state.estate.houses, 0)]
    for colour in colours:
        plans += _building_plans(state, seat, colour, kept)
    if lifts:
        plans += _lifting_plans(state, seat, kept + int(style.cushion))
    if len(plans) == 1:
        return None
    moves, left, mortgaged, houses, invested = zip(*plans, strict=True)
    now = board_of(state)
    cash = now.cash.repeat(len(plans), axis=0)
    cash[:, 0, seat] = left
    after = now._replace(
        owned=now.owned.repeat(len(plans), axis=0),
        cash=cash,
        mortgaged=np.array(mortgaged),
        houses=np.frombuffer(b"".join(houses), np.uint8).reshape(-1, SIZE),
    )
    eagerness = EAGERNESS + ZEAL * max(style.keenness - 1, 0)
    zest = eagerness * np.array(invested)
    ratings = judge.odds(after)[:, 0, seat] + zest
    rows: list[int] = np.argsort(-ratings, kind="stable").tolist()
    budget = budget_in(state, style)
    if budget and not is_ending(state):
        # Only the first move is made now, so its best plan stands for it.
        leading = {moves[row]: row for row in reversed(rows) if ratings[rows[0]] - ratings[row] < CLOSE_CALL}
        rows = sorted(leading.values(), key=rows.index)
    if len(tried := rows[: budget // A_ROLL]) > 1:
        ends = [_carried_out(state, seat, plans[row]) for row in tried]
        return plans[tried[int((foreseen_odds(judge, ends, seat, budget) + zest[tried]).argmax())]].first
    return plans[rows[0]].first


def way_out(judge: Judge, state: State, seat: Seat) -> Move | None:
    """A pardon or the bail, unless the prisoner had better try for doubles."""
    cards = state.estate.cards(seat)
    move = Pardon(seat, cards[0]) if cards else Bail(seat)
    if not state.is_legal(move):
        return None
    cost = PARDON_WORTH if cards else BAIL
    free = state._replace(jail=state.apply(move).jail)
    boards = boards_of([state, free])
    boards.cash[1, 0, seat] -= cost
    staying, leaving = judge.odds(boards)[:, 0, seat]
    unsold = 1 - sum(state.estate.owned).bit_count() / len(DEEDS)
    return move if leaving + EAGERNESS * BAIL + DEEDS_MISSED * unsold > staying else None
