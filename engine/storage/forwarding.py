"""Notes that say where a game went on when its own file could no longer be written.

The disk is then full or read-only. So a note is an empty file, whose name says it all, and it may lie in
the home or the temporary folder.
"""

import os
import re
import sys
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from engine.core.errors import BadFile
from engine.storage.disk import flush_name, make_folder, names_in
from engine.storage.textfiles import read_text, write_atomically

_NOTE = re.compile(r"[0-9a-f]{16}.*\.moved")


class Note(NamedTuple):
    file: Path
    stale: str
    """The `version_key` of the file that was left behind."""
    target: Path


def rescue_folders() -> list[Path]:
    folders = []
    with suppress(RuntimeError):
        folders.append(Path.home())
    with suppress(OSError):  # No temporary folder can be written.
        folders.append(Path(tempfile.gettempdir()))
    return folders


def is_temporary(path: Path) -> bool:
    try:
        return path.resolve().parent.samefile(tempfile.gettempdir())
    except OSError:
        return False


def _digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:16]


def version_key(path: str | Path) -> str:
    """It changes when the file is saved again, so a note never hides later play."""
    try:
        return _digest(f"{os.path.realpath(path)} {Path(path).stat().st_mtime_ns}")
    except OSError:
        return _digest(str(path))


def _folders(games: Path) -> list[Path]:
    return [games, *(folder / f".meeple-{_digest(str(games))}" for folder in rescue_folders())]


def _is_own(path: Path) -> bool:
    """Anyone can write in the temporary folder."""
    return sys.platform == "win32" or path.lstat().st_uid == os.getuid()


def read_notes(games: Path) -> list[Note]:
    notes = []
    for folder in _folders(games):
        for file in names_in(folder, _NOTE):
            with suppress(OSError, BadFile):
                if folder == games or _is_own(file):
                    target = unquote(file.stem[16:], errors="surrogateescape") or read_text(file)
                    notes.append(Note(file, file.stem[:16], Path(target)))
    return notes


def leave_note(games: Path, stale: Path, target: Path) -> bool:
    """False if there is no place for it."""
    key, place = version_key(stale), os.path.realpath(target)
    name = re.sub(r"[%/\\:]", lambda mark: quote(mark[0], safe=""), place)
    for folder in _folders(games):
        with suppress(OSError):
            make_folder(folder)
            (note := folder / f"{key}{name}.moved").touch()
            flush_name(note)
            return True
        with suppress(BadFile):  # The path may be too long for a name.
            write_atomically(folder / f"{key}.moved", place)
            return True
    return False
