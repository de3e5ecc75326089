"""The personal code that carries all of a player's games, and the devices that it has let in."""

from engine.online.server.database import Database
from engine.online.wire.codes import hashed_key, new_key
from engine.online.wire.refusals import Refused


class Devices:
    """Each keeps its own secret. They are held in memory, so that a revocation does not wait for the disk."""

    def __init__(self, store: Database) -> None:
        self._store = store
        self._players: dict[str, str] = dict(store.read("SELECT device, person FROM devices"))
        self._keys: dict[str, str] = dict(store.read("SELECT person, key FROM personal_codes"))

    def player_on(self, device: str) -> str:
        """Whose code let the device in, or else the device itself."""
        return self._players.get(device, device)

    def of(self, person: str) -> list[str]:
        return [device for device, player in self._players.items() if player == person]

    def owner_of(self, key: str) -> str | None:
        wanted = hashed_key(key)
        return next((person for person, hashed in self._keys.items() if hashed == wanted), None)

    def people(self) -> list[str]:
        return [*self._players, *self._keys]

    def share(self, person: str) -> str:
        """A new key. The one before lets no more devices in."""
        self._keys[person] = hashed_key(key := new_key())
        self._store.write("INSERT OR REPLACE INTO personal_codes VALUES (?, ?)", person, self._keys[person])
        return key

    def add(self, device: str, person: str, most: int) -> None:
        """The device's own code ends, since its new games are no longer its own."""
        if len({*self.of(person), device}) > most:
            raise Refused.of("too-many-devices", most=most)
        self._end_code(device)
        self._players[device] = person
        self._store.write("INSERT OR REPLACE INTO devices VALUES (?, ?)", device, person)

    def revoke(self, device: str) -> None:
        """Ends its code, the links of those whom that let in, and its own link to another player."""
        self._end_code(device)
        self._players = {
            each: player for each, player in self._players.items() if device not in (each, player)
        }
        self._store.write("DELETE FROM devices WHERE ? IN (person, device)", device)

    def _end_code(self, person: str) -> None:
        self._keys.pop(person, None)
        self._store.write("DELETE FROM personal_codes WHERE person = ?", person)
