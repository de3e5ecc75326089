"""Why a game was won or lost: the one or two things that, over the whole of it, moved a chance most."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from engine.coach.swings import Change, Step, strokes
from engine.core.adviser import Pattern

MOST_CAUSES = 2
MOST_STROKES = 2
LEAST_COST = 0.04
"""As much as one mistake."""
LEAST_SWING = 0.10
"""Of luck or of choice in all, which hold the estimate's error over every move of the game."""


class Habit(NamedTuple):
    name: str
    slips: int
    cost: float

    @property
    def gain(self) -> float:
        return -self.cost


class Luck(NamedTuple):
    gain: float
    strokes: list[int]
    """The chance moves that did most of it."""


class Play(NamedTuple):
    """What everyone's decisions came to."""

    gain: float


Cause: TypeAlias = Habit | Luck | Pattern | Play


def causes(
    steps: Sequence[Step], total: Change, habits: Sequence[Habit], patterns: Sequence[Pattern]
) -> list[Cause]:
    """Weightiest first. A winner with room to spare hears of their costliest habit too."""
    way = 1 if total.after > total.before else -1
    candidates: list[Cause] = [*habits[:1], *patterns]
    named = [it for it in candidates if way * it.gain >= LEAST_COST]
    if not named and way * total.choice >= LEAST_SWING:
        named.append(Play(total.choice))
    if way * total.luck >= LEAST_SWING:
        named.append(Luck(total.luck, sorted(strokes(steps, total)[:MOST_STROKES])))
    named.sort(key=lambda cause: -abs(cause.gain))
    return [*named, *(it for it in habits[:1] if way > 0 and it.cost >= LEAST_COST)][:MOST_CAUSES]
