"""A server's tables, where each guest is, and the list that the lobby shows."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from time import monotonic

from engine.core.registry import game_names, load_game
from engine.online.server.chat import Talk
from engine.online.server.cpu_pool import Thinkers
from engine.online.server.guest import Guest
from engine.online.server.ranking import Outcome, Rankings
from engine.online.server.room import House, Room
from engine.online.server.seating import Seating
from engine.online.server.store import Store
from engine.online.wire.codes import new_code, read_code
from engine.online.wire.limits import Guesses, Limits
from engine.online.wire.news import Left, Summary, Tables
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Setup

LISTING_SECONDS = 0.3
"""Changes to the list are gathered for this long."""
LOCAL = "local"
"""The address of whoever connects from the server's own machine."""

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self.games = [load_game(name).name for name in game_names()]
        self.guests: dict[str, Guest] = {}
        self.rooms: dict[str, Room] = {}
        self.talk = Talk()
        self.rankings = Rankings()
        self.browsing: dict[Guest, str] = {}
        """Those who are shown the list, each with the one they last got."""
        self._places: dict[Guest, Room] = {}
        self._guesses = Guesses(limits.wrong_codes, limits.wrong_from_everyone)
        self._listing: asyncio.TimerHandle | None = None
        self._house = House(
            store, Thinkers(limits.thinking_seconds), self.rankings, limits, self._list_soon, self.guests.get
        )
        for result in store.results():
            self.rankings.count(Outcome.model_validate_json(result))
        for code, data in store.tables():
            try:
                self.rooms[code] = Room(code, Seating.model_validate_json(data), self._house)
            except ValueError as error:
                log.error("The table %s could not be restored, and stays in the file: %s", code, error)

    def close(self) -> None:
        for room in self.rooms.values():
            if room.referee:
                room.referee.close()
        if self._listing:
            self._listing.cancel()
        self._house.thinkers.close()
        for held in (self.guests, self.rooms, self._places, self.browsing):
            held.clear()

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
            if room := self._places.pop(guest, None):
                room.drop(guest)
            self._list_soon()

    def people(self) -> Iterator[str]:
        """Everyone whom the server knows, those with a seat first."""
        for room in self.rooms.values():
            yield from room.seating.people()
        yield from self.store.people_owed()
        yield from self.rankings.people()
        yield from self.guests

    def seats_of(self, person: str) -> list[Room]:
        return [room for room in self.rooms.values() if person in room.seating.people()]

    def table_to_return_to(self, person: str) -> str | None:
        rooms = [room for room in self.seats_of(person) if not room.seating.occupant(person).left]
        return max(rooms, key=lambda room: room.emptied_at).code if rooms else None

    def place_of(self, guest: Guest) -> Room | None:
        return self._places.get(guest)

    def check_seat_limit(self, guest: Guest, at: Room | None) -> None:
        if sum(room is not at for room in self.seats_of(guest.person)) >= self.limits.tables_per_player:
            raise Refused.of("too-many-seats", most=self.limits.tables_per_player)

    def check_game(self, game: str) -> None:
        if game not in self.games:
            raise Refused.of("no-such-game", game=game)

    # Tables

    def create(self, guest: Guest, setup: Setup) -> None:
        limits = self.limits
        self.check_game(setup.game)
        self.check_seat_limit(guest, None)
        own = sum(room.made_from == guest.address != LOCAL for room in self.rooms.values())
        if len(self.rooms) >= limits.tables or own >= limits.tables_per_address:
            raise Refused.of("too-many-tables")
        seating = Seating(setup=setup, creator=guest.person)
        seating.configure(setup)
        seating.sit(guest.person, guest.who, None)
        code = new_code(self.store.codes())
        self.store.save_table(code, seating.model_dump_json())
        self.rooms[code] = Room(code, seating, self._house, guest.address)
        self._move(guest, self.rooms[code], None)

    def find(self, guest: Guest, typed: str) -> Room:
        """The table with this code, if the guest may enter it."""
        room = self.rooms.get(read_code(typed))
        known = room and (not room.seating.setup.private or guest.person in room.seating.people())
        if not known and (wait := self._guesses.wait(guest.address)):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if room is None:
            self._guesses.miss(guest.address)
            raise Refused.of("no-such-table", table=typed)
        room.check_entry(guest)
        return room

    def enter(self, guest: Guest, typed: str, following: str | None) -> None:
        self._move(guest, self.find(guest, typed), following)

    def _move(self, guest: Guest, room: Room, following: str | None) -> None:
        if self.place_of(guest) is not room:
            self.leave(guest)
        self.browsing.pop(guest, None)
        self._places[guest] = room
        room.enter(guest, following)

    def leave(self, guest: Guest) -> None:
        if room := self._places.pop(guest, None):
            room.leave(guest)
            guest.send(Left())
            self._clear_if_abandoned(room)

    def remove(self, room: Room, seat: int) -> None:
        if guest := room.guests.get(room.remove(seat) or ""):
            del self._places[guest]
            room.drop(guest)
            guest.send(Left(removed=True))

    def sweep(self) -> None:
        for room in [*self.rooms.values()]:
            room.free_abandoned_seats()
            self._clear_if_abandoned(room)
        self._list_soon()

    def _clear_if_abandoned(self, room: Room) -> None:
        if room.guests:
            return
        quitters = room.referee.match.resigned() if room.referee else []
        expected = any(seat not in quitters for seat in room.seating.people().values())
        patience = self.limits.empty_game_seconds if room.referee else self.limits.empty_table_seconds
        if not expected or monotonic() - room.emptied_at > patience:
            with suppress(Refused):
                self.store.drop_table(room.code)
                del self.rooms[room.code]
                if room.referee:
                    room.referee.close()

    # The list

    def browse(self, guest: Guest) -> None:
        self.leave(guest)
        self.browsing[guest] = ""
        self._list([guest])
        self.talk.repeat_for(guest)

    def _list_soon(self) -> None:
        if self.browsing and not self._listing:
            self._listing = asyncio.get_running_loop().call_later(LISTING_SECONDS, self._list_for_all)

    def _list_for_all(self) -> None:
        self._listing = None
        self._list([*self.browsing])

    def _list(self, guests: list[Guest]) -> None:
        public: list[Summary] = []
        held: dict[str, list[Summary]] = defaultdict(list)
        for room in self.rooms.values():
            summary = room.summary()
            if not summary.private:
                public.append(summary)
            for person in room.seating.people():
                held[person].append(summary)
        general = Tables(tables=public, people=len(self.guests))
        shared = general.text()
        for guest in guests:
            own = held.get(guest.person)
            text = general.model_copy(update={"yours": own}).text() if own else shared
            if text != self.browsing[guest]:
                guest.send(text)
            self.browsing[guest] = text
