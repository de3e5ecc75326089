"""Table talk: now and then a CPU's character says a line about what has just happened to it."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.facts import Event
from engine.core.protocols import Seat
from tui.kit.wording import say
from tui.prefs.settings import settings

if TYPE_CHECKING:
    from tui.table.page import Table

QUIET_MOVES = 30
"""Moves that pass between any two lines."""
OWN_QUIET_MOVES = 90
"""Moves that pass between two lines of one character."""


class Talk:
    """The moods are hello and won, which any game has, and glad and sore, which its plugin finds."""

    def __init__(self, table: "Table") -> None:
        self.table = table
        self._said: list[tuple[int, Seat, str]] = []

    def hear(self, index: int, event: Event) -> None:
        table, match = self.table, self.table.match
        if not settings.table_talk or table.session.speed() is not None or table.speech:
            return
        # After an undo the log has lost these lines too.
        self._said = [said for said in self._said if said[0] <= index]
        if self._said and self._said[-1][0] == index:
            return
        if index == len(match.history) - 1 and match.over:
            moods = [(seat, "won") for seat in match.result.winners] if match.result else []
        elif index < len(match.players) and not self._said:
            moods = [(seat, "hello") for seat in range(len(match.players))]
            turn = (match.header.seed or 0) % len(moods)
            moods = moods[turn:] + moods[:turn]
        else:
            moods = [(seat, mood) for seat, mood in table.plugin.moods(event) if self._is_due(index, seat)]
        for seat, mood in moods:
            if match.players[seat].level and (character := table.cast.character(seat)):
                lines = character.talk[mood]
                times = sum(said[1:] == (seat, mood) for said in self._said)
                self._said.append((index, seat, mood))
                table.speak(seat, partial(say, lines[times % len(lines)]))
                return

    def _is_due(self, index: int, seat: Seat) -> bool:
        return all(
            index - at >= (OWN_QUIET_MOVES if speaker == seat and mood != "hello" else QUIET_MOVES)
            for at, speaker, mood in self._said[-4:]
        )
