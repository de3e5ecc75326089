"""Looking around the board, a square at a time."""

from collections.abc import Collection, Sequence
from functools import partial

from metropolis.model.board import SIZE
from tui.kit.keys import DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from tui.metropolis.play.names import square_name
from tui.metropolis.play.situation import ownership
from tui.metropolis.table.layout import square_towards
from tui.metropolis.table.panels.base import BoardView, LookingPanel
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import listed

_DIRECTIONS = ((LEFT, -1, 0), (RIGHT, 1, 0), (UP, 0, -1), (DOWN, 0, 1))
MOST_NAMED = 2


class Inspector(LookingPanel):
    def __init__(self, view: BoardView, square: int) -> None:
        super().__init__(view)
        self.square = square

    def title(self) -> Words:
        return square_name(self.square)

    def lit(self) -> Collection[int]:
        return (self.square,)

    def cursor(self) -> int:
        return self.square

    def card(self) -> int:
        return self.square

    def choose_square(self, square: int) -> bool:
        self.square = square % SIZE
        return True

    def lines(self) -> Sequence[Words]:
        here = [seat for seat in self.game.playing if self.view.motion.at[seat] == self.square]
        name = self.cast.label if len(here) <= MOST_NAMED else self.cast.shape
        jailed = [name(seat) for seat in here if seat in self.view.motion.jailed]
        free = [name(seat) for seat in here if seat not in self.view.motion.jailed]
        crowd = [self.say("In {jail}: {players}.", players=listed(jailed))] if jailed else []
        crowd += [self.say("Standing here: {players}.", players=listed(free))] if free else []
        return [ownership(self.view.narrator, self.game, self.square), Line.join(" ", crowd)]

    def _go(self, across: int, down: int) -> None:
        self.square = square_towards(self.square, across, down)

    def actions(self) -> list[Choice]:
        return [
            *self.buttons(),
            *(Choice(key, partial(self._go, x, y), brief=_("look around")) for key, x, y in _DIRECTIONS),
            Choice(NEXT, lambda: self.choose_square(self.square + 1)),
            Choice(PREVIOUS, lambda: self.choose_square(self.square - 1), listed=False),
        ]
