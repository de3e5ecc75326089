"""Table talk: now and then a CPU's character says a line about what has just happened to it."""

from collections.abc import Callable
from functools import partial

from engine.core.facts import Event
from engine.core.protocols import Seat
from engine.match import Match
from tui.play.narrator import Narrator
from tui.words.line import Line
from tui.words.wording import say

QUIET_MOVES = 30
"""Moves that pass between any two lines."""
OWN_QUIET_MOVES = 90
"""Moves that pass between two lines of one character."""


class TableTalk:
    """The moods are hello and won, which any game has, and glad and sore, which its narrator finds."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._said: list[tuple[int, Seat, str]] = []

    def about(self, match: Match, index: int, event: Event) -> tuple[Seat, Callable[[], Line]] | None:
        # After an undo the log has lost these lines too.
        self._said = [said for said in self._said if said[0] <= index]
        if self._said and self._said[-1][0] == index:
            return None
        if index == len(match.history) - 1 and match.over:
            moods = [(seat, "won") for seat in match.result.winners] if match.result else []
        elif index < len(match.players) and not self._said:
            moods = [(seat, "hello") for seat in range(len(match.players))]
            turn = (match.header.seed or 0) % len(moods)
            moods = moods[turn:] + moods[:turn]
        else:
            moods = [(seat, mood) for seat, mood in self.narrator.moods(event) if self._is_due(index, seat)]
        for seat, mood in moods:
            if match.players[seat].level and (character := self.narrator.cast.character(seat)):
                lines = character.talk[mood]
                times = sum(said[1:] == (seat, mood) for said in self._said)
                self._said.append((index, seat, mood))
                return seat, partial(say, lines[times % len(lines)])
        return None

    def _is_due(self, index: int, seat: Seat) -> bool:
        return all(
            index - at >= (OWN_QUIET_MOVES if speaker == seat and mood != "hello" else QUIET_MOVES)
            for at, speaker, mood in self._said[-4:]
        )
