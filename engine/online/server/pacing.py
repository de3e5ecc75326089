"""Spaces the CPUs' moves, so that people can follow them and ask for the floor."""

from time import monotonic

FACTORS = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
EVENT_SECONDS = 0.7
"""About what a screen takes to show one event."""
MOST_BEHIND = 6.0
MOVE_SECONDS = 0.3
GAP_SECONDS = 1.0
"""Between turns, where people may want the floor."""


class Pacing:
    def __init__(self, factor: float) -> None:
        self._factor = factor
        self._shown_at = monotonic()

    def behind(self) -> float:
        """The seconds that screens still need for what has been played."""
        return max(self._shown_at - monotonic(), 0)

    def caught_up(self) -> None:
        """A person has moved, so they have seen everything."""
        self._shown_at = monotonic()

    def played(self, events: int) -> None:
        more = events * EVENT_SECONDS * self._factor
        self._shown_at = monotonic() + min(self.behind() + more, MOST_BEHIND * self._factor)

    def wait(self, between_turns: bool) -> float:
        rest = (GAP_SECONDS if between_turns else MOVE_SECONDS) * self._factor
        return max(self._shown_at + rest - monotonic(), 0)
