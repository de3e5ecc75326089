"""Between turns: building, mortgaging in order to build, and lifting mortgages."""

from functools import lru_cache

from engine.core.protocols import Seat
from metropolis.bots.income import Step, mortgage_loss, steps_ahead
from metropolis.bots.reserve import reserve
from metropolis.bots.styles import Style
from metropolis.chapters.building import HOUSES_PER_HOTEL
from metropolis.chapters.mortgage import MORTGAGE, UNMORTGAGE
from metropolis.model.board import (
    COLOURS,
    GROUP_MASKS,
    GROUP_OF,
    HOTEL,
    SQUARES,
    mortgage_value,
    squares_in,
    whole_colours,
)
from metropolis.moves import Build, Move
from metropolis.state import State

CHEAPEST_HOUSE = min(square.house_cost for square in SQUARES if square.colour)
SHORTAGE = 6
"""With no more houses than this in the bank, those that a hotel hands back matter to the others."""
LIFTING_SLACK = 100


def hoards_houses(state: State, seat: Seat) -> bool:
    """Whether houses are short and an opponent is waiting for some."""
    estate = state.estate
    if estate.bank_houses > SHORTAGE:
        return False
    wanted = sum(
        max(0, HOUSES_PER_HOTEL - estate.houses[lot])
        for other in state.table.others[seat]
        for colour in whole_colours(estate.owned[other])
        for lot in COLOURS[colour]
    )
    return wanted > estate.bank_houses + 1


@lru_cache(maxsize=256)
def _next_steps(colours: tuple[str, ...], houses: bytes, by_promise: bool) -> tuple[Step, ...]:
    ahead = [steps_ahead(colour, tuple([houses[lot] for lot in COLOURS[colour]])) for colour in colours]
    steps = [steps[0] for steps in ahead if steps]
    # A beginner spreads houses over all colours, the dearest first.
    return tuple(
        sorted(steps, key=lambda step: (-step.promise, 0) if by_promise else (step.level, -step.lot))
    )


def next_building(state: State, seat: Seat, style: Style, deeds: int) -> Step | None:
    """The building most worth having on the whole colours among some deeds, if the bank has it."""
    estate = state.estate
    for step in _next_steps(whole_colours(deeds), estate.houses, style.reads_the_board):
        if step.level < HOTEL:
            if estate.bank_houses:
                return step
        elif estate.bank_hotels and not (style.club_player and hoards_houses(state, seat)):
            return step
    return None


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


def build_out_of_turn(state: State, seat: Seat, style: Style) -> Move | None:
    """Rent just received goes into houses at once, before the next opponent rolls."""
    cash = state.cash[seat]
    if cash < style.cushion + CHEAPEST_HOUSE:
        return None
    step = next_building(state, seat, style, state.estate.owned[seat] & ~state.mortgaged)
    if step is None or cash - step.cost < style.cushion or cash - step.cost < reserve(state, seat, style):
        return None
    return Build(seat, step.lot)


def _build_or_prepare(state: State, seat: Seat, style: Style, step: Step) -> Move | None:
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


def develop(state: State, seat: Seat, style: Style) -> Move | None:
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
