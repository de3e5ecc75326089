"""The script of a guided first game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Step(NamedTuple):
    explanation: str
    goal: str
    """Short enough for the top bar."""
    answer: str
    """A pattern for the learner's decision: its moves in notation, with "; " between."""
    then: Sequence[str] = ()
    """The moves of chance and of the opponent that follow."""


class Lesson(NamedTuple):
    position: dict[str, Any]
    steps: Sequence[Step]
    farewell: str
    values: Mapping[str, Any]
    """What the texts' placeholders stand for. A `Key` reads as the key that it is bound to."""
