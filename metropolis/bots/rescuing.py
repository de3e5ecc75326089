"""Debts: the debtor's way out, and the helpers' pledges."""

from collections.abc import Collection, Iterator

from engine.core.protocols import Seat
from metropolis.bots.bargains import Bargain, Swap, price_within, swap_of
from metropolis.bots.dealing import PARTNERS_MARGIN
from metropolis.bots.developing import by_yield, spare_deeds
from metropolis.bots.raising import cash_short, least_harmful_step, least_harmful_steps
from metropolis.bots.reserve import reserve
from metropolis.bots.styles import Style
from metropolis.bots.valuation import Appraisal
from metropolis.chapters.rescue import helpers, relief, shortfall, sufficient_sets
from metropolis.model.assets import reach
from metropolis.model.board import GROUP_MASKS, SQUARES, mask_of, mortgage_value, squares_in
from metropolis.model.pending import Debt
from metropolis.moves import PASS, PAY, Appeal, Bankrupt, Mortgage, Move, Offer, Pledge, Rescue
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


def _equity_after(state: State, seat: Seat, style: Style) -> float:
    """The debtor's equity after raising the rest alone."""
    for step in least_harmful_steps(state, seat):
        state = state.apply(step)
    return Appraisal(_after_paying(state), style).equities[seat]


def best_rescue(state: State, seat: Seat, style: Style) -> Move | None:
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


def _last_offer(state: State, seat: Seat, partners: Collection[Seat]) -> Offer | None:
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


def debtors_move(state: State, seat: Seat, style: Style, may_offer_to: Collection[Seat]) -> Move:
    if cash_short(state) <= 0:
        return PAY[seat]
    if state.pending.pledges and (rescue := best_rescue(state, seat, style)):
        return rescue
    if shortfall(state) <= 0:
        step = least_harmful_step(state, seat)
        assert step is not None, "the debtor's means cover the debt"
        return step
    if not state.pending.appealed and helpers(state):
        return Appeal(seat)
    partners = [helper for helper in helpers(state) if helper in may_offer_to]
    return _last_offer(state, seat, partners) or Bankrupt(seat)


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


def _pledges(state: State, seat: Seat, style: Style, budget: int) -> Iterator[tuple[float, int, int]]:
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
            if price <= budget and (gain := bargain.gain(price) + _denied(state, appraisal, seat)) > 0:
                yield gain, wished, price


def _denied(state: State, appraisal: Appraisal, seat: Seat) -> float:
    """What it is worth to a helper that the creditor does not inherit the debtor's deeds."""
    debt: Debt = state.pending
    if debt.creditor is None or shortfall(state) <= 0 or not appraisal.style.club_player:
        return 0
    owned, cash = state.estate.owned, appraisal.state.cash
    # The payment has been counted already, so the deeds come as if they had been mortgaged for it.
    paid = mortgage_value(owned[debt.debtor] & ~state.mortgaged)
    heir = appraisal.holding(debt.creditor, owned[debt.creditor] | owned[debt.debtor])(
        cash[debt.creditor] - paid
    )
    return max(0, -appraisal.gain(seat, appraisal.equities[seat], debt.creditor, heir))


def _share_of_rescue(state: State, seat: Seat, style: Style, budget: int) -> Move | None:
    """A pledge too small to save the debtor, which a helper who is still to answer may add to."""
    debtor = state.pending.debtor
    if seat == helpers(state)[-1] or shortfall(state) <= 0:
        return None
    appraisal = Appraisal(_after_paying(state), style)
    wished = next(_wish_lists(appraisal, seat, debtor, state.estate.owned[debtor]), 0)
    price = min(budget, sum(SQUARES[square].price for square in squares_in(wished)))
    if not wished or Bargain(appraisal, Swap(seat, debtor, 0, wished)).gain(price) <= style.margin:
        return None
    pledge = _pledge(seat, debtor, wished, price)
    return pledge if state.is_legal(pledge) else None


def _pledge(seat: Seat, debtor: Seat, deeds: int, price: int) -> Pledge:
    terms = Swap(seat, debtor, 0, deeds).offer(price)
    return Pledge(seat, terms.give, terms.get)


def helpers_move(state: State, seat: Seat, style: Style) -> Move:
    cash, kept = state.cash[seat], reserve(state, seat, style)
    spare = spare_deeds(state, seat) if style.club_player and shortfall(state) > 0 else 0
    budget = min(cash + mortgage_value(spare) - kept, reach(state, seat))
    best = max(_pledges(state, seat, style, budget), default=None)
    if best is None:
        return _share_of_rescue(state, seat, style, cash - kept) or PASS[seat]
    _, deeds, price = best
    if price > cash:
        return Mortgage(seat, by_yield(state.estate.owned[seat], spare)[0])
    return _pledge(seat, state.pending.debtor, deeds, price)


def helps(state: State, seat: Seat, style: Style) -> bool:
    """Whether to accept the debtor's offer."""
    swap, price = swap_of(state.pending.offer, seat)
    appraisal = Appraisal(_after_paying(state), style)
    gain = Bargain(appraisal, swap).gain(price)
    saves = relief(state, Pledge(seat, state.pending.offer.get, state.pending.offer.give)) >= shortfall(state)
    if saves:
        gain += _denied(state, appraisal, seat)
    return gain >= style.margin and (
        price <= 0 or state.cash[seat] - price >= reserve(state, seat, style) / 2
    )
