"""A payment that cash covers is made at once, and any other opens a debt (M18)."""

from engine.core.facts import Event
from engine.core.protocols import Seat
from metropolis import events
from metropolis.model.draft import Draft
from metropolis.model.pending import Cause, Debt


def charge(
    draft: Draft, seat: Seat, creditor: Seat | None, amount: int, cause: Cause, steps: int = 0
) -> bool:
    """Whether the payment was made. If not, play waits for the debtor."""
    if draft.cash[seat] < amount:
        draft.phase = "debt"
        draft.to_act = seat
        draft.pending = Debt(seat, creditor, amount, cause, steps)
        if draft.watched:
            draft.tell(events.DebtOpened(seat, creditor, amount, cause))
        return False
    cash = [*draft.cash]
    cash[seat] -= amount
    if creditor is not None:
        cash[creditor] += amount
    elif cause == "pay-each":
        others = draft.table.others[seat]
        for other in others:
            cash[other] += amount // len(others)
    draft.cash = tuple(cash)
    if draft.watched and amount:
        draft.events += _receipts(draft, seat, creditor, amount, cause)
    if creditor is None and draft.table.rules.parking_pot and cause != "pay-each" and amount:
        _feed_pot(draft, amount)
    return True


def _feed_pot(draft: Draft, amount: int) -> None:
    """H4: taxes, bail and what cards make a player pay the bank."""
    draft.table = draft.table._replace(pot=draft.table.pot + amount)
    if draft.watched:
        draft.tell(events.PotGrew(amount, draft.table.pot))


def take_pot(draft: Draft, seat: Seat) -> None:
    draft.add_cash(seat, draft.table.pot)
    if draft.watched:
        draft.tell(events.PotTaken(seat, draft.table.pot))
    draft.table = draft.table._replace(pot=0)


def _receipts(draft: Draft, seat: Seat, creditor: Seat | None, amount: int, cause: Cause) -> list[Event]:
    match cause:
        case "rent" if creditor is not None:
            return [events.RentPaid(seat, creditor, draft.at[seat], amount)]
        case "tax":
            return [events.TaxPaid(seat, draft.at[seat], amount)]
        case "bail":
            return [events.BailPaid(seat, amount)]
        case "pay-each":
            others = draft.table.others[seat]
            return [events.CardPaid(seat, other, amount // len(others)) for other in others]
    return [events.CardPaid(seat, creditor, amount)]
