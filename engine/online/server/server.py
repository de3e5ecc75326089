"""The server: it admits connections, checks greetings and passes requests to the lobby."""

import asyncio
import logging
import secrets
import socket
from collections import Counter
from contextlib import suppress
from math import ceil
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from engine.online.server.answering import answer, cost
from engine.online.server.certificate import ServerTls
from engine.online.server.guest import Guest
from engine.online.server.handshake import Listener
from engine.online.server.listening import MOST_OPENING, allow_open_files, counted_address
from engine.online.server.lobby import LOCAL, Lobby
from engine.online.server.store import Store
from engine.online.wire.limits import Guesses, Limits
from engine.online.wire.news import Done, Finished, Welcome
from engine.online.wire.proof import person_id
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import VERSION, Hello, peek, read_request

SPARE_SOCKETS = 100
"""Beyond the limit on connections, so many more are told that the server is full. The rest are cut off."""

log = logging.getLogger(__name__)


class Server:
    """Make it inside the event loop, give it sockets with `listen`, and `close` it."""

    def __init__(self, data: Path, password: str | None = None, limits: Limits | None = None) -> None:
        self.limits = limits = limits or Limits()
        self.lobby = Lobby(Store(data), limits)
        self._password = password
        self._guesses = Guesses(limits.wrong_passwords, limits.wrong_from_everyone)
        self._listener = Listener(
            self._host, self.lobby.people, limits.connections + SPARE_SOCKETS, limits.greeting_seconds
        )
        self._connected: Counter[str] = Counter()
        self._closed = False
        self._sweeper = asyncio.create_task(self._sweep())
        allow_open_files(limits.connections + MOST_OPENING + 4 * SPARE_SOCKETS)

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    async def listen(
        self, bound: socket.socket, tls: ServerTls | None = None, also_clear: bool = False
    ) -> None:
        await self._listener.listen(bound, tls, also_clear)

    def close(self) -> None:
        """Stop at once. Everything is stored already, and clients reconnect when the server is back."""
        self._closed = True
        self._sweeper.cancel()
        self.lobby.close()
        self.lobby.store.close()
        self._listener.close()

    async def _sweep(self) -> None:
        while True:
            with suppress(Refused):
                self.lobby.store.forget_owed(self.limits.unclaimed_record_seconds)
            for _ in range(1000):
                await asyncio.sleep(self.limits.sweep_seconds)
                self.lobby.sweep()
                for guest in self.lobby.guests.values():
                    guest.check_reading()

    async def _host(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        forwarded = connection.request.headers.get_all("X-Forwarded-For")
        guest = Guest(connection, counted_address(connection.remote_address[0], forwarded), self.limits)
        self._connected[guest.address] += 1
        try:
            await self._greet(guest)
            async for text in connection:
                if guest.dismissal or self._closed:
                    break
                self._hear(guest, text)
        except Refused as refusal:
            guest.dismiss(refusal, final=refusal.code not in ("server-full", "no-greeting"))
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A connection failed.")
        finally:
            self._connected[guest.address] -= 1
            if not self._connected[guest.address]:
                del self._connected[guest.address]
            self.lobby.depart(guest)
        if guest.dismissal:
            # Unread messages would keep the other side's closing frame from being seen.
            with suppress(ConnectionClosed):
                async for _ in connection:
                    await asyncio.sleep(0)
            await guest.dismissal

    async def _greet(self, guest: Guest) -> None:
        limits, lobby = self.limits, self.lobby
        crowded = guest.address != LOCAL and self._connected[guest.address] > limits.connections_per_address
        if crowded or self._connected.total() > limits.connections:
            raise Refused.of("server-full")
        try:
            async with asyncio.timeout(limits.greeting_seconds):
                hello = read_request(await guest.connection.recv())
        except TimeoutError:
            raise Refused.of("no-greeting") from None
        if not isinstance(hello, Hello) or self._closed:
            raise Refused.of("no-greeting")
        secret = hello.secret or secrets.token_urlsafe(24)
        guest.person, guest.who = person_id(secret), hello.who
        # A seat's secret is proof enough, so that strangers' wrong tries never lock a player out.
        if self._password and not lobby.seats_of(guest.person):
            self._check_password(hello.password, self._password, guest.address)
        lobby.arrive(guest)
        table = lobby.table_to_return_to(guest.person)
        guest.send(Welcome(version=VERSION, secret=secret, games=lobby.games, table=table))
        for seat, record in lobby.store.owed(guest.person, limits.tables_per_player):
            guest.send(Finished(record=record, seat=seat))

    def _check_password(self, given: str | None, right: str, address: str) -> None:
        if not given:
            raise Refused.of("password-needed")
        if wait := self._guesses.wait(address):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if not secrets.compare_digest(given.encode(), right.encode("utf-8", "replace")):
            self._guesses.miss(address)
            raise Refused.of("wrong-password")

    def _hear(self, guest: Guest, text: str | bytes) -> None:
        in_time = guest.messages.take()
        if not in_time and not guest.excess.take():
            raise Refused.of("too-fast")
        try:
            request = read_request(text)
            if not (in_time and guest.messages.take(cost(request) - 1)):
                raise Refused.of("too-fast")
            answer(self.lobby, guest, request)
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
