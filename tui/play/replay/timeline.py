"""The moments that a replay can step and jump to. They are found once, so that every jump is a look-up."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from engine.coach.deadline import Deadline
from engine.coach.swings import turn_starts
from engine.core.facts import Event
from engine.match import Match

SAMPLES = 120


class Timeline:
    """A moment is a number of moves played."""

    def __init__(self, match: Match, landmarks: Sequence[tuple[str, type[Event]]]) -> None:
        self.total = total = len(match.history)
        self.moves = range(total + 1)
        self.decisions = [at for at in self.moves if isinstance(match.state_at(at).to_act, int)]
        starts = turn_starts(match)
        self.turns = sorted({0, *starts, total})
        new_round = (at for at in starts[1:] if match.state_at(at).round != match.state_at(at - 1).round)
        self.rounds = [0, *new_round, total]
        self.landmarks: dict[str, list[int]] = {name: [] for name, _kind in landmarks}
        """By name, the moments just after such an event."""
        names = {kind: name for name, kind in landmarks}
        for index in range(total):
            for kind in names.keys() & map(type, match.events_at(index)):
                self.landmarks[names[kind]].append(index + 1)
        self.highlights = sorted({at for moments in self.landmarks.values() for at in moments})


def neighbour(moments: Sequence[int], at: int, step: int) -> int | None:
    """The first of these moments after `at`, or for a negative step the last before it."""
    index = bisect_right(moments, at) if step > 0 else bisect_left(moments, at) - 1
    return moments[index] if 0 <= index < len(moments) else None


def sampled_chances(match: Match) -> list[Sequence[float]]:
    """At evenly spaced moments, so that a long game costs no more than a short one."""
    total, deadline = len(match.history), Deadline(match)
    gaps = min(SAMPLES - 1, total)
    moments = (round(sample * total / max(gaps, 1)) for sample in range(gaps + 1))
    return [match.game.win_chances(deadline.state_at(at)) for at in moments]
