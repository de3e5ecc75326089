"""Who is connected to a server, where each of them is, and the list that the lobby shows."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from math import ceil

from engine.core.registry import game_names, load_game
from engine.online.server.chat import ChatLog
from engine.online.server.context import Context
from engine.online.server.cpu_pool import CpuPool
from engine.online.server.guest import Guest
from engine.online.server.ranking import Outcome, Rankings
from engine.online.server.seating import Seating
from engine.online.server.store import HeldSeat, Store
from engine.online.server.table import Table
from engine.online.server.tables import Tables
from engine.online.wire import news
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.limits import Buckets, Guesses, Limits
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Setup
from engine.record import Player

LISTING_SECONDS = 0.3
"""Changes to the list are gathered for this long."""
RECORDS_AT_ONCE = 4


class Lobby:
    def __init__(self, store: Store, limits: Limits, now: Callable[[], float]) -> None:
        self.store, self.limits = store, limits
        self.games = [load_game(name).name for name in game_names()]
        self.guests: dict[str, Guest] = {}
        self.chat = ChatLog(store)
        self.rankings = Rankings()
        self.browsing: dict[Guest, str] = {}
        """Those who are shown the list, each with the one they last got."""
        self._places: dict[Guest, Table] = {}
        self._guesses = Guesses(limits.wrong_codes, limits.wrong_from_everyone)
        self._chat_by_person, self._chat_by_address = Buckets(limits.chat), Buckets(limits.chat_per_address)
        self._listing: asyncio.TimerHandle | None = None
        self._cpus = CpuPool(limits.thinking_seconds)
        for result in store.results():
            self.rankings.count(Outcome.model_validate_json(result))
        context = Context(store, limits, now, self._cpus, self.rankings, self.guests, self._list_soon)
        self.tables = Tables(context)
        self.tables.upgrade()
        store.failing_changed = self._disk_changed

    def close(self) -> None:
        self.browsing.clear()
        self.tables.close()
        if self._listing:
            self._listing.cancel()
        self._cpus.close()
        self.guests.clear()
        self._places.clear()

    def _disk_changed(self) -> None:
        """Every game stands still while nothing can be stored."""
        for table in [*self.tables.loaded.values()]:
            table.attend()
        for guest in self.guests.values() if self.store.failing else ():
            guest.warn(Refused.of("cannot-store"))

    # Guests

    def arrive(self, guest: Guest) -> None:
        if earlier := self.guests.get(guest.person):
            earlier.dismiss(Refused.of("replaced"))
            self.depart(earlier)
        self.guests[guest.person] = guest
        self._list_soon()

    def depart(self, guest: Guest) -> None:
        if self.guests.get(guest.person) is guest:
            del self.guests[guest.person]
            self.browsing.pop(guest, None)
            if table := self._places.pop(guest, None):
                table.drop(guest)
            self._list_soon()

    def offer_records(self, guest: Guest, most: int = RECORDS_AT_ONCE) -> None:
        """A few at a time, or they would be more than a client may leave unread."""
        for record_id in [each for each in self.store.owed(guest.person) if each not in guest.offered][:most]:
            guest.offered.add(record_id)
            seat, record = self.store.owed_record(guest.person, record_id)
            guest.send(news.Finished(record=record, seat=seat))

    def people(self, beginnings: Collection[str]) -> Iterator[str]:
        """Those whose secrets the server can prove that it issued, the likeliest to begin so first."""
        yield from self.store.people(beginnings)
        yield from self.rankings.people()
        yield from self.guests

    def seats_of(self, person: str) -> list[HeldSeat]:
        return self.store.seats_of(person)

    def table_to_return_to(self, person: str) -> str | None:
        """Not one of days: its player may have many, and chooses in the lobby."""
        seats = (held for held in self.seats_of(person) if not held.left)
        codes = (held.code for held in seats if not self._summary(held.code, held.summary).days_per_move)
        return next((code for code in codes if self._is_seated(person, self.tables.get(code))), None)

    def seated_as(self, person: str) -> Player | None:
        for held in self.seats_of(person):
            if (table := self.tables.get(held.code)) and self._is_seated(person, table):
                return table.seating.occupant(person).player
        return None

    @staticmethod
    def _is_seated(person: str, table: Table | None) -> bool:
        return table is not None and person in table.seating.people()

    def place_of(self, guest: Guest) -> Table | None:
        return self._places.get(guest)

    def check_seat_limit(self, guest: Guest, at: Table | None) -> None:
        elsewhere = [held for held in self.seats_of(guest.person) if not at or held.code != at.code]
        if len(elsewhere) >= self.limits.tables_per_player:
            raise Refused.of("too-many-seats", most=self.limits.tables_per_player)

    def check_game(self, game: str) -> None:
        if game not in self.games:
            raise Refused.of("no-such-game", game=game)

    def say(self, guest: Guest, text: str) -> None:
        """The address is counted too, since a new connection can be a new person."""
        table = self.place_of(guest)
        voice = guest.address, table and table.code, self._is_seated(guest.person, table)
        if not (self._chat_by_person[guest.person].take() and self._chat_by_address[voice].take()):
            raise Refused.of("too-fast")
        if table:
            table.say(guest, text)
        else:
            self.chat.add(guest.who.name, None, text, self.browsing, aside=False)

    # Tables

    def create(self, guest: Guest, setup: Setup) -> None:
        self.check_game(setup.game)
        self.check_seat_limit(guest, None)
        seating = Seating(setup=setup, creator=guest.person)
        seating.configure(setup)
        seating.sit(guest.person, guest.who, None)
        self._move(guest, self.tables.create(seating, guest.address), None)

    def find(self, guest: Guest, typed: str) -> Table:
        """The table with this code or personal code, if the guest may enter it."""
        code, key = split_code(read_code(typed))
        table = self.tables.get(code)
        known = (
            table and not key and (not table.seating.setup.private or self._is_seated(guest.person, table))
        )
        if not known and (wait := self._guesses.wait(guest.address)):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if table is None or (key and table.seating.seat_with_key(key) is None):
            self._guesses.miss(guest.address)
            raise Refused.of("bad-personal-code") if key else Refused.of("no-such-table", table=typed)
        if not key or guest.person in table.seating.removed:
            table.check_entry(guest)
        return table

    def enter(self, guest: Guest, typed: str, following: str | None) -> None:
        table = self.find(guest, typed)
        if key := split_code(read_code(typed))[1]:
            self.check_seat_limit(guest, table)
            with table.editing() as seating:
                seating.add_device(guest.person, key, self.limits.devices)
        self._move(guest, table, following)

    def _move(self, guest: Guest, table: Table, following: str | None) -> None:
        if self.place_of(guest) is not table:
            self.leave(guest)
        self.browsing.pop(guest, None)
        self._places[guest] = table
        table.enter(guest, following)

    def leave(self, guest: Guest) -> None:
        if table := self._places.pop(guest, None):
            table.leave(guest)
            self.tables.remove_if_abandoned(table)
            guest.send(news.Left())

    def show_out(self, table: Table, people: list[str], left: news.Left) -> None:
        for guest in [table.guests[person] for person in people if person in table.guests]:
            del self._places[guest]
            table.drop(guest)
            guest.send(left)

    async def sweep(self) -> None:
        await self.tables.sweep()
        self._list_soon()

    # The list

    async def browse(self, guest: Guest) -> None:
        self.leave(guest)
        await self.store.stored()
        if self.guests.get(guest.person) is guest:
            self.browsing[guest] = ""
            self._list([guest])
            self.chat.repeat_for(guest)

    def own_tables(self, person: str) -> list[news.Summary]:
        return [
            self._summary(held.code, held.summary).model_copy(update={"seat": held.seat})
            for held in sorted(self.seats_of(person))
        ]

    def _summary(self, code: str, stored: str) -> news.Summary:
        return (
            self.tables.loaded[code].summary()
            if code in self.tables.loaded
            else news.Summary.model_validate_json(stored)
        )

    def _list_soon(self) -> None:
        if self.browsing and not self._listing:
            loop = asyncio.get_running_loop()
            self._listing = loop.call_later(LISTING_SECONDS, self.store.when_stored, self._list_for_all)

    def _list_for_all(self) -> None:
        self._listing = None
        self._list([*self.browsing])

    def _list(self, guests: list[Guest]) -> None:
        public = [self._summary(*row) for row in self.store.public(self.limits.listed_tables)]
        general = news.Tables(tables=public, people=len(self.guests))
        shared = general.text()
        for guest in guests:
            own = self.own_tables(guest.person)
            text = general.model_copy(update={"yours": own}).text() if own else shared
            if text != self.browsing[guest]:
                guest.send(text)
            self.browsing[guest] = text
