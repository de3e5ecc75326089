"""A visit to a server, line by line: the lobby, the waiting room and the way to the game."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine import load_game
from engine.core.errors import GameError
from engine.online.client.client import Client
from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from engine.online.wire.codes import read_code
from engine.online.wire.terms import DAYS
from tui.online.joining import Destination
from tui.online.plain_game import PlainOnlineGame, chat_request
from tui.online.terms import game_title
from tui.online.waiting_room import add_cpu_request, cost_of_leaving, cpu_levels, obstacle, readiness
from tui.plain.console import Console, answer_to
from tui.play.asker import Answer, Question
from tui.play.installed import table_names
from tui.play.online.presence import chat_line
from tui.play.online.records import keep_record
from tui.play.online.seat_secrets import take_damage
from tui.play.online.seats import HeldSeat, OtherSeats
from tui.play.online.session import OnlineSession
from tui.play.online.turns import listed_tables, which_seat, whose_move
from tui.play.rule_changes import rule_changes
from tui.players.cast import level_name, local_name
from tui.players.profiles import Profile
from tui.words.i18n import _
from tui.words.line import Line, Words, folded
from tui.words.wording import listed, say, say_n


class PlainVisit:
    def __init__(self, client: Client, profile: Profile, console: Console) -> None:
        self.client, self.profile, self.console = client, profile, console
        self.game: PlainOnlineGame | None = None
        self.leaving = False
        self.other_seats = OtherSeats(client, profile.id)
        self.leaving_for: HeldSeat | None = None
        self._listed = True
        """False while the lobby's list is on its way."""
        self._changed = asyncio.Event()
        self._request: requests.Request | None = None
        client.listeners.append(self._hear)

    def _hear(self, message: news.News | None) -> None:
        client = self.client
        if isinstance(message, news.Finished) and message.seat is not None:
            self._keep(message)
        if isinstance(message, news.Left):
            self._go_to_lobby()
        self._listed |= isinstance(message, news.Tables)
        if message is None:
            self.console.say(_("Connected again.") if client.connection else _("reconnecting…"))
        if self.game and self.game.session.game is client.game:
            self.game.session.hear(message)
        elif self.game:
            self.game.leaving = True
            self.game.wake()
        elif isinstance(message, news.Chat):
            self.console.say(*(chat_line(line, []) for line in message.lines))
        self._changed.set()

    def _go_to_lobby(self) -> None:
        self._listed = False
        self.client.go_to_lobby()

    def _keep(self, finished: news.Finished) -> None:
        try:
            path = keep_record(finished.record, finished.seat, self.profile)
        except GameError as error:
            self.console.say(say("The record could not be saved. {cause}", cause=error))
        else:
            self.console.say(say("Saved as {file}.", file=path))
            self.client.send(requests.Kept(record=str(finished.record.get("id"))[:64]))

    async def run(self, code: str | None) -> None:
        client, said = self.client, None
        await self.other_seats.refresh()
        if code := code or client.welcome.table:
            await client.ask(requests.Enter(code=code))
        if not client.table:  # A personal code need not lead to one.
            self._go_to_lobby()
        self.console.say(_("To chat, type say and your words. To leave, type quit."))
        opened: Question | None = None
        waited = False
        while not self.leaving:
            self._changed.clear()
            view, game = client.table, client.game
            if view and view.playing and game and not game.finished:
                await self._play(game, returning=not waited)
                said = None
                continue
            if not (waited := view is not None) and not self._listed and client.connection:
                await self._changed.wait()
                continue
            question = opened or (self._waiting_room(view) if view else self._lobby())
            if said != (said := self.console.wording(question)):
                self.console.put(question)
            try:
                if (line := await self.console.read(self._changed)) is not None:
                    opened = self._obey(question, line, opened is not None)
                    if request := self._request:
                        self._request = None
                        await client.ask(request)
            except GameError as error:
                self.console.say(error)

    def _obey(self, question: Question, line: str, is_list: bool) -> Question | None:
        word, _space, rest = line.replace("\u3000", " ").partition(" ")
        if folded(word) in ("say", _("say")):
            self._request = chat_request(rest)
            return question if is_list else None
        if folded(line) in ("quit", _("quit")):
            self.leaving = True
        elif folded(line) in ("help", "?", "again", _("help"), _("again")):
            self.console.put(question)
        elif question.obvious is None and not (is_list or self.console.interactive) and not line:
            self.console.hold(line)
        elif line or question.obvious is not None:
            answer = answer_to(question, line)
            return answer.then() if answer.then else None
        return None

    def _asking(self, request: requests.Request) -> Callable[[], None]:
        return partial(setattr, self, "_request", request)

    async def _play(self, mirror: Mirror, returning: bool) -> None:
        self.game = game = PlainOnlineGame(OnlineSession(self.client, mirror), self.console, returning)
        try:
            await game.run()
        finally:
            self.game = None
        if self.client.game is not mirror:
            self.console.say(_("The table has closed."))
        elif game.to_lobby:
            self._go_to_lobby()
        elif game.leaving:
            self.leaving = True
        else:
            again = Question(_("Play again?"), [], [Answer(_("Quit")), Answer(_("Waiting room"))])
            self.leaving = await self.console.ask(again) is again.answers[0]

    def _lobby(self) -> Question:
        def row(table: news.Summary) -> Answer:
            own = table in tables.yours or table.seat is not None
            note = _("your seat") if own else _("playing") if table.playing else ""
            note = str(whose_move(table)) if table.days_per_move and table.seat is not None else note
            words = say(
                "{game}, {code}: {names}",
                game=game_title(table.game),
                code=table.code,
                names=listed([*map(local_name, table.names)]),
            )
            note = " ".join(filter(None, [note, str(which_seat(table, rows))]))
            if seat := self.other_seats.behind(table):
                return Answer(words, note=note, then=partial(self._leave_for, seat))
            return Answer(words, note=note, then=self._asking(requests.Enter(code=table.code)))

        def by_code(text: str) -> Answer:
            if there := [table for table in rows if table.code == read_code(text)]:
                return row(there[0])
            return Answer("", then=self._asking(requests.Enter(code=text[:64])))

        tables = self.client.tables
        rows = listed_tables(tables, self.other_seats.tables)
        answers = [*map(row, rows), Answer(_("New table"), then=self._new_table, number=0)]
        return Question(_("Lobby"), [_("Choose a table, or type its code.")], answers, None, by_code)

    def _leave_for(self, seat: HeldSeat) -> None:
        self.leaving, self.leaving_for = True, seat

    def _new_table(self) -> Question:
        def days(game: str, seats: int) -> Question:
            def create(count: int) -> Answer:
                setup = requests.Setup(game=game, seats=seats, days_per_move=count or None)
                words = say_n("{count} day", "{count} days", count) if count else _("off")
                return Answer(words, then=self._asking(requests.Create(setup=setup)), number=count)

            return Question(_("Days per move"), [], [*map(create, (0, *DAYS))])

        def seats(game: str) -> Question:
            answers = [
                Answer(say("{count} seats", count=count), then=partial(days, game, count), number=count)
                for count in load_game(game).player_counts
            ]
            return Question(_("Seats"), [], answers)

        games = [game for game in table_names() if game in self.client.welcome.games]
        return Question(_("Game"), [], [Answer(game_title(it), then=partial(seats, it)) for it in games])

    def _waiting_room(self, view: news.TableNews) -> Question:
        chairs: list[Words] = [
            Line(local_name(chair.player.name), " (", readiness(chair), ")") if chair else _("free seat")
            for chair in view.chairs
        ]
        own = None if view.seat is None else view.chairs[view.seat]
        first: Answer | None = None
        if own is None and None in view.chairs:
            first = Answer(_("Take a seat"), then=self._asking(requests.Sit()))
        elif view.creator and not obstacle(view):
            first = Answer(_("Start the game"), then=self._asking(requests.Start()))
        elif own and not (own.ready or view.creator):
            first = Answer(_("I am ready"), then=self._asking(requests.Ready()))
        answers = [first] if first else []
        if view.creator and None in view.chairs:
            answers.append(Answer(_("Add a CPU"), then=partial(self._cpu, view), number=2))
        answers.append(Answer(_("Lobby"), note=cost_of_leaving(view) or "", then=self._go_to_lobby, number=0))
        title = say(
            "{game}, {code}: {names}", game=game_title(view.setup.game), code=view.code, names=listed(chairs)
        )
        terms: list[Words] = [change.sentence for change in rule_changes(view.setup.game, view.setup.options)]
        if days := view.setup.days_per_move:
            terms.append(Line(_("Days per move"), ": ", days))
        return Question(title, terms, answers, 0 if first else None)

    def _cpu(self, view: news.TableNews) -> Question:
        levels, players = cpu_levels(view), [chair.player for chair in view.chairs if chair]
        answers = [Answer(level_name(it), then=self._asking(add_cpu_request(it, players))) for it in levels]
        return Question(_("Add a CPU"), [], answers, levels.index("normal") if "normal" in levels else 0)


async def visit(destination: Destination, profile: Profile, console: Console) -> None:
    client = destination.client(profile, keyring := await destination.keyring(profile))
    await client.connect()
    console.say(take_damage() or "", keyring.fault or "")
    plain = PlainVisit(client, profile, console)
    tasks = [asyncio.create_task(plain.run(destination.code)), asyncio.create_task(client.run())]
    done, rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in rest:
        task.cancel()
    await asyncio.wait(tasks)
    done.pop().result()
    if plain.leaving_for:
        await visit(destination.at(plain.leaving_for), profile, console)
