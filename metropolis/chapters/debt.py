"""Provisional bankruptcy: raising money from one's own assets, and paying (M18)."""

from collections.abc import Sequence
from typing import Any

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.building import building_moves
from metropolis.chapters.cards import collect_from_each
from metropolis.chapters.jail import release
from metropolis.chapters.mortgage import mortgage_moves
from metropolis.chapters.payments import charge
from metropolis.chapters.rescue import drop_pledges, helpers, shortfall, sufficient_sets, why_not_raise_money
from metropolis.chapters.squares import advance, land
from metropolis.chapters.turn import carry_on
from metropolis.model.assets import mortgageable
from metropolis.model.draft import Check, Draft, Play, Rule, StateOrDraft
from metropolis.model.pending import Debt
from metropolis.moves import PAY, SEATS, Appeal, Bankrupt, Move, Pay, Rescue
from metropolis.refusals import Reason

_APPEAL = tuple(map(Appeal, SEATS))


def debtor_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    debt: Debt = state.pending
    if state.cash[seat] >= debt.amount:
        return (PAY[seat],)
    rescues = [Rescue(seat, chosen) for chosen in sufficient_sets(state)] if debt.pledges else []
    may_appeal = not debt.appealed and helpers(state)
    moves: list[Move] = [*rescues, _APPEAL[seat]] if may_appeal else [*rescues]
    short = shortfall(state) > 0
    if not (short and rescues):
        moves += mortgage_moves(seat, mortgageable(state, seat))
        moves += building_moves(state, seat, may_build=False)
        if short and not may_appeal:
            moves.append(Bankrupt(seat))
    return tuple(moves)


def why_not_liquidate(state: StateOrDraft) -> Reason | None:
    if state.pending.pledges and shortfall(state) > 0 and sufficient_sets(state):
        return refusals.MustTakeRescue()
    return why_not_raise_money(state)


def in_debt(why_not: Check, play: Play) -> Rule:
    """A sale, razing or mortgage as the debtor makes it: only when allowed, and dropping all pledges."""

    def why_not_now(state: StateOrDraft, move: Any) -> Reason | None:
        return why_not_liquidate(state) or why_not(state, move)

    def play_now(draft: Draft, move: Any) -> None:
        play(draft, move)
        if draft.pending.pledges:
            drop_pledges(draft, SEATS)

    return why_not_now, play_now


def why_not_pay(state: StateOrDraft, move: Pay) -> Reason | None:
    short = state.pending.amount - state.cash[move.seat]
    return refusals.StillShort(short) if short > 0 else None


def pay(draft: Draft, move: Pay) -> None:
    debt: Debt = draft.pending
    draft.pending = None
    if draft.watched:
        draft.tell(events.DebtPaid(debt.debtor, debt.creditor, debt.amount))
    charge(draft, debt.debtor, debt.creditor, debt.amount, debt.cause)
    if debt.cause == "bail":
        release(draft, "bail")
        land(draft, advance(draft, debt.steps, "dice"), debt.steps)
    elif debt.cause != "collect-each" or collect_from_each(draft, debt.debtor, debt.amount):
        carry_on(draft)
