"""A league's terms, entrants and games. This is what the store keeps of it, beside the records."""

from typing import Self

from pydantic import BaseModel, ConfigDict

from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.match import places_by
from engine.online.server.seating import Occupant, Seating
from engine.online.wire.limits import LEAGUE_DECISION_SECONDS, LEAGUE_ENTRANTS, LEAGUE_ROUNDS
from engine.online.wire.news import Stage
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import AddCpu, EnrolCpu, OpenLeague, Setup, Who
from engine.record import Player


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")  # Or a damaged key would read as a missing one.


class Entry(Stored):
    player: Player
    person: str | None
    """None for a CPU."""
    dropped: bool = False


class Fixture(Stored):
    """One game of a round."""

    round: int
    table: str
    entrants: list[int]
    starts_by: float
    came: list[Seat] = []
    no_shows: list[Seat] = []
    places: list[int] = []
    record: str | None = None

    def end(self, places: list[int], record: str | None) -> None:
        merits = [0 if seat in self.no_shows else 1 / place for seat, place in enumerate(places)]
        ranked = places_by(merits, [])
        self.places = [len(ranked) if seat in self.no_shows else place for seat, place in enumerate(ranked)]
        self.record = record


class League(Stored):
    code: str
    title: str | None
    setup: Setup
    rounds: int
    size: int
    organiser: str
    host: str
    """The organiser's name."""
    made_from: str
    changed: float
    stage: Stage = "open"
    entries: list[Entry] = []
    removed: list[str] = []
    fixtures: list[Fixture] = []

    @classmethod
    def asked_for(cls, request: OpenLeague, **origin: object) -> Self:
        setup, size = request.setup, LEAGUE_ENTRANTS[-1] if request.size is None else request.size
        if request.rounds not in LEAGUE_ROUNDS:
            raise Refused.of("bad-rounds", most=LEAGUE_ROUNDS[-1])
        _check_size(size)
        if not {2, 3} <= {*load_game(setup.game).player_counts}:
            raise Refused.of("bad-setup", cause="A league needs a game that both two and three can play.")
        timed = setup.model_dump(
            include={"days_per_move", "decision_seconds", "bank_seconds"}, exclude_none=True
        )
        limit = {} if timed else {"decision_seconds": float(LEAGUE_DECISION_SECONDS)}
        setup = setup.model_copy(update={"random_first": False} | limit)
        for seats in (setup.seats, *range(2, max(setup.seats, 4))):
            sized = setup.model_copy(update={"seats": seats})
            Seating(setup=sized, creator="").configure(sized)
        terms = {"title": request.title, "setup": setup, "rounds": request.rounds, "size": size}
        return cls.model_validate(terms | origin)

    @property
    def round(self) -> int:
        return self.fixtures[-1].round if self.fixtures else 0

    @property
    def ended(self) -> bool:
        return self.stage in ("over", "cancelled")

    def playing(self) -> list[int]:
        return [number for number, entry in enumerate(self.entries) if not entry.dropped]

    def people(self) -> set[str]:
        return {self.organiser, *(entry.person for entry in self.entries if entry.person)}

    def number_of(self, *people: str) -> int | None:
        entered = [entry.person for entry in self.entries]
        return next((entered.index(person) for person in people if person in entered), None)

    def unfinished(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if not fixture.places]

    def fixture_of(self, number: int | None) -> Fixture | None:
        return next((fixture for fixture in self.unfinished() if number in fixture.entrants), None)

    def check_open(self) -> None:
        if self.stage != "open":
            raise Refused.of("league-over" if self.ended else "league-started")

    def enrol(self, who: Who, person: str | None = None, cpu: EnrolCpu | None = None) -> None:
        """As at a table, a name that is taken gets a number."""
        self.check_open()
        if len(self.entries) >= self.size:
            raise Refused.of("league-size", least=LEAGUE_ENTRANTS[0], most=self.size)
        named = [Occupant(player=Player(name=entry.player.name)) for entry in self.entries]
        seating = Seating(setup=self.setup, creator="", seats=[None, *named])
        if cpu:
            seating.add_cpu(AddCpu(who=who, level=cpu.level, temperament=cpu.temperament))
        elif person:
            seating.sit(person, who, None)
        assert seating.seats[0]
        self.entries.append(Entry(player=seating.seats[0].player, person=person))

    def can_go_on(self) -> bool:
        playing = self.playing()
        return len(playing) > 1 and any(self.entries[number].person for number in playing)

    def start(self) -> None:
        self.check_open()
        _check_size(len(self.entries))
        if not self.can_go_on():
            raise Refused.of("no-people")
        self.stage = "running"

    def drop_absentees(self, most: int) -> None:
        """Those who have missed so many games in a row."""
        for number, entry in enumerate(self.entries):
            own = [each for each in self.fixtures if number in each.entrants][-most:]
            entry.dropped |= sum(each.entrants.index(number) in each.no_shows for each in own) == most


def _check_size(entrants: int) -> None:
    if entrants not in LEAGUE_ENTRANTS:
        raise Refused.of("league-size", least=LEAGUE_ENTRANTS[0], most=LEAGUE_ENTRANTS[-1])
