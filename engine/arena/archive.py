"""The folder that a run saves records to. No file in it is ever overwritten."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from engine.core.errors import BadFile
from engine.storage.disk import make_folder
from engine.storage.textfiles import system_fault, write_atomically


class Archive:
    def __init__(self, folder: Path, game: str, seed: int) -> None:
        self.folder = folder
        self.prefix = f"{game}-{seed}"

    def check(self) -> None:
        """Refuse a folder that cannot be written, before any game is played."""
        try:
            make_folder(self.folder)
            TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise BadFile.at(self.folder, system_fault(error)) from None

    def save(self, number: int, text: str) -> Path:
        path = self._claim(f"{self.prefix}-{number:06}")
        try:
            write_atomically(path, text)
        except BaseException:
            with suppress(OSError):
                path.unlink()
            raise
        return path

    def _claim(self, stem: str) -> Path:
        """Create the file, since another run may be choosing names in this folder too."""
        for copy in count(1):
            path = self.folder / (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json")
            try:
                path.open("x").close()
            except FileExistsError:
                continue
            except OSError as error:
                raise BadFile.at(path, system_fault(error)) from None
            break
        return path
