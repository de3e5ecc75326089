"""The part of a table that a game draws and asks itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from engine.core.facts import Event
from engine.core.protocols import Seat
from tui.kit.buttons import keyed, own_keys
from tui.kit.canvas import Canvas
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.play.questions import Choice, Draft
from tui.words.line import Words

if TYPE_CHECKING:
    from tui.table.page import Table


class TablePanel(Panel):
    """A panel inside the board: a question, or something that the player has opened."""

    widest = 1000
    large = False
    """Whether it wants all the room that the board can spare."""
    grows = False
    """Whether it takes that room only when its words need it."""
    stays = False
    """Whether it stays open while moves are made, as something that is only looked at does."""
    holds = False
    """Whether local play waits while it is open."""
    help_topic = ""
    """The section of the rule book that `?` opens here. By default, the view's."""

    def __init__(self, table: "Table", draft: Draft | None = None) -> None:
        self.page = self.table = table
        self.draft = draft

    def lines(self) -> Sequence[Words]:
        return self.question.lines if self.draft else ()

    def buttons(self) -> list[Choice]:
        return keyed(self.question) if self.draft else []

    def actions(self) -> list[Choice]:
        return [*self.buttons(), *(own_keys(self.question) if self.draft else ())]

    def parts(self, stack: Stack) -> None:
        stack.text(*self.lines())
        stack.gap(max(2 - stack.height, 0))
        stack.buttons(self.buttons())

    def size(self, width: int, height: int) -> tuple[int, int]:
        return (min(width, self.widest), height) if self.large else super().size(width, height)


class TableView(ABC):
    hurry = 0.35
    """The share of its time that an event gets if a person here is waiting and it does not touch them."""
    draws_banner = False
    """Whether `draw` shows `table.banner`. Otherwise the top bar does."""

    def __init__(self, table: "Table") -> None:
        self.table = table

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw `table.state`, and give `table.draw_panel` and `table.draw_log` their places."""

    def panel_for(self, draft: Draft) -> TablePanel | None:
        """The game's own way to lay a question out, inside the board."""
        return None

    def question(self, seat: Seat) -> TablePanel:
        draft = self.table.session.asker.ask(seat)
        return self.panel_for(draft) or TablePanel(self.table, draft)

    @abstractmethod
    def waiting(self) -> TablePanel:
        """The panel for all the times when nobody here is asked. It is made once."""

    @abstractmethod
    def result(self) -> TablePanel:
        """The panel for the end of the game: a `tui.table.result.ResultPanel`."""

    def subtitle(self) -> Words:
        return ""

    def status(self) -> Words:
        """The right side of the top bar. The table adds the clock."""
        return ""

    def actions(self) -> list[Choice]:
        """Keys that work whatever the panel, unless the panel takes them."""
        return []

    def help_topic(self) -> str:
        """The section of the rule book for this moment. By default, the one for the phase."""
        return str(self.table.state.phase)

    def welcome(self) -> TablePanel | None:
        """Shown before a new game's first move. Play waits until it is closed."""
        return None

    def begin_move(self, before: Any, move: Any) -> None:
        """A move's events are about to be shown. `table.state` is already the state after it."""

    def animate(self, event: Event) -> Iterator[float]:
        """Change what is drawn step by step, yielding each step's seconds at normal speed.

        It always runs to its end, at once if animation is off. Banners and sounds start here too.
        """
        return iter(())

    def is_automatic(self, event: Event) -> bool:
        """Whether the event goes at the AUTO PROCESS speed and not at its player's."""
        return False

    def end_move(self) -> None:
        """The move's events have all been shown."""

    def reset(self) -> None:
        """The table has jumped, as on opening, undo or in a replay: forget whatever was in motion."""
