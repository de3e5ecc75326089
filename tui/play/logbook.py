"""The game in sentences. They are made only for the moves that are looked at, so any length is quick."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from engine.core.facts import Event
from engine.match import Match
from tui.play.inputs import Amount
from tui.play.narrator import Narrator
from tui.play.questions import Draft, Question
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words


class Passage(NamedTuple):
    """A line of the story: one event, a run of them, or a remark, which has none."""

    line: Line
    move: int
    """The index of the move in which it ends."""
    events: Sequence[Event] = ()
    chat: bool = False


class Logbook:
    cached_moves = 2000

    def __init__(self, match: Match, narrator: Narrator) -> None:
        self.match, self.narrator = match, narrator
        self._notes: dict[int, list[tuple[Callable[[], Line], bool]]] = {}
        self.notes_taken = 0
        self._events: dict[int, Sequence[Event]] = {}
        self._lines: dict[tuple[Event, ...], Line | None] = {}
        self._revision = settings.revision
        self.reworded: Callable[[int], Line | None] = lambda index: None
        """A sentence for a move whose events alone would mislead."""

    def note(self, index: int, words: Callable[[], Line], chat: bool = False) -> None:
        """Add a remark after a move, or by -1 before the first. It is a function, to follow the language."""
        self.notes_taken += 1
        self._notes.setdefault(max(index, -1), []).append((words, chat))

    def forget(self, match: Match) -> None:
        """The history has been rewritten."""
        self.match = match
        self._events.clear()
        self._notes = {
            index: notes for index, notes in self._notes.items() if index < len(self.match.history)
        }

    def _events_at(self, index: int) -> Sequence[Event]:
        if index not in self._events:
            if len(self._events) > self.cached_moves:
                self._events.clear()
            self._events[index] = self.match.events_at(index)
        return self._events[index]

    def by_event(self, index: int) -> list[Line | None]:
        lines = [self.narrator.event(event) for event in self._events_at(index)]
        if sentence := self.reworded(index):
            lines[0] = sentence
        return lines

    def _remarks(self, index: int) -> list[Passage]:
        return [Passage(words(), index, (), chat) for words, chat in self._notes.get(index, ())]

    def sentences(self, index: int) -> list[Line]:
        """Every step of one move, and the remarks."""
        before = [] if index else [it.line for it in self._remarks(-1)]
        after = [it.line for it in self._remarks(index)]
        return [*before, *filter(None, self.by_event(index)), *after]

    def story(self, moves: int, since: int = 0, most: int | None = None) -> list[Passage]:
        """The lines for the moves from `since` up to `moves`, or the latest `most` of them, oldest first."""
        return [*islice(self.newest_first(moves, since=since), most)][::-1]

    def newest_first(self, moves: int, events: int | None = None, since: int = 0) -> Iterator[Passage]:
        """The story, read back only as far as it is asked for. `events` cuts the last move short."""
        narrator = self.narrator
        run: list[tuple[int, Event]] = []
        within: list[Passage] = []
        earlier: list[Passage] = []
        for index, step in self._steps_back(moves, events, since):
            if isinstance(step, Passage):
                earlier.append(step)
            elif isinstance(step, narrator.asides):
                earlier += self._passage([(index, step)])
            elif run and narrator.continues(step, run[-1][1]):
                run.append((index, step))
                within, earlier = within + earlier, []
            else:
                yield from self._in_order(run, within) + earlier
                run, within, earlier = [(index, step)], [], []
        yield from self._in_order(run, within) + earlier

    def _steps_back(
        self, moves: int, events: int | None, since: int
    ) -> Iterator[tuple[int, Event | Passage]]:
        for index in reversed(range(since, moves)):
            shown = events if index == moves - 1 else None
            happened = self._events_at(index)[:shown]
            steps: list[Event | Passage] = [*happened]
            if happened and (sentence := self.reworded(index)):
                steps[0] = Passage(sentence, index, happened[:1])
            if shown is None:
                steps += self._remarks(index)
            yield from ((index, step) for step in reversed(steps))
        if not since:
            yield from ((-1, remark) for remark in reversed(self._remarks(-1)))

    def _in_order(self, run: list[tuple[int, Event]], within: list[Passage]) -> list[Passage]:
        """Newest first. A run stands where it ends, but ahead of the landmarks that it brought about."""
        brought = [it for it in within if any(map(self.narrator.is_landmark, it.events))]
        return [*brought, *self._passage(run), *(it for it in within if it not in brought)]

    def _passage(self, run: list[tuple[int, Event]]) -> list[Passage]:
        if self._revision != settings.revision or len(self._lines) > self.cached_moves:
            self._lines, self._revision = {}, settings.revision
        events = tuple(event for _index, event in reversed(run))
        if events and events not in self._lines:
            self._lines[events] = self.narrator.run(events)
        return [Passage(line, run[0][0], events)] if (line := self._lines.get(events)) else []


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
