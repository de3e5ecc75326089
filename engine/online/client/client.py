"""A connection to a server that mends itself, and what it knows of the lobby, its table and its game."""

import asyncio
import ssl
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from random import uniform

from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.online.client.connecting import NOT_MEEPLE, OPENING_SECONDS, Opened, Untrusted, open_connection
from engine.online.client.keyring import Keyring, Secret
from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from engine.online.wire.address import Address
from engine.online.wire.connection import Connection
from engine.online.wire.limits import CHAT_LINES, MESSAGE_BYTES
from engine.online.wire.refusals import PASSING, Refused

FIRST_RETRY_SECONDS = 0.1
LAST_RETRY_SECONDS = 3.0

OFFLINE = N_("The connection is lost. Meeple is trying to reconnect.")


class Client:
    """Await `connect`, then keep `run` going. Listeners hear each message, and None for other news."""

    def __init__(
        self,
        address: Address,
        who: requests.Who,
        *,
        secret: str | None = None,
        password: str | None = None,
        tls: ssl.SSLContext | None = None,
        headers: Mapping[str, str] | None = None,
        keyring: Keyring | None = None,
        dial: Callable[[], Connection] | None = None,
    ) -> None:
        """A `secret` is sent as it is. One from the `keyring` goes only to its proven issuer.

        `dial` connects in place of the network, as `Server.connect` does.
        """
        self._dial = dial
        self._keyring, self._greeted, self.server_proves = keyring, False, True
        self.address, self.who, self.secret = address, who, secret
        self._password, self._tls, self._headers = password, tls, headers or {}
        self.listeners: list[Callable[[news.News | None], object]] = []
        self.tables = news.Tables(tables=[], people=0)
        self.table: news.TableNews | None = None
        self.game: Mirror | None = None
        """The running game at the table, or the last one."""
        self.personal_code: str | None = None
        """The answer to the latest `Share`."""
        self.league: news.League | None = None
        """The one that was last opened, entered or followed, or whose table was."""
        self.league_record: news.LeagueRecord | None = None
        """The answer to the latest `RecallLeagueGame`."""
        self.chat: deque[news.ChatLine] = deque(maxlen=CHAT_LINES)
        self.connection: Connection | None = None
        self._browsing = self._leaving = False
        self._answers: dict[int, asyncio.Future[GameError | None]] = {}
        self._ids = count()
        self._entry: asyncio.Future[GameError | None] | None = None

    @property
    def entering(self) -> bool:
        """Whether a table is still telling what happened there before."""
        return self._entry is not None and not self._entry.done()

    async def connect(self) -> None:
        keyring = self._keyring
        if self._dial:
            opened = Opened(self._dial())
        else:
            held, pin = (
                (keyring.secrets(), keyring.fingerprint(self.address.location)) if keyring else ([], "")
            )
            opened = await open_connection(self.address, self._tls, self._headers, held, pin)
        # A server too old to prove anything gets back only what it issued during this visit.
        unchecked = not (keyring and self._greeted and (opened.proves or self.server_proves))
        connection, secret = opened.connection, (self.secret if unchecked else None) or opened.secret
        hello = requests.Hello(version=requests.VERSION, who=self.who, secret=secret, password=self._password)
        first = None
        try:
            with suppress(ConnectionError, TimeoutError, ValueError):
                async with asyncio.timeout(OPENING_SECONDS):
                    connection.send(hello.model_dump_json(exclude_none=True))
                    first = news.read_news(await connection.receive())
        finally:
            if not isinstance(first, news.Welcome):
                connection.close()
        if isinstance(first, news.Refusal):
            raise Refused.received(first.code, first.values)
        if not isinstance(first, news.Welcome):
            raise GameError(NOT_MEEPLE, address=str(self.address))
        self.welcome, self.secret, self.connection = first, first.secret, connection
        self.server_proves, self._greeted = opened.proves or bool(opened.issuer), True
        self.local = opened.local
        if pinned := self.address.fingerprint is not None:
            self.address = self.address._replace(fingerprint=opened.fingerprint)
        if keyring:
            remembered = ("" if opened.local else opened.fingerprint) if pinned else None
            keyring.keep(Secret(first.secret, self.address.location, opened.issuer), remembered)

    async def run(self) -> None:
        """Hear the server, and reconnect when it is lost. Only a `GameError` or cancelling ends it."""
        try:
            while True:
                await self._listen()
                await self._reconnect()
        finally:
            self.hang_up()

    def hang_up(self) -> None:
        """End the connection. If `run` is going, it makes a new one."""
        if self.connection:
            self.connection.close()
        self.connection, self._leaving = None, False
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(GameError(OFFLINE))
        self._answers.clear()

    def send(self, request: requests.Request) -> asyncio.Future[GameError | None]:
        """The future holds None once the request is carried out, or why it was not."""
        if not self.connection:
            raise GameError(OFFLINE)
        number = next(self._ids)
        text = request.model_copy(update={"id": number}).model_dump_json(exclude_none=True)
        if len(text.encode()) > MESSAGE_BYTES:
            raise Refused.of("too-large", most=MESSAGE_BYTES)
        if isinstance(request, requests.Introduce):
            self.who = request.who
        self.connection.send(text)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        if isinstance(request, requests.Enter):
            self._entry = answer
        return answer

    async def ask(self, request: requests.Request) -> None:
        if refusal := await self.send(request):
            raise refusal

    def go_to_lobby(self) -> None:
        """Leave any table, and keep `tables` up to date. With no connection, that happens on the next."""
        self._browsing, self._leaving = True, bool(self.table and self.connection)
        self._forget_table()
        if self.connection:
            self.send(requests.Browse())

    async def _listen(self) -> None:
        with suppress(ConnectionError):
            while connection := self.connection:
                text = await connection.receive()
                try:
                    message = news.read_news(text)
                    if message is None or self._about_table_left(message):
                        continue
                    self._take_in(message)
                except GameError:
                    raise
                except ValueError:
                    raise GameError(N_("The server sent something that Meeple cannot read.")) from None
                self._tell(message)
        self.hang_up()
        self._tell(None)

    def _about_table_left(self, message: news.News) -> bool:
        """Messages that were under way when the player left a table must not lead back to it."""
        stale = self._leaving and isinstance(message, news.TableNews | news.GameSoFar | news.Chat | news.Left)
        if isinstance(message, news.Left | news.Tables | news.Refusal):
            self._leaving = False
        return stale

    async def _reconnect(self) -> None:
        seconds = FIRST_RETRY_SECONDS
        while not self.connection:
            await asyncio.sleep(seconds * uniform(0.5, 1))
            seconds = min(2 * seconds, LAST_RETRY_SECONDS)
            try:
                await self.connect()
            except Untrusted:
                raise
            except GameError as error:
                if isinstance(error, Refused) and error.code not in PASSING:
                    raise
        self._return(self.connection)
        self._tell(None)

    def _return(self, connection: Connection | None) -> None:
        """To where the client was, unless the connection has been lost again."""
        if not connection or connection is not self.connection:
            return
        if self.league and self.league.summary.stage in ("open", "running"):
            self.send(requests.FollowLeague(code=self.league.summary.code))
        if self.table:
            following = self.game.id if self.game and not self.game.finished else None
            answer = self.send(requests.Enter(code=self.table.code, following=following))
        elif self._browsing:
            answer = self.send(requests.Browse())
        else:
            return
        answer.add_done_callback(self._returned)

    def _returned(self, answer: asyncio.Future[GameError | None]) -> None:
        if not isinstance(refusal := answer.result(), Refused):
            return
        if refusal.code in ("too-fast", "not-stored"):  # A player's windows share one rate.
            asyncio.get_running_loop().call_later(LAST_RETRY_SECONDS, self._return, self.connection)
        else:
            self._forget_table()
            self._tell(news.Left(removed=refusal.code == "removed"))

    def _forget_table(self) -> None:
        self.table = self.game = None
        self.chat.clear()

    def _take_in(self, message: news.News) -> None:
        game = self.game
        match message:
            case news.Update() if game:
                game.update(message)
            case news.Done(id=number):
                self._settle(number, None)
            case news.Refusal():
                refusal = Refused.received(message.code, message.values)
                if message.final:
                    raise refusal
                self._settle(message.id, refusal)
            case news.Tables():
                self.tables = message
            case news.TableNews():
                if not self.table or self.table.code != message.code:
                    self._forget_table()
                self.table = message
            case news.League():
                self.league = message
            case news.LeagueRecord():
                self.league_record = message
            case news.PersonalCode():
                self.personal_code = message.code
            case news.Left():
                self._forget_table()
            case news.GameSoFar() if game and game.id == message.record.get("id"):
                game.resume(message)
            case news.GameSoFar():
                self.game = Mirror(message)
            case news.Finished() if game and game.id == message.record.get("id"):
                game.finish(message.record)
            case news.Chat():
                newest = self.chat[-1].number if self.chat else -1
                self.chat.extend(line for line in message.lines if line.number > newest)

    def _settle(self, number: int | None, refusal: Refused | None) -> None:
        if number in self._answers and not (answer := self._answers.pop(number)).done():
            answer.set_result(refusal)

    def _tell(self, message: news.News | None) -> None:
        for listener in [*self.listeners]:
            listener(message)
