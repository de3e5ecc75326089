"""Debts: the debtor's way out, and the helpers' pledges."""

from collections.abc import Iterator

from engine.core.protocols import Seat
from metropolis.bots.raising import least_harmful_steps
from metropolis.bots.reserve import reserve
from metropolis.bots.simple.bargains import Bargain, price_within
from metropolis.bots.simple.dealing import PARTNERS_MARGIN
from metropolis.bots.simple.valuation import Appraisal
from metropolis.bots.styles import SimpleStyle
from metropolis.bots.swaps import Swap, swap_of
from metropolis.chapters.rescue import helpers, relief, shortfall, sufficient_sets
from metropolis.model.board import GROUP_MASKS, SQUARES, mask_of, mortgage_value, squares_in
from metropolis.model.pending import Debt
from metropolis.moves import PASS, Move, Rescue
from metropolis.state import State

BREATHING_ROOM = 10


def _after_paying(state: State) -> State:
    """Roughly the state once the debt is met, with the debtor's cash below zero. It is only for valuing."""
    debt: Debt = state.pending
    cash = list(state.cash)
    paid = debt.amount - max(0, shortfall(state))
    cash[debt.debtor] -= paid
    if debt.creditor is not None:
        cash[debt.creditor] += paid
    return state._replace(cash=tuple(cash))


def _equity_after(state: State, seat: Seat, style: SimpleStyle) -> float:
    """The debtor's equity after raising the rest alone."""
    for step in least_harmful_steps(state, seat):
        state = state.apply(step)
    return Appraisal(_after_paying(state), style).equities[seat]


def best_rescue(state: State, seat: Seat, style: SimpleStyle) -> Move | None:
    """The sufficient set that leaves the debtor best off, unless paying alone is better still."""
    rescues = [Rescue(seat, chosen) for chosen in sufficient_sets(state)]
    if not rescues:
        return None
    best = max(rescues, key=lambda rescue: _equity_after(state.apply(rescue), seat, style))
    if shortfall(state) > 0:
        return best
    before, after = (Appraisal(moment, style).equities for moment in (state, state.apply(best)))
    helped = sum(after[helper] - before[helper] for helper in best.helpers) / (len(before) - 1)
    gained = _equity_after(state.apply(best), seat, style) - _equity_after(state, seat, style)
    return best if gained > style.rivalry * helped else None


def _wish_lists(appraisal: Appraisal, seat: Seat, debtor: Seat, free: int) -> Iterator[int]:
    """Ever longer lists of the debtor's deeds, a group at a time, the most useful first."""
    state = appraisal.state
    owned, cash = state.estate.owned[seat], state.cash[seat]

    def use(deeds: int) -> float:
        return appraisal.holding(seat, owned | deeds)(cash - mortgage_value(deeds & ~state.mortgaged))

    groups = sorted((free & mask for mask in GROUP_MASKS.values() if free & mask), key=use, reverse=True)
    wished = 0
    for group in groups[: appraisal.style.rescue_groups]:
        wished |= group
        yield wished


def _pledges(state: State, seat: Seat, style: SimpleStyle, budget: int) -> Iterator[tuple[float, int, int]]:
    """The (gain, deeds, price) of pledges worth making, alone or on top of those that stand."""
    debt: Debt = state.pending
    appraisal, short = Appraisal(_after_paying(state), style), shortfall(state)
    deeds = state.estate.owned[debt.debtor]
    standing = [pledge for pledge in debt.pledges if pledge.seat != seat]
    needs = [(short, deeds)]
    if (rest := short - sum(relief(state, pledge) for pledge in standing)) > 0 and standing:
        needs.append((rest, deeds & ~mask_of(square for pledge in standing for square in pledge.get.squares)))
    for need, free in needs:
        for wished in _wish_lists(appraisal, seat, debt.debtor, free):
            bargain = Bargain(appraisal, Swap(seat, debt.debtor, 0, wished))
            least = mortgage_value(wished & ~state.mortgaged) + wished.bit_count()
            if short > 0:
                price = least + need + BREATHING_ROOM
                price -= price % BREATHING_ROOM
            elif room := bargain.room(least, budget, style.margin, PARTNERS_MARGIN):
                price = price_within(room, style.greed)
            else:
                continue
            if price <= budget and (gain := bargain.gain(price)) > 0:
                yield gain, wished, price


def _share_of_rescue(state: State, seat: Seat, style: SimpleStyle, budget: int) -> Move | None:
    """A pledge too small to save the debtor, which a helper who is still to answer may add to."""
    debtor = state.pending.debtor
    if seat == helpers(state)[-1] or shortfall(state) <= 0:
        return None
    appraisal = Appraisal(_after_paying(state), style)
    wished = next(_wish_lists(appraisal, seat, debtor, state.estate.owned[debtor]), 0)
    price = min(budget, sum(SQUARES[square].price for square in squares_in(wished)))
    if not wished or Bargain(appraisal, Swap(seat, debtor, 0, wished)).gain(price) <= style.margin:
        return None
    pledge = Swap(seat, debtor, 0, wished).pledge(price)
    return pledge if state.is_legal(pledge) else None


def helpers_move(state: State, seat: Seat, style: SimpleStyle) -> Move:
    budget = state.cash[seat] - reserve(state, seat, style)
    best = max(_pledges(state, seat, style, budget), default=None)
    if best is None:
        return _share_of_rescue(state, seat, style, budget) or PASS[seat]
    _, deeds, price = best
    return Swap(seat, state.pending.debtor, 0, deeds).pledge(price)


def helps(state: State, seat: Seat, style: SimpleStyle) -> bool:
    """Whether to accept the debtor's offer."""
    swap, price = swap_of(state.pending.offer, seat)
    appraisal = Appraisal(_after_paying(state), style)
    gain = Bargain(appraisal, swap).gain(price)
    return gain >= style.margin and (
        price <= 0 or state.cash[seat] - price >= reserve(state, seat, style) / 2
    )
