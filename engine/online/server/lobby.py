"""Who is connected to a server, where each of them is, and the list that the lobby shows."""

import asyncio
import json
from collections.abc import Callable, Collection, Iterator
from math import ceil

from engine.core.registry import game_names, load_game
from engine.online.server.chat import ChatLog
from engine.online.server.context import Context
from engine.online.server.cpu_pool import CpuPool
from engine.online.server.devices import Devices
from engine.online.server.guest import Guest
from engine.online.server.leagues import standings
from engine.online.server.leagues.office import Leagues
from engine.online.server.notices import Notices
from engine.online.server.ranking import Outcome, Rankings
from engine.online.server.seating import Seating
from engine.online.server.store import HeldSeat, Store
from engine.online.server.table import HostedTable
from engine.online.server.uptime import Uptime
from engine.online.wire import news
from engine.online.wire.codes import NO_TABLE, read_code, split_code
from engine.online.wire.limits import Buckets, Guesses, Limits
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Setup
from engine.record import Player

LISTING_SECONDS = 0.3
"""Changes to the list are gathered for this long."""
RECORDS_AT_ONCE = 4
LISTED_PAST_GAMES = 50


class Lobby:
    def __init__(self, store: Store, limits: Limits, now: Callable[[], float]) -> None:
        self.store, self.limits = store, limits
        self.games = [load_game(name).name for name in game_names()]
        self.guests: dict[str, Guest] = {}
        """By connection, the oldest first."""
        self._devices = Devices(store)
        self.chat = ChatLog(store)
        self.rankings = Rankings()
        self.browsing: dict[Guest, str] = {}
        """Those who are shown the list, each with the one they last got."""
        self._places: dict[Guest, HostedTable] = {}
        self._guesses = Guesses(limits.wrong_codes, limits.wrong_from_everyone)
        self._chat_by_person, self._chat_by_address = Buckets(limits.chat), Buckets(limits.chat_per_address)
        self._listing: asyncio.TimerHandle | None = None
        self.cpus = CpuPool(limits.thinking_seconds)
        for result in store.results():
            self.rankings.count(Outcome.model_validate_json(result))
        self._uptime = uptime = Uptime(store, limits, now, self._resumed)
        self.notices = Notices(store, limits, uptime.now)
        context = Context(
            store,
            limits,
            uptime.now,
            self.cpus,
            self.rankings,
            self.guests,
            self._devices,
            self.notices,
            self._list_soon,
        )
        self.leagues = Leagues(context, uptime, self._guesses)
        self.tables = self.leagues.tables
        self.tables.upgrade()
        store.failing_changed = self._disk_changed

    def close(self) -> None:
        self.browsing.clear()
        self._places.clear()
        self.tables.close()
        self.notices.close()
        self._uptime.close()
        if self._listing:
            self._listing.cancel()
        self.cpus.close()
        self.guests.clear()

    def _resumed(self) -> None:
        for table in [*self.tables.loaded.values()]:
            if table.referee:
                table.referee.retell()
        self._list_soon()

    def _disk_changed(self) -> None:
        """Every game stands still while nothing can be stored."""
        for table in [*self.tables.loaded.values()]:
            table.attend()
        for guest in self.guests.values() if self.store.failing else ():
            guest.warn(Refused.of("cannot-store"))

    # Guests

    def arrive(self, guest: Guest) -> None:
        """Past the limit the oldest window goes, which is the likeliest to be dead."""
        guest.device, guest.player = guest.person, self._devices.player_on(guest.person)
        self.guests[guest.id] = guest
        for earlier in self._windows([guest.device])[: -self.limits.windows]:
            earlier.dismiss(Refused.of("replaced"))
            self.depart(earlier)
        self._list_soon()

    def depart(self, guest: Guest) -> None:
        if self.guests.pop(guest.id, None):
            self.browsing.pop(guest, None)
            if table := self._places.pop(guest, None):
                table.drop(guest)
            self._list_soon()

    def _windows(self, devices: Collection[str]) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.device in devices]

    @property
    def head_count(self) -> int:
        return len({guest.player for guest in self.guests.values()})

    def offer_records(self, guest: Guest, most: int = RECORDS_AT_ONCE) -> None:
        """A few at a time, or they would be more than a client may leave unread."""
        for record_id in [each for each in self.store.owed(guest.device) if each not in guest.offered][:most]:
            guest.offered.add(record_id)
            seat, record = self.store.owed_record(guest.device, record_id)
            guest.send(news.Finished(record=record, seat=seat))

    def _past(self, guest: Guest) -> dict[str, str]:
        """Who holds each record of the guest's: their device, or the player whose code let it in."""
        people = dict.fromkeys([guest.player, guest.device])
        return {each: person for person in people for each in self.store.owed(person, also_kept=True)}

    def history(self, guest: Guest) -> news.History:
        games = []
        for record_id, person in self._past(guest).items():
            seat, header = self.store.owed_record(person, record_id, moves=False)
            games.append(news.PastGame.model_validate_json(json.dumps(header | {"seat": seat})))
        games.sort(key=lambda game: game.updated or "", reverse=True)
        return news.History(games=games[:LISTED_PAST_GAMES])

    def recall(self, guest: Guest, record_id: str) -> None:
        if (person := self._past(guest).get(record_id)) is None:
            raise Refused.of("no-such-record")
        seat, record = self.store.owed_record(person, record_id)
        guest.send(news.Finished(record=record, seat=seat))

    def people(self, beginnings: Collection[str]) -> Iterator[str]:
        """Those whose secrets the server can prove that it issued, the likeliest to begin so first."""
        yield from self.store.people(beginnings)
        yield from self._devices.people()
        yield from self.leagues.people()
        yield from self.rankings.people()
        yield from (guest.device for guest in self.guests.values())

    def seats_of(self, device: str) -> list[HeldSeat]:
        """Its own, and those of the player whose code let it in."""
        seats = self.store.seats_of(device)
        if (player := self._devices.player_on(device)) != device:
            own = {held.code for held in seats}
            seats += [held for held in self.store.seats_of(player) if held.code not in own]
        return seats

    def is_expected(self, device: str) -> bool:
        """Whether it has a seat, or a league will give it one."""
        return bool(self.seats_of(device)) or self.leagues.expects(device, self._devices.player_on(device))

    def table_to_return_to(self, device: str) -> str | None:
        """Not one of days: its player may have many, and chooses in the lobby."""
        seats = (held for held in self.seats_of(device) if not held.left)
        codes = (held.code for held in seats if not self._summary(held.code, held.summary).days_per_move)
        return next((code for code in codes if self._sitter(device, code)), None)

    def seated_as(self, device: str) -> Player | None:
        return next(filter(None, (self._sitter(device, held.code) for held in self.seats_of(device))), None)

    def _sitter(self, device: str, code: str) -> Player | None:
        table = self.tables.get(code)
        for person in (device, self._devices.player_on(device)):
            if table and self._is_seated(person, table):
                return table.seating.occupant(person).player
        return None

    @staticmethod
    def _is_seated(person: str, table: HostedTable | None) -> bool:
        return table is not None and person in table.seating.people()

    def place_of(self, guest: Guest) -> HostedTable | None:
        return self._places.get(guest)

    def check_seat_limit(self, guest: Guest, at: HostedTable | None) -> None:
        elsewhere = [held for held in self.seats_of(guest.device) if not at or held.code != at.code]
        if len(elsewhere) >= self.limits.tables_per_player:
            raise Refused.of("too-many-seats", most=self.limits.tables_per_player)

    def check_game(self, game: str) -> None:
        if game not in self.games:
            raise Refused.of("no-such-game", game=game)

    def say(self, guest: Guest, text: str) -> None:
        """The address is counted too, since a new connection can be a new person."""
        table = self.place_of(guest)
        voice = guest.address, table and table.code, self._is_seated(guest.person, table)
        if not (self._chat_by_person[guest.player].take() and self._chat_by_address[voice].take()):
            raise Refused.of("too-fast")
        if table:
            table.say(guest, text)
        else:
            self.chat.add(guest.who.name, None, text, self.browsing)

    # Tables

    def create(self, guest: Guest, setup: Setup) -> None:
        self.check_game(setup.game)
        self.check_seat_limit(guest, None)
        seating = Seating(setup=setup, creator=guest.player)
        seating.configure(setup)
        seating.sit(guest.player, guest.who, None)
        self._move(guest, self.tables.create(seating, guest.address), None)

    def find(self, guest: Guest, typed: str) -> HostedTable | None:
        """The table with this code or personal code, if the guest may enter it. A player's needs none."""
        code, key = split_code(read_code(typed))
        table = self.tables.get(code)
        seated = table and self._is_seated(table.person_of(guest), table)
        known = table and not key and (seated or not table.seating.setup.private)
        if not known and (wait := self._guesses.wait(guest.address)):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if key and (owner := self._devices.owner_of(key)):
            if not (table and self._is_seated(owner, table)) or guest.device in table.seating.removed:
                return None
            people = table.seating.people()
            if people.get(guest.device, people[owner]) != people[owner]:
                raise Refused.of("seated-already")
            return table
        if table is None or (key and table.seating.seat_with_key(key) is None):
            self._guesses.miss(guest.address)
            raise Refused.of("bad-personal-code") if key else Refused.of("no-such-table", table=typed)
        if key:
            table.check_not_removed(guest)
        else:
            table.check_entry(guest)
        return table

    def invite(self, address: str, typed: str) -> news.Invite | None:
        """A wrong code counts as a guess, as it does on entering."""
        code, key = split_code(read_code(typed))
        if key or not code or self._guesses.wait(address):
            return None
        if league := self.leagues.get(code):
            return standings.invite(league)
        if (table := self.tables.get(code)) is None:
            self._guesses.miss(address)
            raise Refused.of("no-such-table", table=typed)
        seating = table.seating
        host = seating.occupant(seating.creator).player if seating.creator in seating.people() else None
        return news.Invite(table=table.summary(), host=host.name if host else None)

    def enter(self, guest: Guest, typed: str, following: str | None) -> None:
        table = self.find(guest, typed)
        key = split_code(read_code(typed))[1]
        if key and (owner := self._devices.owner_of(key)):
            self._link(guest.device, owner)
        elif key and table:
            self.check_seat_limit(guest, table)
            with table.editing() as seating:
                seating.add_device(table.person_of(guest), key, self.limits.devices)
        if table:
            self._move(guest, table, following)

    def _move(self, guest: Guest, table: HostedTable, following: str | None) -> None:
        person = table.person_of(guest)
        if self.place_of(guest) is not table or guest.person != person:
            self.leave(guest)
        guest.person = person
        self.browsing.pop(guest, None)
        self._places[guest] = table
        guest.others_waiting = self._others_waiting(guest, table)
        table.enter(guest, following)

    def leave(self, guest: Guest) -> None:
        if table := self._places.pop(guest, None):
            table.leave(guest)
            self.tables.remove_if_abandoned(table)
            guest.send(news.Left())

    def show_out(self, table: HostedTable, people: list[str], left: news.Left) -> None:
        for guest in [guest for guest in table.guests.values() if guest.person in people]:
            self._places.pop(guest).drop(guest)
            guest.send(left)

    async def sweep(self) -> None:
        await self.tables.sweep()
        self.leagues.sweep()
        self._list_soon()

    # Personal codes

    def share(self, guest: Guest) -> str:
        """A code for all of the player's games. It leads first to the table where it was made."""
        if guest.player != guest.device:
            raise Refused.of("not-owner")
        table = self.place_of(guest)
        return f"{table.code if table else NO_TABLE}-{self._devices.share(guest.device)}"

    def player_with_code(self, typed: str) -> Player | None:
        """How the owner of a personal code appears, if they have a seat."""
        code, key = split_code(read_code(typed))
        if key and (owner := self._devices.owner_of(key)):
            return self._sitter(owner, code) or self.seated_as(owner)
        table = self.tables.get(code) if key else None
        seat = table.seating.seat_with_key(key) if table else None
        occupant = table.seating.seats[seat] if table and seat is not None else None
        return occupant.player if occupant else None

    def _link(self, device: str, owner: str) -> None:
        if device != owner:
            self._devices.add(device, owner, self.limits.devices)
            self._become([device], owner)

    def _become(self, devices: list[str], owner: str | None) -> None:
        """A window that is at a table as the player it no longer is must go."""
        for guest in self._windows(devices):
            before, guest.player = guest.player, owner or guest.device
            if before in (guest.device, guest.player):
                continue
            if table := self.place_of(guest):
                if guest.person == guest.device:
                    continue
                del self._places[guest]
                table.drop(guest)
            guest.send(news.Left(revoked=True))
        self._list_soon()

    def revoke(self, device: str) -> None:
        """Every personal code that the device has made, and the one that let it in."""
        self._become([device, *self._devices.of(device)], None)
        self._devices.revoke(device)
        for held in self.store.seats_of(device):
            table = self.tables.get(held.code)
            if table and self._is_seated(device, table) and table.seating.occupant(device).person == device:
                self.revoke_seat(table, device)

    def revoke_seat(self, table: HostedTable, person: str) -> None:
        devices = table.seating.occupant(person).devices
        with table.editing() as seating:
            seating.revoke(person)
        self.show_out(table, devices, news.Left(revoked=True))

    # The list

    async def browse(self, guest: Guest) -> None:
        self.leave(guest)
        await self.store.stored()
        if guest.id in self.guests:
            self.browsing[guest] = ""
            self._list([guest])
            self.chat.repeat_for(guest)

    def own_tables(self, device: str, but: str | None = None) -> list[news.Summary]:
        return [
            self._summary(held.code, held.summary).model_copy(update={"seat": held.seat})
            for held in sorted(self.seats_of(device))
            if held.code != but
        ]

    def _summary(self, code: str, stored: str) -> news.Summary:
        table = self.tables.loaded.get(code)
        summary = table.summary() if table else news.Summary.model_validate_json(stored)
        return summary.model_copy(update={"due": summary.due and self._uptime.on_calendar(summary.due)})

    def _list_soon(self) -> None:
        if (self.browsing or self._places) and not self._listing:
            loop = asyncio.get_running_loop()
            self._listing = loop.call_later(LISTING_SECONDS, self.store.when_stored, self._list_for_all)

    def _list_for_all(self) -> None:
        self._listing = None
        if self.browsing:
            self._list([*self.browsing])
        for guest, table in self._places.items():
            if (count := self._others_waiting(guest, table)) != guest.others_waiting:
                guest.others_waiting = count
                table.show([guest])

    def _others_waiting(self, guest: Guest, table: HostedTable) -> int:
        return sum(row.needs_reader for row in self.own_tables(guest.device, but=table.code))

    def _list(self, guests: list[Guest]) -> None:
        public = [self._summary(*row) for row in self.store.public(self.limits.listed_tables)]
        leagues, leagues_of = self.leagues.public(), self.leagues.by_person()
        general = news.Tables(tables=public, people=self.head_count, linked=False, leagues=leagues)
        shared = general.text()
        for guest in guests:
            own = {"yours": self.own_tables(guest.device), "linked": guest.player != guest.device}
            if mine := {each.code: each for who in (guest.device, guest.player) for each in leagues_of[who]}:
                own["leagues"] = [*mine.values(), *(each for each in leagues if each.code not in mine)]
            text = general.model_copy(update=own).text() if any(own.values()) else shared
            if text != self.browsing[guest]:
                guest.send(text)
            self.browsing[guest] = text
