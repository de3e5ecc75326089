"""The personal code that carries all of a player's games, and the devices that it has let in."""

import json
from collections.abc import Collection

from engine.online.server.database import Database
from engine.online.wire.codes import hashed_key, new_key
from engine.online.wire.refusals import Refused


class Devices:
    """A device keeps its own secret, so that revoking it costs the player nothing."""

    def __init__(self, store: Database) -> None:
        self._store = store

    def _column(self, sql: str, *values: str) -> list[str]:
        return [value for (value,) in self._store.read(sql, *values)]

    def player_on(self, device: str) -> str:
        """Whose code let the device in, or else the device itself."""
        return next(iter(self._column("SELECT person FROM devices WHERE device = ?", device)), device)

    def of(self, person: str) -> list[str]:
        return self._column("SELECT device FROM devices WHERE person = ?", person)

    def owner_of(self, key: str) -> str | None:
        owners = self._column("SELECT person FROM personal_codes WHERE key = ?", hashed_key(key))
        return next(iter(owners), None)

    def people(self, beginnings: Collection[str]) -> list[str]:
        """The devices and the owners of codes whose ids begin so."""
        sql = "SELECT {0} FROM json_each(?) CROSS JOIN {1} ON {0} BETWEEN value AND value || 'z' LIMIT 9"
        wanted, places = json.dumps([*beginnings]), (("device", "devices"), ("person", "personal_codes"))
        return [person for place in places for person in self._column(sql.format(*place), wanted)]

    def share(self, person: str) -> str:
        """A new key. The one before lets no more devices in."""
        key = new_key()
        self._store.write("INSERT OR REPLACE INTO personal_codes VALUES (?, ?)", person, hashed_key(key))
        return key

    def add(self, device: str, person: str, most: int) -> None:
        """The device's own code ends, since its new games are no longer its own."""
        if len({*self.of(person), device}) > most:
            raise Refused.of("too-many-devices", most=most)
        self._store.write("DELETE FROM personal_codes WHERE person = ?", device)
        self._store.write("INSERT OR REPLACE INTO devices VALUES (?, ?)", device, person)

    def revoke(self, device: str) -> None:
        """Ends its code, those whom that let in, and its own link to another player."""
        self._store.write("DELETE FROM personal_codes WHERE person = ?", device)
        self._store.write("DELETE FROM devices WHERE ? IN (person, device)", device)
