"""Keeps a held or stray key, or a double click, from answering a question that the player has not seen."""

from enum import Enum, auto
from typing import NamedTuple


class Verdict(Enum):
    RUN = auto()
    IGNORE = auto()
    WAIT = auto()
    """It may be the first repeat of a held key: run it unless another follows within `REPEAT`."""


class _Click(NamedTuple):
    question: object
    button: object
    cell: tuple[int, int]
    when: float


class KeyGuard:
    SEEN = 0.25
    """Seconds that a question must have been on the screen."""
    REPEAT = 0.11
    """A held key repeats faster than this, and no finger does."""
    FIRST_REPEAT = 0.75
    """A held key begins to repeat within this."""
    DOUBLE_CLICK = 0.7
    """The last click of a double or triple click comes within this of the first."""

    def __init__(self) -> None:
        self._question: object = None
        self._asked_at = self._pressed_at = float("-inf")
        self._key: str | None = None
        self._since_same_key = float("inf")
        self._click = _Click(None, None, (0, 0), float("-inf"))

    def show(self, question: object, now: float) -> None:
        if question is not self._question:
            self._question, self._asked_at = question, now

    def press(self, key: str | None, now: float) -> None:
        """Note a key, or None for a click."""
        self._since_same_key = now - self._pressed_at if key and key == self._key else float("inf")
        self._key, self._pressed_at = key, now

    def click_counts(self, question: object, button: object, cell: tuple[int, int], now: float) -> bool:
        """False for the rest of a double click, once another question or button is under the pointer."""
        first = self._click
        if now - first.when < self.DOUBLE_CLICK:
            near = abs(cell[0] - first.cell[0]) <= 2 and abs(cell[1] - first.cell[1]) <= 1
            if (near and question is not first.question) or (cell == first.cell and button != first.button):
                return False
        self._click = _Click(question, button, cell, now)
        return True

    def verdict(self, question: object) -> Verdict:
        """What to do with the latest press, if it would commit the player to an answer."""
        shown_for = self._pressed_at - self._asked_at if question is self._question else 0
        if max(shown_for, 0) < self.SEEN or self._since_same_key < self.REPEAT:
            return Verdict.IGNORE
        return Verdict.WAIT if self._since_same_key < self.FIRST_REPEAT else Verdict.RUN
