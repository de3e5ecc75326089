"""All of a server's leagues: it takes their requests, seats their rounds and tells whoever follows them."""

import logging
from collections import defaultdict
from math import ceil
from random import Random

from engine.online.server.context import Context
from engine.online.server.guest import LOCAL, Guest
from engine.online.server.leagues import standings
from engine.online.server.leagues.draw import draw
from engine.online.server.leagues.league import Fixture, League
from engine.online.server.leagues.table import LeagueTable, seating_for
from engine.online.server.seating import Seating
from engine.online.server.tables import Tables
from engine.online.server.uptime import Uptime
from engine.online.wire import news, requests
from engine.online.wire.codes import new_code, read_code
from engine.online.wire.limits import DAY, Guesses
from engine.online.wire.refusals import Refused

LISTED = 20
CHECKS_PER_SWEEP = 3
"""Leagues, all of whose tables are then in memory."""

log = logging.getLogger(__name__)


class Leagues:
    def __init__(self, context: Context, uptime: Uptime, guesses: Guesses) -> None:
        self._context, self._uptime, self._guesses = context, uptime, guesses
        self._leagues = {each.code: each for each in map(League.model_validate_json, context.store.leagues())}
        self._fixtures = {
            fixture.table: (league, fixture)
            for league in self._leagues.values()
            for fixture in league.fixtures
        }
        self._checked: dict[str, float] = {}
        self.tables = Tables(context, self)

    def __contains__(self, code: object) -> bool:
        """Whether the code is taken, by a league or by a table that one has had."""
        return code in self._leagues or code in self._fixtures

    def table(self, code: str, seating: Seating, visited: float) -> LeagueTable | None:
        found = self._fixtures.get(code)
        return LeagueTable(seating, self._context, visited, *found, self) if found else None

    def people(self) -> list[str]:
        return [person for league in self._leagues.values() for person in league.people()]

    def expects(self, *people: str) -> bool:
        return any(
            not each.ended and each.number_of(*people) in each.playing() for each in self._leagues.values()
        )

    def get(self, typed: str) -> League | None:
        return self._leagues.get(read_code(typed))

    def find(self, guest: Guest, typed: str) -> League:
        league = self.get(typed)
        known = league and (not league.setup.private or league.people() & {guest.device, guest.player})
        if not known and (wait := self._guesses.wait(guest.address)):
            raise Refused.of("too-many-tries", seconds=ceil(wait))
        if league is None:
            self._guesses.miss(guest.address)
            raise Refused.of("no-such-league", league=typed)
        return league

    # Requests

    def open(self, guest: Guest, request: requests.OpenLeague) -> None:
        limits, address = self._context.limits, guest.address
        self._check_player_limit(guest)
        nearby = sum(each.made_from == address for each in self._leagues.values())
        if len(self._leagues) >= limits.leagues or (
            address != LOCAL and nearby >= limits.leagues_per_address
        ):
            raise Refused.of("too-many-leagues")
        origin = {"organiser": guest.player, "host": guest.who.name, "made_from": address, "changed": 0}
        league = League.asked_for(request, code=new_code(self.tables), **origin)
        league.enrol(guest.who, guest.player)
        self._leagues[league.code], guest.league = league, league.code
        self.save(league)

    def answer(self, guest: Guest, request: requests.LeagueRequest) -> None:
        league, me = self.find(guest, request.code), (guest.device, guest.player)
        own = league.number_of(*me)
        match request:
            case requests.FollowLeague():
                return self.follow(guest, league)
            case requests.RecallLeagueGame(record=record):
                if (found := self._context.store.league_record(league.code, record)) is None:
                    raise Refused.of("no-such-record")
                return guest.send(news.LeagueRecord(record=found))
            case requests.Enrol() if own is None:
                if {*me} & {*league.removed}:
                    raise Refused.of("league-removed")
                self._check_player_limit(guest, but=league)
                league.enrol(guest.who, guest.player)
            case requests.Enrol():
                league.check_open()
            case requests.DropOut(name=None):
                self._drop(league, own)
            case _ if league.organiser not in me:
                raise Refused.of("not-organiser")
            case requests.DropOut(name=str(name)):
                names = {entry.player.name.casefold(): number for number, entry in enumerate(league.entries)}
                if (person := self._drop(league, names.get(name.casefold()))) and person not in me:
                    league.removed = [*league.removed, person][-100:]
            case requests.EnrolCpu():
                league.enrol(request.who, cpu=request)
            case requests.StartLeague():
                league.start()
            case requests.CancelLeague():
                league.check_open()
                league.stage = "cancelled"
        if league.stage == "open" and len(league.entries) == league.size and league.can_go_on():
            league.start()
        guest.league = league.code
        self._advance(league)
        return self.save(league)

    def _check_player_limit(self, guest: Guest, but: League | None = None) -> None:
        most, count = self._context.limits.leagues_per_player, 0
        for league in self._leagues.values():
            if league is not but and not league.ended:
                organises = league.stage == "open" and league.organiser == guest.player
                count += organises or league.number_of(guest.player) in league.playing()
        if count >= most:
            raise Refused.of("in-many-leagues", most=most)

    def _drop(self, league: League, number: int | None) -> str | None:
        """Their results stay, and a game that they are in is resigned."""
        if league.ended:
            raise Refused.of("league-over")
        if number is None or league.entries[number].dropped:
            raise Refused.of("not-entrant")
        if league.stage == "open":
            return league.entries.pop(number).person
        entry = league.entries[number]
        entry.dropped = True
        if entry.person and (fixture := league.fixture_of(number)):
            table = self.tables.get(fixture.table)
            if isinstance(table, LeagueTable):
                table.resign([fixture.entrants.index(number)])
        return entry.person

    # Rounds

    def sweep(self) -> None:
        now, limits, checks = self._context.now(), self._context.limits, CHECKS_PER_SWEEP
        for league in [*self._leagues.values()]:
            kept = limits.empty_table_seconds if league.stage == "cancelled" else limits.idle_league_seconds
            if league.stage != "running" and now - league.changed > kept:
                self._forget(league)
                continue
            if checks and now - self._checked.get(league.code, 0) > DAY:
                checks, self._checked[league.code] = checks - (league.stage == "running"), now
                self._check_tables(league)
            if self._advance(league):
                self.save(league)

    def _check_tables(self, league: League) -> None:
        """Loads them, so that they go on after a start. A game that the file has lost is played anew."""
        for fixture in league.fixtures:
            if not self.tables.get(fixture.table) and not fixture.places:
                log.error(
                    "The table %s of the league %s is lost, and starts anew.", fixture.table, league.code
                )
                del self._fixtures[fixture.table]
                league.fixtures[league.fixtures.index(fixture)] = anew = self._fixture(
                    league, fixture.round, fixture.entrants
                )
                self._fixtures[anew.table] = league, anew
                self._lay(league, [anew])
                self.save(league)

    def _advance(self, league: League) -> bool:
        """Once a round is over, seats the next or ends the league."""
        if league.stage != "running" or league.unfinished():
            return False
        league.drop_absentees(self._context.limits.no_shows)
        if league.round == league.rounds or not league.can_go_on():
            league.stage = "over"
            return True
        earlier, number = [fixture.entrants for fixture in league.fixtures], league.round + 1
        for entrants in draw(league.playing(), league.setup.seats, earlier, Random()):
            league.fixtures.append(fixture := self._fixture(league, number, entrants))
            self._fixtures[fixture.table] = league, fixture
        self._lay(league, league.unfinished())
        return True

    def _fixture(self, league: League, number: int, entrants: list[int]) -> Fixture:
        wait = 0 if league.setup.days_per_move else self._context.limits.no_show_seconds
        starts_by = self._context.now() + wait
        return Fixture(round=number, table=new_code(self.tables), entrants=entrants, starts_by=starts_by)

    def _lay(self, league: League, fixtures: list[Fixture]) -> None:
        context = self._context
        for fixture in fixtures:
            table = LeagueTable(seating_for(league, fixture), context, context.now(), league, fixture, self)
            self.tables.add(table)
            table.start_if_due()

    def _forget(self, league: League) -> None:
        del self._leagues[league.code]
        self._checked.pop(league.code, None)
        for fixture in league.fixtures:
            del self._fixtures[fixture.table]
        self._context.store.drop_league(league.code)

    # Storing and showing

    def save(self, league: League) -> None:
        league.changed, store = self._context.now(), self._context.store
        store.save_league(league.code, league.model_dump_json())
        self._show(league, [guest for guest in self._context.guests.values() if guest.league == league.code])
        self._context.tables_changed()

    def follow(self, guest: Guest, league: League) -> None:
        guest.league = league.code
        self._show(league, [guest])

    def _show(self, league: League, guests: list[Guest]) -> None:
        if not guests:
            return
        view, now = standings.view(league), self._context.now()
        waits = [each.starts_by for each in league.unfinished() if each.starts_by > now]
        for guest in guests:
            me = guest.device, guest.player
            number = league.number_of(*me)
            name = None if number is None else league.entries[number].player.name
            fixture = league.fixture_of(number) if number in league.playing() else None
            own = {
                "summary": standings.summary(league, yours=bool(league.people() & {*me})),
                "standings": [
                    row.model_copy(update={"you": row.player.name == name}) for row in view.standings
                ],
                "organiser": league.organiser in me,
                "table": fixture.table if fixture else None,
                "starts_by": self._uptime.on_calendar(max(waits)) if waits else None,
            }
            guest.send(view.model_copy(update=own))

    def public(self) -> list[news.LeagueSummary]:
        shown = [league for league in self._leagues.values() if not (league.setup.private or league.ended)]
        return [*map(standings.summary, sorted(shown, key=lambda league: league.stage != "open")[:LISTED])]

    def by_person(self) -> dict[str, list[news.LeagueSummary]]:
        """Those that have ended come last."""
        own = defaultdict(list)
        for league in sorted(self._leagues.values(), key=lambda league: (league.ended, -league.changed)):
            summary = standings.summary(league, yours=True)
            for person in league.people() if league.stage != "cancelled" else ():
                own[person].append(summary)
        return own
