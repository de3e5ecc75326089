"""Appeals, pledges and rescues (M18)."""

from collections.abc import Sequence
from itertools import combinations

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.building import raze_colours
from metropolis.chapters.mortgage import mortgage, mortgage_moves
from metropolis.chapters.trade import exchange, offer, tell_answer, why_not_trade
from metropolis.model.assets import means, mortgageable, tell_colours
from metropolis.model.board import mask_of, mortgage_value
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.pending import Debt
from metropolis.moves import (
    PASS,
    Accept,
    Appeal,
    Bundle,
    Decline,
    Mortgage,
    Move,
    Offer,
    Pass,
    Pledge,
    Rescue,
)
from metropolis.refusals import Reason


def helpers(state: StateOrDraft) -> tuple[Seat, ...]:
    """In turn order after the debtor."""
    debt: Debt = state.pending
    return tuple([seat for seat in state.table.others[debt.debtor] if seat != debt.creditor])


def relief(state: StateOrDraft, pledge: Pledge) -> int:
    """What a pledge would add to the debtor's means. Razing adds nothing, as means count buildings."""
    gained, lost = mask_of(pledge.give.squares), mask_of(pledge.get.squares)
    unmortgaged = ~state.mortgaged
    return pledge.give.cash + mortgage_value(gained & unmortgaged) - mortgage_value(lost & unmortgaged)


def shortfall(state: StateOrDraft) -> int:
    """How far the debt exceeds the debtor's means. It is zero or less if they cover it."""
    debt: Debt = state.pending
    return debt.amount - means(state, debt.debtor)


def why_not_sufficient(state: StateOrDraft, pledges: Sequence[Pledge]) -> Reason | None:
    asked = [item for pledge in pledges for item in (*pledge.get.squares, *pledge.get.cards)]
    if len(set(asked)) < len(asked):
        return refusals.PledgesClash()
    short = shortfall(state) - sum([relief(state, pledge) for pledge in pledges])
    return refusals.RescueFallsShort(short) if short > 0 else None


def sufficient_sets(state: StateOrDraft) -> list[tuple[Seat, ...]]:
    """The helpers of each sufficient set of pledges, smallest sets first."""
    pledges = state.pending.pledges
    return [
        tuple(pledge.seat for pledge in chosen)
        for size in range(1, len(pledges) + 1)
        for chosen in combinations(pledges, size)
        if why_not_sufficient(state, chosen) is None
    ]


def why_not_raise_money(state: StateOrDraft) -> Reason | None:
    debt: Debt = state.pending
    return refusals.MustPay(debt.amount) if state.cash[debt.debtor] >= debt.amount else None


def _why_not_terms(
    state: StateOrDraft, helper: Seat, from_debtor: Bundle, from_helper: Bundle
) -> Reason | None:
    if helper not in helpers(state):
        return refusals.NotAHelper()
    if from_debtor.cash:
        return refusals.DebtorGivesNoCash()
    return why_not_trade(state, state.pending.debtor, helper, from_debtor, from_helper, built_too=True)


def _hold(draft: Draft, pledge: Pledge) -> None:
    debt: Debt = draft.pending
    pledges = [*(other for other in debt.pledges if other.seat != pledge.seat), pledge]
    draft.pending = debt._replace(pledges=tuple(sorted(pledges, key=lambda held: held.seat)))
    if draft.watched:
        draft.tell(events.Pledged(pledge.seat, debt.debtor, pledge.give, pledge.get))


def drop_pledges(draft: Draft, seats: Sequence[Seat]) -> None:
    debt: Debt = draft.pending
    if dropped := tuple([pledge.seat for pledge in debt.pledges if pledge.seat in seats]):
        draft.pending = debt._replace(pledges=tuple(held for held in debt.pledges if held.seat not in seats))
        if draft.watched:
            draft.tell(events.PledgesDropped(dropped))


def why_not_appeal(state: StateOrDraft, move: Appeal) -> Reason | None:
    if refusal := why_not_raise_money(state):
        return refusal
    if not helpers(state):
        return refusals.NoHelpers()
    return refusals.AlreadyAppealed() if state.pending.appealed else None


def appeal(draft: Draft, move: Appeal) -> None:
    draft.pending = draft.pending._replace(appealed=True)
    draft.phase = "rescue"
    draft.to_act = helpers(draft)[0]
    if draft.watched:
        draft.tell(events.Appealed(move.seat, helpers(draft)))


def helping_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    return (PASS[seat], *mortgage_moves(seat, mortgageable(state, seat)))


def mortgage_to_help(draft: Draft, move: Mortgage) -> None:
    mortgage(draft, move)
    drop_pledges(draft, [move.seat])


def why_not_pledge(state: StateOrDraft, move: Pledge) -> Reason | None:
    return _why_not_terms(state, move.seat, move.get, move.give)


def answer_appeal(draft: Draft, move: Pledge | Pass) -> None:
    debtor, asked = draft.pending.debtor, helpers(draft)
    if isinstance(move, Pledge):
        _hold(draft, move)
    elif draft.watched:
        draft.tell(events.AppealPassed(move.seat, debtor))
    if move.seat == asked[-1]:
        draft.phase = "debt"
        draft.to_act = debtor
    else:
        draft.to_act = asked[asked.index(move.seat) + 1]


def why_not_ask(state: StateOrDraft, move: Offer) -> Reason | None:
    return why_not_raise_money(state) or _why_not_terms(state, move.to, move.give, move.get)


def ask(draft: Draft, move: Offer) -> None:
    debt: Debt = draft.pending
    offer(draft, move)
    draft.pending = debt._replace(offer=move)


def answer_debtor(draft: Draft, move: Accept | Decline) -> None:
    terms: Offer = draft.pending.offer
    draft.pending = draft.pending._replace(offer=None)
    draft.phase = "debt"
    draft.to_act = terms.seat
    if draft.watched:
        tell_answer(draft, move, terms)
    if isinstance(move, Accept):
        _hold(draft, Pledge(move.seat, terms.get, terms.give))


def _chosen(state: StateOrDraft, move: Rescue) -> list[Pledge]:
    return [pledge for pledge in state.pending.pledges if pledge.seat in move.helpers]


def why_not_rescue(state: StateOrDraft, move: Rescue) -> Reason | None:
    if refusal := why_not_raise_money(state):
        return refusal
    pledges = _chosen(state, move)
    if not pledges or len(pledges) != len(move.helpers):
        return refusals.NoPledge()
    return why_not_sufficient(state, pledges)


def take_rescue(draft: Draft, move: Rescue) -> None:
    debtor, pledges, before = move.seat, _chosen(draft, move), draft.estate
    if draft.watched:
        draft.tell(events.Rescued(debtor, move.helpers))
    raze_colours(draft, debtor, mask_of(square for pledge in pledges for square in pledge.get.squares))
    for pledge in pledges:
        exchange(draft, debtor, pledge.seat, pledge.get, pledge.give)
    if draft.watched:
        tell_colours(draft, before, [debtor, *move.helpers])
    drop_pledges(draft, [seat for seat in helpers(draft) if seat not in move.helpers])
    draft.pending = draft.pending._replace(pledges=())
