"""The lobby. It owns the connection, and opens the waiting room or the game as the server says."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from engine.core.errors import GameError
from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.refusals import Refused
from tui.play.inputs import Text
from tui.play.installed import table_names
from tui.play.keys import BACK, Key
from tui.play.online.chat import Chat, chat_line
from tui.play.online.finished import FinishedGame
from tui.play.online.league import LeagueRoom, league_title, progress
from tui.play.online.league_terms import LeagueTerms
from tui.play.online.link import Link
from tui.play.online.records import keep_record
from tui.play.online.seats import HeldSeat, OtherSeats
from tui.play.online.session import NEXT_GAME, OnlineSession
from tui.play.online.sharing import DEVICE, PersonalCode, code_in
from tui.play.online.standings import ServerRanking
from tui.play.online.terms import Terms
from tui.play.online.turns import cast_at, listed_tables, table_words, which_seat, whose_move
from tui.play.online.waiting_room import WATCH, WaitingRoom
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Entry, Fatal, LiveDraft, Prompt, Question, menu, message
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, say_n

NEW_TABLE = Key("online.new-table", "n", N_("New table"))
BY_CODE = Key("online.code", "c", N_("Join by code"))
RANKING = Key("online.ranking", "r", N_("This server's ranking"))
FINISHED = Key("online.finished", "g", N_("Finished games"))
LEAGUES = Key("online.leagues", "l", N_("Leagues"))
LONGEST_LINK = 400


class Resume(NamedTuple):
    """Where a browser's tab was before it was reloaded."""

    game: str | None
    draft: str | None


