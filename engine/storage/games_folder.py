"""The folder of saved games, with links to those kept elsewhere and a bin for the deleted."""

import json
import os
import shutil
import sys
import time
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import BadFile
from engine.record import Record
from engine.record_file import read_record
from engine.storage.forwarding import read_notes, version_key
from engine.storage.locks import lock_file, remove_free_locks
from engine.storage.saving import SaveFile
from engine.storage.textfiles import blaming, move_file, read_json, write_atomically
from engine.validation import validated

LINK_VERSION = 1
BIN_DAYS = 30
_LINK_BYTES = 100_000
_LATEST = 2**63 - 1


if sys.platform == "win32":
    # Unlike a file's date, the time of its last change is not set by the program that writes it.
    # On Windows `st_ctime` is when the file was made, and Python has no call for the change.
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateFileW.restype = wintypes.HANDLE
    _READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING, _BASIC_INFO = 0x80, 7, 3, 0

    def change_time(path: str, status: os.stat_result) -> int:
        opened = _kernel.CreateFileW(path, _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        handle, info = wintypes.HANDLE(opened), (ctypes.c_int64 * 5)()  # Made, read, written, changed, flags
        _kernel.GetFileInformationByHandleEx(handle, _BASIC_INFO, info, ctypes.sizeof(info))
        _kernel.CloseHandle(handle)
        return int(info[3])

else:

    def change_time(path: str, status: os.stat_result) -> int:
        return status.st_ctime_ns


class GameFile(NamedTuple):
    """Tuples sort from the file changed longest ago to the latest."""

    modified: int
    path: str
    stamp: str
    """Changes whenever the file does."""


def _game_file(path: str) -> GameFile:
    status = os.stat(path)  # noqa: PTH116 - quicker. What a folder's listing says can be stale on Windows.
    modified = min(max(status.st_mtime_ns, 0), _LATEST)
    return GameFile(modified, path, f"{status.st_ino} {status.st_size} {change_time(path, status)}")


def _target(link: str) -> str | None:
    try:
        data = read_json(Path(link), _LINK_BYTES)
    except BadFile:
        return None
    path = data.get("path") if isinstance(data, dict) else None
    return path if isinstance(path, str) else None


class GamesFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.bin = self.folder / "deleted"

    def files(self) -> list[GameFile]:
        """Every JSON file here and every linked one that can be reached, the latest first.

        A game that went on in another file is listed as that file.
        """
        found = self._listed()
        if forwards := self._forwards():
            for target in forwards.values():
                with suppress(OSError):
                    found[str(target)] = _game_file(str(target))
            found = {path: file for path, file in found.items() if version_key(path) not in forwards}
        return sorted(found.values(), reverse=True)

    def _listed(self) -> dict[str, GameFile]:
        found: dict[str, GameFile] = {}
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                try:
                    suffix = entry.name[-5:].lower()
                    if suffix == ".json" and entry.name[0] != "." and entry.is_file():
                        found[entry.path] = _game_file(entry.path)
                    elif suffix == ".link" and (path := _target(entry.path)) and Path(path).is_file():
                        found[path] = _game_file(path)
                except OSError:
                    continue  # It went while the folder was being read.
        return found

    def _forwards(self) -> dict[str, Path]:
        notes = read_notes(self.folder)
        return {note.stale: note.target for note in notes if os.path.isfile(note.target)}  # noqa: PTH113 - it never raises

    def current(self, path: Path) -> Path:
        """The file in which this one's game went on, or else itself."""
        forwards = self._forwards()
        while later := forwards.pop(version_key(path), None):
            path = later
        return path

    def left_behind(self, path: Path) -> list[Path]:
        """The stale files whose game went on in this one."""
        forwards, real = self._forwards(), Path(os.path.realpath(path))
        stale = [Path(old) for old in self._listed() if version_key(old) in forwards] if forwards else []
        return [old for old in stale if self.current(old) == real]

    def is_rescue(self, path: Path) -> bool:
        return Path(os.path.realpath(path)) in self._forwards().values()

    def out_of_reach(self, path: Path) -> Path | None:
        """For a `current` file, the one with its later moves, as on a drive that is unplugged."""
        key = version_key(path)
        return next((note.target for note in read_notes(self.folder) if note.stale == key), None)

    def claim(self, path: Path, *, new: bool = False) -> SaveFile:
        """The file of a game about to be played, here or elsewhere. Saving it makes it the latest."""
        files = self.files()
        here = f"{self.folder}{os.sep}"
        remove_free_locks(lock_file(Path(file.path)) for file in files if not file.path.startswith(here))
        return SaveFile(path, new=new, dated_after=files[0].modified if files else 0)

    def holds(self, path: Path) -> bool:
        """Whether the file lies in the folder itself, where it needs no link."""
        here = Path(os.path.realpath(path.parent)) == self.folder
        return here and path.suffix.lower() == ".json" and not path.name.startswith(".")

    def _link(self, path: Path) -> Path:
        return self.folder / f"{sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]}.link"

    def remember(self, path: Path) -> None:
        """List a file that lies elsewhere. The link is no part of the index, so it outlives that."""
        real = Path(os.path.realpath(path))
        if not (self.holds(path) or self.holds(real)) and _target(str(link := self._link(real))) != str(real):
            write_atomically(link, json.dumps({"version": LINK_VERSION, "path": str(real)}) + "\n")

    def rename(self, path: Path, title: str) -> None:
        """Give a game a title, or none. The file keeps its name, and its place among the latest."""
        with closing(SaveFile(path)) as file:
            record = read_record(path)
            head: dict[str, object] = {"game": record.game, "players": [], "title": title or None}
            with blaming(path):
                before = path.stat()
            file.save(record.model_copy(update={"title": validated(Record, head, BadFile).title}))
            with suppress(OSError):
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def delete(self, path: Path) -> None:
        """Move a game to the bin. Of one kept elsewhere, only the link goes."""
        with closing(SaveFile(path)):
            for stale in self.left_behind(path):
                self._to_bin(stale)
            for note in read_notes(self.folder):
                if note.target == Path(os.path.realpath(path)):
                    self.remember(path)
                    with suppress(OSError):
                        note.file.unlink()
            self._to_bin(path)

    def _to_bin(self, path: Path) -> None:
        source = self.folder / path.name if self.holds(path) else self._link(path)
        binned = self._binned()
        # After the one deleted last, even if the clock has been set back.
        when = max([time.time_ns(), *(int(old.parent.name) + 1 for old in binned[-1:])])
        move_file(source, self.bin / str(when) / source.name)
        cutoff = time.time_ns() - BIN_DAYS * 86_400 * 10**9
        for old in binned:
            if int(old.parent.name) < cutoff:
                shutil.rmtree(old.parent, ignore_errors=True)

    def _binned(self) -> list[Path]:
        files = [file for file in self.bin.glob("*/*") if file.parent.name.isdecimal()]
        return sorted(files, key=lambda file: int(file.parent.name))

    def can_restore(self) -> bool:
        return bool(self._binned())

    def restore(self) -> Path | None:
        """Bring back the game deleted last, in this run or an earlier one."""
        for source in self._binned()[-1:]:
            home = move_file(source, self.folder / source.name)
            with suppress(OSError):
                source.parent.rmdir()
            return Path(_target(str(home)) or home) if home.suffix == ".link" else home
        return None
