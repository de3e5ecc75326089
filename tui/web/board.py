"""A game's part of the table in a browser. The defaults play any game, with no picture."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine.core.facts import Event
from tui.play.questions import Draft
from tui.play.session import Session
from tui.web.markup import render
from tui.web.shown import Shown
from tui.words.line import Words


class Cue(NamedTuple):
    sound: str | None = None
    seconds: float = 0.0
    """How long the tab dwells on the event, at normal speed."""
    suspense: bool = False
    """Whether what came of the move is kept back until this has been seen."""


class WebBoard:
    """One for each table in a tab. Every method but `cue` runs for each frame, so cache what is costly."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.told: Sequence[Event] = ()
        """The events of the move being shown. Empty after a jump."""
        self.pace = 1.0
        """How long that move takes, as a share of its cues' seconds."""
        self.in_suspense = False

    def players(self) -> Markup:
        return render("general_players.html", session=self.session)

    def board(self, question: Shown | None) -> Markup:
        """`question` is the one whose targets a tap picks."""
        return render("general_board.html", lines=self.words())

    def inner_regions(self) -> dict[str, Markup]:
        """What the board's empty elements hold, by their ids. Each is sent only when it changes."""
        return {}

    def ask(self, draft: Draft, question: Shown) -> Markup | None:
        """None leaves it to the general layout, as a sheet unless it is the session's own question."""
        return None

    def sheet(self, draft: Draft, question: Shown) -> Markup | None:
        """The body of a sheet, such as a square's card. None leaves it to the general layout."""
        return None

    def status(self) -> Words:
        """For the bar."""
        return ""

    def waiting(self) -> Markup:
        """While nobody here is asked."""
        return render("general_board.html", lines=self.session.waiting_lines())

    def about(self, target: Hashable) -> Draft | None:
        """What a tap opens on something that no choice is about."""
        return None

    def words(self) -> list[Words]:
        """The board for a screen reader."""
        return []

    def cue(self, event: Event) -> Cue | None:
        return None
