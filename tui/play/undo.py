"""Takes a person's decisions back one at a time, and makes them again."""

from typing import NamedTuple

from engine.core.protocols import Move
from engine.match import Match


class Undone(NamedTuple):
    at: int
    moves: list[Move]
    """The decision, and everything that followed it."""


class UndoStack:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._undone: list[Undone] = []
        self._not_asked: set[int] = set()
        """Moves played for the person, or confirmed together with the one before, as in a building plan."""

    def note(self, moves: range, asked: bool) -> None:
        self._undone.clear()
        self._not_asked = {at for at in self._not_asked if at < moves.start}.union(moves[asked:])

    def last(self) -> int | None:
        """The index of the first move of the latest decision."""
        history, people = self.match.history, self.match.people
        earlier = () if self.match.over else reversed(range(len(history)))
        return next(
            (at for at in earlier if history[at][1].seat in people and at not in self._not_asked), None
        )

    def undo(self) -> Move:
        at = self.last()
        assert at is not None
        self._undone.append(Undone(at, [move for _state, move in self.match.history[at:]]))
        self.match.undo(at)
        return self._undone[-1].moves[0]

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and self._undone[-1].at == len(self.match.history) and not self.match.over

    def redo(self) -> Move:
        assert self.can_redo
        moves = self._undone.pop().moves
        self.match.floor_requests = []
        for move in moves:
            self.match.play(move)
        return moves[0]
