"""What the Metropolis panels share."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from metropolis import View
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import wrap, wrap_all
from tui.metropolis.play.narrator import MetropolisNarrator
from tui.metropolis.play.questions import MetropolisAsker
from tui.metropolis.play.worth_history import WorthHistory
from tui.metropolis.table.motion import Motion
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Draft
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel, TableView
from tui.words.i18n import _
from tui.words.line import Line, Words

USUAL_WIDTH = 60
LEAST_WIDE = 57
"""In fewer cells, a panel puts below what would stand beside."""


class BoardView(TableView):
    """What the panels and the parts of the board know of the view."""

    def __init__(self, table: Tabletop) -> None:
        super().__init__(table)
        assert isinstance(table.session.asker, MetropolisAsker)
        self.asker, self.narrator = table.session.asker, MetropolisNarrator(table.cast)
        self.motion, self.worth_history = Motion(table), WorthHistory()

    @property
    def game(self) -> View:
        return View(self.motion.state)

    @property
    def has_news(self) -> bool:
        """Whether a banner is up that tells more than whose turn it is."""
        banner = self.table.banner
        return banner is not None and banner.colour not in map(self.table.cast.colour, self.game.order)

    @property
    @abstractmethod
    def panel(self) -> "MetropolisPanel | None":
        """The panel on the screen, unless it is another's, such as a replay's controls."""

    @abstractmethod
    def open_overview(self) -> None: ...

    @abstractmethod
    def inspect(self, square: int | None = None) -> None: ...


class MetropolisPanel(TablePanel):
    grows = True
    heading = ""
    """Its title, if it has no question."""

    def __init__(self, view: BoardView, draft: Draft | None = None) -> None:
        super().__init__(view.table, draft)
        self.view, self.cast = view, view.table.cast

    def title(self) -> Words:
        return _(self.heading) if self.heading else super().title()

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Even a large one takes only the rows that it needs."""
        return Panel.size(self, width, height)

    @property
    def game(self) -> View:
        return self.view.game

    def say(self, template: str, /, **values: Any) -> Line:
        return self.view.narrator.say(template, **values)

    def speech(self) -> list[Line]:
        """What a CPU has just said, if anything."""
        said = self.table.session.speech
        return [self.view.narrator.quote(*said)] if said else []

    # What it shows on the board

    def lit(self) -> Collection[int]:
        return self.draft.squares if self.draft else ()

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


class LookingPanel(MetropolisPanel):
    """It is only looked at, while a question may wait under it."""

    stays, colour = True, "info"

    def buttons(self) -> list[Choice]:
        label = _("Close") if self.table.acting is None else _("Back to your move")
        return [Choice(CONFIRM, self.close, label)]


def rows_for(stack: Stack, rows: int) -> int:
    """Room for text that changes, which takes more rows where they are short."""
    return max(rows, round(rows * USUAL_WIDTH / stack.width))


def steady_text(stack: Stack, rows: int, *lines: Words) -> None:
    """Text that changes. It has so many rows, so that the panel stands still, and more if it needs them."""
    wrapped = wrap_all(lines, stack.width)
    stack.block(
        lambda canvas: canvas.lines(0, wrapped), max(rows_for(stack, rows), len(wrapped)), len(wrapped)
    )


def first_fitting(forms: Sequence[Words], cells: int, rows: int = 1) -> list[Line]:
    """The first of the forms that has room, wrapped. The last is the shortest."""
    return next((it for form in forms if len(it := wrap(form, cells)) <= rows), wrap(forms[-1], cells))
