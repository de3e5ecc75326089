"""One table on a server: its seats, whoever is at it, and its game."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.server.chat import Talk
from engine.online.server.cpu_pool import Thinkers
from engine.online.server.guest import Guest
from engine.online.server.ranking import Outcome, Rankings
from engine.online.server.referee import Referee
from engine.online.server.seating import Seating
from engine.online.server.store import Store
from engine.online.wire.limits import Bucket, Limits
from engine.online.wire.news import Chair, Finished, GameSoFar, News, SetupShown, Summary, TableView
from engine.online.wire.refusals import Refused
from engine.record import Record, now
from engine.record_file import record_data


class House(NamedTuple):
    """What all of a server's tables share."""

    store: Store
    thinkers: Thinkers
    rankings: Rankings
    limits: Limits
    tables_changed: Callable[[], None]
    find_guest: Callable[[str], Guest | None]


class Room:
    def __init__(self, code: str, seating: Seating, house: House, made_from: str = "") -> None:
        self.code, self.seating, self._house, self.made_from = code, seating, house, made_from
        self.guests: dict[str, Guest] = {}
        self.referee: Referee | None = None
        self.talk = Talk()
        self.emptied_at = monotonic()
        self._gone_at: dict[str, float] = {}
        self._rests: dict[Seat, Bucket] = defaultdict(lambda: Bucket(house.limits.rests))
        self._last_record: dict[str, Any] | None = None
        if seating.header is not None:
            self._resume(seating.header)

    def _resume(self, header: dict[str, Any]) -> None:
        match, paused = Match(Record.model_validate(header)), False
        for entry in self._house.store.journal(self.code):
            for text in entry.get("moves", ()):
                match.play(match.game.parse(text))
            if "why" in entry:
                match.hand_over(entry["seat"], entry["why"])
            if "clock" in entry and match.header.clock:
                match.spend(entry["clock"] - match.header.clock.used)
            paused = entry.get("paused", paused)
        self._appoint_referee(match).paused = paused

    def _appoint_referee(self, match: Match) -> Referee:
        self.referee = Referee(match, self.seating.setup, self, self._house.thinkers, self._house.limits)
        return self.referee

    # What is shown

    def summary(self) -> Summary:
        setup = self.seating.setup
        return Summary(
            code=self.code,
            game=setup.game,
            seats=setup.seats,
            names=[occupant.player.name for occupant in self.seating.seats if occupant],
            playing=self.referee is not None,
            round=self.referee.match.state.round if self.referee else 0,
            spectators=len(self._spectators()),
            private=setup.private,
        )

    def _spectators(self) -> list[Guest]:
        people = self.seating.people()
        return [guest for guest in self.guests.values() if guest.person not in people]

    def _show(self) -> None:
        seating, people = self.seating, self.seating.people()
        chairs = [
            None
            if occupant is None
            else Chair(
                player=occupant.player,
                ready=occupant.ready or occupant.person is None,
                present=occupant.person is None or occupant.person in self.guests,
                creator=occupant.person == seating.creator,
            )
            for occupant in seating.seats
        ]
        view = TableView(
            code=self.code,
            setup=SetupShown(**dict(seating.setup)),
            playing=self.referee is not None,
            chairs=chairs,
            spectators=[guest.who.name for guest in self._spectators()],
        )
        for person, guest in self.guests.items():
            guest.send(
                view.model_copy(update={"seat": people.get(person), "creator": person == seating.creator})
            )
        self._house.tables_changed()

    def _show_game(self, referee: Referee, guest: Guest) -> None:
        seat = self.seating.people().get(guest.person)
        guest.send(GameSoFar(record=record_data(referee.match.record()), seat=seat, status=referee.status()))

    def _attend(self) -> None:
        if self.referee:
            present = {seat for person, seat in self.seating.people().items() if person in self.guests}
            self.referee.attend(present, bool(self.guests))

    # Seats

    @contextmanager
    def editing(self) -> Iterator[Seating]:
        """Changes to a copy, which take effect once they are stored."""
        seating = self.seating.model_copy(deep=True)
        yield seating
        self._house.store.save_table(self.code, seating.model_dump_json())
        self.seating = seating
        self._show()

    def start(self) -> None:
        seating = self.seating.model_copy(deep=True)
        match = seating.begin()
        seating.header = record_data(match.header)
        self._house.store.save_table(self.code, seating.model_dump_json())
        self.seating = seating
        referee = self._appoint_referee(match)
        self._show()
        for guest in self.guests.values():
            self._show_game(referee, guest)
        self._attend()

    def rest(self, referee: Referee, seat: Seat) -> None:
        if not self._rests[seat].take():
            raise Refused.of("too-fast")
        referee.hand_over(seat, "rest")

    # Coming and going

    def check_entry(self, guest: Guest) -> None:
        if guest.person in self.seating.removed:
            raise Refused.of("removed")
        belongs = guest.person in self.guests or guest.person in self.seating.people()
        if not belongs and len(self._spectators()) >= self._house.limits.spectators:
            raise Refused.of("too-many-spectators")

    def enter(self, guest: Guest, following: str | None) -> None:
        self.guests[guest.person] = guest
        self._gone_at.pop(guest.person, None)
        with suppress(Refused):
            was = self.seating.occupant(guest.person)
            if was.left or was.cpu_offers != guest.who.cpu_offers:
                with self.editing() as seating:
                    occupant = seating.occupant(guest.person)
                    occupant.left, occupant.cpu_offers = False, guest.who.cpu_offers
        if self._last_record and self._last_record["id"] == following:
            guest.send(Finished(record=self._last_record))
        self._show()
        if self.referee:
            self._show_game(self.referee, guest)
        self.talk.repeat_for(guest)
        self._attend()

    def drop(self, guest: Guest) -> None:
        """The guest is no longer here. A seat is kept for them."""
        del self.guests[guest.person]
        self.emptied_at = monotonic()
        self._show()
        self._attend()

    def leave(self, guest: Guest) -> None:
        seat = self.seating.people().get(guest.person)
        self.drop(guest)
        if not self.referee:
            self._vacate(guest.person)
        elif seat is not None:
            with suppress(Refused):
                with self.editing() as seating:
                    seating.occupant(guest.person).left = True
                if seat in self.referee.match.people and self._rests[seat].take():
                    self.referee.hand_over(seat, "dropped")

    def _vacate(self, person: str) -> None:
        with suppress(Refused), self.editing() as seating:
            seating.stand(person)
            if person == seating.creator:
                seating.creator = next(iter([*seating.people(), *self.guests]), person)

    def remove(self, seat: Seat) -> str | None:
        """Free a seat, or in a game give it to a CPU. Returns the person, who cannot come back."""
        occupant = self.seating.seats[seat] if seat < len(self.seating.seats) else None
        if occupant is None or occupant.person in (self.seating.creator, *self.seating.removed):
            raise Refused.of("nobody-there")
        if self.referee and occupant.person is None:
            raise Refused.of("started")
        with self.editing() as seating:
            if occupant.person:
                seating.removed = [*seating.removed[-99:], occupant.person]
            if not self.referee:
                seating.seats[seat] = None
        self._attend()
        if self.referee and seat in self.referee.match.people:
            self.referee.hand_over(seat, "dropped")
        return occupant.person

    def free_abandoned_seats(self) -> None:
        """Before a game, a seat and the creator's part wait only the grace for someone who has gone."""
        waited_for = (
            {*self.seating.people(), self.seating.creator} if self.guests and not self.referee else ()
        )
        moment = monotonic()
        self._gone_at = {
            person: self._gone_at.get(person, moment) for person in waited_for if person not in self.guests
        }
        for person, since in self._gone_at.items():
            if moment - since > self._house.limits.grace_seconds:
                self._vacate(person)

    # For the referee

    def journal(self, entry: dict[str, Any]) -> None:
        self._house.store.append(self.code, entry)

    def announce(self, news: News) -> None:
        text = news.text()
        for guest in self.guests.values():
            guest.send(text)

    def silenced(self) -> list[Seat]:
        return [
            seat for seat, occupant in enumerate(self.seating.seats) if occupant and not occupant.cpu_offers
        ]

    def finish(self) -> None:
        assert self.referee is not None
        match, house = self.referee.match, self._house
        match.amend(updated=now())
        record = record_data(match.record())
        people = [occupant.person if occupant else None for occupant in self.seating.seats]
        outcome, seating = Outcome.of(match, people), self.seating.model_copy(deep=True)
        seating.end()
        owed = {person: seat for seat, person in enumerate(people) if person}
        house.store.finish(self.code, seating.model_dump_json(), outcome.model_dump_json(), record, owed)
        house.rankings.count(outcome)
        self.referee.close()
        self.referee, self.seating, self._last_record = None, seating, record
        for person in {*owed, *self.guests}:
            if guest := house.find_guest(person):
                guest.send(Finished(record=record, seat=owed.get(person)))
        self._show()
