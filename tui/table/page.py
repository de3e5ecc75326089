"""The table: one page for every game and for local play, online play and replays."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

from engine.core.errors import GameError, IllegalMove
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.stats.careers import RatingChange
from engine.stats.ratings import rated_places
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.panel import Panel
from tui.kit.text import cut
from tui.play.questions import Choice, Draft, Entry
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.sound import play
from tui.table.commands import TableCommands
from tui.table.log import draw_latest
from tui.table.playback import Playback
from tui.table.plugin import load_plugin
from tui.table.result import REPLAY, REVIEW
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import time_left

BANNER_SECONDS = 1.8


class Banner(NamedTuple):
    words: Line
    colour: str


class Table(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        session.display = self
        self.plugin = load_plugin(self.match.game.name)
        self.narrator, self.cast = session.narrator, session.narrator.cast
        self.playback = Playback(self)
        self.commands = TableCommands(self)
        self.acting: Seat | None = None
        """The person at this keyboard who is being asked."""
        self.panels: list[TablePanel] = []
        """What the player has opened over the question."""
        self.banner: Banner | None = None
        self.ratings: dict[Seat, RatingChange] = {}
        self._asked: TablePanel | None = None
        self._welcome: TablePanel | None = None
        self._banner_timer: asyncio.Task[None] | None = None
        self._rang_for: tuple[int, int] | None = None
        self.view = self.plugin.view(self)
        self._waiting = self.view.waiting()

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def state(self) -> Any:
        """The state on the screen, which lags behind the match while moves are animated."""
        return self.match.state_at(self.session.shown)

    @property
    def panel(self) -> TablePanel:
        """The panel on the screen."""
        return self.panels[-1] if self.panels else self.own_panel() or self._asked or self._waiting

    @property
    def held(self) -> bool:
        """Whether play waits for a panel to be closed."""
        return any(panel.holds or panel is self._welcome for panel in self.panels)

    @property
    def halted(self) -> bool:
        """Whether the CPUs and the clock must wait."""
        covered = self.dialogs or self.app.page is not self or self.app.too_small or self.held
        return bool(self.session.waits_for_screen and (covered or self.session.paused))

    # What a kind of table adds

    def own_panel(self) -> TablePanel | None:
        """A panel to show in place of the question, such as a replay's controls."""
        return None

    def own_actions(self) -> list[Choice]:
        return []

    def extra_buttons(self) -> list[Choice]:
        """Those of `own_actions` that a panel shows among its buttons."""
        return []

    def menu_rows(self) -> list[Entry]:
        return []

    def ended(self) -> None:
        """The result has come on the screen."""
        if self.session.own_seats and self.session.uses_files and rated_places(self.match):
            self.spawn(self._look_up_ratings())

    async def _look_up_ratings(self) -> None:
        self.ratings = await self.app.rating_changes(self.match)

    def result_actions(self) -> list[Choice]:
        """None of them is on Enter, which a player may still be tapping when the game ends."""
        watch = partial(self.app.open_replay, self.match, uses_files=self.session.uses_files)
        return [Choice(REVIEW, partial(watch, review=True)), Choice(REPLAY, partial(watch, review=False))]

    # For views and panels

    def submit(self, *moves: Move) -> None:
        """Play the acting person's moves, as one decision. An illegal one is shown and changes nothing."""
        self.session.submit(moves)
        self.stop_asking()
        self.wake()

    def ask_floor(self, seat: Seat) -> None:
        self.session.ask_floor(seat)
        self.wake()

    def give_up_floor(self, seat: Seat) -> None:
        self.session.give_up_floor(seat)
        self.stop_asking()
        self.wake()

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        if (panel := self.view.panel_for(draft)) is None:
            return super().open(draft, instead_of)
        if instead_of:
            self.dismiss(instead_of)
        return self.open_panel(panel)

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

    def announce(self, words: Words, colour: str = "gold") -> None:
        """Show a banner for a moment. Play does not wait for it."""
        if settings.banners:
            if self._banner_timer:
                self._banner_timer.cancel()
            self.banner = Banner(Line(words), colour)
            self._banner_timer = self.after(BANNER_SECONDS, self._drop_banner)

    def _drop_banner(self) -> None:
        self.banner = None

    def sound(self, name: str) -> None:
        """One of dice, step, money, build, card, birth and win."""
        if not (self.playback.hurrying or self.commands.asleep):
            play(name)

    def draw_panel(self, canvas: Canvas, background: str | None = None) -> None:
        panel = self.panel
        panel.draw(canvas.drawer(panel.title(), panel.colour, background))

    def draw_log(self, canvas: Canvas) -> None:
        canvas.on_click(self.commands.open_log)
        draw_latest(canvas, self.session.logbook, self.session.shown, self.playback.events_shown)

    def draw_banner(self, canvas: Canvas) -> None:
        if self.banner:
            canvas.fill(self.banner.colour)
            canvas.centre((canvas.height - 1) // 2, cut(str(self.banner.words), canvas.width), "bold ink")

    # For sessions

    def wake(self) -> None:
        """There may be something new to show or to ask."""
        self.playback.wake()
        self.redraw()

    def decided(self) -> None:
        self.stop_asking()
        self.wake()

    def jump(self) -> None:
        """Show the session as it is now, without animation."""
        self.session.catch_up()
        self.stop_asking()
        self.banner = None
        self.playback.restart()
        self.view.reset()
        self.redraw()

    # For the playback

    def stop_asking(self) -> None:
        self.acting = self._asked = None
        self.panels = [panel for panel in self.panels if panel.stays]

    def caught_up(self) -> bool:
        """Everything is shown and nothing comes by itself, so ask. True if a forced move was played."""
        if self.match.over and self.session.shown == len(self.match.history):
            if self._asked is None or self.acting is not None:
                self.stop_asking()
                self._asked = self.view.result()
                self.ended()
            return False
        seat = self.session.acting()
        if seat == self.acting:
            return False
        self.stop_asking()
        if seat is None:
            return False
        if self.session.move_unasked(seat):
            self.wake()
            return True
        self.acting, self._asked = seat, self.view.question(seat)
        self.begin(self._asked.draft)
        self.playback.stop_skipping()
        if settings.bell and self._rang_for != (turn := (self.state.round, self.state.turn)):
            self._rang_for = turn
            self.app.bell()
        return False

    # As a page

    def opened(self) -> None:
        self.session.opened()
        self.jump()
        if not self.match.history and self.session.assists and (welcome := self.view.welcome()):
            self._welcome = welcome
            self.open_panel(welcome)

    def resumed(self) -> None:
        self.wake()

    def closed(self) -> None:
        self.session.closed()

    def close(self) -> None:
        self.app.leave(super().close)

    def attended(self) -> object:
        return self.dialogs[-1] if self.dialogs else self.panel

    def worded(self, words: Words | GameError) -> Line:
        if isinstance(words, GameError):
            return self.narrator.tell(words.reason if isinstance(words, IllegalMove) else words)
        return Line(words)

    def heading(self) -> Words:
        return Line(_(self.plugin.title).upper(), "  ", self.view.subtitle())

    def status(self) -> Words:
        parts = [self.session.status(), self.commands.status(), self.view.status()]
        if self.match.header.last_round is not None and not self.match.over:
            parts.insert(2, styled(_("last round"), "bold bad"))
        elif (seconds := self.session.seconds_left()) is not None:
            parts.insert(2, styled(time_left(seconds), "bold bad" if seconds < 60 else "text"))
        return Line.join("  ", filter(None, parts))

    def draw_top_bar(self, bar: Canvas) -> None:
        if self.banner and not self.view.draws_banner:
            self.draw_banner(bar)
        else:
            super().draw_top_bar(bar)

    def draw(self, canvas: Canvas) -> None:
        if self.session.paused:
            self.commands.draw_pause(canvas)
        else:
            self.view.draw(canvas)
            canvas.sheet.dimmed = self.commands.asleep

    def typed(self, key: str, text: str | None) -> bool:
        self.playback.skip()
        return self.commands.wake_sleepers() or (not self.session.paused and self.panel.typed(key, text))

    def clicked(self) -> bool:
        self.playback.skip()
        return self.commands.wake_sleepers()

    def actions(self) -> list[Choice]:
        if (covering := self.commands.covering_actions()) is not None:
            return covering
        return self.commands.around([*self.panel.actions(), *self.view.actions(), *self.own_actions()])
