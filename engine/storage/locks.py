"""Locks that keep other copies of the program from a file, and clearing away what a killed copy has left."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.disk import make_folder, names_in, remove_drafts

WAIT_SECONDS = 5
_OWN_LOCK = re.compile(r"\.(.+\.(json|toml)|online-[0-9a-f]+)\.lock", re.IGNORECASE)
_OWN_DRAFT = re.compile(r"\.(meeple-)?[0-9a-f]{12}\.tmp")


class Lock:
    """Held from when it is made until it is closed. Raises `TimeoutError` if another copy holds it."""

    def __init__(self, file: Path, seconds: float = 0) -> None:
        from filelock import FileLock, Timeout  # It is slow to import, and most starts need no lock.

        self._lock = FileLock(file, thread_local=False)
        try:
            make_folder(file.parent)
            self._lock.acquire(seconds)
        except Timeout:
            raise
        except (OSError, NotImplementedError):
            pass  # Where no lock can be made, writing either works or names the fault itself.

    def close(self) -> None:
        if self._lock.is_locked:
            # First, so that nobody can have taken it. Windows refuses this, and there filelock removes it.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()


def lock_file(path: Path) -> Path:
    return path.parent / f".{path.name}.lock"


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other copies of the program out between reading the file and writing it."""
    try:
        lock = Lock(lock_file(path), WAIT_SECONDS)
    except TimeoutError:
        raise BadFile.at(path, GameError(N_("Another copy of Meeple is writing this file."))) from None
    with closing(lock):
        yield


def remove_free_locks(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            if file.exists():
                Lock(file).close()


def remove_leftovers(folder: Path) -> None:
    """Only for a folder of Meeple's own: in any other, such names may be another program's."""
    remove_drafts(folder, _OWN_DRAFT)
    remove_free_locks(names_in(folder, _OWN_LOCK))
