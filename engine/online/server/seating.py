"""Who sits where at a table, and on what terms. This is what the store keeps of it, beside the moves."""

import re
import secrets
from collections.abc import Collection
from itertools import count
from typing import Any

from pydantic import BaseModel

from engine.core.bots import TEMPERAMENTS
from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.match import Match
from engine.online.server.looks import CHARACTERS, TOKENS, free_look
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.codes import hashed_key, new_key
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import AddCpu, Setup, Who
from engine.online.wire.terms import new_match
from engine.record import HUMAN, Player
from engine.record_file import record_data


class Occupant(BaseModel):
    player: Player
    person: str | None = None
    """None for a CPU."""
    cpu_offers: bool = True
    ready: bool = False
    left: bool = False
    """They left on purpose, so they are not led back to the table."""
    key: str | None = None
    """A hash of the last part of their personal code."""
    devices: list[str] = []
    """Those who came in by that code. Each plays the seat as its person does."""
    seen: int = 0
    heard: int = 0
    """The number of moves, and that of the latest chat line, when they were last here."""

    @property
    def holders(self) -> list[str]:
        return [self.person, *self.devices] if self.person else []


class Seating(BaseModel):
    setup: Setup
    creator: str
    seats: list[Occupant | None] = []
    removed: list[str] = []
    header: dict[str, Any] | None = None
    """The running game's record as it began."""

    @property
    def timekeeping(self) -> Timekeeping:
        return Timekeeping.of(self.setup)

    def people(self) -> dict[str, Seat]:
        return {
            person: seat
            for seat, occupant in enumerate(self.seats)
            if occupant and occupant.person not in self.removed
            for person in occupant.holders
        }

    def is_creator(self, person: str) -> bool:
        return person == self.creator or any(
            each and each.person == self.creator and person in each.devices for each in self.seats
        )

    def occupant(self, person: str) -> Occupant:
        seat = self.people().get(person)
        if seat is None or (occupant := self.seats[seat]) is None:
            raise Refused.of("not-seated")
        return occupant

    def configure(self, setup: Setup) -> None:
        """Nobody is ready for terms that they have not seen."""
        _checked_match(setup, [Player(name="?")] * setup.seats)
        seated = [occupant for occupant in self.seats if occupant]
        if len(seated) > setup.seats:
            raise Refused.of("too-few-seats")
        if self.seats and _terms(setup) == _terms(self.setup):
            return
        for occupant in seated:
            if occupant.player.level:
                _check_level(setup, occupant.player.level)
            occupant.ready = Timekeeping.of(setup).waits_for_absent and occupant.person == self.creator
        kept = seated if any(self.seats[setup.seats :]) else self.seats[: setup.seats]
        self.setup, self.seats = setup, [*kept, *[None] * (setup.seats - len(kept))]

    def sit(self, person: str, who: Who, seat: Seat | None) -> None:
        old = self.people().get(person)
        seat = old if old is not None and seat in (None, old) else self._free_seat(seat)
        kept = {"person": person} if old is None else dict(self.occupant(person))
        ready = self.timekeeping.waits_for_absent and self.is_creator(person)
        self.stand(person)
        changed = {"player": self._player(who, HUMAN), "cpu_offers": who.cpu_offers, "ready": ready}
        self.seats[seat] = Occupant.model_validate(kept | changed)

    def stand(self, person: str) -> None:
        self.seats = [None if each and person in each.holders else each for each in self.seats]

    def add_cpu(self, cpu: AddCpu) -> None:
        _check_level(self.setup, cpu.level)
        temperament = cpu.temperament if cpu.temperament in TEMPERAMENTS else None
        self.seats[self._free_seat(cpu.seat)] = Occupant(
            player=self._player(cpu.who, f"cpu:{cpu.level}", temperament)
        )

    def why_not_begin(self) -> Refused | None:
        if None in self.seats:
            return Refused.of("empty-seats")
        if self.creator and not self.people():  # A league's table has no creator, and may have only CPUs.
            return Refused.of("no-people")
        if any(each and not each.ready and each.person not in (None, self.creator) for each in self.seats):
            return Refused.of("not-ready")
        return None

    def begin(self) -> Match:
        if refusal := self.why_not_begin():
            raise refusal
        seated = [occupant.model_copy(update={"seen": 0}) for occupant in self.seats if occupant]
        first = secrets.randbelow(len(seated)) if self.setup.random_first else 0
        seated = seated[first:] + seated[:first]
        match = _checked_match(self.setup, [occupant.player for occupant in seated])
        self.seats, self.header = [*seated], record_data(match.header)
        return match

    def end(self, present: Collection[Seat]) -> None:
        """The same seats wait for a rematch, but for those of people who have gone."""
        self.header = None
        for seat, occupant in enumerate(self.seats):
            if occupant and occupant.person:
                occupant.ready = False
                gone = seat not in present if self.timekeeping.waits_for_absent else occupant.left
                if gone or occupant.person in self.removed:
                    self.seats[seat] = None

    # The personal code of one seat

    def _owned(self, person: str) -> Occupant:
        """Only the device that took the seat, or whoever got hold of a code could shut its owner out."""
        if (occupant := self.occupant(person)).person != person:
            raise Refused.of("not-owner")
        return occupant

    def share(self, person: str) -> str:
        """A new key. The one before lets no more devices in."""
        self._owned(person).key = hashed_key(key := new_key())
        return key

    def revoke(self, person: str) -> None:
        occupant = self._owned(person)
        occupant.key, occupant.devices = None, []

    def seat_with_key(self, key: str) -> Seat | None:
        seats, hashed = self.people().values(), hashed_key(key)
        return next((seat for seat in seats if (each := self.seats[seat]) and each.key == hashed), None)

    def add_device(self, person: str, key: str, most: int) -> None:
        seat = self.seat_with_key(key)
        if self.people().get(person, seat) != seat:
            raise Refused.of("seated-already")
        if seat is not None and (occupant := self.seats[seat]) and person not in occupant.holders:
            if len(occupant.devices) >= most:
                raise Refused.of("too-many-devices", most=most)
            occupant.devices.append(person)

    def _free_seat(self, wanted: Seat | None) -> Seat:
        for seat, occupant in enumerate(self.seats):
            if occupant is None and wanted in (None, seat):
                return seat
        raise Refused.of("seat-taken")

    def _player(self, who: Who, kind: str, temperament: str | None = None) -> Player:
        others = [occupant.player for occupant in self.seats if occupant]
        taken = {other.name.casefold() for other in others}
        stem = re.sub(r"(\D)\d$", r"\1", who.name) if who.name[-1].isdigit() else f"{who.name} "
        names = (who.name if number == 1 else f"{stem}{number}" for number in count(1))
        return Player(
            name=next(name for name in names if name.casefold() not in taken),
            kind=kind,
            character=free_look(who.character, [other.character for other in others], CHARACTERS),
            token=free_look(who.token, [other.token for other in others], TOKENS),
            temperament=temperament,
            bot=(kind == HUMAN and who.bot) or None,
        )


def _checked_match(setup: Setup, players: list[Player]) -> Match:
    try:
        return new_match(setup, players)
    except Refused:
        raise
    except (GameError, RecursionError) as error:
        raise Refused.of("bad-setup", cause=str(error)) from None


def _terms(setup: Setup) -> object:
    """What a set-up comes to, however it was written."""
    options = load_game(setup.game).spell_out(setup.options)
    return setup.model_dump() | {"options": options, "finish_round": bool(setup.finish_round)}


def _check_level(setup: Setup, level: str) -> None:
    """Only the game's own levels: a path or a module would be code to run."""
    if not load_game(setup.game).has_level(level):
        raise Refused.of("no-such-level", level=level)
