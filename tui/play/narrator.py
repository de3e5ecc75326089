"""Puts a game's events and moves into sentences. It needs no screen, so text exports use it too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any

from engine.core.errors import GameError
from engine.core.facts import Event
from engine.core.phrases import Phrase, Vocabulary
from engine.core.protocols import Seat
from tui.players.cast import Cast
from tui.words.line import Line
from tui.words.wording import WORDS, say, say_n, tell


class Narrator(ABC):
    landmarks: Sequence[tuple[str, type[Event]]] = ()
    """What a replay can jump to: a name marked with `N_`, and the event."""
    seat_fields: Sequence[str] = ("seat",)
    """The fields in which its events name a seat."""
    details: tuple[type[Event], ...] = ()
    """The events that a brief telling leaves out, because the next sentence or question covers them."""
    asides: tuple[type[Event], ...] = ()
    """The events that have a line of their own without breaking the run in which they fall."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.vocabulary: Vocabulary = {**WORDS, "player": cast.label, **self.kinds()}

    def kinds(self) -> Vocabulary:
        """How the game's own kinds of placeholder read, such as `square` or `tile`."""
        return {}

    @abstractmethod
    def event(self, event: Event) -> Line | None:
        """A whole sentence for the log, or None for an event that needs none."""

    def continues(self, last: Event, event: Event) -> bool:
        """Whether the story tells an event in one line with the one before it."""
        return False

    def run(self, run: Sequence[Event]) -> Line | None:
        """The line for events that continue one another. It may be given any stretch of a run."""
        return self.event(run[-1])

    @abstractmethod
    def move(self, state: Any, move: Any) -> Line:
        """A move that is open in this state, as in a hint or a review: "Buy Mill Lane for $60"."""

    def whole_move(self, state: Any, move: Any) -> Line:
        """For the coach: with the terms of whatever it answers. None is doing nothing."""
        return self.say("Do nothing") if move is None else self.move(state, move)

    def plan(self, state: Any, move: Any) -> Line:
        """For a move that the coach advises: with the steps that it would go on to."""
        return self.whole_move(state, move)

    def luck(self, state: Any, move: Any, run: Sequence[Event]) -> Line:
        """A chance move and its events, as a noun: "Ann's roll of 3 and 6"."""
        return self.move(state, move)

    def score(self, score: int) -> str:
        return str(score)

    def moods(self, event: Event) -> list[tuple[Seat, str]]:
        """Whom the event makes `glad` or `sore`, for table talk."""
        return []

    def setback(self, run: Sequence[Event], seats: Collection[Seat]) -> Line | None:
        """What a run cost these seats, said to them, where its own line would not name them."""
        return None

    def touches(self, event: Event, seats: Collection[Seat]) -> bool:
        return any(getattr(event, name, None) in seats for name in self.seat_fields)

    def is_landmark(self, event: Event) -> bool:
        return any(isinstance(event, kind) for _name, kind in self.landmarks)

    def quote(self, seat: Seat, words: Callable[[], Line]) -> Line:
        return self.say("{seat:player}: “{words}”", seat=seat, words=words())

    def say(self, template: str, /, **values: Any) -> Line:
        return say(template, self.vocabulary, **values)

    def say_n(self, singular: str, plural: str, count: int, /, **values: Any) -> Line:
        return say_n(singular, plural, count, self.vocabulary, **values)

    def tell(self, fact: Phrase | GameError) -> Line:
        return tell(fact, self.vocabulary)
