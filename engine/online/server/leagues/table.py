"""A league's table. It has no creator: it starts by itself, and always comes to an end."""

from collections.abc import Iterable
from typing import Protocol

from engine.core.protocols import Seat
from engine.online.server.context import Context
from engine.online.server.guest import LOCAL, Guest
from engine.online.server.leagues.league import Fixture, League
from engine.online.server.looks import CHARACTERS, TOKENS, free_look
from engine.online.server.seating import Occupant, Seating
from engine.online.server.table import HostedTable
from engine.record_file import record_data
from engine.stats.absences import earned_places, still_away


class Office(Protocol):
    def save(self, league: League) -> None: ...

    def follow(self, guest: Guest, league: League) -> None: ...


def seating_for(league: League, fixture: Fixture) -> Seating:
    seats: list[Occupant] = []
    for entry in (league.entries[number] for number in fixture.entrants):
        looks = {
            key: free_look(getattr(entry.player, key), [getattr(each.player, key) for each in seats], choices)
            for key, choices in (("character", CHARACTERS), ("token", TOKENS))
        }
        seats.append(Occupant(player=entry.player.model_copy(update=looks), person=entry.person, ready=True))
    pace = league.setup.pace if any(each.person for each in seats) else "fast"
    setup = league.setup.model_copy(update={"seats": len(seats), "pace": pace})
    return Seating(setup=setup, creator="", seats=[*seats])


class LeagueTable(HostedTable):
    def __init__(
        self,
        seating: Seating,
        context: Context,
        visited: float,
        league: League,
        fixture: Fixture,
        office: Office,
    ) -> None:
        self._league, self._fixture, self._office = league, fixture, office
        self._loaded_at = context.now()
        seating.creator, self.league = "", league.code
        super().__init__(fixture.table, seating, context, LOCAL, visited)

    @property
    def awaited(self) -> bool:
        return not self._fixture.places

    @property
    def watched(self) -> bool:
        """An evening's game waits a while for anyone to come back, and then the CPUs play it out."""
        if self.guests or self.timekeeping.waits_for_absent:
            return bool(self.guests)
        empty_for = self._context.now() - max(self.visited, self._loaded_at)
        return not self._expected() or empty_for >= self._context.limits.no_show_seconds

    def _people(self) -> set[Seat]:
        return {*self.seating.people().values()}

    def _expected(self) -> set[Seat]:
        entries, entrants = self._league.entries, self._fixture.entrants
        return {seat for seat in self._people() if not entries[entrants[seat]].dropped}

    def enter(self, guest: Guest, following: str | None) -> None:
        seat = self.seating.people().get(guest.person)
        if seat is not None and seat not in self._fixture.came:
            self._fixture.came.append(seat)
            self._office.save(self._league)
        self._office.follow(guest, self._league)
        super().enter(guest, following)
        self.start_if_due()

    def start_if_due(self) -> None:
        """One who has been here and lost their connection is no no-show, and can return to the game."""
        fixture, expected = self._fixture, self._expected()
        if self.referee or not self.awaited:
            return
        if expected <= self.present() or self._context.now() >= fixture.starts_by:
            for person in self.seating.people():
                self.seating.occupant(person).ready = True
            self.start()
            absent = set() if self.timekeeping.waits_for_absent else expected.difference(fixture.came)
            self._rule_out(absent | (self._people() - expected))

    def _rule_out(self, no_shows: set[Seat]) -> None:
        if no_shows := no_shows.difference(self._fixture.no_shows):
            self._fixture.no_shows += sorted(no_shows)
            self._office.save(self._league)
            self.resign(no_shows)

    def resign(self, seats: Iterable[Seat]) -> None:
        for seat in seats:
            if self.referee and seat not in self.referee.match.resigned():
                self.referee.hand_over(seat, "resign")

    def sweep(self) -> None:
        super().sweep()
        self.start_if_due()
        if not (referee := self.referee):
            for person in [*self.seating.people()]:
                if self.seating.people().get(person) not in self.present():
                    self._vacate(person)
        elif self.timekeeping.waits_for_absent:
            late = {entry.seat for entry in referee.match.header.handovers if entry.why == "slow"}
            self._rule_out(late.difference(self._fixture.came))
            if referee.due is None:  # Everyone has stopped playing, and another table would wait for them.
                self.resign([seat for seat, away in still_away(referee.match).items() if away.why == "slow"])
        elif not self.guests:
            self.attend()

    def _vacate(self, person: str) -> None:
        if not self.awaited:
            with self.editing() as seating:
                seating.stand(person)

    def finish(self) -> None:
        assert self.referee is not None
        match = self.referee.match
        super().finish()
        self._fixture.end(earned_places(match), match.header.id)
        self._context.store.add_league_record(self._league.code, record_data(match.record()))
        self._office.save(self._league)
