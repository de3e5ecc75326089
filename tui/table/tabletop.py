"""A table as its view and its panels see it."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.core.protocols import Seat
from engine.match import Match
from tui.kit.buttons import keyed, own_keys
from tui.kit.canvas import Canvas
from tui.kit.chat_pane import draw_chat, share_with_chat
from tui.kit.page import Page
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import NAME_CELLS, cut, short_names, width_of, wrap
from tui.play.absence import brief_summary
from tui.play.keys import Key
from tui.play.questions import Choice, Draft
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.sound import play
from tui.table.log import draw_latest
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

SKIP = Key("table.to-result", "x", N_("skip to my move"))
LEAST_NAME_CELLS = 5
BANNER_SECONDS = 1.8
MOST_BEHIND = 12
"""A table that has fallen further behind its session than this hurries."""


class Banner(NamedTuple):
    words: Line
    colour: str
    brief: Words = ""
    """For where the words have no room."""


def within(words: Words, cells: int) -> Line:
    """The players' names give way, so that the sentence keeps its end."""
    forms = (short_names(words, name) for name in range(NAME_CELLS, LEAST_NAME_CELLS, -1))
    return next((it for it in forms if width_of(it) <= cells), short_names(words, LEAST_NAME_CELLS))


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

    def __init__(self, table: "Tabletop", draft: Draft | None = None) -> None:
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


class Tabletop(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.narrator, self.cast = session.narrator, session.narrator.cast
        self.panels: list[TablePanel] = []
        """What the player has opened over the question."""
        self.banner: Banner | None = None
        self.events_shown: int | None = None
        """Of the move in motion. None between moves."""
        self.skipping_from: int | None = None
        """Where the player asked to skip to their next decision, or to the result."""
        self.hurry = asyncio.Event()
        """Set by a key, until the end of the turn."""
        self._chat_drawn = False
        self._welcome: TablePanel | None = None
        self._banner_timer: asyncio.Task[None] | None = None

    @property
    def panel(self) -> TablePanel:
        """The panel on the screen."""
        raise NotImplementedError

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def state(self) -> Any:
        """The state on the screen, which lags behind the match while moves are animated."""
        return self.match.state_at(self.session.shown)

    @property
    def acting(self) -> Seat | None:
        """The person at this keyboard who is being asked."""
        return self.session.asking

    @property
    def held(self) -> bool:
        """Whether play waits for a panel to be closed."""
        return any(panel.holds or panel is self._welcome for panel in self.panels)

    @property
    def halted(self) -> bool:
        """Whether the CPUs and the clock must wait."""
        covered = self.dialogs or self.app.page is not self or self.app.too_small or self.held
        return bool(self.session.waits_for_screen and (covered or self.session.paused))

    def skipping(self) -> list[Choice]:
        session = self.session
        waiting = self.acting is None and self.skipping_from is None and not session.asleep
        if not (session.assists and waiting) or self.match.over or self.held:
            return []
        return [Choice(SKIP, self.skip_ahead, "" if session.seats else _("skip to the result"))]

    def dismiss(self, draft: Draft) -> None:
        for panel in [it for it in self.panels if it.draft is draft]:
            self.close_panel(panel)
        super().dismiss(draft)

    def open_panel(self, panel: TablePanel) -> None:
        self.panels.append(panel)
        self.begin(panel.draft)

    def close_panel(self, panel: Panel) -> None:
        self.panels = [other for other in self.panels if other is not panel]
        super().close_panel(panel)

    def announce(self, words: Words, colour: str = "gold", brief: Words = "") -> None:
        """Show a banner for a moment. Play does not wait for it."""
        if settings.banners:
            if self._banner_timer:
                self._banner_timer.cancel()
            self.banner = Banner(Line(words), colour, brief)
            self._banner_timer = self.after(BANNER_SECONDS, self._drop_banner)

    def _drop_banner(self) -> None:
        self.banner = None

    def sound(self, name: str) -> None:
        """One of dice, step, money, build, card, birth and win."""
        if not (self.hurrying or self.session.asleep):
            play(name)

    def draw_panel(self, canvas: Canvas, background: str | None = None) -> None:
        panel = self.panel
        title = within(panel.title(), canvas.width - 5 + canvas.upright)
        panel.draw(canvas.drawer(title, panel.colour, background))

    def paint(self, screen: Canvas) -> None:
        self._chat_drawn = False
        super().paint(screen)

    def draw_chat(self, canvas: Canvas) -> None:
        """For a view that has a place for `session.chat`. Call it before `draw_log`."""
        if self.session.chat:
            draw_chat(canvas, self, self.session.chat)
            self._chat_drawn = True

    def draw_log(self, canvas: Canvas) -> None:
        """A chat that has no pane yet gets one here, if there is room."""
        if self.session.chat and not self._chat_drawn and (places := share_with_chat(canvas)):
            canvas = places[0]
            self.draw_chat(places[1])
        if canvas.height >= canvas.touch:
            canvas.on_click(lambda: self.open(self.session.log()))
        draw_latest(canvas, self.session.logbook, self.session.shown, self.events_shown, not self._chat_drawn)

    def draw_banner(self, canvas: Canvas) -> None:
        if self.banner:
            canvas.fill(self.banner.colour)
            rows = wrap(self.banner.words, canvas.width)
            if len(rows) > canvas.height:
                rows = [cut(within(self.banner.brief or self.banner.words, canvas.width), canvas.width)]
            canvas.centred((canvas.height - len(rows)) // 2, *map(str, rows), style="bold ink")

    def skip_ahead(self) -> None:
        self.skipping_from = max(self.session.shown - 1, 0)

    def stop_skipping(self) -> None:
        if self.skipping_from is not None:
            for line in brief_summary(self.session, self.skipping_from):
                self.notice(line, "info")
        self.skipping_from = None

    @property
    def hurrying(self) -> bool:
        behind = self.session.length - self.session.shown
        return self.hurry.is_set() or self.skipping_from is not None or behind > MOST_BEHIND
