"""The events of Metropolis that a character has feelings about."""

from engine.core.facts import Event
from engine.core.protocols import Seat
from metropolis import events

STEEP_RENT = 100


def moods(event: Event) -> list[tuple[Seat, str]]:
    match event:
        case events.RentPaid() if event.amount >= STEEP_RENT:
            return [(event.seat, "sore"), (event.owner, "glad")]
        case events.ColourCompleted() | events.AuctionWon() | events.Rescued():
            return [(event.seat, "glad")]
        case events.Traded():
            return [(event.seat, "glad"), (event.partner, "glad")]
        case events.Jailed() | events.TaxPaid() | events.WentBankrupt():
            return [(event.seat, "sore")]
    return []
