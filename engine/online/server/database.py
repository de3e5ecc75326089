"""The server's SQLite file. Writes are gathered, and put on the disk together by another thread."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.textfiles import system_fault

APPLICATION_ID = int.from_bytes(b"Meep")
RETRY_SECONDS = 1.0

Statement = tuple[str, tuple[object, ...]]

log = logging.getLogger(__name__)


class Database:
    """What is written in one turn of the event loop is stored whole or not at all, and in order.

    `upgrades` has the SQL that leads to each version of the file from the one before.
    """

    def __init__(self, path: Path, upgrades: Sequence[str]) -> None:
        self.failing = False
        """While the disk refuses a write. It is tried until it succeeds."""
        self.failing_changed: Callable[[], object] = lambda: None
        self._statements: list[Statement] = []
        self._waiting: list[Callable[[], object]] = []
        self._storing: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)
        try:
            with ExitStack() as opened:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(0o600)
                real = path.resolve()
                opened.enter_context(FileLock(real.with_name(f"{real.name}-lock"), 0, thread_local=False))
                self._writer = sqlite3.connect(path, timeout=0, check_same_thread=False)
                opened.callback(self._writer.close)
                self._prepare(upgrades)
                # With a write-ahead log, a reader never waits for the writer.
                self._reader = opened.enter_context(closing(sqlite3.connect(path)))
                # Text that is not UTF-8 is its own row's fault, and must not fail a whole query.
                self._reader.text_factory = lambda data: data.decode(errors="surrogateescape")
                self._opened = opened.pop_all()
        except (OSError, sqlite3.Error, GameError) as error:
            raise BadFile.at(path, opening_fault(error)) from None

    def _prepare(self, upgrades: Sequence[str]) -> None:
        check_file(self._writer)
        if (version := self._writer.execute("PRAGMA user_version").fetchone()[0]) > len(upgrades):
            raise GameError(N_("A newer Meeple wrote this file. Update Meeple."))
        self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        )
        if version < len(upgrades):
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(upgrades)};"
            self._writer.executescript(f"BEGIN; {''.join(upgrades[version:])} {marks} COMMIT;")

    def close(self) -> None:
        if self._storing:
            self._storing.cancel()
        self._thread.shutdown()
        if self._commit(len(self._statements)):
            self._act(len(self._waiting))
        # Closing alone leaves the log beside the file if another program has the file open.
        with self._opened, suppress(sqlite3.Error):
            self._writer.executescript("PRAGMA busy_timeout = 3000; PRAGMA wal_checkpoint(TRUNCATE);")

    def read(self, sql: str, *values: object) -> list[Any]:
        """It sees only what is on the disk."""
        return self._reader.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> None:
        self._statements.append((sql, values))
        self._storing = self._storing or asyncio.create_task(self._store())

    def write_now(self, *statements: Statement) -> None:
        """Ahead of what is gathered, and holding everything up. For repairs, which are read back at once."""
        self._thread.submit(self._execute, statements).result()

    def when_stored(self, act: Callable[[], object]) -> None:
        """Act once everything written so far is on the disk. Such acts keep their order."""
        if self._storing:
            self._waiting.append(act)
        else:
            act()

    async def stored(self) -> None:
        done = asyncio.Event()
        self.when_stored(done.set)
        await done.wait()

    async def _store(self) -> None:
        loop = asyncio.get_running_loop()
        while self._statements or self._waiting:
            count, waiting = len(self._statements), len(self._waiting)
            while count and not await loop.run_in_executor(self._thread, self._commit, count):
                self._set_failing(True)
                await asyncio.sleep(RETRY_SECONDS)
            self._set_failing(False)
            self._act(waiting)
        self._storing = None

    def _act(self, count: int) -> None:
        for act in self._waiting[:count]:
            try:
                act()
            except Exception:
                log.exception("Something that waited for the disk failed.")
        del self._waiting[:count]

    def _execute(self, statements: Sequence[Statement]) -> None:
        with self._writer:
            for sql, values in statements:
                self._writer.execute(sql, values)

    def _commit(self, count: int) -> bool:
        try:
            self._execute(self._statements[:count])
        except sqlite3.Error as error:
            if not self.failing:
                log.error("The server's file cannot be written, so play waits until it can: %s", error)
            return False
        del self._statements[:count]
        return True

    def _set_failing(self, failing: bool) -> None:
        if failing != self.failing:
            self.failing = failing
            self.failing_changed()


def check_file(file: sqlite3.Connection) -> None:
    """It must be a server's, with sound pages. A wrong value is only its own row's fault."""
    used = file.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    if used and file.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise sqlite3.DatabaseError
    if any(found != "ok" and " value in " not in found for (found,) in file.execute("PRAGMA quick_check")):
        raise sqlite3.DatabaseError


def opening_fault(error: OSError | sqlite3.Error | GameError) -> GameError:
    if isinstance(error, GameError):
        return error
    if isinstance(error, Timeout) or getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        return GameError(N_("Another server is using this file. Stop it, or name another file with --data."))
    if isinstance(error, OSError):
        return system_fault(error)
    if isinstance(error, sqlite3.OperationalError):
        return GameError(N_("The file cannot be used: {cause}"), cause=str(error))
    return GameError(N_("This is not a Meeple server's file, or it is damaged. It is left as it is."))
