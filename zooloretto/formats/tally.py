"""What each player's game adds to their statistics."""

from collections import Counter
from collections.abc import Iterable

from engine.core.facts import Event
from zooloretto.chapters.scoring import score_lines
from zooloretto.events import YoungBorn
from zooloretto.state import State


def tally(happened: Iterable[Event], end: State) -> list[Counter[str]]:
    """Full enclosures and barn losses are those scored. Some keys name a species, as in `born:panda`."""
    counts: list[Counter[str]] = [Counter() for _ in end.zoos]
    for event in happened:
        if isinstance(event, YoungBorn):
            counts[event.seat].update(["births", f"born:{event.species}"])
    for count, zoo in zip(counts, end.zoos, strict=True):
        for line in score_lines(zoo):
            if line.kind == "full":
                count.update(["full_enclosures", f"full:{line.subject}"])
            elif line.points < 0:
                count["barn_losses"] -= line.points
    return counts
