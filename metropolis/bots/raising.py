"""Raising money from one's own assets, with the least harm."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.income import lot_income, mortgage_loss
from metropolis.bots.swaps import Swap
from metropolis.chapters.rescue import shortfall
from metropolis.model.board import (
    COLOURS,
    GROUP_MASKS,
    GROUP_OF,
    SQUARES,
    mortgage_value,
    squares_in,
    whole_colours,
)
from metropolis.model.pending import Debt
from metropolis.moves import Mortgage, Move, Offer, Raze, Sell
from metropolis.state import State

Step = Mortgage | Sell | Raze

LIFT_INTEREST = 0.1
ROLLS_WITHOUT = 12
"""For how many rolls by opponents the income given up is likely to be missed."""
IDLE_COLOUR_HARM = 0.3
"""Per unit raised, the harm of a mortgage that stops building on a whole colour."""


@lru_cache(maxsize=1024)
def by_yield(deeds: int, among: int) -> tuple[int, ...]:
    """Some of an owner's deeds, from the one that earns least for its mortgage value."""
    return tuple(
        sorted(squares_in(among), key=lambda square: mortgage_loss(deeds, square) / SQUARES[square].price)
    )


def spare_deeds(state: State, seat: Seat) -> int:
    """The unmortgaged deeds outside whole colours."""
    deeds = state.estate.owned[seat]
    spare = deeds & ~state.mortgaged
    for colour in whole_colours(deeds):
        spare &= ~GROUP_MASKS[colour]
    return spare


def cash_short(state: State) -> int:
    """What the debtor or the buyer still has to raise."""
    owed = state.pending
    if isinstance(owed, Debt):
        return owed.amount - state.cash[owed.debtor]
    return int(owed.price - state.cash[owed.buyer])


def colour_of(step: Step) -> str | None:
    return step.colour if isinstance(step, Raze) else SQUARES[step.square].colour


def _harm_and_yield(state: State, seat: Seat, move: Step) -> tuple[float, int]:
    houses, deeds = state.estate.houses, state.estate.owned[seat]
    if isinstance(move, Mortgage):
        deed, group = SQUARES[move.square], GROUP_OF[move.square]
        rate = LIFT_INTEREST + (IDLE_COLOUR_HARM if deed.colour and deeds & group == group else 0)
        return rate * deed.mortgage_value + ROLLS_WITHOUT * mortgage_loss(
            deeds, move.square
        ), deed.mortgage_value
    if isinstance(move, Sell):
        left = {move.square: houses[move.square] - 1}
    else:
        left = dict.fromkeys(COLOURS[move.colour], 0)
    refund = sum((houses[lot] - level) * SQUARES[lot].house_refund for lot, level in left.items())
    income = sum(lot_income(lot, houses[lot]) - lot_income(lot, level) for lot, level in left.items())
    return refund + ROLLS_WITHOUT * income, refund


class _Weighed(NamedTuple):
    step: Step
    harm: float
    raised: int
    after: State


@lru_cache(maxsize=128)
def _cheapest_step(state: State, seat: Seat, spared: str | None) -> _Weighed | None:
    """The sale or mortgage that does least harm for the part of it that is needed, if there is any."""
    short = cash_short(state)
    listed = [move for move in state.legal_moves() if isinstance(move, Step)]
    # Selling one at a time can stop early, so razing is only for hotels that cannot be broken.
    sellable = {SQUARES[move.square].colour for move in listed if isinstance(move, Sell)}

    def harm(move: Step) -> tuple[bool, float]:
        done, raised = _harm_and_yield(state, seat, move)
        return spared is not None and colour_of(move) == spared, done / min(raised, short)

    ways = [move for move in listed if not (isinstance(move, Raze) and move.colour in sellable)]
    step = min(ways, key=harm, default=None)
    return None if step is None else _Weighed(step, *_harm_and_yield(state, seat, step), state.apply(step))


def _cover(state: State, steps: list[Step]) -> list[Step] | None:
    """Those of the steps that it takes to cover the sum, in a legal order. None if they fall short."""
    left, made = steps.copy(), []
    while cash_short(state) > 0:
        if (step := next(filter(state.is_legal, left), None)) is None:
            return None
        left.remove(step)
        made.append(step)
        state = state.apply(step)
    return made


def least_harmful_steps(state: State, seat: Seat, spared: str | None = None) -> list[Step]:
    """Sales and mortgages that cover the sum, with none to spare. Where the means fall short, all of them.

    The `spared` colour is touched last.
    """
    after, taken = state, []
    while cash_short(after) > 0 and (cheapest := _cheapest_step(after, seat, spared)):
        taken.append(cheapest)
        after = cheapest.after
    # A large step that comes late can make earlier ones needless. The most harmful of those go first.
    steps, surplus = [entry.step for entry in taken], -cash_short(after)
    for step, _, raised, _ in sorted(taken, key=lambda entry: -entry.harm):
        if raised <= surplus and step in steps:
            place = steps.index(step)
            if fewer := _cover(state, steps[:place] + steps[place + 1 :]):
                steps, surplus = fewer, surplus - raised
    return steps


def least_harmful_step(state: State, seat: Seat) -> Move | None:
    return next(iter(least_harmful_steps(state, seat)), None)


def last_offer(state: State, seat: Seat, partners: Collection[Seat]) -> Offer | None:
    """Deeds for less than their prices, to the richest helper, for just enough to survive."""
    partner = max(partners, key=state.cash.__getitem__, default=None)
    if partner is None:
        return None
    deeds, short, sold = state.estate.owned[seat], shortfall(state), 0
    for square in by_yield(deeds, deeds):
        sold |= 1 << square
        price = short + mortgage_value(sold & ~state.mortgaged)
        if short < mortgage_value(sold):
            offer = Swap(seat, partner, sold, 0).offer(-max(price, price - short + sold.bit_count()))
            return offer if state.is_legal(offer) else None
    return None
