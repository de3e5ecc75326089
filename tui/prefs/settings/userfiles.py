"""Care for the small files that every copy of the program shares: settings and profiles."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.textfiles import system_fault

LOCK_SECONDS = 5


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other copies of the program out between reading the file and writing it."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"))
    # Where no lock can be made, writing either works or names the fault itself.
    with suppress(OSError, NotImplementedError):
        try:
            lock.acquire(LOCK_SECONDS)
        except Timeout:
            raise BadFile.at(path, GameError(N_("Another copy of Meeple is writing this file."))) from None
    try:
        yield
    finally:
        lock.release()


def set_aside(path: Path) -> Path:
    """Keep a damaged file under another name."""
    from engine.storage.saving import unused_path

    try:
        return path.rename(unused_path(path.with_name(f"{path.stem}.damaged{path.suffix}")))
    except OSError as error:
        raise BadFile.at(path, system_fault(error)) from None
