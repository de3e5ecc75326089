"""Sets a damaged row of the server's file aside, in a table of its own, and remembers it for the host."""

import sqlite3
from collections.abc import Callable
from typing import Any

from engine.online.server.database import Database, Statement

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What a value of any wrong shape can raise."""

_KEYS = {
    "chat": ("code", "number"),
    "devices": ("device",),
    "journal": ("code", "number"),
    "league_records": ("rowid",),
    "leagues": ("rowid",),
    "listings": ("rowid",),
    "owed": ("rowid",),
    "personal_codes": ("person",),
    "results": ("rowid",),
    "seats": ("person", "code"),
    "server": ("rowid",),
    "tables": ("rowid",),
}


def passes(check: Callable[..., object], *values: object) -> bool:
    try:
        return bool(check(*values))
    except UNREADABLE:
        return False


def row_is(table: str) -> str:
    """The condition for one row. Its key may be damaged too, so it is named by its bytes."""
    return f"{_name(table)} = ?"


def _name(table: str) -> str:
    return " || ' ' || ".join(f"hex({column})" for column in _KEYS[table])


class Damage:
    def __init__(self, file: Database) -> None:
        self._file = file
        self.found: list[str] = []
        """Since the start: each table that had any, with the game's code if it is known."""
        self.changed: Callable[[], object] = lambda: None

    def rows(self, table: str, columns: str = "*", where: str = "1", *values: object) -> list[Any]:
        """Each begins with its name for `row_is`."""
        return self._file.read(f"SELECT {_name(table)}, {columns} FROM {table} WHERE {where}", *values)

    def mend(self, table: str, where: str, value: object, *repairs: Statement, code: str = "") -> None:
        """Keeps a copy of these rows, and repairs them. With no repairs they are removed."""
        self._file.write_now(
            (f"CREATE TABLE IF NOT EXISTS damaged_{table} AS SELECT * FROM {table} WHERE 0", ()),
            (f"INSERT INTO damaged_{table} SELECT * FROM {table} WHERE {where}", (value,)),
            *(repairs or [(f"DELETE FROM {table} WHERE {where}", (value,))]),
        )
        if (line := f"{table} {code}".strip()) not in self.found:
            self.found.append(line)
            self.changed()

    def mend_if_possible(self, table: str, name: str, *repairs: Statement, code: str = "") -> bool:
        """For a reader that can do without the row while the disk is failing."""
        try:
            self.mend(table, row_is(table), name, *repairs, code=code)
        except sqlite3.Error:
            return False
        return True
