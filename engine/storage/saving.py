"""The file that one running game saves itself to, which no other copy of the program may write."""

import os
from pathlib import Path

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.record import Record
from engine.record_file import record_text
from engine.storage.disk import unused_path
from engine.storage.locks import Lock, lock_file
from engine.storage.textfiles import write_atomically


class SaveFile:
    """Holds the file's lock until closed. Make it before reading the file, so that no move is missed.

    Each save is dated later than the last, and than `dated_after`, even if the clock has been set back.
    """

    def __init__(self, path: Path, *, new: bool = False, dated_after: int = 0) -> None:
        self._dated_after = dated_after
        self._claim(path)
        if new and self._seen is not None:
            self.close()
            raise BadFile.at(path, GameError(N_("The file exists already, and is left as it is.")))

    def _claim(self, path: Path) -> None:
        try:
            self._lock = Lock(lock_file(Path(os.path.realpath(path))))
        except TimeoutError:
            raise BadFile.at(path, GameError(N_("This game is open in another copy of Meeple."))) from None
        self.path = path
        self._seen = self._signature()

    def _signature(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ino, status.st_size

    def save(self, record: Record) -> None:
        """Write the record. If someone else has changed the file, `path` moves to a new one beside it."""
        if (found := self._signature()) not in (self._seen, None):
            self.close()
            self._claim(unused_path(self.path))
        self._dated_after = max(self._dated_after, found[0] if found else 0)
        try:
            write_atomically(self.path, record_text(record), dated_after=self._dated_after)
        finally:
            self._seen = self._signature()

    def close(self) -> None:
        self._lock.close()