class Lobby(LiveDraft):
    """Give it a connected client. Its front shows its notices over whatever it has opened."""

    reconnect_at: Callable[[HeldSeat], Awaitable["Lobby"]]
    """Gives a new lobby that leads to one of `other_seats`."""
    ends_program = False

    def __init__(self, link: Link, code: str | None = None, resume: Resume | None = None) -> None:
        self.link, self.client, self.chat = link, link.client, Chat(link)
        self._first_code, self._resume = code, resume
        self.other_seats: OtherSeats | None = None
        self.warnings: list[Words | GameError] = []
        """What came up while connecting."""
        self.rows: list[news.Summary] = []
        self.room: WaitingRoom | LeagueRoom | OnlineSession | None = None
        self._called_to: str | None = None
        """The league's table that the user was last told of."""
        self._played_at: str | None = None
        self.finished: list[FinishedGame] = []
        """The user's games whose records came during this visit, the latest first."""
        self._untold: list[FinishedGame] = []
        self._last_result: news.Finished | None = None
        self._left: str | None = None
        """The table that was left for the next game, until the list has come."""
        self.code = ""
        """As it is being typed."""
        self._news = deque[Words]([_("To chat, type say and your words. To leave, type quit.")], maxlen=100)
        self._terms: Terms | None = None
        self._listed = False

    def opened(self) -> None:
        self.link.front, self.link.person.changed = self.front, self.link.introduce
        self.client.listeners.append(self._hear)
        self._staying = self.front.spawn(self._stay_connected())
        self._browse()
        for warning in self.warnings:
            self.front.notice(warning)
        if code := self._first_code or self._table_left_open():
            self.link.begin(self._arrive_at(code, self._resume))

    def _table_left_open(self) -> str | None:
        return self.client.welcome.table

    async def _arrive_at(self, code: str, resume: Resume | None) -> None:
        await self._join(code, sit=not resume, following=resume.game if resume else None)
        if resume and resume.draft is not None:
            self.chat.text = resume.draft
            self.front.open(self.chat)

    def closed(self) -> None:
        self.room = None
        self.client.listeners.remove(self._hear)
        self.client.hang_up()
        self._staying.cancel()

    @property
    def my_move(self) -> bool:
        game = self.client.game
        if game is None:
            return any(row.needs_reader for row in self.client.tables.yours)
        return game.seat is not None and game.status.asked == game.seat

    @property
    def settled(self) -> bool:
        """False while it is on its way to a table or to the list."""
        return not self.client.connection or (self._listed and all(it.done() for it in self.link.errands))

    def take_news(self) -> list[Words]:
        return [self._news.popleft() for _line in range(len(self._news))]

    def _browse(self) -> None:
        self.room, self._listed = None, False
        self.client.go_to_lobby()
        self.link.begin(self._list_other_seats())

    async def _list_other_seats(self) -> None:
        if self.other_seats:
            await self.other_seats.refresh()
            self._list()

    def _list(self) -> None:
        self.rows = listed_tables(self.client.tables, self.other_seats.tables if self.other_seats else ())

    async def _stay_connected(self) -> None:
        try:
            await self.client.run()
        except GameError as error:
            if self.ends_program:
                raise Fatal from error
            self.front.dismiss(self)
            self.front.notice(error)

    # Following the server

    def _hear(self, heard: news.News | None) -> None:
        self._listed |= isinstance(heard, news.Tables | news.TableNews | news.League)
        if isinstance(heard, news.Finished):
            if self._resume and heard.record.get("id") == self._resume.game:
                self._last_result = self._last_result or heard
            if heard.seat is not None:
                self._keep(heard)
        elif isinstance(heard, news.Tables):
            self._list()
            if self._left is not None and not self.room:
                self.next_game()
                self._left = None
        elif isinstance(heard, news.Chat) and not isinstance(self.room, OnlineSession):
            self._news += [chat_line(line, []) for line in heard.lines]
        elif heard is None:
            self._news.append(self.link.status() or _("Connected again."))
        elif isinstance(heard, news.Refusal) and heard.id is None:
            self.front.notice(Refused.received(heard.code, heard.values))
        try:
            self._follow(heard)
            if isinstance(heard, news.League):
                self._follow_league(heard)
        except GameError as error:
            self._leave_room()
            self.front.notice(error)
        self.front.redraw()

    def _follow(self, heard: news.News | None) -> None:
        """Raises why the user cannot stay at their table."""
        view, game, room = self.client.table, self.client.game, self.room
        if isinstance(heard, news.Left) and heard.removed:
            raise Refused.of("removed")
        if isinstance(heard, news.Left) and heard.revoked:
            raise GameError(N_("The personal code of this seat has been revoked."))
        if view is None:
            ended = isinstance(room, OnlineSession) and room.league and room.game.finished
            if room and not (ended or isinstance(room, LeagueRoom)):
                raise GameError(N_("The table has closed."))
        elif isinstance(room, OnlineSession) and room.game is game and (view.playing or game.finished):
            room.hear(heard)
        elif not view.playing and (result := self._last_result):
            self.client.game = Mirror.of_finished(result.record, result.seat)
            self._show(OnlineSession(self, self.client.game))
        elif not view.playing:
            self.to_waiting_room()
        elif game and not game.finished:
            self._show(OnlineSession(self, game))

    def _follow_league(self, league: news.League) -> None:
        """In an evening, one who is at the standings is seated unasked, and anyone else is called."""
        room, table = self.room, self.client.table
        here = isinstance(room, LeagueRoom) and room.code == league.summary.code
        if here and isinstance(room, LeagueRoom):
            room.show(league)
        if not league.table or self.client.entering or (table and table.code == league.table):
            return
        if here and league.starts_by and league.table != self._played_at:
            self._enter(league.table)
        elif not here and league.table != self._called_to:
            self.front.notice(Line(league_title(league.summary), ": ", _("Your table is ready.")), "good")
        self._called_to = league.table

    def _enter(self, code: str) -> None:
        self.link.begin(self._join(code, sit=False))

    def _show_league(self) -> None:
        league, room = self.client.league, self.room
        if league and not (isinstance(room, LeagueRoom) and room.code == league.summary.code):
            self._show(LeagueRoom(self.link, league, self._enter, self.left))

    def to_waiting_room(self) -> None:
        if (view := self.client.table) and view.league:
            self._show_league()
        elif view:
            if not isinstance(self.room, WaitingRoom):
                self._show(WaitingRoom(self.chat, view, self.left))
            elif self.room.view is not view:
                self.room.show(view)

    def _show(self, room: WaitingRoom | LeagueRoom | OnlineSession) -> None:
        if isinstance(room, OnlineSession):
            self._last_result = self._resume = None
            self._played_at = self.client.table.code if self.client.table else None
        before, self.room = self.room, room
        self.front.open(room, instead_of=before or self._terms)

    def _leave_room(self) -> None:
        room = self.room
        self._browse()
        if room:
            self.front.dismiss(room)

    def left(self, room: object) -> None:
        """It has closed. If the lobby goes with it, the server must take that for a lost connection."""

        async def browse() -> None:
            if room is self.room:
                self._browse()
                if isinstance(room, OnlineSession) and room.league:
                    await self._join(room.league, sit=False)

        if room is self.room:
            self.link.begin(browse())

    def _keep(self, finished: news.Finished) -> None:
        record_id = str(finished.record.get("id"))
        try:
            self._add_finished(FinishedGame(finished))
            path = keep_record(finished.record, finished.seat, self.link.person.profile)
        except GameError as error:
            self.front.notice(say("The record could not be saved. {cause}", cause=error))
            return
        self._news.append(say("Saved as {file}.", file=path))
        self.client.send(requests.Kept(record=record_id[:64]))

    def _add_finished(self, ended: FinishedGame) -> None:
        if any(it.game.id == ended.game.id for it in self.finished):
            return
        self.finished = sorted([ended, *self.finished], key=lambda it: it.date, reverse=True)
        watched = self.client.game and self.client.game.id, self._resume and self._resume.game
        if ended.game.id not in watched:
            self._untold.append(ended)
            self.link.begin(self._tell_endings([it for it in self.link.errands if not it.done()]))

    async def _tell_endings(self, errands: list[asyncio.Task[None]]) -> None:
        """Once the user has arrived, or the page that they arrive at would close it."""
        if errands:
            await asyncio.wait(errands)
        untold, self._untold = self._untold, []
        if isinstance(self.room, OnlineSession):
            for ended in untold:
                self.front.notice(Line(ended.title(), " ", ended.outcome()), "good")
        elif untold:
            title = say_n("A game ended while you were away", "Games ended while you were away", len(untold))
            lines = [line for ended in untold for line in ("", *ended.lines())][1:]
            kept = ["", _("It is among your saved games.")] if not untold[1:] else []
            self.front.open(message(title, [*lines, *kept]))

    # Going to a table

    def next_game(self) -> None:
        """From a table, it goes by way of the lobby, whose list is not kept up meanwhile."""
        if self.room:
            self._left, self.rows = self.client.table.code if self.client.table else "", []
            self._leave_room()
        elif waiting := [row for row in self.rows if row.needs_reader]:
            after = next((index + 1 for index, row in enumerate(waiting) if row.code == self._left), 0)
            self.go_to(waiting[after % len(waiting)])
        else:
            self.front.notice(_("No game waits for you."), "good")

    def go_to(self, row: news.Summary, sit: bool = True) -> None:
        async def go() -> None:
            load_game_plugin(row.game)
            if seat := self.other_seats and self.other_seats.behind(row):
                self.front.open(await self.reconnect_at(seat), instead_of=self)
            else:
                await self._join(row.code, sit)

        self.link.begin(go())

    def join_by_code(self, typed: str) -> None:
        code = code_in(typed)
        if there := [row for row in self.rows if row.code == read_code(code)]:
            self.go_to(there[0])
        elif code.strip():
            self.link.begin(self._join(code))

    async def _join(self, code: str, sit: bool = True, following: str | None = None) -> None:
        await self.client.ask(requests.Enter(code=code.strip()[:64], following=following))
        view, league = self.client.table, self.client.league
        if league and league.summary.code == read_code(code):
            self._show_league()
            self._follow_league(league)
            if sit and league.summary.stage == "open" and not league.summary.yours:
                await self.client.ask(requests.Enrol(code=league.summary.code))
        if not view and split_code(read_code(code))[1]:
            self.front.notice(_("Your games from the other device are here too."), "good")
        if isinstance(self.room, OnlineSession) and (missed := self.room.missed()):
            self.front.open(message(_("While you were away"), missed))
        if sit and view and view.seat is None and None in view.chairs and self.client.connection:
            await self.client.ask(requests.Sit())

    # The question

    def status(self) -> Words:
        return say_n("{count} person online", "{count} people online", self.client.tables.people)

    def is_own(self, row: news.Summary) -> bool:
        return row.seat is not None or row in self.client.tables.yours

    def state_of(self, row: news.Summary) -> Line:
        if row.days_per_move and row.seat is not None:
            return whose_move(row)
        if self.is_own(row):
            return styled(_("your seat"), "bold gold")
        if row.playing:
            return styled(say("round {round}", round=row.round), "dim")
        if (free := row.seats - len(row.names)) > 0:
            return styled(say_n("{count} free seat", "{count} free seats", free), "good")
        return styled(_("about to start"), "dim")

    def names_at(self, row: news.Summary, with_looks: bool = False) -> Line:
        cast, seats = cast_at(row), range(len(row.names))
        names = Line.join(_(", "), map(cast.name, seats))
        if with_looks and row.looks:
            names = Line.join(" ", map(cast.label, seats))
        if name := which_seat(row, self.rows):
            return Line(styled(name, "gold"), "  ", names)
        if row.days_per_move and row.seat is None:
            return Line(styled(say_n("{count} day", "{count} days", row.days_per_move), "gold"), " ", names)
        return names

    def going_to(self, row: news.Summary, sit: bool = True) -> Choice:
        full = row.playing or len(row.names) >= row.seats
        words = table_words(row.game, row.code, self.names_at(row))
        brief = _("Return") if self.is_own(row) else _("Watch") if full or not sit else _("Join")
        go = partial(self.go_to, row, sit)
        return Choice(f"table-{row.code}-{row.seat}", go, words, brief, note=self.state_of(row))

    def question(self) -> Question:
        rows, link = self.rows, self.link
        watch = Choice(WATCH, lambda: menu(_("Watch"), [self.going_to(it, False) for it in rows]))
        entries: list[Entry] = [
            *map(self.going_to, rows),
            Choice(NEW_TABLE, self._new_table, number=0),
            *([Choice(NEXT_GAME, self.next_game)] if any(row.needs_reader for row in rows) else []),
            *self._code_entries(),
            Choice(RANKING, partial(ServerRanking, self.client), _("Ranking")),
            *([] if self.client.tables.leagues is None else [Choice(LEAGUES, self._leagues)]),
            *([Choice(FINISHED, self._finished_games)] if self.finished else []),
            self.chat.choice(),
            link.person.looks_choice(),
            *([watch] if rows else []),
            *([] if self.client.tables.linked is None else [Choice(DEVICE, partial(PersonalCode, link))]),
            Choice(BACK, partial(self.front.dismiss, self), _("disconnect")),
        ]
        empty = [_("There are no tables yet."), _("Create one, or join a private table by its code.")]
        lines = [_("Choose a table, or type its code.")] if rows else empty
        return Question("lobby", _("Lobby"), lines, entries, None if rows else NEW_TABLE.id)

    def _code_entries(self) -> list[Entry]:
        code = Text("code", _("Code"), self.code, self.setter("code"), LONGEST_LINK, then=BY_CODE.id)
        return [code, Choice(BY_CODE, self._by_code)]

    def _new_table(self) -> Terms:
        self._terms = Terms(self.link)
        return self._terms

    def leagues(self, own: bool) -> list[tuple[news.LeagueSummary, Choice]]:
        return [
            (
                it,
                Choice(
                    f"league-{it.code}", partial(self._enter, it.code), league_title(it), note=progress(it)
                ),
            )
            for it in self.client.tables.leagues or ()
            if it.yours == own and it.game in table_names()
        ]

    def new_league(self) -> Choice:
        def terms() -> Terms:
            self._terms = LeagueTerms(self.link, self._show_league)
            return self._terms

        return Choice("new-league", terms, _("New league"))

    def _leagues(self) -> Question:
        listed = [choice for own in (True, False) for _league, choice in self.leagues(own)]
        return menu(_(LEAGUES.name), [*listed, self.new_league()])

    def _by_code(self) -> Prompt | None:
        code, self.code = self.code, ""
        self.join_by_code(code)
        ask = _("Type the code that the table's creator gave you, such as panda-4827.")
        return None if code else Prompt(_(BY_CODE.name), ask, self.join_by_code, limit=LONGEST_LINK)

    def _finished_games(self) -> Question:
        def row(ended: FinishedGame) -> Choice:
            show = partial(OnlineSession, self, ended.game)
            why_not = None if ended.match.over else _("It is among your saved games.")
            return Choice(str(ended.game.id), show, ended.title(), note=ended.outcome(), why_not=why_not)

        return menu(_(FINISHED.name), [*map(row, self.finished)])
