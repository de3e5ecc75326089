"""One tab of a browser: a front whose drafts outlive a reload and a lost connection."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from math import inf
from time import monotonic
from typing import Any

from engine.core.errors import GameError
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.limits import Bucket
from tui.play.inputs import Amount, Input
from tui.play.keys import BACK
from tui.play.online.league import LeagueRoom
from tui.play.online.lobby import Lobby
from tui.play.online.session import OnlineSession
from tui.play.questions import Choice, Draft, Front, LiveDraft, Question, message
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.web import answers
from tui.web.channels import Channel
from tui.web.frame import Frames, layout_of
from tui.web.game import WebGame
from tui.web.markup import TARGETS
from tui.web.messages import MESSAGE, Hello, Message
from tui.web.visitor import Visitor
from tui.words.i18n import _, language
from tui.words.line import Line, Words
from tui.words.wording import tell

SETTLING_SECONDS = 0.3
"""How long a frame waits for an answer that would outdate it."""
NOTICE_SECONDS = 6
MOST_NOTICES = 3
MOST_DRAFTS = 12
MOST_UNSENT = 200

log = logging.getLogger(__name__)


class Tab:
    def __init__(self, id: str, visitor: Visitor, address: str, ended: Callable[["Tab"], object]) -> None:
        self.visitor, self.address, self._ended = visitor, address, ended
        self.id, self._limits = id, visitor.server.limits
        self.drafts: list[Draft] = []
        self.games: dict[Draft, WebGame] = {}
        self.notices: list[tuple[int, Line, str]] = []
        self.link: str | None = None
        """The page's address, as its visitor reaches it."""
        self.answering: Draft | None = None
        """Whose choice is being taken."""
        self.last_input, self.away, self._over = monotonic(), False, False
        self._frames, self._rate, self._numbers = Frames(self), Bucket(self._limits.keys), count()
        self._tasks: set[asyncio.Task[None]] = set()
        self._outbox: list[tuple[object, ...]] = []
        self._pings, self._drawn_at = 0, -inf
        self._told: dict[str, object] = {}
        self._pending, self._stale = asyncio.Event(), True
        self._leaving: asyncio.Future[str] | None = None
        """Gets the word for why the page that is connected must go."""
        self._absence: asyncio.Task[None] | None = None
        self._last_tap: tuple[float, set[str]] = (-inf, set())
        """When it came, and the serials that were on the page."""
        self._table: str | None = None
        """The code for the page's address. The key of a personal link must stay out of that."""
        visitor.tabs.append(self)

    @property
    def attended(self) -> bool:
        return self._leaving is not None

    @property
    def lobby(self) -> Lobby | None:
        return next((draft for draft in self.drafts if isinstance(draft, Lobby)), None)

    @property
    def page(self) -> Draft:
        return next((draft for draft in reversed(self.drafts) if layout_of(draft).page), self.drafts[0])

    # As a front

    def open(self, draft: Draft, instead_of: Draft | None = None, front: Front | None = None) -> None:
        if instead_of:
            self.dismiss(instead_of)
        self.dismiss(draft)
        if len(self.drafts) >= MOST_DRAFTS:
            self.dismiss(self.drafts[-1])
        self.drafts.append(draft)
        draft.front = front or self
        if (lobby := self.lobby) and draft is lobby.room:  # The list is large, and comes anew on leaving.
            lobby.rows, lobby.client.tables = [], lobby.client.tables.model_copy(update={"tables": []})
        if isinstance(draft, Session):
            self.games[draft] = WebGame(draft, self)
            self.games[draft].begin()
        else:
            draft.opened()
        self.redraw()

    def dismiss(self, draft: Draft) -> None:
        """With all that is open over it. The first draft stays."""
        if draft not in self.drafts[1:]:
            return
        while draft in self.drafts:
            self.remove(self.drafts[-1])
        if game := self.games.get(self.page):
            game.session.resumed()
            game.wake()

    def remove(self, draft: Draft) -> None:
        self.drafts.remove(draft)
        if game := self.games.pop(draft, None):
            game.end()
        draft.closed()
        self.redraw()

    def notice(self, words: Words | GameError, colour: str = "bad") -> None:
        line = tell(words) if isinstance(words, GameError) else Line(words)
        others = [it for it in self.notices if str(it[1]) != str(line)]
        self.notices = [*others, notice := (next(self._numbers), line, colour)][-MOST_NOTICES:]

        def expire() -> None:
            self.notices = [it for it in self.notices if it is not notice]
            self.redraw()

        asyncio.get_running_loop().call_later(NOTICE_SECONDS, expire)
        self.redraw()

    def redraw(self) -> None:
        self._stale = True
        self._pending.set()

    def spawn(self, work: Coroutine[Any, Any, None], front: Front | None = None) -> asyncio.Task[None]:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            self.redraw()
            if not task.cancelled():
                with self._acting(front):
                    task.result()

        with self.visitor.viewer.looking():
            self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)
        if self._over:
            task.cancel()
        return task

    @contextmanager
    def _acting(self, front: Front | None = None) -> Iterator[None]:
        """In this tab's viewer. A refusal becomes a notice, and a fault ends this tab alone."""
        with self.visitor.viewer.looking():
            try:
                yield
            except GameError as error:
                (front or self).notice(error)
            except Exception:
                log.exception("A visitor's page failed.")
                self.end("fault")

    # The page's coming and going

    async def serve(self, channel: Channel, hello: Hello) -> str:
        """Until the page goes, or must. Gives the word for why."""
        self._show_out("moved")
        leaving = self._leaving = asyncio.Future[str]()
        if self._absence:
            self._absence.cancel()
        self.away, self.link, self._told, self._outbox = False, hello.link, {}, []
        self._pings, self._drawn_at = 0, -inf
        self._frames.forget()
        with self._acting():
            if self.drafts:
                self._go(hello.table)
            else:
                self._arrive(hello)
        self.redraw()
        work = [self.spawn(self._carry(each, channel)) for each in (self._read, self._write)]
        try:
            return await leaving
        finally:
            for task in work:
                task.cancel()
            if self._leaving is leaving:
                self._show_out("lost")
            if not self.attended:
                self._absence = self.spawn(self._wait_for_return())

    async def _carry(self, traffic: Callable[[Channel], Awaitable[None]], channel: Channel) -> None:
        leaving = self._leaving
        try:
            await traffic(channel)
        except OSError:
            if leaving is self._leaving:
                self._show_out("lost")

    def _show_out(self, why: str) -> None:
        leaving, self._leaving = self._leaving, None
        if leaving and not leaving.done():
            leaving.set_result(why)

    async def _wait_for_return(self) -> None:
        """The others must see that this player is away, though their drafts are kept."""
        await asyncio.sleep(self._limits.away_seconds)
        self.away = True
        if self.lobby:
            self.lobby.client.hang_up()
        await asyncio.sleep(self._limits.tab_seconds)
        self.end("ended")

    def end(self, why: str) -> None:
        if self._over:
            return
        self._over = True
        self._show_out(why)
        self._ended(self)
        self.visitor.tabs.remove(self)
        for task in self._tasks:
            task.cancel()
        while self.drafts:
            with self._acting():
                self.remove(self.drafts[-1])

    def _arrive(self, hello: Hello) -> None:
        while self.drafts:
            self.remove(self.drafts[-1])
        self._table = split_code(read_code(hello.table or ""))[0][:64] or None
        self.open(self.visitor.arrival(self, hello))

    def _go(self, code: str | None) -> None:
        """The page's address has changed, as by Back or by another link."""
        lobby = self.lobby
        if read_code(code or "") == (self._table or ""):
            return
        if code or not lobby:
            self._arrive(Hello(table=code))
        elif lobby.room:
            self._back_from(lobby.room)

    def _back_from(self, draft: Draft) -> None:
        """By its own way out, which may ask first."""
        if isinstance(draft, Session):
            Choice(BACK, draft.leave).take(self)
        elif isinstance(draft, Lobby):
            return
        elif way := answers.chosen(draft.ask(), BACK.id):
            way.take(draft.front)
        else:
            self.dismiss(draft)

    # Down

    def send(self, *sent: object) -> None:
        if self.attended:
            self._outbox.append(sent)
            self._pending.set()

    async def _write(self, channel: Channel) -> None:
        """A slow page gets fewer frames, so nothing piles up. A pong says that all before its ping shows."""
        while True:
            await self._pending.wait()
            await asyncio.sleep(0)
            began = monotonic()
            self._pending.clear()
            while self._stale and (seconds := self._frame_due(began) - monotonic()) > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._pending.wait()
                await asyncio.sleep(0)  # A task that has just ended is about to ask for a frame too.
                self._pending.clear()
            self._draw()
            messages, self._outbox, self._pings = [*self._outbox, *[("pong",)] * self._pings], [], 0
            for each in messages:
                await channel.send(json.dumps(each, ensure_ascii=False, separators=(",", ":")) + "\n")

    def _frame_due(self, began: float) -> float:
        """Not while the server's answer is about to change the page, and seldom for the lobby's own news."""
        game, lobby = self.games.get(self.page), self.lobby
        live = all(draft.settled for draft in self.drafts if isinstance(draft, LiveDraft))
        if not live or (game and not game.settled):
            return began + SETTLING_SECONDS
        pause = self._limits.lobby_frame_seconds
        idle = lobby and not (game or lobby.room) and self.last_input + pause < self._drawn_at
        return self._drawn_at + pause if idle else began

    def _draw(self) -> None:
        if not self._stale:
            return
        lobby, visitor, self._stale = self.lobby, self.visitor, False
        self._drawn_at = monotonic()
        view, room = lobby and lobby.client.table, lobby and lobby.room
        if lobby and lobby.settled:
            self._table = room.code if isinstance(room, LeagueRoom) else view.code if view else None
        if parts := self._frames.next():
            self._outbox.append(("parts", parts))
        base = room if room in self.drafts else lobby or self.drafts[0]
        self._tell(
            "page",
            title=f"● {_('Your move')} · Meeple" if lobby and lobby.my_move else "Meeple",
            language=language(),
            theme=settings.theme,
            still=settings.reduced_motion,
            volume=settings.volume,
            table=self._table,
            depth=len(self.drafts) - 1 - self.drafts.index(base or self.drafts[0]),
        )
        self._share()
        self._tell(
            "remember",
            tab=self.id,
            at=self._table if lobby else None,
            game=room.game.id if isinstance(room, OnlineSession) else None,
            draft=lobby.chat.text if lobby and lobby.chat in self.drafts else None,
            settings={**settings.values},
            name=visitor.profile.name if visitor.named else "",
            character=visitor.profile.character,
            token=visitor.profile.token,
        )

    def _tell(self, kind: str, **values: object) -> None:
        if self._told.get(kind) != values:
            self._told[kind] = values
            self._outbox.append((kind, values))

    def _share(self) -> None:
        """Pass a change of name, looks or settings on to the browser's other tabs."""
        visitor = self.visitor
        profile = self.lobby.link.person.profile if self.lobby else visitor.profile
        if (profile, settings.revision) != (visitor.profile, visitor.shared_revision):
            visitor.profile, visitor.shared_revision = profile, settings.revision
            for tab in visitor.tabs:
                if tab.lobby:
                    tab.lobby.link.person.profile = profile
                    tab.lobby.link.introduce()
                tab.redraw()

    # Up

    async def _read(self, channel: Channel) -> None:
        while True:
            try:
                heard = MESSAGE.validate_json(await channel.receive())
            except ValueError:
                return self._show_out("input")
            if len(self._outbox) > MOST_UNSENT:
                return self._show_out("lost")
            while not self._rate.take():
                await asyncio.sleep(self._rate.wait())
            if heard[0] == "ping":
                self._pings += 1
                self._pending.set()
                continue
            self.last_input = monotonic()
            with self._acting(self.games.get(self.page)):
                self._hear(heard)
            self.redraw()

    def _hear(self, heard: Message) -> None:
        match heard:
            case ("choose", str(serial), str(id)) if question := self._question(serial):
                if choice := answers.chosen(question, id):
                    self._take(choice, serial)
            case ("change", str(serial), str(id), value) if isinstance(
                entry := self._entry(serial, id), Input
            ):
                answers.change(entry, value)
            case ("step", str(serial), str(id), int(n)) if isinstance(
                entry := self._entry(serial, id), Amount
            ):
                entry.step(n)
            case ("target", str(target)):
                self._tap(target)
            case ("go", code):
                self._go(code)
            case ("back",):
                self._back_from(self.drafts[-1])

    def _question(self, serial: str) -> Question | None:
        """As it is now, unless it has passed since it was drawn."""
        self._draw()
        offer = self._frames.offers.open.get(serial)
        return self._frames.offers.shown(offer.draft) if offer else None

    def _entry(self, serial: str, id: str) -> object:
        question = self._question(serial)
        return question[id] if question and id in question else None

    def _take(self, choice: Choice, serial: str) -> None:
        """Nobody reads a new question as quickly as a finger falls twice."""
        offers, (tapped, seen) = self._frames.offers.open, self._last_tap
        if serial not in seen and monotonic() - tapped < self._limits.double_tap_seconds:
            return
        self._last_tap, self.answering = (monotonic(), {*offers}), offers[serial].draft
        try:
            choice.take(self.games.get(self.page) or self)
        finally:
            self.answering = None

    def _tap(self, target: str) -> None:
        if not (game := self.games.get(self.page)):
            return
        self._draw()
        question = self._question(game.board_serial)
        if target == "words":
            game.open(message(_("The board in words"), game.board.words() or game.session.asker.scores()))
        elif question and (choice := answers.about(question, target)):
            self._take(choice, game.board_serial)
        elif target in TARGETS and (draft := game.board.about(TARGETS[target])):
            game.open(draft, instead_of=game.looked_up)
            game.looked_up = draft
