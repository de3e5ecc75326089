"""What a server keeps, so that it can be stopped at any moment and go on. See docs/protocol.md."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.protocols import Seat
from engine.online.server.damage import Damage, passes, row_is
from engine.online.server.database import Database
from engine.online.wire.news import ChatLine
from engine.record_file import record_from_data

_UPGRADES = (
    """
CREATE TABLE tables (code TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE journal (code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
CREATE TABLE results (number INTEGER PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE owed (
    person TEXT, id TEXT, seat INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (person, id)
);
""",
    """
CREATE TABLE listings (
    code TEXT PRIMARY KEY, summary TEXT NOT NULL, section INTEGER, made_from TEXT NOT NULL,
    visited REAL NOT NULL, patience REAL NOT NULL, due REAL
);
CREATE INDEX listings_by_section ON listings (section);
CREATE INDEX listings_by_time ON listings (due, visited, patience, code);
CREATE TABLE seats (
    person TEXT, code TEXT, seat INTEGER NOT NULL, has_left INTEGER NOT NULL, PRIMARY KEY (person, code)
) WITHOUT ROWID;
CREATE INDEX seats_by_code ON seats (code);
CREATE TABLE chat (
    code TEXT, number INTEGER, line TEXT NOT NULL, aside INTEGER NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE server AS SELECT lower(hex(randomblob(8))) AS id;
""",
    """
CREATE TABLE personal_codes (person TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE) WITHOUT ROWID;
CREATE TABLE devices (device TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX devices_by_person ON devices (person);
CREATE TABLE told_waits (channel TEXT, code TEXT, due REAL, near INTEGER, PRIMARY KEY (code, channel));
CREATE TABLE untold_results (channel TEXT, text TEXT);
ALTER TABLE server ADD COLUMN uptime REAL;
ALTER TABLE owed ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
CREATE TABLE leagues (code TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE league_records (code TEXT, id TEXT, record TEXT NOT NULL, PRIMARY KEY (code, id));
""",
)
VERSION = len(_UPGRADES)
KEPT_GAMES = 20
"""Of the records that a player has saved, the server still holds so many, the latest."""


class Listing(NamedTuple):
    """What a server knows of a table without loading it."""

    code: str
    summary: str
    section: int | None
    """Its part of the lobby's list, or None if it is private."""
    made_from: str
    visited: float
    patience: float
    """For so many seconds after the last visit, the table is kept."""
    due: float | None
    """When it must be loaded though nobody comes."""


class HeldSeat(NamedTuple):
    code: str
    seat: Seat
    left: bool
    summary: str


class Store(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _UPGRADES)
        self.damage = Damage(self)
        self._sound_records: set[tuple[str, str]] = set()

    def server_id(self) -> str:
        return str(self.read("SELECT id FROM server")[0][0])

    def uptime(self) -> float | None:
        """Where the deadlines' clock stopped. Failing that, the last visit or the latest deadline's start."""
        days = "CASE WHEN json_valid(summary) THEN json_extract(summary, '$.days_per_move') END"
        times = f"SELECT visited AS time FROM listings UNION SELECT due - 86400 * {days} FROM listings"
        latest = f"SELECT max(time) FROM ({times}) WHERE typeof(time) = 'real'"
        saved = "SELECT uptime FROM server WHERE typeof(uptime) = 'real'"
        found: float | None = self.read(f"SELECT coalesce(({saved}), ({latest}))")[0][0]
        return found

    def save_uptime(self, time: float) -> None:
        self.write("UPDATE server SET uptime = ?", time)

    # Tables

    def table(self, code: str) -> str | None:
        return next((data for (data,) in self.read("SELECT data FROM tables WHERE code = ?", code)), None)

    def save_table(self, code: str, data: str, seats: Mapping[str, Seat], left: Collection[str]) -> None:
        self.write("INSERT OR REPLACE INTO tables VALUES (?, ?)", code, data)
        self.write("DELETE FROM seats WHERE code = ?", code)
        for person, seat in seats.items():
            self.write("INSERT INTO seats VALUES (?, ?, ?, ?)", person, code, seat, person in left)

    def drop_table(self, code: str) -> None:
        for name in ("tables", "listings", "seats", "journal", "chat"):
            self.write(f"DELETE FROM {name} WHERE code = ?", code)

    def seats_of(self, person: str) -> list[HeldSeat]:
        """The latest visited first."""
        sql = "SELECT code, seat, has_left, summary FROM seats JOIN listings USING (code) WHERE person = ?"
        return [HeldSeat(*row) for row in self.read(f"{sql} ORDER BY visited DESC", person)]

    def people(self, beginnings: Collection[str]) -> list[str]:
        """Those whose ids begin so, with a seat first and then with a record to collect."""
        sql = "SELECT person FROM json_each(?) CROSS JOIN {} ON person BETWEEN value AND value || 'z' LIMIT 9"
        wanted = json.dumps([*beginnings])
        return [person for name in ("seats", "owed") for (person,) in self.read(sql.format(name), wanted)]

    # Listings

    def listing(self, code: str) -> Listing | None:
        return next((Listing(*row) for row in self.read("SELECT * FROM listings WHERE code = ?", code)), None)

    def save_listing(self, listing: Listing) -> None:
        """An update keeps the row's number, and so its place in the lobby."""
        changes = ", ".join(f"{name} = excluded.{name}" for name in Listing._fields[1:])
        sql = f"INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE SET {changes}"
        self.write(sql, *listing)

    def public(self, most: int) -> list[tuple[str, str]]:
        sql = "SELECT code, summary FROM listings WHERE section IS NOT NULL ORDER BY section, rowid LIMIT ?"
        return self.read(sql, most)

    def unlisted(self) -> list[str]:
        """The tables whose listing was damaged, and those of a file that has just been upgraded."""
        return [code for (code,) in self.read("SELECT code FROM tables EXCEPT SELECT code FROM listings")]

    def tables_by_address(self) -> Counter[str]:
        return Counter(dict(self.read("SELECT made_from, count(*) FROM listings GROUP BY made_from")))

    def overdue(self, now: float, started: float) -> list[str]:
        """A table does not use up its patience while the server is stopped."""
        sql = "SELECT code FROM listings WHERE due <= ? OR max(visited, ?) + patience < ?"
        return [code for (code,) in self.read(sql, now, started, now)]

    # A running game

    def journal(self, code: str) -> list[dict[str, Any]]:
        rows = self.read("SELECT entry FROM journal WHERE code = ? ORDER BY number", code)
        return [json.loads(entry) for (entry,) in rows]

    def append(self, code: str, entry: dict[str, Any]) -> None:
        number = "(SELECT coalesce(max(number), 0) + 1 FROM journal WHERE code = ?)"
        self.write(f"INSERT INTO journal VALUES (?, {number}, ?)", code, code, json.dumps(entry))

    def clear_journal(self, code: str) -> None:
        self.write("DELETE FROM journal WHERE code = ?", code)

    # Chat

    def chat(self, code: str) -> list[tuple[str, bool]]:
        lines = []
        for name, line, aside in self.damage.rows("chat", "line, aside", "code = ? ORDER BY number", code):
            if aside in (0, 1) and passes(ChatLine.model_validate_json, line):
                lines.append((line, aside))
            else:
                self.damage.mend_if_possible("chat", name, code=code)
        return lines

    def add_chat(self, code: str, number: int, line: str, aside: bool) -> None:
        self.write("INSERT OR REPLACE INTO chat VALUES (?, ?, ?, ?)", code, number, line, aside)

    def drop_chat(self, code: str, number: int) -> None:
        self.write("DELETE FROM chat WHERE code = ? AND number = ?", code, number)

    # Leagues

    def leagues(self) -> list[str]:
        return [data for (data,) in self.read("SELECT data FROM leagues")]

    def save_league(self, code: str, data: str) -> None:
        self.write("INSERT OR REPLACE INTO leagues VALUES (?, ?)", code, data)

    def drop_league(self, code: str) -> None:
        for name in ("leagues", "league_records"):
            self.write(f"DELETE FROM {name} WHERE code = ?", code)

    def add_league_record(self, code: str, record: dict[str, Any]) -> None:
        self.write(
            "INSERT OR REPLACE INTO league_records VALUES (?, ?, ?)", code, record["id"], json.dumps(record)
        )

    def league_record(self, code: str, record_id: str) -> dict[str, Any] | None:
        for name, text in self.damage.rows(
            "league_records", "record", "code = ? AND id = ?", code, record_id
        ):
            if passes(_is_record, text, 0):
                return dict(json.loads(text))
            self.damage.mend_if_possible("league_records", name, code=code)
        return None

    # Games that have ended

    def results(self) -> list[str]:
        return [data for (data,) in self.read("SELECT data FROM results ORDER BY number")]

    def add_result(self, data: str) -> None:
        self.write("INSERT INTO results (data) VALUES (?)", data)

    def owe(self, record: dict[str, Any], seats: Mapping[str, Seat], now: float) -> None:
        text = json.dumps(record)
        for person, seat in seats.items():
            sql = "INSERT OR REPLACE INTO owed VALUES (?, ?, ?, ?, ?, 0)"
            self.write(sql, person, record["id"], seat, now, text)

    def owed(self, person: str, also_kept: bool = False) -> list[str]:
        """The records' ids, the latest first."""
        which = "person = ? AND (? OR kept IS NOT 1) ORDER BY ended DESC"
        rows = self.damage.rows("owed", "rowid, id", which, person, also_kept)
        checked = (
            record_id if (person, record_id) in self._sound_records else self._check_owed(name, number)
            for name, number, record_id in rows
        )
        ids = [*filter(None, checked)]
        self._sound_records.update((person, record_id) for record_id in ids)
        return ids

    def _check_owed(self, name: str, number: int) -> str | None:
        """The record's id. A damaged record is replaced by another player's copy, if there is one."""
        ((record_id, seat, text),) = self.read("SELECT id, seat, record FROM owed WHERE rowid = ?", number)
        if passes(_is_record, text, seat) and json.loads(text)["id"] == record_id:
            return str(record_id)
        sql = "SELECT record FROM owed WHERE rowid != ?1 AND id = (SELECT id FROM owed WHERE rowid = ?1)"
        for copy in [*(copy for (copy,) in self.read(sql, number)), text]:
            if passes(_is_record, copy, seat):
                found: str = json.loads(copy)["id"]
                sql = f"UPDATE OR REPLACE owed SET id = ?, record = ? WHERE {row_is('owed')}"
                return (
                    found if self.damage.mend_if_possible("owed", name, (sql, (found, copy, name))) else None
                )
        self.damage.mend_if_possible("owed", name)
        return None

    def owed_record(self, person: str, record_id: str, moves: bool = True) -> tuple[Seat, dict[str, Any]]:
        column = "record" if moves else "json_remove(record, '$.moves')"
        sql = f"SELECT seat, {column} FROM owed WHERE person = ? AND id = ?"
        ((seat, text),) = self.read(sql, person, record_id)
        return seat, json.loads(text)

    def delivered(self, person: str, record_id: str) -> None:
        self._sound_records.discard((person, record_id))
        self.write("UPDATE owed SET kept = 1 WHERE person = ? AND id = ?", person, record_id)
        kept = "SELECT rowid FROM owed WHERE person = ? AND kept = 1 ORDER BY ended DESC, rowid DESC"
        self.write(f"DELETE FROM owed WHERE rowid IN ({kept} LIMIT -1 OFFSET ?)", person, KEPT_GAMES)


def _is_record(text: str, seat: Seat) -> bool:
    data = json.loads(text.encode())
    return seat in range(len(record_from_data(data).players)) and bool(data["id"].encode())
