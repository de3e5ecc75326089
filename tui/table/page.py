"""The table: one page for every game and for local play, online play and replays."""

from collections.abc import Callable
from functools import partial

from engine.core.errors import GameError, IllegalMove
from tui.kit.canvas import Canvas
from tui.kit.scenery import draw_scenery
from tui.kit.text import cut, width_of
from tui.play.keys import BACK, CONFIRM, scope
from tui.play.questions import Choice, Draft
from tui.play.session import Session
from tui.play.table_keys import PAUSE
from tui.prefs.settings import settings
from tui.table.playback import Playback
from tui.table.plugin import load_plugin
from tui.table.result import ResultPanel
from tui.table.tabletop import Tabletop, within
from tui.table.view import GeneralPanel, TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words


class Table(Tabletop):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.display = self
        self.plugin = load_plugin(self.match.game.name)
        self._instead: TablePanel | None = None
        self._asked: TablePanel | None = None
        self._rang_for: tuple[int, int] | None = None
        self.view = self.plugin.view(self)
        self._waiting = self.view.waiting()
        self.playback = Playback(self, self.view, self._caught_up, self.stop_asking)

    @property
    def topic(self) -> str:
        return self.panel.help_topic or self.view.help_topic()

    @property
    def panel(self) -> TablePanel:
        return self.panels[-1] if self.panels else self.own_panel() or self._asked or self._waiting

    def own_panel(self) -> TablePanel | None:
        if (draft := self.session.instead()) is None:
            self._instead = None
        elif self._instead is None or self._instead.draft is not draft:
            self._instead, draft.front = self.lay_out(draft), self
        return self._instead

    def panel_for(self, draft: Draft) -> TablePanel | None:
        """A layout of its own for the draft, inside the board."""
        return self.view.panel_for(draft)

    def lay_out(self, draft: Draft) -> TablePanel:
        return self.panel_for(draft) or GeneralPanel(self, draft)

    # For views and panels

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        if (panel := self.panel_for(draft)) is None:
            return super().open(draft, instead_of)
        if instead_of:
            self.dismiss(instead_of)
        return self.open_panel(panel)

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
        self.session.stop_asking()
        self._drop_question()

    def _drop_question(self) -> None:
        self._asked = None
        self.panels = [panel for panel in self.panels if panel.stays]

    def _caught_up(self) -> bool:
        """Everything is shown and nothing comes by itself, so ask. True if a forced move was played."""
        session, before = self.session, self.session.asked
        moved = session.ask_next()
        if session.asked is not before:
            self._drop_question()
            if session.asked and session.asking is None:
                self._asked = self.view.result() or ResultPanel(self)
            elif session.asked:
                self._asked = self.lay_out(session.asked)
                self.begin(session.asked)
                self.stop_skipping()
                self._ring()
        return moved

    def _ring(self) -> None:
        if settings.bell and self._rang_for != (turn := (self.state.round, self.state.turn)):
            self._rang_for = turn
            self.app.bell()

    # As a page

    def opened(self) -> None:
        self.jump()
        if not self.match.history and self.session.assists and (welcome := self.view.welcome()):
            self._welcome = welcome
            self.open_panel(welcome)

    def resumed(self) -> None:
        self.session.resumed()
        self.wake()

    def close(self) -> None:
        self.app.leave(super().close)

    def quit(self) -> None:
        self.app.leave(self.app.exit)

    def asks_before_leaving(self, go: Callable[[], object]) -> bool:
        if question := self.session.unsaved(partial(self.app.leave, go)):
            top = self.app.page
            top.dialogs = [it for it in top.dialogs if not it.draft or it.question.id != "not-saved"]
            top.open(question)
        return question is not None

    def attended(self) -> object:
        return self.dialogs[-1] if self.dialogs else self.panel

    def worded(self, words: Words | GameError) -> Line:
        if isinstance(words, GameError):
            return self.narrator.tell(words.reason if isinstance(words, IllegalMove) else words)
        return Line(words)

    def heading(self) -> Words:
        return Line(_(self.plugin.title).upper(), "  ", self.view.subtitle())

    def status(self) -> Words:
        return Line.join("  ", filter(None, [self.session.status_line(), self.view.status()]))

    def draw_top_bar(self, bar: Canvas) -> None:
        if self.banner and not self.view.draws_banner:
            self.draw_banner(bar)
        else:  # The game's title gives way to how it stands, a whole part at a time.
            start = bar.right(0, cut(within(self.status(), bar.width), bar.width), "dim")
            titles = (self.heading(), _(self.plugin.title).upper())
            bar.put(0, 0, next((it for it in titles if width_of(it) < start), ""), "bold gold")

    def draw(self, canvas: Canvas) -> None:
        if self.session.paused:
            sky = canvas.height * 3 // 5
            draw_scenery(canvas.sub(height=sky), self.app.palette)
            inside = canvas.sub(0, sky).middle(52, 5).frame(_("Paused"), "gold", "panel")
            inside.centre(1, _("The clock and the CPUs are stopped."))
            canvas.on_click(self._go_on)
        else:
            self.view.draw(canvas)
            canvas.sheet.dimmed = self.session.asleep

    def typed(self, key: str, text: str | None) -> bool:
        return self.clicked() or (not self.session.paused and self.panel.typed(key, text))

    def clicked(self) -> bool:
        self.playback.skip()
        if asleep := self.session.asleep:
            self.open(self.session.come_back(self.session.resting))
        return asleep

    def _go_on(self) -> None:
        self.session.toggle_pause()
        self.wake()

    def actions(self) -> list[Choice]:
        session = self.session
        at_hand = [it for it in session.choices() if it.key and it.why_not is None]
        if session.paused:
            talk = [it for it in at_hand if it.key in (PAUSE, BACK) or scope(it.key.id) == "online"]
            return [Choice(CONFIRM, self._go_on, _("go on")), *talk]
        if session.asleep:
            return [Choice(CONFIRM, self.clicked, _("or any key: come back"))]
        back = [Choice(BACK, self.panels[-1].close)] if self.panels else []
        found = [*self.skipping(), *self.panel.actions(), *self.view.actions(), *back, *at_hand]
        return sorted(found, key=lambda action: action.key is BACK)
