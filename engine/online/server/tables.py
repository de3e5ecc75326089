"""All of a server's tables. Those in use are in memory, and the others wait on the disk."""

import asyncio
import logging

from engine.online.server.context import Context
from engine.online.server.guest import LOCAL
from engine.online.server.room import Room
from engine.online.server.seating import Seating
from engine.online.wire.codes import new_code
from engine.online.wire.refusals import Refused

LOADS_PER_SWEEP = 50
"""After a long stop many deadlines have passed, and their tables must not all be in memory at once."""

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, context: Context) -> None:
        self._context, self._started = context, context.now()
        self.rooms: dict[str, Room] = {}
        self._by_address = context.store.tables_by_address()
        self._unusable: set[str] = set()
        """In the file, but damaged or being removed."""

    def upgrade(self) -> None:
        for code in self._context.store.unlisted():
            if room := self.room(code):
                room.save()
                self._by_address[room.made_from] += 1

    def __len__(self) -> int:
        return self._by_address.total()

    def __contains__(self, code: object) -> bool:
        return code in self.rooms or self._context.store.table(str(code)) is not None

    def room(self, code: str) -> Room | None:
        """The table with this code, loaded if need be."""
        store = self._context.store
        if code not in self.rooms and code not in self._unusable and (data := store.table(code)):
            listing = store.listing(code)
            origin = (listing.made_from, listing.visited) if listing else (LOCAL, self._started)
            try:
                self.rooms[code] = Room(code, Seating.model_validate_json(data), self._context, *origin)
            except ValueError as error:
                log.error("The table %s could not be restored, and stays in the file: %s", code, error)
                self._unusable.add(code)
            else:
                self.rooms[code].attend()
        return self.rooms.get(code)

    def create(self, seating: Seating, address: str) -> Room:
        limits = self._context.limits
        crowded = address != LOCAL and self._by_address[address] >= limits.tables_per_address
        if crowded or len(self) >= limits.tables:
            raise Refused.of("too-many-tables")
        code = new_code(self)
        room = self.rooms[code] = Room(code, seating, self._context, address, self._context.now())
        self._by_address[address] += 1
        room.save()
        return room

    def remove_if_abandoned(self, room: Room) -> None:
        empty_for = self._context.now() - max(room.visited, self._started)
        if room.guests or (room.seating.people() and empty_for <= room.patience):
            return
        if room.referee:
            room.finish()
        del self.rooms[room.code]
        self._by_address[room.made_from] -= 1
        self._unusable.add(room.code)
        self._context.store.drop_table(room.code)
        self._context.store.when_stored(lambda: self._unusable.discard(room.code))

    async def sweep(self) -> None:
        """Play on where a deadline has passed, remove what is abandoned and unload what is idle."""
        context = self._context
        overdue = context.store.overdue(context.now(), self._started)
        waiting = [code for code in overdue if code not in self.rooms and code not in self._unusable]
        unwatched = sum(bool(room.referee and room.referee.thinking) for room in self._empty())
        for code in waiting[: max(LOADS_PER_SWEEP - unwatched, 0)]:
            self.room(code)
            await asyncio.sleep(0)
        for room in [*self.rooms.values()]:
            room.sweep()
            self.remove_if_abandoned(room)
        for room in self._empty():
            if self.rooms.get(room.code) is room and self._is_idle(room):
                room.fold()
                await asyncio.sleep(0)
        await context.store.stored()
        for room in self._empty():
            if room.folded:
                del self.rooms[room.code]
                if room.referee:
                    room.referee.close()

    def _empty(self) -> list[Room]:
        return [room for room in self.rooms.values() if not room.guests]

    def _is_idle(self, room: Room) -> bool:
        busy = room.guests or (room.referee and room.referee.thinking)
        return not busy and self._context.now() - room.visited >= self._context.limits.loaded_seconds

    def close(self) -> None:
        for room in self.rooms.values():
            for guest in room.guests.values():
                room.note_seen(guest)
            room.fold()
            if room.referee:
                room.referee.close()
        self.rooms.clear()
