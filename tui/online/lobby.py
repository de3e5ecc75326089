"""The lobby. It owns the connection, and opens the waiting room or the table as the server says."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from engine.core.errors import GameError
from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.refusals import Refused
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu, Prompt
from tui.kit.field import TextField
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.text import cut, pad, wrap
from tui.online.chat import CHAT, ChatDialog, draw_chat
from tui.online.link import Link
from tui.online.looks import open_looks_menu
from tui.online.new_table import TermsPage
from tui.online.sharing import DEVICE, DeviceDialog
from tui.online.standings import RankingDialog
from tui.online.table import NEXT_GAME, OnlineTable
from tui.online.terms import game_title
from tui.online.waiting_room import LOOKS, WATCH, WaitingRoom, draw_button_bar
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.online.records import keep_record
from tui.play.online.turns import listed_tables, which_seat, whose_move
from tui.play.questions import Choice
from tui.play.setup.looks import looks_label
from tui.players.cast import local_name
from tui.prefs.settings import settings
from tui.table.plugin import load_plugin
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, say_n

NEW_TABLE = Key("online.new-table", "n", N_("New table"))
BY_CODE = Key("online.code", "c", N_("Join by code"))
RANKING = Key("online.ranking", "r", N_("This server's ranking"))
FINISHED = Key("online.finished", "g", N_("Finished games"))


class Resume(NamedTuple):
    """Where a browser's tab was before it was reloaded."""

    game: str | None
    draft: str | None


