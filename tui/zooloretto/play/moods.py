"""The events of Zooloretto that a character has feelings about."""

from engine.core.facts import Event
from engine.core.protocols import Seat
from zooloretto import events
from zooloretto.model.zoo import BARN


def moods(event: Event) -> list[tuple[Seat, str]]:
    match event:
        case events.YoungBorn() | events.EnclosureFilled() | events.TileBought():
            return [(event.seat, "glad")]
        case events.TileDiscarded():
            return [(event.seat, "sore")]
        case events.TilePlaced() if event.place == BARN:
            return [(event.seat, "sore")]
    return []
