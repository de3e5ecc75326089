"""All of a server's tables. Those in use are in memory, and the others wait on the disk."""

import asyncio
import logging
import sqlite3
from typing import Protocol

from engine.online.server.context import Context
from engine.online.server.damage import UNREADABLE
from engine.online.server.guest import LOCAL
from engine.online.server.salvage import salvage
from engine.online.server.seating import Seating
from engine.online.server.table import HostedTable
from engine.online.wire.codes import new_code
from engine.online.wire.refusals import Refused

LOADS_PER_SWEEP = 50
"""After a long stop many deadlines have passed, and their tables must not all be in memory at once."""

log = logging.getLogger(__name__)


class Fixtures(Protocol):
    """The leagues, which have codes and tables of their own."""

    def __contains__(self, code: object, /) -> bool: ...

    def table(self, code: str, seating: Seating, visited: float) -> HostedTable | None: ...


class Tables:
    def __init__(self, context: Context, fixtures: Fixtures) -> None:
        self._context, self._fixtures, self._started = context, fixtures, context.now()
        self.loaded: dict[str, HostedTable] = {}
        self._by_address = context.store.tables_by_address()
        self._unusable: set[str] = set()
        """In the file, but damaged or being removed."""

    def upgrade(self) -> None:
        for code in self._context.store.unlisted():
            if table := self.get(code):
                table.save()
                self._by_address[table.made_from] += 1

    def __len__(self) -> int:
        return self._by_address.total()

    def __contains__(self, code: object) -> bool:
        return (
            code in self.loaded or code in self._fixtures or self._context.store.table(str(code)) is not None
        )

    def get(self, code: str) -> HostedTable | None:
        """The table with this code, loaded if need be."""
        store = self._context.store
        if code not in self.loaded and code not in self._unusable and (data := store.table(code)):
            listing = store.listing(code)
            origin = (listing.made_from, listing.visited) if listing else (LOCAL, self._started)
            try:
                self.loaded[code] = self._restore(code, Seating.model_validate_json(data), *origin)
            except (*UNREADABLE, sqlite3.Error) as error:
                log.error("The table %s could not be restored, and stays in the file: %s", code, error)
                self._unusable.add(code)
            else:
                self.loaded[code].attend()
        return self.loaded.get(code)

    def is_present(self, code: str, seat: int) -> bool:
        return code in self.loaded and seat in self.loaded[code].present()

    def _restore(self, code: str, seating: Seating, made_from: str, visited: float) -> HostedTable:
        def load() -> HostedTable:
            of_league = self._fixtures.table(code, seating, visited)
            return of_league or HostedTable(code, seating, self._context, made_from, visited)

        try:
            return load()
        except UNREADABLE:
            if not salvage(self._context.store, code, seating):
                raise
        table = load()
        table.save()
        return table

    def create(self, seating: Seating, address: str) -> HostedTable:
        limits = self._context.limits
        crowded = address != LOCAL and self._by_address[address] >= limits.tables_per_address
        if crowded or len(self) >= limits.tables:
            raise Refused.of("too-many-tables")
        return self.add(HostedTable(new_code(self), seating, self._context, address, self._context.now()))

    def add(self, table: HostedTable) -> HostedTable:
        self.loaded[table.code] = table
        self._by_address[table.made_from] += 1
        table.save()
        return table

    def remove_if_abandoned(self, table: HostedTable) -> None:
        empty_for = self._context.now() - max(table.visited, self._started)
        if table.guests or table.awaited or (table.seating.people() and empty_for <= table.patience):
            return
        if table.referee:
            table.finish()
        del self.loaded[table.code]
        self._by_address[table.made_from] -= 1
        self._unusable.add(table.code)
        self._context.store.drop_table(table.code)
        self._context.store.when_stored(lambda: self._unusable.discard(table.code))

    async def sweep(self) -> None:
        """Play on where a deadline has passed, remove what is abandoned and unload what is idle."""
        context = self._context
        overdue = context.store.overdue(context.now(), self._started)
        waiting = [code for code in overdue if code not in self.loaded and code not in self._unusable]
        unwatched = sum(bool(table.referee and table.referee.thinking) for table in self._empty())
        for code in waiting[: max(LOADS_PER_SWEEP - unwatched, 0)]:
            self.get(code)
            await asyncio.sleep(0)
        for table in [*self.loaded.values()]:
            table.sweep()
            self.remove_if_abandoned(table)
        for table in self._empty():
            if self.loaded.get(table.code) is table and self._is_idle(table):
                table.fold()
                await asyncio.sleep(0)
        await context.store.stored()
        for table in self._empty():
            if table.folded:
                del self.loaded[table.code]
                if table.referee:
                    table.referee.close()

    def _empty(self) -> list[HostedTable]:
        return [table for table in self.loaded.values() if not table.guests]

    def _is_idle(self, table: HostedTable) -> bool:
        tonight = table.awaited and not table.timekeeping.waits_for_absent
        busy = table.guests or tonight or (table.referee and table.referee.thinking)
        return not busy and self._context.now() - table.visited >= self._context.limits.loaded_seconds

    def close(self) -> None:
        for table in self.loaded.values():
            for guest in table.guests.values():
                table.note_seen(guest)
            table.fold()
            if table.referee:
                table.referee.close()
        self.loaded.clear()
