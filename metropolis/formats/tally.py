"""What each player's game adds to their statistics."""

from collections import Counter
from collections.abc import Iterable

from engine.core.facts import Event
from metropolis import events
from metropolis.model.board import SQUARES
from metropolis.state import State


def tally(happened: Iterable[Event], end: State) -> list[Counter[str]]:
    """Some keys have a subject, as in `landed:24`, `rent:orange` and `completed:orange`."""
    counts: list[Counter[str]] = [Counter() for _ in end.cash]
    for event in happened:
        match event:
            case events.Moved():
                counts[event.seat][f"landed:{event.end}"] += 1
            case events.RentPaid():
                counts[event.seat]["rent_paid"] += event.amount
                counts[event.owner]["rent_earned"] += event.amount
                counts[event.owner][f"rent:{SQUARES[event.square].group}"] += event.amount
            case events.ColourCompleted():
                counts[event.seat][f"completed:{event.colour}"] += 1
            case events.Traded():
                counts[event.seat]["trades"] += 1
                counts[event.partner]["trades"] += 1
            case events.Bought(at_auction=True):
                counts[event.seat]["auctions_won"] += 1
                counts[event.seat]["auction_spent"] += event.price
    return counts
