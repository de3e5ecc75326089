"""Looking around the board, a square at a time."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from metropolis.model.board import SIZE
from tui.kit.keys import CONFIRM, DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP, Action
from tui.kit.text import Line, Words
from tui.kit.wording import listed
from tui.metropolis.layout import square_towards
from tui.metropolis.names import square_name
from tui.metropolis.panels.base import MetropolisPanel
from tui.metropolis.situation import ownership
from tui.prefs.i18n import _

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView

_DIRECTIONS = ((LEFT, -1, 0), (RIGHT, 1, 0), (UP, 0, -1), (DOWN, 0, 1))
MOST_NAMED = 2


class Inspector(MetropolisPanel):
    stays = True
    colour = "info"

    def __init__(self, view: "MetropolisView", square: int) -> None:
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

    def buttons(self) -> list[Action]:
        return [Action(CONFIRM, self.close, self.way_back())]

    def _go(self, across: int, down: int) -> None:
        self.square = square_towards(self.square, across, down)

    def actions(self) -> list[Action]:
        return [
            *self.buttons(),
            *(Action(key, partial(self._go, x, y), brief=_("look around")) for key, x, y in _DIRECTIONS),
            Action(NEXT, lambda: self.choose_square(self.square + 1)),
            Action(PREVIOUS, lambda: self.choose_square(self.square - 1), listed=False),
        ]
