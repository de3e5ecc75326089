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
    return True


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
