"""The game in sentences. They are made only for the moves that are looked at, so any length is quick."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine.match import Match
from tui.play.inputs import Amount
from tui.play.narrator import Narrator
from tui.play.questions import Draft, Question
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words

_CACHED_MOVES = 500


class Logbook:
    def __init__(self, match: Match, narrator: Narrator) -> None:
        self.match, self.narrator = match, narrator
        self._notes: dict[int, list[Callable[[], Line]]] = {}
        self._cache: dict[int, list[Line | None]] = {}
        self._revision = settings.revision
        self.reworded: Callable[[int], Line | None] = lambda index: None
        """A sentence for a move whose events alone would mislead."""

    def note(self, index: int, words: Callable[[], Line]) -> None:
        """Add a remark after a move's sentences. It is a function, so that it follows the language."""
        self._notes.setdefault(max(index, 0), []).append(words)

    def forget(self, match: Match) -> None:
        """The history has been rewritten."""
        self.match = match
        self._cache.clear()
        self._notes = {
            index: notes for index, notes in self._notes.items() if index < len(self.match.history)
        }

    def by_event(self, index: int) -> list[Line | None]:
        if self._revision != settings.revision or len(self._cache) > _CACHED_MOVES:
            self._cache, self._revision = {}, settings.revision
        if index not in self._cache:
            self._cache[index] = [self.narrator.event(event) for event in self.match.events_at(index)]
            if sentence := self.reworded(index):
                self._cache[index][0] = sentence
        return self._cache[index]

    def sentences(self, index: int, events: int | None = None) -> list[Line]:
        """Those of one move, or of its first few events."""
        notes = [note() for note in self._notes.get(index, ())] if events is None else []
        return [*filter(None, self.by_event(index)[:events]), *notes]

    def newest_first(self, moves: int, events: int | None = None) -> Iterator[Line]:
        for index in reversed(range(moves)):
            yield from reversed(self.sentences(index, events if index == moves - 1 else None))


@dataclass(eq=False)
class Log(Draft):
    """The latest moves of a logbook."""

    book: Logbook
    moves: int
    mark: int | None
    """The reader's own last move."""
    count: int = 12

    def question(self) -> Question:
        latest = range(max(self.moves - self.count, 0), self.moves)
        lines: list[Words] = [Line.join(" ", self.book.sentences(index)) for index in latest]
        change = self.setter("count")
        count = Amount("moves", _("Moves"), self.count, change, range(1, self.moves + 1), 12, str)
        return Question("log", _("Game log"), lines or [_("Nothing has happened yet.")], [count])