class LobbyPage(Page):
    def __init__(self, link: Link, code: str | None = None, resume: Resume | None = None) -> None:
        super().__init__()
        self.link, self.client, self._first_code = link, link.client, code
        self._resume = resume
        self._last_result: news.Finished | None = None
        self._left: str | None = None
        """The table that was left for the next game, until the list has come."""
        link.next_game = self._next_game
        self.listing = Listing()
        self.rows: list[news.Summary] = []
        self.room: WaitingRoom | OnlineTable | None = None

    def opened(self) -> None:
        self.client.listeners.append(self._hear)
        self.spawn(self._stay_connected())
        self.client.go_to_lobby()
        self.spawn(self._list_other_seats())
        resume = self._resume
        if code := self._first_code or self.client.welcome.table:
            self._join(code, sit=not resume, following=resume.game if resume else None)
        if resume and resume.draft is not None:
            self.link.draft.typed("paste", resume.draft)
            self._chat()

    @property
    def my_move(self) -> bool:
        game = self.client.game
        if game is None:
            return any(row.waits_for_reader for row in self.client.tables.yours)
        return game.seat is not None and game.status.asked == game.seat

    def closed(self) -> None:
        self.client.listeners.clear()
        self.client.hang_up()

    def resumed(self) -> None:
        if self.room and self.room not in self.app.pages:
            self.room = None
            self.client.go_to_lobby()
            self.spawn(self._list_other_seats())

    async def _list_other_seats(self) -> None:
        if others := self.link.other_seats:
            await others.refresh()
            self._list()

    async def _stay_connected(self) -> None:
        try:
            await self.client.run()
        except GameError as error:
            with self._typing_kept():
                self.close()
            if self.app.pages:
                self.app.page.notice(error)

    # Following the server

    def _hear(self, message: news.News | None) -> None:
        if isinstance(message, news.Finished):
            if self._resume and message.record.get("id") == self._resume.game:
                self._last_result = self._last_result or message
            if message.seat is not None:
                self._keep(message)
        elif isinstance(message, news.Tables):
            self._list()
            if self._left is not None and not self.room:
                self._next_game()
                self._left = None
        elif isinstance(message, news.Refusal) and message.id is None:
            self.app.page.notice(Refused.received(message.code, message.values))
        for dialog in self.dialogs:
            if isinstance(dialog, RankingDialog):
                dialog.hear(message)
        try:
            self._follow(message)
        except GameError as error:
            self._back_to_lobby(error)
        self.redraw()

    def _follow(self, message: news.News | None) -> None:
        view, game, room = self.client.table, self.client.game, self.room
        if isinstance(message, news.Left) and message.removed:
            self._back_to_lobby(Refused.of("removed"))
        elif isinstance(message, news.Left) and message.revoked:
            self._back_to_lobby(GameError(N_("The personal code of this seat has been revoked.")))
        elif view is None:
            if room:
                self._back_to_lobby(GameError(N_("The table has closed.")))
        elif isinstance(room, OnlineTable) and room.session.game is game and (view.playing or game.finished):
            room.session.hear(message)
        elif not view.playing and (result := self._last_result):
            self._last_result = self._resume = None
            self.client.game = Mirror.of_finished(result.record, result.seat)
            self._show(OnlineTable(self.link, self.client.game, self._to_waiting_room))
        elif not view.playing:
            self._to_waiting_room()
        elif game and not game.finished:
            self._last_result = self._resume = None
            self._show(OnlineTable(self.link, game, self._to_waiting_room))

    def _to_waiting_room(self) -> None:
        if view := self.client.table:
            if not isinstance(self.room, WaitingRoom):
                self._show(WaitingRoom(self.link, view))
            elif self.room.view is not view:
                self.room.show(view)

    def _show(self, room: WaitingRoom | OnlineTable) -> None:
        above = self.app.pages[self.app.pages.index(self) + 1 :]
        with self._typing_kept():
            self.room, self.dialogs = room, []
            self.app.open_page(room, instead_of=above[0] if above else None)

    @contextmanager
    def _typing_kept(self) -> Iterator[None]:
        """What is being typed stays on top, on the next page too, or its keys would be moves."""
        typing = [dialog for dialog in self.app.page.dialogs[-1:] if isinstance(dialog, ChatDialog | Prompt)]
        yield
        for dialog in typing if self.app.pages else ():
            page = self.app.page
            page.dialogs = [other for other in page.dialogs if other is not dialog]
            page.open_dialog(dialog)

    def _back_to_lobby(self, why: GameError) -> None:
        if self.room:
            with self._typing_kept():
                self.room.close()
        else:
            self.client.go_to_lobby()
        self.notice(why)

    def _keep(self, finished: news.Finished) -> None:
        record_id = str(finished.record.get("id"))
        if not settings.writable:
            self.link.unsaved[record_id] = finished
            return
        try:
            keep_record(finished.record, finished.seat, self.link.profile)
        except GameError as error:
            self.app.page.notice(say("The record could not be saved. {cause}", cause=error))
            return
        if not self.client.game or self.client.game.id != record_id:
            self.app.page.notice(_("A game ended while you were away. It is among your saved games."), "good")
        self.client.send(requests.Kept(record=record_id[:64]))

    def _list(self) -> None:
        """The cursor stays on its table."""
        chosen, others = self._chosen, self.link.other_seats
        self.rows = listed_tables(self.client.tables, others.tables if others else ())
        same = [index for index, row in enumerate(self.rows) if chosen and row.code == chosen.code]
        self.listing.cursor = self.listing.cursor if self.listing.cursor in same else next(iter(same), 0)

    def _next_game(self) -> None:
        """From a table, it goes by way of the lobby, whose list is not kept up meanwhile."""
        if self.room:
            self._left, self.rows = self.client.table.code if self.client.table else "", []
            self.room.close()
        elif waiting := [row for row in self.rows if row.waits_for_reader]:
            after = next((index + 1 for index, row in enumerate(waiting) if row.code == self._left), 0)
            self._go_to(waiting[after % len(waiting)])
        else:
            self.notice(_("No game waits for you."), "good")

    # Drawing

    def heading(self) -> Words:
        return Line(_("Lobby"), "  ", styled(self.link.invitation or "", "dim"))

    def status(self) -> Words:
        profile = self.link.profile
        shape = looks_label(profile.character, profile.token).slice(0, 2)
        online = say_n("{count} person online", "{count} people online", self.client.tables.people)
        return self.link.status() or Line(shape, styled(cut(profile.name, 16), "text"), "  ", online)

    def draw(self, canvas: Canvas) -> None:
        body = draw_button_bar(
            self, canvas.middle(min(canvas.width, 120), min(canvas.height, 38)), self._buttons()
        )
        body = body.inset(1)
        tables = body.sub(height=body.height * 2 // 3)
        draw_chat(body.sub(0, tables.height), self.link, self._chat)
        inside = tables.frame(_("Tables"), "gold")
        if self.rows:
            if not canvas.upright:
                inside.put(2, 0, _columns(_("Game"), _("Code"), "", _("Players")), "dim")
            self.listing.draw(
                inside.sub(0, not canvas.upright),
                len(self.rows),
                self._draw_row,
                self._join_chosen,
                one_click=False,
            )
        else:
            inside.centre(inside.height // 2 - 1, _("There are no tables yet."), "bold")
            advice = wrap(_("Create one, or join a private table by its code."), inside.width)
            for y, line in enumerate(advice, inside.height // 2):
                inside.centre(y, line, "dim")

    def _draw_row(self, canvas: Canvas, index: int) -> None:
        row = self.rows[index]
        free = row.seats - len(row.names)
        if row.days_per_move and row.seat is not None:
            state = whose_move(row)
        elif self._is_own(row):
            state = styled(_("your seat"), "bold gold")
        elif row.playing:
            state = styled(say("round {round}", round=row.round), "dim")
        else:
            open_seats = say_n("{count} free seat", "{count} free seats", free)
            state = styled(open_seats, "good") if free > 0 else styled(_("about to start"), "dim")
        names = Line.join(_(", "), map(local_name, row.names))
        if name := which_seat(row, self.rows):
            names = Line(styled(name, "gold"), "  ", names)
        if row.days_per_move and row.seat is None:
            names = Line(styled(say_n("{count} day", "{count} days", row.days_per_move), "gold"), " ", names)
        game, code = styled(game_title(row.game), "bold"), styled(row.code, "info")
        lines = (
            [Line(game, " ", code), Line(state, " ", names)]
            if canvas.upright
            else [_columns(game, code, state, names)]
        )
        canvas.lines(0, [cut(line, canvas.width) for line in lines])

    # Keys

    @property
    def _chosen(self) -> news.Summary | None:
        return self.rows[self.listing.cursor] if self.listing.cursor < len(self.rows) else None

    def _buttons(self) -> list[Choice]:
        others = [Choice(BY_CODE, self._ask_code), Choice(RANKING, self._ranking, _("Ranking"))]
        if self.link.unsaved:
            others.append(Choice(FINISHED, self._list_finished))
        if any(row.waits_for_reader for row in self.rows):
            others.insert(0, Choice(NEXT_GAME, self._next_game))
        if (row := self._chosen) is None:
            return [Choice(CONFIRM, self._new_table, _("New table")), *others]
        if self._is_own(row):
            label = _("Return")
        else:
            label = _("Watch") if row.playing or len(row.names) >= row.seats else _("Join")
        return [Choice(CONFIRM, self._join_chosen, label), Choice(NEW_TABLE, self._new_table), *others]

    def actions(self) -> list[Choice]:
        watch = [Choice(WATCH, partial(self._join_chosen, sit=False))] if self.rows else []
        return [
            self._buttons()[0],
            *(self.listing.actions() if len(self.rows) > 1 else []),
            Choice(CHAT, self._chat),
            Choice(LOOKS, partial(open_looks_menu, self, lambda: self.link.profile, self.link.appear_as)),
            *watch,
            *([] if self.client.tables.linked is None else [Choice(DEVICE, self._other_device)]),
            *self._buttons()[1:],
            Choice(NEW_TABLE, self._new_table, listed=False),
            Choice(BACK, self.close, _("disconnect")),
        ]

    def _join_chosen(self, sit: bool = True) -> None:
        if row := self._chosen:
            load_plugin(row.game)
            self._go_to(row, sit)

    def _is_own(self, row: news.Summary) -> bool:
        return row.seat is not None or row in self.client.tables.yours

    def _go_to(self, row: news.Summary, sit: bool = True) -> None:
        if seat := self.link.other_seats and self.link.other_seats.behind(row):
            self.close()
            self.link.reconnect_at(seat)
        else:
            self._join(row.code, sit)

    def _join_typed(self, code: str) -> None:
        if there := [row for row in self.rows if row.code == read_code(code)]:
            self._go_to(there[0])
        else:
            self._join(code)

    def _join(self, code: str, sit: bool = True, following: str | None = None) -> None:
        def entered(refusal: GameError | None) -> None:
            view = self.client.table
            if not (refusal or view) and split_code(read_code(code))[1]:
                self.notice(_("Your games from the other device are here too."), "good")
            if isinstance(self.room, OnlineTable) and not refusal:
                with self._typing_kept():
                    self.room.show_missed()
            if (
                sit
                and not refusal
                and view
                and view.seat is None
                and None in view.chairs
                and self.client.connection
            ):
                self.link.send(requests.Sit())

        if code.strip():
            self.link.send(requests.Enter(code=code.strip()[:64], following=following), entered)

    def _list_finished(self) -> None:
        def row(game: Mirror) -> Choice:
            table = partial(OnlineTable, self.link, game, self._to_waiting_room)
            over, download = game.match.over, partial(self.link.download, game.match)
            names = Line.join(_(", "), (local_name(player.name) for player in game.match.players))
            show = menu.closing(lambda: self.app.open_page(table()) if over else download())
            return Choice("entry", show, game_title(game.match.game.name), note=names)

        games = [Mirror.of_finished(each.record, each.seat) for each in self.link.unsaved.values()]
        menu: Menu = Menu(_("Finished games"), lambda: [*map(row, games)], 48)
        self.open_dialog(menu)

    def _ask_code(self) -> None:
        ask = _("Type the code that the table's creator gave you, such as panda-4827.")
        self.open_dialog(Prompt(_("Join by code"), ask, TextField(limit=64), self._join_typed))

    def _new_table(self) -> None:
        self.app.open_page(TermsPage(self.link))

    def _other_device(self) -> None:
        self.open_dialog(DeviceDialog(self.link))

    def _ranking(self) -> None:
        self.open_dialog(RankingDialog(self.link))

    def _chat(self) -> None:
        self.open_dialog(ChatDialog(self.link))


def _columns(game: Words, code: Words, state: Words, names: Words) -> Line:
    return Line(pad(game, 13), " ", pad(code, 14), " ", pad(state, 22), " ", names)
