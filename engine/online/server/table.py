"""One table on a server: its seats, whoever is at it, and its game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.server import views
from engine.online.server.chat import ChatLog
from engine.online.server.context import Context
from engine.online.server.guest import Guest
from engine.online.server.journal import Journal, Pending
from engine.online.server.ranking import Outcome
from engine.online.server.referee import Referee
from engine.online.server.seating import Seating
from engine.online.server.stand_ins import Attendance
from engine.online.server.store import Listing
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.limits import Bucket
from engine.online.wire.news import Finished, Summary, Update
from engine.online.wire.refusals import Refused
from engine.record import now
from engine.record_file import record_data


class HostedTable:
    """Whatever changes is written before it is told, and a guest hears nothing until the disk has it."""

    league: str | None = None

    def __init__(self, code: str, seating: Seating, context: Context, made_from: str, visited: float) -> None:
        self.code, self.seating, self._context = code, seating, context
        self.made_from, self.visited = made_from, visited
        self.guests: dict[str, Guest] = {}
        """By connection."""
        self.referee: Referee | None = None
        self.chat = ChatLog(context.store, code)
        self.folded = False
        """Whether nothing has happened since `fold`."""
        self._journal = Journal(context.store, code)
        self._gone_at: dict[str, float] = {}
        self._rests: dict[Seat, Bucket] = defaultdict(lambda: Bucket(context.limits.rests))
        self._last_record: dict[str, Any] | None = None
        if seating.header is not None:
            self._appoint_referee(*self._journal.read(seating.header))

    def _appoint_referee(self, match: Match, pending: Pending) -> None:
        self.referee = Referee(match, pending, self.seating.setup, self._journal, self, self._context)

    @property
    def timekeeping(self) -> Timekeeping:
        return self.seating.timekeeping

    @property
    def awaited(self) -> bool:
        """Whether its result is needed, even if nobody comes."""
        return False

    @property
    def watched(self) -> bool:
        return bool(self.guests)

    def _here(self) -> dict[str, Guest]:
        """Each person once, however many windows they have."""
        return {guest.person: guest for guest in self.guests.values()}

    def spectators(self) -> list[Guest]:
        people = self.seating.people()
        return [guest for person, guest in self._here().items() if person not in people]

    def present(self) -> frozenset[Seat]:
        here = self._here()
        return frozenset(seat for person, seat in self.seating.people().items() if person in here)

    def _windows(self, seat: Seat | None) -> list[Guest]:
        """Those of a seat, or with None those of the spectators."""
        people = self.seating.people()
        return [guest for guest in self.guests.values() if people.get(guest.person) == seat]

    def person_of(self, guest: Guest) -> str:
        """A device keeps the seats that it had before a personal code let it in."""
        own = guest.device in self.seating.people() or guest.device == self.seating.creator
        return guest.device if own else guest.player

    # Storing and showing

    def summary(self) -> Summary:
        return views.summary(self.code, self.seating, self.referee, len(self.spectators()))

    @property
    def patience(self) -> float:
        return self.timekeeping.patience(self._context.limits, playing=self.referee is not None)

    def _save_listing(self) -> None:
        section = None if self.seating.setup.private else (self.timekeeping.section if self.referee else 0)
        summary = self.summary().model_copy(update={"spectators": 0}).model_dump_json(exclude_defaults=True)
        due = self.referee.due if self.referee else None
        listing = Listing(self.code, summary, section, self.made_from, self.visited, self.patience, due)
        self._context.store.save_listing(listing)
        self._context.tables_changed()
        self.folded = False

    def save(self) -> None:
        seating, people = self.seating, self.seating.people()
        left = [person for person in people if seating.occupant(person).left]
        self._context.store.save_table(self.code, seating.model_dump_json(), people, left)
        self._save_listing()

    def fold(self) -> None:
        """Make it quick to load, before it leaves the memory."""
        if self.referee:
            self.referee.fold()
        self.save()
        self.folded = True

    def show(self, guests: Sequence[Guest] = ()) -> None:
        seating, people = self.seating, self.seating.people()
        view = views.table(self.code, seating, self.present(), self.spectators())
        for guest in guests or self.guests.values():
            own = {"seat": people.get(guest.person), "creator": seating.is_creator(guest.person)}
            more = {"others_waiting": guest.others_waiting or None, "league": self.league}
            guest.send(view.model_copy(update=own | more))

    def attend(self) -> None:
        """Tell the referee who is here."""
        if self.referee:
            seating, present = self.seating, self.present()
            seats = [(seat, occupant) for seat, occupant in enumerate(seating.seats) if occupant]
            silenced = frozenset(
                seat
                for seat, occupant in seats
                # A CPU's offer to someone who is away would hold a table of days for hours.
                if not occupant.cpu_offers
                or (self.timekeeping.waits_for_absent and occupant.person and seat not in present)
            )
            removed = frozenset(seat for seat, occupant in seats if occupant.person in seating.removed)
            self.referee.attend(Attendance(present, self.watched, silenced, removed))

    # Seats

    @contextmanager
    def editing(self) -> Iterator[Seating]:
        """Changes to a copy, so that a refusal leaves nothing half done."""
        seating = self.seating.model_copy(deep=True)
        yield seating
        self.seating = seating
        self.save()
        self.show()
        self.attend()

    def start(self) -> None:
        seating = self.seating.model_copy(deep=True)
        match = seating.begin()
        self.seating = seating
        self._appoint_referee(match, Pending())
        self.save()
        self.show()
        self.show_game()
        self.attend()

    def check_rate(self, seat: Seat) -> None:
        if not self._rests[seat].take():
            raise Refused.of("too-fast")

    def say(self, guest: Guest, text: str) -> None:
        seat = self.seating.people().get(guest.person)
        name = guest.who.name if seat is None else self.seating.occupant(guest.person).player.name
        match = self.referee.match if self.referee else None
        hearers = self._windows(None) if seat is None and match else self.guests.values()
        self.chat.add(name, seat, text, hearers, match)

    # Coming and going

    def check_not_removed(self, guest: Guest) -> None:
        if guest.device in self.seating.removed or self.person_of(guest) in self.seating.removed:
            raise Refused.of("removed")

    def check_entry(self, guest: Guest) -> None:
        self.check_not_removed(guest)
        belongs = self.person_of(guest) in {*self._here(), *self.seating.people()}
        if not belongs and len(self.spectators()) >= self._context.limits.spectators:
            raise Refused.of("too-many-spectators")

    def enter(self, guest: Guest, following: str | None) -> None:
        if self.seating.people().get(guest.person) in self.present():
            self.note_seen(guest)
        self.guests[guest.id] = guest
        self._gone_at.pop(guest.person, None)
        if seated := guest.person in self.seating.people():
            occupant = self.seating.occupant(guest.person)
            occupant.left, occupant.cpu_offers = False, guest.who.cpu_offers
        self.visited = self._context.now()
        self.save()
        if self._last_record and self._last_record["id"] == following:
            guest.send(Finished(record=self._last_record))
        self.show()
        if self.referee:
            guest.send(views.game(self.seating, self.referee, guest.person))
        self.chat.repeat_for(guest, asides=not (seated and self.referee))
        self.attend()

    def drop(self, guest: Guest) -> None:
        """The guest is no longer here. A seat is kept for them."""
        del self.guests[guest.id]
        self.note_seen(guest)
        self.visited = self._context.now()
        self.save()
        self.show()
        self.attend()

    def note_seen(self, guest: Guest) -> None:
        if guest.person in self.seating.people():
            occupant = self.seating.occupant(guest.person)
            occupant.heard = self.chat.latest
            occupant.seen = len(self.referee.match.history) if self.referee else 0

    def leave(self, guest: Guest) -> None:
        """A table of days keeps the seat of one who is ready, as it does during its game."""
        seat = self.seating.people().get(guest.person)
        self.drop(guest)
        if seat in self.present() or guest.person in self._here():  # In another window.
            return
        if seat is not None and (
            self.referee or (self.timekeeping.waits_for_absent and self.seating.occupant(guest.person).ready)
        ):
            self.seating.occupant(guest.person).left = True
            self.save()
            referee = None if self.timekeeping.waits_for_absent else self.referee
            if referee and seat not in referee.match.resigned() and self._rests[seat].take():
                referee.hand_over(seat, "dropped")
        elif not self.referee:
            self._vacate(guest.person)

    def _vacate(self, person: str) -> None:
        with self.editing() as seating:
            was_creator = seating.is_creator(person)
            seating.stand(person)
            if was_creator:
                seating.creator = next(iter([*self._heirs(seating), *self._here()]), person)

    def _heirs(self, seating: Seating) -> list[str]:
        """Who could take the creator's part, those who are here first."""
        people, present = seating.people(), self.present()
        heirs = [
            person for person, seat in people.items() if not (self.referee and seat in self.referee.gone)
        ]
        return sorted(heirs, key=lambda person: people[person] not in present)

    def remove(self, seat: Seat) -> list[str]:
        """Free a seat, or in a game give it to a CPU. Returns its holders, who cannot come back."""
        occupant = self.seating.seats[seat] if seat < len(self.seating.seats) else None
        if occupant is None or occupant.person in (self.seating.creator, *self.seating.removed):
            raise Refused.of("nobody-there")
        if self.referee and occupant.person is None:
            raise Refused.of("started")
        with self.editing() as seating:
            seating.removed = [*seating.removed, *occupant.holders][-100:]
            if not self.referee:
                seating.seats[seat] = None
        if self.referee and seat not in self.referee.match.resigned():
            self.referee.hand_over(seat, "stand-in")
        return occupant.holders

    def sweep(self) -> None:
        if self.referee and (due := self.referee.due) is not None and due <= self._context.now():
            self.referee.tick()
        self._free_abandoned_seats()
        # Somebody who still plays must be able to remove the others.
        vanished = self.referee and self.seating.people().get(self.seating.creator) in self.referee.gone
        if vanished and (heirs := self._heirs(self.seating)):
            with self.editing() as seating:
                seating.creator = heirs[0]

    def _free_abandoned_seats(self) -> None:
        """A seat before a game, and a creator with no seat, are waited for as long as an empty table is."""
        people, here, moment = self.seating.people(), self._here(), self._context.now()
        kept = people.values() if self.timekeeping.waits_for_absent or self.referee else self.present()
        self._gone_at = {
            person: self._gone_at.get(person, moment)
            for person in ({*people, self.seating.creator} if self.guests else ())
            if person not in here and people.get(person) not in kept
        }
        for person, since in self._gone_at.items():
            if moment - since > self._context.limits.empty_table_seconds:
                self._vacate(person)

    # The game

    def announce(self, update: Update) -> None:
        self.folded = False
        if self.timekeeping.waits_for_absent:
            self._save_listing()
        text = update.text()
        for guest in self.guests.values():
            guest.send(text)

    def show_game(self) -> None:
        assert self.referee is not None
        self._save_listing()
        for guest in self.guests.values():
            guest.send(views.game(self.seating, self.referee, guest.person))

    def show_highest_bid(self, seat: Seat, sender: Guest) -> None:
        for guest in self._windows(seat):
            if self.referee and guest is not sender:
                self.note_seen(guest)
                guest.send(views.game(self.seating, self.referee, guest.person))

    def finish(self) -> None:
        """End the game, over or not. Everyone who had a seat is owed its record."""
        assert self.referee is not None
        match, seating, context = self.referee.match, self.seating, self._context
        self.referee.close()
        match.amend(updated=now())
        self.referee, self._last_record = None, (record := record_data(match.record()))
        held = {person: seat for seat, each in enumerate(seating.seats) if each for person in each.holders}
        owed = {device: seat for person, seat in held.items() for device in context.devices.of(person)} | held
        context.store.owe(record, owed, context.now())
        context.store.clear_journal(self.code)
        context.notices.game_ended(self.summary(), match.result.winners if match.result else [])
        if match.over:
            outcome = Outcome.of(match, [each.person if each else None for each in seating.seats])
            context.store.add_result(outcome.model_dump_json())
            context.rankings.count(outcome)
        seating.end(self.present())
        self.save()
        for guest in context.guests.values():
            if guest.device in owed or guest.id in self.guests:
                guest.offered.add(record["id"])
                guest.send(Finished(record=record, seat=owed.get(guest.device)))
        self.show()
