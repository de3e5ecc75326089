"""A session's display in a tab: it tells one move to a frame, and fills the table's regions."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from engine.core.errors import GameError, IllegalMove
from engine.core.protocols import CHANCE
from tui.play.plugin import load_game_plugin
from tui.play.questions import Draft
from tui.play.session import SPEED_FACTORS, Session
from tui.prefs.settings import settings
from tui.web import replay
from tui.web.board import WebBoard
from tui.web.frame import Frames, layout_of
from tui.web.markup import render
from tui.web.shown import Shown, show
from tui.web.story import Story
from tui.words.line import Line, Words

if TYPE_CHECKING:
    from tui.web.tab import Tab


class WebGame:
    def __init__(self, session: Session, tab: "Tab") -> None:
        self.session, self.tab = session, tab
        session.front = session.display = self
        self.board: WebBoard = load_game_plugin(session.match.game.name).web_board(session) or WebBoard(
            session
        )
        self.in_ask: Draft | None = None
        """The draft in the region `ask`."""
        self.board_serial = ""
        """Of the question whose targets are on the board."""
        self.looked_up: Draft | None = None
        """What the last tap on the board opened."""
        self._asked: Draft | None = None
        self._over_question: list[Draft] = []
        """The drafts that go when the question does."""
        self._story, self._own = Story(session.logbook), Shown("", "")
        self._busy = self._dwelling = False
        self._work = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._telling: asyncio.Task[None] | None = None

    def begin(self) -> None:
        replay.prepare(self.session)
        self.session.has_keys = False
        if self.session.chat:
            self.session.chat.in_view = lambda: True
        self.session.opened()
        self.jump()

    def end(self) -> None:
        for task in self._tasks:
            task.cancel()

    @property
    def settled(self) -> bool:
        """False while a frame would be out of date at once."""
        return self._dwelling or (self.session.settled and not self._busy)

    # As the session's display

    @property
    def halted(self) -> bool:
        session, tab = self.session, self.tab
        covered = tab.page is not session or tab.away
        return session.paused or (session.waits_for_screen and covered)

    @property
    def topic(self) -> str:
        return str(self.session.asker.state.phase)

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        follows = self.tab.answering in [self._asked, *self._over_question]
        self.tab.open(draft, instead_of, self if self.session in self.tab.drafts else None)
        if follows and self.session.asking is not None and not layout_of(draft).page:
            self._over_question.append(draft)

    def dismiss(self, draft: Draft) -> None:
        self.tab.dismiss(draft)

    def quit(self) -> None:
        self.dismiss(next(iter(self.tab.games)))

    def redraw(self) -> None:
        self.tab.redraw()

    def wake(self) -> None:
        self._busy = True
        self._work.set()
        self.redraw()

    def jump(self) -> None:
        if self._telling:
            self._telling.cancel()
        self.session.catch_up()
        self.board.told, self._story = (), Story(self.session.logbook)
        self._busy, self._dwelling, self.board.in_suspense = True, False, False
        self._follow_question()
        self._telling = self.spawn(self._tell())
        self.redraw()

    def decided(self) -> None:
        self.session.stop_asking()
        self._follow_question()
        self.wake()

    def notice(self, words: Words | GameError, colour: str = "bad") -> None:
        if isinstance(words, GameError):
            words = self.session.narrator.tell(words.reason if isinstance(words, IllegalMove) else words)
        self.tab.notice(words, colour)

    def flash(self, words: Words) -> None:
        self.notice(words, "info")

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := self.tab.spawn(work, self))
        task.add_done_callback(self._tasks.discard)
        return task

    # Telling and asking

    async def _tell(self) -> None:
        session = self.session
        while True:
            self._work.clear()
            if not self.halted:
                if session.shown < session.length:
                    await self._tell_move()
                    await asyncio.sleep(0)
                    continue
                self._busy = False
                self.redraw()
                if await session.advance() or session.ask_next():
                    await asyncio.sleep(0)
                    continue
                self._follow_question()
                self.redraw()
            self._busy = False
            await self._work.wait()

    async def _tell_move(self) -> None:
        session, index = self.session, self.session.begin_telling()
        session.stop_asking()
        self._follow_question()
        before, move = session.match.history[index]
        self.board.told = events = session.match.events_at(index)
        for event in events:
            session.event_told(index, event)
        own = (before.turn if move.seat == CHANCE else move.seat) in session.seats
        if (factor := session.speed()) is None:
            factor = SPEED_FACTORS[settings.player_speed if own else settings.cpu_speed]
        watched = factor and self.tab.attended and self.tab.page is session
        cues = [*filter(None, map(self.board.cue, events))] if watched else []
        self.board.pace, self.board.in_suspense = factor, any(cue.suspense for cue in cues)
        await session.move_told(index)
        self._dwelling = any(cue.seconds for cue in cues)
        self.redraw()
        while cues:
            cue = cues.pop(0)
            if cue.sound and settings.volume:
                self.tab.send("sound", cue.sound)
            await asyncio.sleep(factor * cue.seconds)
            if cue.suspense and not any(later.suspense for later in cues):
                self.board.in_suspense = False
                self.redraw()
        self._dwelling = False

    def _follow_question(self) -> None:
        """What was opened to answer a question goes with it. A menu or the chat stays."""
        if (asked := self.session.asked) is self._asked:
            return
        for draft in reversed(self._over_question):
            if draft in self.tab.drafts:
                self.tab.remove(draft)
        self._asked, self._over_question = asked, []
        if asked:
            asked.front = self
            asked.opened()
        self.redraw()

    # Drawing

    def draw(self, frames: Frames) -> None:
        session, board = self.session, self.board
        values = {"session": session, "draft": session, "board": board, "tab": self.tab}
        chat, status = session.chat, Line(session.status_line(), board.status()).spans
        bar = session.asker.state.round, status, chat and chat.unread, session.own_seats, session.over
        log = self._story, self._moves_logged, session.logbook.notes_taken
        frames.region("main", lambda: render(layout_of(session).template, **values), session)
        if replay.is_practice(session):
            frames.region("practice", lambda: render("practice_strip.html", **values))
        frames.region("bar", self._bar, bar)
        frames.region("players", board.players)
        frames.region("ask", self._ask)
        frames.region("board", self._board)
        for id, html in board.inner_regions().items():
            frames.region(id, html.__html__)
        frames.region("log", self._log, log)
        said = chat and (chat.lines(), chat.text)
        frames.region("chat", lambda: render("chat.html", chat=chat, **values), [said])

    @property
    def _moves_logged(self) -> int:
        return self.session.shown - self.board.in_suspense

    def _bar(self) -> Markup:
        self._own = show(self.session)
        return render("bar.html", session=self.session, board=self.board, question=self._own, tab=self.tab)

    def _log(self) -> Markup:
        return render("log.html", story=self._story.markup(self._moves_logged), question=self._own)

    def _ask(self) -> Markup:
        """The topmost draft that the board lays out, or else the session's question."""
        session, drafts = self.session, self.tab.drafts
        for draft in reversed(drafts[drafts.index(session) + 1 :]):
            if (body := self.board.ask(draft, question := show(draft))) is not None:
                self.in_ask = draft
                if session.asking is not None and draft not in self._over_question:
                    self._over_question.append(draft)
                return render("ask.html", session=session, question=question, body=body)
        self.in_ask = asked = session.instead() or session.asked
        if asked is None:
            return render("ask.html", session=session, question=None, body=self.board.waiting())
        asked.front, question = self, show(asked)
        body = replay.ask(session, asked) or self.board.ask(asked, question)
        return render("ask.html", session=session, question=question, body=body, draft=asked, tab=self.tab)

    def _board(self) -> Markup:
        question = show(self.in_ask) if self.in_ask else None
        self.board_serial = question.serial if question else ""
        return self.board.board(question)
