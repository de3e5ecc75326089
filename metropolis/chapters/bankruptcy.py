"""Bankruptcy to a player (M19) and to the bank (M20)."""

from metropolis import events, refusals
from metropolis.chapters.auction import auction_next
from metropolis.chapters.building import raze_colours
from metropolis.chapters.cards import collect_from_each
from metropolis.chapters.ending import end_game
from metropolis.chapters.jail import return_pardon
from metropolis.chapters.rescue import helpers, shortfall, sufficient_sets, why_not_raise_money
from metropolis.chapters.turn import carry_on
from metropolis.model.assets import building_cost, means, tell_colours
from metropolis.model.board import squares_in
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.pending import Debt
from metropolis.moves import Bankrupt
from metropolis.refusals import Reason


def why_not_bankrupt(state: StateOrDraft, move: Bankrupt) -> Reason | None:
    if shortfall(state) <= 0:
        return why_not_raise_money(state) or refusals.CanStillPay(means(state, move.seat))
    if sufficient_sets(state):
        return refusals.MustTakeRescue()
    if not state.pending.appealed and helpers(state):
        return refusals.AppealFirst()
    return None


def bequest(state: StateOrDraft) -> events.WentBankrupt:
    """What the debtor's bankruptcy hands over, and to whom."""
    debt: Debt = state.pending
    seat, estate = debt.debtor, state.estate
    squares = squares_in(estate.owned[seat])
    refund = 0 if debt.creditor is None else building_cost(estate, seat) // 2
    cash = state.cash[seat] + refund
    return events.WentBankrupt(
        seat, debt.creditor, cash, squares, estate.cards(seat), *estate.buildings(squares)
    )


def go_bankrupt(draft: Draft, move: Bankrupt) -> None:
    debt: Debt = draft.pending
    seat, creditor, before, lost = move.seat, debt.creditor, draft.estate, bequest(draft)
    if creditor is None:
        _forfeit(draft, lost)
    else:
        raze_colours(draft, seat, before.owned[seat])
        draft.add_cash(creditor, lost.cash)
        draft.estate = draft.estate.with_owner(lost.squares, creditor).with_pardons(lost.cards, creditor)
    draft.add_cash(seat, -lost.cash)
    draft.set_jail(seat, None)
    draft.table = table = draft.table.reseated(draft.table.order, (*draft.table.out, seat))
    if draft.watched:
        draft.tell(lost)
        tell_colours(draft, before, [] if creditor is None else [creditor])
    if seat == draft.turn:
        draft.doubles = 0
    if len(table.playing) == 1:
        end_game(draft, "bankruptcy")
    elif len(table.out) == table.rules.end_after:  # H13
        end_game(draft, "bankruptcies")
    elif creditor is None:
        auction_next(draft, lost.squares)
    elif debt.cause != "collect-each" or collect_from_each(draft, seat, debt.amount):
        carry_on(draft)


def _forfeit(draft: Draft, lost: events.WentBankrupt) -> None:
    deeds = draft.estate.owned[lost.seat]
    for lot in squares_in(deeds & draft.estate.built):
        draft.estate = draft.estate.with_houses(lot, 0)
    draft.estate = draft.estate.with_owner(lost.squares, None)
    draft.mortgaged &= ~deeds
    for deck in lost.cards:
        return_pardon(draft, deck)
