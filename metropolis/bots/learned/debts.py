"""Debts: each way out, and each pledge, is judged by the position that it leaves."""

from collections.abc import Iterator, Sequence
from functools import reduce

from engine.core.protocols import Seat
from metropolis.bots.learned.dealing import ODDS_PER_CASH
from metropolis.bots.learned.judge import Judge
from metropolis.bots.raising import by_yield, colour_of, least_harmful_steps, spare_deeds
from metropolis.bots.styles import LearnedStyle
from metropolis.bots.swaps import ROUND_PRICE, Swap
from metropolis.chapters.rescue import relief, shortfall, sufficient_sets
from metropolis.model.board import GROUP_MASKS, mask_of, mortgage_value, whole_colours
from metropolis.model.pending import Debt
from metropolis.moves import PASS, Bankrupt, Mortgage, Move, Pledge, Rescue
from metropolis.state import State

SWEETENERS = (0, 150, 400)
"""What a helper may add to the least that saves the debtor, to outbid another."""


def raising_step(judge: Judge, state: State, seat: Seat) -> Move | None:
    """The least harmful step, unless it touches a colour and the plan that spares that colour is better."""
    plan, colours = least_harmful_steps(state, seat), whole_colours(state.estate.owned[seat])
    if len(colours) < 2 or (colour := colour_of(plan[0])) not in colours:
        return plan[0]
    plans = [plan, least_harmful_steps(state, seat, colour)]
    ends = [reduce(State.apply, plan, state) for plan in plans]
    return plans[int(judge.prospects(ends)[:, seat].argmax())][0]


def _with_pledges(state: State, pledges: Sequence[Pledge]) -> State:
    """The debtor's decision, once the appeal has brought these pledges."""
    debt: Debt = state.pending
    pending = debt._replace(appealed=True, pledges=tuple(pledges), offer=None)
    return state._replace(phase="debt", to_act=debt.debtor, pending=pending)


def _ways_out(state: State) -> list[tuple[Move | None, State]]:
    """The debtor's rescues, or else bankruptcy, and where they lead. None is paying without help."""
    debtor = state.pending.debtor
    moves: list[Move] = [Rescue(debtor, chosen) for chosen in sufficient_sets(state)]
    if shortfall(state) <= 0:
        return [(None, state), *((move, state.apply(move)) for move in moves)]
    return [(move, state.apply(move)) for move in moves or [Bankrupt(debtor)]]


def best_rescue(judge: Judge, state: State, seat: Seat) -> Move | None:
    """The sufficient set that leaves the debtor best off, unless paying alone is better still."""
    if not sufficient_sets(state):
        return None
    moves, states = zip(*_ways_out(state), strict=True)
    best: Move | None = moves[judge.prospects(states)[:, seat].argmax()]
    return best


def _best_pledge(
    judge: Judge, state: State, seat: Seat, pledges: Sequence[Pledge], style: LearnedStyle
) -> Pledge | None:
    """Of some pledges, the one that the debtor would take and that gains most over making none."""
    debt: Debt = state.pending
    others = [pledge for pledge in debt.pledges if pledge.seat != seat]
    without = [after for _, after in _ways_out(_with_pledges(state, others))]
    tried = []
    for pledge in pledges:
        held = _with_pledges(state, sorted([*others, pledge], key=lambda entry: entry.seat))
        if chosen := next((helpers for helpers in sufficient_sets(held) if seat in helpers), None):
            tried.append((pledge, held.apply(Rescue(debt.debtor, chosen))))
    if not tried:
        return None
    odds = judge.prospects([*without, *(after for _, after in tried)])
    otherwise = odds[odds[: len(without), debt.debtor].argmax()]
    gains = odds[len(without) :] - otherwise
    gain = gains[:, seat] * (gains[:, debt.debtor] > 0)
    return tried[gain.argmax()][0] if gain.max() > style.margin * ODDS_PER_CASH else None


def _wish_lists(state: State, seat: Seat, deeds: int) -> set[int]:
    """Of the debtor's deeds: all, each group, and those that complete or add to the helper's groups."""
    held = state.estate.owned[seat]
    groups = [deeds & group for group in GROUP_MASKS.values()]
    completing = sum(deeds & GROUP_MASKS[colour] for colour in whole_colours(held | deeds))
    adding = sum(deeds & group for group in GROUP_MASKS.values() if held & group)
    return {deeds, completing, adding, completing | adding, completing | deeds & state.mortgaged, *groups} - {
        0
    }


def _pledges(state: State, seat: Seat, budget: int) -> Iterator[Pledge]:
    """Those that would save the debtor, alone or on top of the pledges that stand."""
    debt: Debt = state.pending
    deeds, short = state.estate.owned[debt.debtor], max(shortfall(state), 0)
    standing = [pledge for pledge in debt.pledges if pledge.seat != seat]
    needs = [(short, deeds)]
    if (rest := short - sum(relief(state, pledge) for pledge in standing)) > 0 and standing:
        needs.append((rest, deeds & ~mask_of(square for pledge in standing for square in pledge.get.squares)))
    for need, free in needs:
        for wished in sorted(_wish_lists(state, seat, free)):
            least = mortgage_value(wished & ~state.mortgaged) + wished.bit_count() + need
            for more in SWEETENERS if standing or not short else SWEETENERS[:1]:
                if (price := -(-(least + more) // ROUND_PRICE) * ROUND_PRICE) <= budget:
                    yield Swap(seat, debt.debtor, 0, wished).pledge(price)


def helpers_move(judge: Judge, state: State, seat: Seat, style: LearnedStyle) -> Move:
    cash, spare = state.cash[seat], spare_deeds(state, seat)
    pledges = [*_pledges(state, seat, int(cash + mortgage_value(spare) - style.cushion))]
    pledge = _best_pledge(judge, state, seat, pledges, style)
    if pledge is None:
        return PASS[seat]
    return Mortgage(seat, by_yield(state.estate.owned[seat], spare)[0]) if pledge.give.cash > cash else pledge


def helps(judge: Judge, state: State, seat: Seat, style: LearnedStyle) -> bool:
    """Whether to accept the debtor's offer."""
    offer = state.pending.offer
    return _best_pledge(judge, state, seat, [Pledge(seat, offer.get, offer.give)], style) is not None
