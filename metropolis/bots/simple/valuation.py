"""What a holding is worth to its owner, in money.

Equity is cash and deeds, plus the rent that they will bring, houses included as fast as the owner can
pay for them, plus the promise of colours not yet complete.
"""

from collections.abc import Callable
from functools import lru_cache
from math import log
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.income import FUNDS_STEP, bare_income, development, incomes
from metropolis.bots.raising import LIFT_INTEREST
from metropolis.bots.styles import SimpleStyle
from metropolis.model.assets import building_cost
from metropolis.model.board import COLOURS, GROUP_MASKS, SQUARES, mortgage_value, squares_in, whole_colours
from metropolis.state import State

STAKE = 400
"""The equity of having a seat at all: the salaries still to come."""
PARDON_VALUE = 30
USUAL_FUNDS = 700
WAR_CHEST = 600
"""The funds at which half of the premium on ready money has been earned."""


class Deeds(NamedTuple):
    """What a set of deeds amounts to, whoever holds it."""

    unmortgaged: int
    mortgaged: int
    """Both at their mortgage values."""
    income: float
    footholds: float
    near_colours: float
    colours: tuple[str, ...]
    funds: float
    """What the spare deeds would raise for building, less the cost of lifting the colours' mortgages."""


@lru_cache(maxsize=len(COLOURS))
def _promise(colour: str) -> float:
    growth = 6
    table = development((colour,), growth)
    return table[min(3 * growth + USUAL_FUNDS // FUNDS_STEP, len(table) - 1)]


@lru_cache(maxsize=1024)
def _group(group: str, held: int, mortgaged: int) -> tuple[float, float, float, float]:
    """The income, foothold, near colour and funds in one group."""
    # A mortgage will be lifted some day, so the deed keeps half of its income.
    income = (bare_income(held, held) + bare_income(held, held ^ mortgaged)) / 2
    if group not in COLOURS:
        return income, 0, 0, mortgage_value(held ^ mortgaged)
    if held == GROUP_MASKS[group]:
        return income, 0, 0, -sum(SQUARES[lot].lift_cost for lot in squares_in(mortgaged))
    near = 0.5 if len(COLOURS[group]) == 2 else held.bit_count() - 1
    return income, (1 - near) * _promise(group), near * _promise(group), mortgage_value(held ^ mortgaged)


@lru_cache(maxsize=4096)
def sum_up(deeds: int, mortgaged: int) -> Deeds:
    income = footholds = near_colours = funds = 0.0
    for group, mask in GROUP_MASKS.items():
        if held := deeds & mask:
            earned, foothold, near, fund = _group(group, held, mortgaged & mask)
            income, funds = income + earned, funds + fund
            footholds, near_colours = footholds + foothold, near_colours + near
    values = mortgage_value(deeds ^ mortgaged), mortgage_value(mortgaged)
    return Deeds(*values, income, footholds, near_colours, whole_colours(deeds), funds)


Equity = Callable[[float], float]
"""The equity of a holding, by the cash that goes with it."""


class Appraisal:
    """A state as one style sees it, and what changes to it would be worth."""

    def __init__(self, state: State, style: SimpleStyle) -> None:
        self.state, self.style = state, style
        table = state.table
        opponents = len(table.playing) - 1
        span = style.horizon * (opponents / 3) ** 0.5
        if table.time_called:
            rolls_left: float = 0
        else:
            rolls_left = (
                span if table.max_rounds is None else (table.max_rounds - state.round + 1) * opponents
            )
        self.span = min(span, rolls_left)
        """For how many rolls income is counted."""
        # As a timed game closes, cash and deeds tend to what the count of worth gives for them.
        far = self.span / span
        self._face = far * style.face + (1 - far)
        self._thrift = far * style.thrift
        self._growth = max(1, round(style.growth / FUNDS_STEP))
        self.incomes = incomes(state)
        self._all_income = sum(self.incomes)
        owned = state.estate.owned
        self._buildings = {seat: building_cost(state.estate, seat) for seat in table.playing}
        self.equities = {seat: self.holding(seat, owned[seat])(state.cash[seat]) for seat in table.playing}
        self._field = sum([equity * equity for equity in self.equities.values()])

    def holding(self, seat: Seat, deeds: int, more_cards: int = 0, razed: float = 0) -> Equity:
        """A seat's equity if it had these deeds, and had sold buildings that cost `razed`."""
        state, style, span = self.state, self.style, self.span
        estate = state.estate
        unmortgaged, mortgaged, income, footholds, near_colours, colours, funds = sum_up(
            deeds, deeds & state.mortgaged
        )
        buildings = self._buildings[seat] - razed
        prospects = income + style.foothold * footholds + style.near_colour * near_colours
        paper = unmortgaged - LIFT_INTEREST * mortgaged + self._face * (unmortgaged + mortgaged)
        cards = PARDON_VALUE * (estate.pardons.count(seat) + more_cards)
        fixed = STAKE + paper + cards + buildings + razed / 2 + span * prospects
        if not colours:
            premium = self._thrift * WAR_CHEST

            def waiting(cash: float) -> float:
                ready = cash + funds
                total = fixed + cash + (premium * ready / (ready + WAR_CHEST) if ready > 0 else 0)
                return total if total > 1 else 1

            return waiting

        table = development(colours, self._growth)
        threat = style.exposure * (self._all_income - self.incomes[seat])
        start = (funds + buildings + razed / 2 - threat) / FUNDS_STEP + 3 * self._growth
        top = len(table) - 1.001
        if estate.bank_houses < 8:
            house_cost = SQUARES[COLOURS[colours[-1]][0]].house_cost
            top = min(
                top, (buildings + (estate.bank_houses + 2) * house_cost) / FUNDS_STEP + 3 * self._growth
            )

        def equity(cash: float) -> float:
            place = start + cash / FUNDS_STEP
            place = top if place > top else place if place > 0 else 0
            below = int(place)
            rent = table[below] + (table[below + 1] - table[below]) * (place - below)
            total = fixed + cash + span * rent
            return total if total > 1 else 1

        return equity

    def gain(self, seat: Seat, equity: float, other: Seat, others_equity: float) -> float:
        """What a seat gains, in money, if its equity and another's become these.

        A player's chance of winning is taken to go with the square of their equity, so this is the change
        in the seat's log odds. A gain for a strong opponent therefore weighs more than one for a weak one.
        """
        own, others = self.equities[seat], self.equities[other]
        field = self._field - own * own
        changed = field - others * others + others_equity * others_equity
        growth = (changed if changed > 1 else 1) / field
        return own * (log(equity / own) - self.style.rivalry / 2 * log(growth))


def break_even(gain: Callable[[float], float], low: float, high: float, target: float = 0) -> float | None:
    """The greatest amount from `low` to `high` at which a falling `gain` still reaches the target."""
    if high < low or (above := gain(low) - target) < 0:
        return None
    if (below := gain(high) - target) >= 0:
        return high
    for _ in range(8):
        # False position, kept off the ends so that a bent curve cannot stall it.
        share = above / (above - below)
        middle = low + (high - low) * (0.1 if share < 0.1 else 0.9 if share > 0.9 else share)
        found = gain(middle) - target
        if found >= 0:
            low, above = middle, found
        else:
            high, below = middle, found
        if high - low < 5 or 0 <= found < 3:
            break
    return low
