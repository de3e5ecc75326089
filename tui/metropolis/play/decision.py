"""What the drafts of Metropolis share."""

from collections.abc import Sequence

from metropolis import State, View
from tui.metropolis.play.floor import FloorAsker
from tui.play.questions import Draft


class Decision(Draft):
    """One person's."""

    def __init__(self, asker: FloorAsker, seat: int) -> None:
        self.asker, self.seat = asker, seat
        self.narrator, self.say, self.choice = asker.narrator, asker.say, asker.choice

    @property
    def state(self) -> State:
        return self.asker.state

    @property
    def game(self) -> View:
        return View(self.state)

    @property
    def squares(self) -> Sequence[int]:
        """Those that it is about."""
        return ()


class Business(Decision):
    """A plan or a trade. Between turns, it comes back if another's move closes it."""

    def refit(self) -> None:
        """Drop whatever the state no longer allows."""

    def opened(self) -> None:
        self.refit()
        self._opened_at = self.asker.session.length
        if self.game.phase == "turn":
            self.asker.opens_next[self.seat] = lambda: self

    def closed(self) -> None:
        if self.asker.session.length == self._opened_at:
            self.asker.opens_next.pop(self.seat, None)
