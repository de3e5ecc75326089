"""The file that one running game saves itself to, which no other copy of the program may write."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.record import Record
from engine.record_file import write_record


def unused_path(path: Path) -> Path:
    """The path, or the first of `name-2.json`, `name-3.json`... that does not exist."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


class SaveFile:
    """Holds the file's lock until closed. Make it before reading the file, so that no move is missed."""

    def __init__(self, path: Path, *, new: bool = False) -> None:
        self._claim(path)
        if new and self._seen is not None:
            self.close()
            raise BadFile.at(path, GameError(N_("The file exists already, and is left as it is.")))

    def _claim(self, path: Path) -> None:
        real = Path(os.path.realpath(path))
        lock = FileLock(real.parent / f".{real.name}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise BadFile.at(path, GameError(N_("This game is open in another copy of Meeple."))) from None
        except (OSError, NotImplementedError):
            pass  # Where no lock can be made, `save` still notices another writer, or reports the fault.
        self.path, self._lock = path, lock
        self._seen = self._signature()

    def _signature(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def save(self, record: Record) -> None:
        """Write the record. If someone else has changed the file, `path` moves to a new one beside it."""
        if self._signature() not in (self._seen, None):
            self.close()
            self._claim(unused_path(self.path))
        write_record(self.path, record)
        self._seen = self._signature()

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
