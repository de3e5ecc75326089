"""Who sits where at a table, and on what terms. This is what the store keeps of it, beside the moves."""

import re
import secrets
from itertools import count
from typing import Any

from pydantic import BaseModel

from engine.core.bots import TEMPERAMENTS
from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.match import Match
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import AddCpu, Setup, Who
from engine.record import HUMAN, Player


class Occupant(BaseModel):
    player: Player
    person: str | None = None
    """None for a CPU."""
    cpu_offers: bool = True
    ready: bool = False
    left: bool = False
    """They left a running game on purpose, so they are not led back to it."""


def new_match(setup: Setup, players: list[Player]) -> Match:
    try:
        game = load_game(setup.game)
        return Match.new(game, players, setup.options, minutes=setup.minutes, finish_round=setup.finish_round)
    except (ValueError, RecursionError):
        raise Refused.of("bad-setup") from None


class Seating(BaseModel):
    setup: Setup
    creator: str
    seats: list[Occupant | None] = []
    removed: list[str] = []
    header: dict[str, Any] | None = None
    """The running game's record as it began."""

    def people(self) -> dict[str, Seat]:
        return {
            occupant.person: seat
            for seat, occupant in enumerate(self.seats)
            if occupant and occupant.person and occupant.person not in self.removed
        }

    def occupant(self, person: str) -> Occupant:
        seat = self.people().get(person)
        if seat is None or (occupant := self.seats[seat]) is None:
            raise Refused.of("not-seated")
        return occupant

    def configure(self, setup: Setup) -> None:
        """Nobody is ready for terms that they have not seen."""
        new_match(setup, [Player(name="?")] * setup.seats)
        seated = [occupant for occupant in self.seats if occupant]
        if len(seated) > setup.seats:
            raise Refused.of("too-few-seats")
        for occupant in seated:
            if occupant.player.level:
                _check_level(setup, occupant.player.level)
            occupant.ready = False
        kept = seated if any(self.seats[setup.seats :]) else self.seats[: setup.seats]
        self.setup, self.seats = setup, [*kept, *[None] * (setup.seats - len(kept))]

    def sit(self, person: str, who: Who, seat: Seat | None) -> None:
        old = self.people().get(person)
        seat = old if old is not None and seat in (None, old) else self._free_seat(seat)
        self.stand(person)
        self.seats[seat] = Occupant(player=self._player(who, HUMAN), person=person, cpu_offers=who.cpu_offers)

    def stand(self, person: str) -> None:
        self.seats = [None if occupant and occupant.person == person else occupant for occupant in self.seats]

    def add_cpu(self, cpu: AddCpu) -> None:
        _check_level(self.setup, cpu.level)
        temperament = cpu.temperament if cpu.temperament in TEMPERAMENTS else None
        self.seats[self._free_seat(cpu.seat)] = Occupant(
            player=self._player(cpu.who, f"cpu:{cpu.level}", temperament)
        )

    def begin(self) -> Match:
        seated = [occupant for occupant in self.seats if occupant]
        if len(seated) < len(self.seats):
            raise Refused.of("empty-seats")
        if not self.people():
            raise Refused.of("no-people")
        if any(not occupant.ready and occupant.person not in (None, self.creator) for occupant in seated):
            raise Refused.of("not-ready")
        first = secrets.randbelow(len(seated)) if self.setup.random_first else 0
        seated = seated[first:] + seated[:first]
        self.seats = [*seated]
        return new_match(self.setup, [occupant.player for occupant in seated])

    def end(self) -> None:
        """The same seats wait for a rematch."""
        self.header = None
        for seat, occupant in enumerate(self.seats):
            if occupant:
                occupant.ready = False
                if occupant.left or occupant.person in self.removed:
                    self.seats[seat] = None

    def _free_seat(self, wanted: Seat | None) -> Seat:
        for seat, occupant in enumerate(self.seats):
            if occupant is None and wanted in (None, seat):
                return seat
        raise Refused.of("seat-taken")

    def _player(self, who: Who, kind: str, temperament: str | None = None) -> Player:
        taken = {occupant.player.name.casefold() for occupant in self.seats if occupant}
        stem = re.sub(r"(\D)\d$", r"\1", who.name) if who.name[-1].isdigit() else f"{who.name} "
        names = (who.name if number == 1 else f"{stem}{number}" for number in count(1))
        return Player(
            name=next(name for name in names if name.casefold() not in taken),
            kind=kind,
            character=who.character,
            token=who.token,
            temperament=temperament,
        )


def _check_level(setup: Setup, level: str) -> None:
    """Only the game's own levels: a path or a module would be code to run."""
    if level not in load_game(setup.game).levels:
        raise Refused.of("no-such-level", level=level)
