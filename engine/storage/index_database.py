"""The SQLite file. It is only a cache, so whatever is wrong with it is dropped and read again."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from engine.storage.index_entry import Entry

SCHEMA_VERSION = 4
"""Raise it when a column changes, and when a rule or a tally does: every index is then rebuilt."""
BUSY_SECONDS = 5

_SCHEMA = """CREATE TABLE games (
    path BLOB PRIMARY KEY, stamp TEXT, modified INTEGER, date TEXT, game TEXT, title TEXT, names TEXT,
    finished INTEGER, identity TEXT, fingerprint TEXT, details TEXT, tallies BLOB, checksum INTEGER
)"""
_COLUMNS = 13
_PASSING_FAULTS = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN")


def _checksum(row: Sequence[Any]) -> int:
    """SQLite does not notice a changed byte inside a value."""
    texts = "\0".join([*map(str, row[1:11])]).encode()
    return zlib.crc32(row[0] + texts + row[11])


def _row(entry: Entry) -> tuple[Any, ...]:
    row = (os.fsencode(entry.path), *entry[1:7], int(entry.finished), *entry[8:12])
    return (*row, _checksum(row))


def _is_sound(row: Sequence[Any]) -> bool:
    return len(row) == _COLUMNS and type(row[0]) is type(row[11]) is bytes and row[12] == _checksum(row)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> list[Entry]:
        rows: list[Any] = []
        self._use(lambda connection: rows.extend(connection.execute("SELECT * FROM games").fetchall()))
        return [Entry(os.fsdecode(row[0]), *row[1:12]) for row in rows if _is_sound(row)]

    def store(self, entries: Iterable[Entry], gone: Iterable[str] = ()) -> None:
        rows, paths = [*map(_row, entries)], [(os.fsencode(path),) for path in gone]

        def write(connection: sqlite3.Connection) -> None:
            with connection:
                connection.executemany("DELETE FROM games WHERE path = ?", paths)
                connection.executemany(f"REPLACE INTO games VALUES ({','.join('?' * _COLUMNS)})", rows)

        if rows or paths:
            self._use(write)

    def _use(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Begin again from an empty file if this one is damaged. If none can be had, do without."""
        for _attempt in range(2):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS)) as connection:
                    _prepare(connection)
                    work(connection)
                return
            except OSError:
                return
            except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
                if (getattr(error, "sqlite_errorname", "") or "").startswith(_PASSING_FAULTS):
                    return
                with suppress(OSError):
                    self.path.unlink()


def _prepare(connection: sqlite3.Connection) -> None:
    def is_current() -> bool:
        return bool(connection.execute("PRAGMA user_version").fetchone()[0] == SCHEMA_VERSION)

    connection.execute("PRAGMA synchronous = OFF")
    if not is_current():
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if not is_current():  # Another copy of the program may have got here first.
                connection.execute("DROP TABLE IF EXISTS games")
                connection.execute(_SCHEMA)
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
