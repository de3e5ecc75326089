"""What a server keeps in SQLite, so that it can be killed at any moment and go on. See docs/protocol.md."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import time
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.wire.refusals import Refused
from engine.storage.textfiles import system_fault

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Meep")

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (code TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE journal (code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
CREATE TABLE results (number INTEGER PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE owed (
    person TEXT, id TEXT, seat INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (person, id)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_APPEND = (
    "INSERT INTO journal SELECT :code, coalesce(max(number), 0) + 1, :entry FROM journal WHERE code = :code"
)

Data = dict[str, Any]
log = logging.getLogger(__name__)


class Store:
    """A write has reached the operating system when it returns. One that fails is a `Refused`."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            self._db = sqlite3.connect(path, timeout=0)
        except OSError as error:
            raise BadFile.at(path, system_fault(error)) from None
        except sqlite3.Error as error:
            raise BadFile.at(path, _opening_fault(error)) from None
        try:
            self._prepare()
        except (sqlite3.Error, GameError) as error:
            self._db.close()
            raise BadFile.at(path, _opening_fault(error)) from None

    def _prepare(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        empty = not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        if not empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise GameError(N_("A newer Meeple wrote this file. Update Meeple."))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        if empty:
            db.executescript(_SCHEMA)
        elif db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            log.error("The store could not be written: %s", error)
            raise Refused.of("not-stored") from None

    # Tables

    def tables(self) -> list[tuple[str, str]]:
        return self._db.execute("SELECT code, data FROM tables ORDER BY rowid").fetchall()

    def codes(self) -> set[str]:
        return {code for (code,) in self._db.execute("SELECT code FROM tables")}

    def journal(self, code: str) -> list[Data]:
        rows = self._db.execute("SELECT entry FROM journal WHERE code = ? ORDER BY number", (code,))
        return [json.loads(entry) for (entry,) in rows]

    def save_table(self, code: str, data: str) -> None:
        with self._writing() as db:
            db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", (code, data))

    def append(self, code: str, entry: Data) -> None:
        with self._writing() as db:
            db.execute(_APPEND, {"code": code, "entry": json.dumps(entry)})

    def drop_table(self, code: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE code = ?", (code,))
            db.execute("DELETE FROM journal WHERE code = ?", (code,))

    # Finished games

    def finish(self, code: str, table: str, result: str, record: Data, seats: Mapping[str, int]) -> None:
        """In one step: clear the table for its next game, count the result and owe everyone the record."""
        owed = [(person, record["id"], seat, time(), json.dumps(record)) for person, seat in seats.items()]
        with self._writing() as db:
            db.execute("DELETE FROM journal WHERE code = ?", (code,))
            db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", (code, table))
            db.execute("INSERT INTO results (data) VALUES (?)", (result,))
            db.executemany("INSERT OR REPLACE INTO owed VALUES (?, ?, ?, ?, ?)", owed)

    def results(self) -> list[str]:
        return [data for (data,) in self._db.execute("SELECT data FROM results ORDER BY number")]

    def owed(self, person: str, most: int) -> list[tuple[int, Data]]:
        query = "SELECT seat, record FROM owed WHERE person = ? ORDER BY ended DESC LIMIT ?"
        return [(seat, json.loads(record)) for seat, record in self._db.execute(query, (person, most))]

    def people_owed(self) -> list[str]:
        return [person for (person,) in self._db.execute("SELECT DISTINCT person FROM owed")]

    def delivered(self, person: str, record_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM owed WHERE person = ? AND id = ?", (person, record_id))

    def forget_owed(self, older_than: float) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM owed WHERE ended < ?", (time() - older_than,))


def _opening_fault(error: sqlite3.Error | GameError) -> GameError:
    if isinstance(error, GameError):
        return error
    if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        return GameError(N_("Another server is using this file. Stop it, or name another file with --data."))
    if isinstance(error, sqlite3.OperationalError):
        return GameError(N_("The file cannot be used: {cause}"), cause=str(error))
    return GameError(N_("This is not a Meeple server's file, or it is damaged. It is left as it is."))
