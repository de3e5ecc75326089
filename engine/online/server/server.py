"""The server: it admits connections, checks greetings and passes requests to the lobby."""

import asyncio
import logging
import secrets
import socket
from collections import Counter
from collections.abc import Callable
from math import ceil
from pathlib import Path
from time import time

from engine.online.server.certificate import ServerTls
from engine.online.server.coach_pool import CoachPool
from engine.online.server.dispatch import READS_STORE, answer, cost
from engine.online.server.guest import LOCAL, Guest
from engine.online.server.handshake import Listener
from engine.online.server.inspection import inspected_store
from engine.online.server.listening import MOST_OPENING, allow_open_files
from engine.online.server.lobby import Lobby
from engine.online.wire.connection import Connection, InMemory
from engine.online.wire.limits import Buckets, Guesses, Limits
from engine.online.wire.news import Done, Tables, Welcome
from engine.online.wire.proof import person_id
from engine.online.wire.refusals import PASSING, Refused
from engine.online.wire.requests import VERSION, Hello, peek, read_request

SPARE_SOCKETS = 100
"""Beyond the limit on connections, so many more are told that the server is full. The rest are cut off."""

log = logging.getLogger(__name__)


class Server:
    """Make it inside the event loop, give it sockets with `listen`, and `close` it."""

    def __init__(
        self,
        data: Path,
        password: str | None = None,
        limits: Limits | None = None,
        now: Callable[[], float] = time,
    ) -> None:
        self.limits = limits = limits or Limits()
        self.lobby = Lobby(inspected_store(data), limits, now)
        self.coach = CoachPool(limits.thinking_seconds)
        self._password = password
        self.web_link: str | None = None
        """Where browsers play on this server."""
        self._guesses = Guesses(limits.wrong_passwords, limits.wrong_from_everyone)
        self._greetings = Buckets(limits.greetings)
        self._messages, self._excess = Buckets(limits.messages), Buckets(limits.messages)
        self._listener = Listener(
            self._host, self.lobby.people, limits.connections + SPARE_SOCKETS, limits.greeting_seconds
        )
        self._connected: Counter[str] = Counter()
        self._in_memory: dict[asyncio.Task[None], Connection] = {}
        self._closed = False
        self._sweeper = asyncio.create_task(self._sweep())
        allow_open_files(limits.connections + MOST_OPENING + 4 * SPARE_SOCKETS)

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    async def listen(
        self, bound: socket.socket, tls: ServerTls | None = None, also_clear: bool = False
    ) -> None:
        self._listener.listen(bound, tls, also_clear)

    def connect(self, address: str) -> Connection:
        """For a `Client` in this process. Limits count it as coming from this `counted_address`."""
        ours = InMemory()
        if self._closed:
            ours.close()
        else:
            hosting = asyncio.create_task(self._host(ours, address))
            self._in_memory[hosting] = ours
            hosting.add_done_callback(lambda done: self._in_memory.pop(done).close())
        return ours.peer

    def close(self) -> None:
        """Store what is left, and stop. Clients reconnect when the server is back."""
        if self._closed:
            return
        self._closed = True
        self._sweeper.cancel()
        self.coach.close()
        try:
            self.lobby.close()
        finally:
            self.lobby.store.close()
            self._listener.close()
            for connection in self._in_memory.values():
                connection.close()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.limits.sweep_seconds)
            for guest in self.lobby.guests.values():
                guest.check_reading()
            try:
                await self.lobby.sweep()
            except Exception:
                log.exception("A sweep of the tables failed.")

    async def _host(self, connection: Connection, address: str) -> None:
        guest = Guest(connection, address, self.limits, self.lobby.store)
        self._connected[guest.address] += 1
        try:
            await self._greet(guest)
            while True:
                text = await connection.receive()
                if guest.dismissed or self._closed:
                    break
                await self._hear(guest, text)
        except Refused as refusal:
            guest.dismiss(refusal, final=refusal.code not in PASSING)
        except ConnectionError:
            pass
        except Exception:
            log.exception("A connection failed.")
        finally:
            self._connected[guest.address] -= 1
            if not self._connected[guest.address]:
                del self._connected[guest.address]
            self.lobby.depart(guest)

    async def _greet(self, guest: Guest) -> None:
        limits, lobby = self.limits, self.lobby
        crowded = guest.address != LOCAL and self._connected[guest.address] > limits.connections_per_address
        if crowded or self._connected.total() > limits.connections:
            raise Refused.of("server-full")
        if guest.address != LOCAL and not (greetings := self._greetings[guest.address]).take():
            raise Refused.of("too-many-tries", seconds=ceil(greetings.wait()))
        try:
            async with asyncio.timeout(limits.greeting_seconds):
                hello = read_request(await guest.connection.receive())
        except TimeoutError:
            raise Refused.of("no-greeting") from None
        if lobby.store.failing:
            raise Refused.of("cannot-store")
        await lobby.store.stored()
        if not isinstance(hello, Hello) or self._closed:
            raise Refused.of("no-greeting")
        secret = hello.secret or secrets.token_urlsafe(24)
        guest.person, guest.who = person_id(secret), hello.who
        # A seat's secret is proof enough, so that strangers' wrong tries never lock a player out.
        if self._password and not lobby.is_expected(guest.person):
            self._check_password(hello.password, self._password, guest.address)
        welcome = Welcome(version=VERSION, secret=secret, games=lobby.games, link=self.web_link)
        if hello.glance:
            guest.send(welcome)
            guest.send(Tables(tables=[], yours=lobby.own_tables(guest.person), people=lobby.head_count))
            await lobby.store.stored()
            guest.connection.close()
        else:
            lobby.arrive(guest)
            guest.send(welcome.model_copy(update={"table": lobby.table_to_return_to(guest.person)}))
            lobby.offer_records(guest)

    def _check_password(self, given: str | None, right: str, address: str) -> None:
        if not given:
            raise Refused.of("password-needed")
        if wait := self._guesses.wait(address):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if not secrets.compare_digest(given.encode(), right.encode("utf-8", "replace")):
            self._guesses.miss(address)
            raise Refused.of("wrong-password")

    async def _hear(self, guest: Guest, text: str | bytes) -> None:
        """The rate is the person's, so that reconnecting does not renew it."""
        store, messages = self.lobby.store, self._messages[guest.person]
        in_time = messages.take()
        if not in_time and not self._excess[guest.person].take():
            raise Refused.of("too-fast")
        if store.failing:
            guest.warn(Refused.of("not-stored"), _id_in(text))
            return
        try:
            request = read_request(text)
            if not (in_time and messages.take(cost(request) - 1)):
                raise Refused.of("too-fast")
            if isinstance(request, READS_STORE):
                await store.stored()
            if not (guest.dismissed or self._closed):
                await answer(self.lobby, guest, request)
        except Refused as refusal:
            guest.refuse(refusal, _id_in(text))
        except Exception:
            log.exception("A request failed.")
            guest.refuse(Refused.of("server-fault"), _id_in(text))
        else:
            if request.id is not None:
                guest.send(Done(id=request.id))


def _id_in(text: str | bytes) -> int | None:
    found = peek(text, "id")
    return found if type(found) is int and 0 <= found <= 10**9 else None
