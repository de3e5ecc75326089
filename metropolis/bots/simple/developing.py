"""Between turns: building, mortgaging in order to build, lifting mortgages, and leaving jail."""

from functools import lru_cache

from engine.core.protocols import Seat
from metropolis.bots.income import Step, incomes, steps_ahead
from metropolis.bots.raising import by_yield, spare_deeds
from metropolis.bots.reserve import reserve
from metropolis.bots.styles import SimpleStyle
from metropolis.chapters.mortgage import MORTGAGE, UNMORTGAGE
from metropolis.model.board import (
    BAIL,
    COLOURS,
    DEEDS,
    GROUP_OF,
    HOTEL,
    SQUARES,
    mortgage_value,
    squares_in,
    whole_colours,
)
from metropolis.moves import Bail, Build, Move, Pardon
from metropolis.state import State

LIFTING_SLACK = 100
ROLLS_PER_LAP = 6
OPEN_DEED_VALUE = 4
"""What each deed still with the bank adds to the worth of one roll."""


@lru_cache(maxsize=256)
def _next_steps(colours: tuple[str, ...], houses: bytes, by_promise: bool) -> tuple[Step, ...]:
    ahead = [steps_ahead(colour, tuple([houses[lot] for lot in COLOURS[colour]])) for colour in colours]
    steps = [steps[0] for steps in ahead if steps]
    # A beginner spreads houses over all colours, the dearest first.
    return tuple(
        sorted(steps, key=lambda step: (-step.promise, 0) if by_promise else (step.level, -step.lot))
    )


def next_building(state: State, seat: Seat, style: SimpleStyle, deeds: int) -> Step | None:
    """The building most worth having on the whole colours among some deeds, if the bank has it."""
    estate = state.estate
    for step in _next_steps(whole_colours(deeds), estate.houses, style.reads_the_board):
        if estate.bank_houses if step.level < HOTEL else estate.bank_hotels:
            return step
    return None


def _build_or_prepare(state: State, seat: Seat, style: SimpleStyle, step: Step) -> Move | None:
    deeds, cash = state.estate.owned[seat], state.cash[seat]
    blocked = squares_in(state.mortgaged & GROUP_OF[step.lot])
    cost = SQUARES[blocked[0]].lift_cost if blocked else step.cost
    spare = spare_deeds(state, seat) if 0 < style.leverage <= step.promise else 0
    if cash - cost + mortgage_value(spare) < style.cushion:
        return None
    free = cash - reserve(state, seat, style)
    if free >= cost:
        return UNMORTGAGE[seat][blocked[0]] if blocked else Build(seat, step.lot)
    return MORTGAGE[seat][by_yield(deeds, spare)[0]] if free + mortgage_value(spare) >= cost else None


def develop(state: State, seat: Seat, style: SimpleStyle) -> Move | None:
    """The next move of the player about to roll, or None when nothing more is worth doing."""
    deeds, cash = state.estate.owned[seat], state.cash[seat]
    if whole_colours(deeds) and (step := next_building(state, seat, style, deeds)):
        return _build_or_prepare(state, seat, style, step)
    mortgaged = deeds & state.mortgaged
    if mortgaged and cash > style.cushion + LIFTING_SLACK:
        square = by_yield(deeds, mortgaged)[-1]
        if cash - SQUARES[square].lift_cost >= reserve(state, seat, style) + LIFTING_SLACK:
            return UNMORTGAGE[seat][square]
    return None


def safer_in_jail(state: State, seat: Seat) -> bool:
    """Whether a roll around the board costs more rent than its salary and the deeds left are worth."""
    earned = incomes(state)
    unowned = len(DEEDS) - sum(state.estate.owned).bit_count()
    rules = state.table.rules
    forgone = rules.salary / ROLLS_PER_LAP + OPEN_DEED_VALUE * unowned
    if not rules.jail_rent:
        forgone += earned[seat] * len(state.table.others[seat])
    return sum(earned) - earned[seat] + BAIL / 2 > forgone


def way_out(state: State, seat: Seat, style: SimpleStyle) -> Move | None:
    """A pardon or the bail, unless the prisoner had better try for doubles."""
    if style.reads_the_board and safer_in_jail(state, seat):
        return None
    if cards := state.estate.cards(seat):
        return Pardon(seat, cards[0])
    return Bail(seat) if state.cash[seat] >= BAIL + style.cushion else None
