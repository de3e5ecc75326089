"""A profile's seats on one server. They may belong to several secrets, and a connection has only one."""

import asyncio
from typing import NamedTuple

from engine.core.errors import GameError
from engine.online.client.client import Client
from engine.online.client.glance import glance
from engine.online.wire.address import Address
from engine.online.wire.codes import read_code
from engine.online.wire.news import Summary
from tui.play.online.seat_secrets import HeldSecret, secrets_of

_LATEST = 4


class HeldSeat(NamedTuple):
    held: HeldSecret
    table: Summary


async def ask_for_seats(secrets: list[HeldSecret]) -> list[list[HeldSeat] | GameError]:
    async def ask(held: HeldSecret) -> list[HeldSeat] | GameError:
        try:
            return [HeldSeat(held, table) for table in await glance(held.as_secret())]
        except GameError as fault:
            return fault

    return await asyncio.gather(*map(ask, secrets))


def each_once(answers: list[list[HeldSeat] | GameError]) -> list[HeldSeat]:
    """After a personal code, two secrets may lead to one seat."""
    found: dict[object, HeldSeat] = {}
    for seat in (seat for answer in answers if isinstance(answer, list) for seat in answer):
        found.setdefault((seat.held.issuer or seat.held.location, seat.table.code, seat.table.seat), seat)
    return [*found.values()]


async def scattered_seats(address: Address, profile: str) -> list[HeldSeat]:
    """All of them, the usual secret's first. Where that is the only secret, nobody need be asked."""
    own = secrets_of(profile)
    issuers = {held.issuer for held in own if held.location == address.location} | {address.fingerprint}
    here = [held for held in own if held.location == address.location or held.issuer in issuers - {""}]
    # In the clear, each visit that takes no seat leaves a secret behind.
    here = [held for age, held in enumerate(here) if age < _LATEST or held.window > 1 or held.games_over_days]
    return [] if [held.window for held in here] == [1] else each_once(await ask_for_seats(here))


def holder_of(code: str, seats: list[HeldSeat]) -> HeldSecret | None:
    """Of two seats at that table, the one that it waits for."""
    there = [seat for seat in seats if seat.table.code == read_code(code)]
    return max(there, key=lambda seat: seat.table.waits_for_reader).held if there else None


class OtherSeats:
    """Those that a client's own secret does not lead to, so that its lobby can list them too."""

    def __init__(self, client: Client, profile: str) -> None:
        self._client, self._profile = client, profile
        self._seats: list[HeldSeat] = []

    async def refresh(self) -> None:
        seats = await scattered_seats(self._client.address, self._profile)
        self._seats = [seat for seat in seats if seat.held.secret != self._client.secret]

    @property
    def tables(self) -> list[Summary]:
        return [seat.table for seat in self._seats]

    def behind(self, table: Summary) -> HeldSeat | None:
        own = table in self._client.tables.yours
        return None if own else next((seat for seat in self._seats if seat.table == table), None)
