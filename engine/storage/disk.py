"""Changes to the disk that are made whole or not at all, and that outlast a power cut once they return."""

import errno
import os
import re
import secrets
import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

DRAFT_SECONDS = 60
"""No write takes this long, so an older draft was left by a killed program."""
_DRAFT = re.compile(r"\.meeple-[0-9a-f]{12}\.tmp")
_PAUSES = (0.002, 0.008, 0.04)


def unused_path(path: Path) -> Path:
    """The path, or the first of `name-2.json`, `name-3.json`... that does not exist."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There fsync stops short of the drive's own cache.
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def flush_name(path: Path) -> None:
    """Put a new, renamed or removed name on the disk. It is part of the folder, and not of the file."""
    try:
        # Windows opens no folder. Flushing the file writes out the journal that holds its name.
        descriptor = (
            os.open(path, os.O_RDWR) if sys.platform == "win32" else os.open(path.parent, os.O_RDONLY)
        )
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno in (errno.EIO, errno.ENOSPC):  # Any other means that this cannot be asked for here.
            raise


def make_folder(folder: Path) -> None:
    missing = [level for level in (folder, *folder.parents) if not os.path.lexists(level)]
    folder.mkdir(parents=True, exist_ok=True)
    for level in missing:
        flush_name(level)


def move(source: Path, target: Path) -> None:
    make_folder(target.parent)
    source.rename(target)
    flush_name(target)
    flush_name(source)


def replace_file(path: Path, data: bytes, *, private: bool = False, dated_after: int = 0) -> None:
    """A crash leaves either the old bytes or the new. `dated_after` is a time that the file's must pass."""
    make_folder(path.parent)
    _remove_drafts_once(path.parent)
    draft = path.with_name(f".meeple-{secrets.token_hex(6)}.tmp")
    try:
        draft.touch(0o600 if private else 0o666)
        _write(draft, data, dated_after)
        if sys.platform != "win32" and not private:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
        if not _renamed(draft, path):
            # While the file is half written, a whole copy lies beside it where its owner will find it.
            with path.open("r+b"):
                move(draft, spare := unused_path(path))
            _write(path, data, dated_after)
            draft = spare
    finally:
        with suppress(OSError):
            draft.unlink()
    flush_name(path)


def _write(path: Path, data: bytes, dated_after: int) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        for step in (10**6, 2 * 10**9):  # The coarsest file systems count in two seconds.
            if dated_after and os.fstat(file.fileno()).st_mtime_ns <= dated_after:
                with suppress(OSError, OverflowError):
                    os.utime(path, ns=(dated_after + step,) * 2)
        _flush(file.fileno())


def _renamed(draft: Path, path: Path) -> bool:
    """Windows renames nothing over a file that is open. A virus scanner soon lets go; a viewer does not."""
    for pause in _PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return True
    return False


def names_in(folder: Path, pattern: re.Pattern[str]) -> list[Path]:
    try:
        return [folder / name for name in os.listdir(folder) if pattern.fullmatch(name)]  # noqa: PTH208 - quicker
    except OSError:
        return []


def remove_drafts(folder: Path, pattern: re.Pattern[str] = _DRAFT) -> None:
    for draft in names_in(folder, pattern):
        with suppress(OSError):
            if abs(time.time() - draft.stat().st_ctime) > DRAFT_SECONDS:
                draft.unlink()


_remove_drafts_once = lru_cache(maxsize=64)(remove_drafts)
