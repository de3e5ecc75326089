"""The folder that a run saves records to. No file in it is ever overwritten."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from engine.storage.disk import make_folder, unused_path
from engine.storage.textfiles import blaming, write_atomically


class Archive:
    def __init__(self, folder: Path, game: str, seed: int) -> None:
        self.folder = folder
        self.prefix = f"{game}-{seed}"

    def check(self) -> None:
        """Refuse a folder that cannot be written, before any game is played."""
        with blaming(self.folder):
            make_folder(self.folder)
            TemporaryFile(dir=self.folder).close()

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
        while True:
            path = unused_path(self.folder / f"{stem}.json")
            with blaming(path), suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
