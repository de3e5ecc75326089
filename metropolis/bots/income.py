"""What deeds and houses earn, as the rent expected from one roll by one opponent."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.chain import LANDINGS
from metropolis.chapters.squares import rent_for
from metropolis.model.board import COLOURS, GROUP_MASKS, GROUP_OF, HOTEL, SQUARES, squares_in
from metropolis.state import State

USUAL_ROLL = 7
FUNDS_STEP = 50

_rent_for = lru_cache(maxsize=1024)(rent_for)


class Step(NamedTuple):
    """One more building."""

    lot: int
    level: int
    cost: int
    income: float
    promise: float
    """The best income per 100 spent over this building and those that it leads on to."""


@cache
def lot_income(lot: int, level: int) -> float:
    """Of a lot in a whole colour."""
    return LANDINGS[lot] * rent_for(lot, -1, level, USUAL_ROLL)


@lru_cache(maxsize=1024)
def bare_income(held: int, earning: int) -> float:
    """Of the deeds `earning`, without buildings, to one who has `held` of their group."""
    return sum(LANDINGS[square] * rent_for(square, held, 0, USUAL_ROLL) for square in squares_in(earning))


@lru_cache(maxsize=1024)
def steps_ahead(colour: str, levels: tuple[int, ...], even: bool = True) -> tuple[Step, ...]:
    """The buildings that a colour still has room for, in the best order that the rules allow."""
    cost = SQUARES[COLOURS[colour][0]].house_cost
    order = sorted(
        (level, lot_income(lot, level - 1) - lot_income(lot, level), lot)
        for lot, built in zip(COLOURS[colour], levels, strict=True)
        for level in range(built + 1, HOTEL + 1)
    )
    if not even:  # The third house brings the most, so each lot gets three before the next is begun.
        order.sort(key=lambda step: (step[0] > 3, -lot_income(step[2], 3), step[0]))
    incomes = [-loss for _, loss, _ in order]

    def promise(first: int) -> float:
        return max(sum(incomes[first:last]) / (last - first) for last in range(first + 1, len(order) + 1))

    return tuple(
        Step(lot, level, cost, incomes[place], promise(place) * 100 / cost)
        for place, (level, _, lot) in enumerate(order)
    )


@lru_cache(maxsize=256)
def ladder(colours: tuple[str, ...]) -> tuple[Step, ...]:
    """Every building of some bare colours, in the order in which money is best spent."""
    queues = [list(steps_ahead(colour, (0,) * len(COLOURS[colour]))) for colour in colours]
    steps = []
    while queues := [queue for queue in queues if queue]:
        steps.append(max(queues, key=lambda queue: queue[0].promise).pop(0))
    return tuple(steps)


def _curve(colours: tuple[str, ...]) -> Iterator[float]:
    income = 0.0
    yield income
    for step in ladder(colours):
        parts = step.cost // FUNDS_STEP
        for _ in range(parts):
            income += step.income / parts
            yield income


@lru_cache(maxsize=1024)
def development(colours: tuple[str, ...], growth: int) -> tuple[float, ...]:
    """The income that houses will add, by the funds at hand. Both are in steps of `FUNDS_STEP`.

    It blends what can be built now, soon and later. The table begins `3 * growth` steps below zero.
    """
    curve = list(_curve(colours))
    last = len(curve) - 1

    def at(funds: int) -> float:
        return curve[min(max(funds, 0), last)]

    return tuple(
        0.4 * at(funds) + 0.35 * at(funds + growth) + 0.25 * at(funds + 3 * growth)
        for funds in range(-3 * growth, last + 1)
    )


class Earnings(NamedTuple):
    rents: tuple[tuple[int, int], ...]
    """Each square that charges rent now, and the rent."""
    income: float


def earnings(state: State, seat: Seat) -> Earnings:
    estate = state.estate
    deeds = estate.owned[seat]
    return _earnings(deeds, deeds & state.mortgaged, estate.houses if deeds & estate.built else b"")


def incomes(state: State) -> list[float]:
    return [earnings(state, seat).income for seat in range(len(state.cash))]


@lru_cache(maxsize=256)
def _earnings(deeds: int, mortgaged: int, houses: bytes) -> Earnings:
    rents, income = [], 0.0
    for square in squares_in(deeds ^ mortgaged):
        rent = _rent_for(square, deeds & GROUP_OF[square], houses[square] if houses else 0, USUAL_ROLL)
        rents.append((square, rent))
        income += LANDINGS[square] * rent
    return Earnings(tuple(rents), income)


def mortgage_loss(deeds: int, square: int) -> float:
    """The income that an owner of `deeds` forgoes while a bare square is mortgaged."""
    return bare_income(deeds & GROUP_MASKS[str(SQUARES[square].group)], 1 << square)
