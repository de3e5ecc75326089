"""What the Metropolis panels share."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from engine.core.protocols import Seat
from metropolis import Move, State, View
from tui.kit.canvas import Canvas
from tui.kit.text import cut, wrap
from tui.metropolis.play.keys import ASSETS, CLEAR, TRADE  # noqa: F401
from tui.play.asker import Answer, Question
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView


SMALL_ROWS = 3
LARGE_SIZE = (76, 24)


class MetropolisPanel(TablePanel):
    """By default it is small: a few lines above a row of buttons."""

    def __init__(self, view: "MetropolisView") -> None:
        super().__init__(view.table)
        self.view, self.cast = view, view.table.cast

    @property
    def state(self) -> State:
        return self.view.motion.state

    @property
    def game(self) -> View:
        return self.view.game

    def say(self, template: str, /, **values: Any) -> Line:
        return self.view.narrator.say(template, **values)

    def why_not(self, move: Move) -> Line | None:
        reason = self.state.why_not(move)
        return None if reason is None else self.view.narrator.tell(reason)

    def move_action(
        self, key: Key, move: Move, label: Words = "", brief: Words = "", commits: bool = True
    ) -> Choice:
        """A key that plays a move, or says why it cannot."""
        play = partial(self.table.submit, move)
        return Choice(key, play, str(label), brief, why_not=self.why_not(move), commits=commits)

    def speech(self) -> list[Line]:
        """What a CPU has just said, if anything."""
        said = self.table.session.speech
        return [self.view.narrator.quote(*said)] if said else []

    def way_back(self) -> str:
        """The words for closing something that is only looked at, while a question may wait under it."""
        return _("Close") if self.table.acting is None else _("Back to your move")

    # What it shows on the board

    def lit(self) -> Collection[int]:
        return ()

    def cursor(self) -> int | None:
        return None

    def card(self) -> int | None:
        """The square whose card lies beside a small panel."""
        return None

    def card_preview(self) -> View:
        """The game by which that card marks the rent."""
        return self.game

    def preview(self) -> View:
        return self.game

    def choose_square(self, square: int) -> bool:
        """A square has been clicked. True takes the click."""
        return False

    # What it shows itself

    def lines(self) -> Sequence[Words]:
        return ()

    def buttons(self) -> list[Choice]:
        return []

    def actions(self) -> list[Choice]:
        return self.buttons()

    def _wrapped(self, width: int) -> list[Line]:
        return [row for line in self.lines() for row in wrap(line, width)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self.large:
            return min(width, LARGE_SIZE[0]), min(height, LARGE_SIZE[1])
        rows = len(self._wrapped(width)) + self.button_height(self.buttons(), width)
        return width, min(max(rows, SMALL_ROWS + self.touch - 1), height)

    def draw(self, canvas: Canvas) -> None:
        top = self.draw_buttons(canvas, self.buttons())
        canvas.lines(0, self._wrapped(canvas.width)[:top])


class QuestionPanel(MetropolisPanel):
    """One of the asker's questions, with a button for each answer."""

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat = seat

    @abstractmethod
    def asked(self) -> Question: ...

    def title(self) -> Words:
        return self.asked().title

    def lines(self) -> Sequence[Words]:
        return self.asked().lines

    def action(self, key: Key, answer: Answer) -> Choice:
        if answer.moves:
            return self.move_action(
                key, cast(Move, answer.moves[0]), answer.words, answer.brief, answer.commits
            )
        return Choice(key, partial(self.table.give_up_floor, self.seat), answer.words, commits=True)

    def buttons(self) -> list[Choice]:
        obvious, *others = self.asked().answers
        return [self.action(CONFIRM, obvious), *(self.action(it.key, it) for it in others if it.key)]


class SidePanel(MetropolisPanel):
    """Something that a person draws up before it is played. It comes back if another's move closes it."""

    large = True

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat = seat

    def refit(self) -> None:
        """Drop whatever the state no longer allows."""

    def open(self) -> None:
        self.refit()
        if self.game.phase == "turn":
            self.view.floor.opens_next[self.seat] = self.open
        self.table.open_panel(self)

    def close(self) -> None:
        self.view.floor.opens_next.pop(self.seat, None)
        super().close()

    def submit(self, *moves: Move) -> None:
        self.view.floor.opens_next.pop(self.seat, None)
        self.table.submit(*moves)


def fitted(words: Words, cells: int, rows: int) -> list[Line]:
    """Wrapped into at most so many rows, the last of them cut if need be."""
    lines = wrap(words, cells)
    if len(lines) <= rows:
        return lines
    return [*lines[: rows - 1], cut(Line.join(" ", lines[rows - 1 :]), cells)] if rows > 0 else []
