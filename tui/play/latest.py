"""The game that Continue goes on with."""

import os
from contextlib import suppress
from pathlib import Path

from engine.core.errors import BadFile
from engine.record_file import open_match
from engine.storage.games_folder import GamesFolder
from engine.storage.saving import SaveFile
from tui.prefs.folders import games_folder

_HEAD_BYTES = 8192
_RESULT_LINE = b'\n  "result": {'


def claim(path: Path, *, new: bool = False) -> SaveFile:
    """The file of a game about to be played. Once it is saved it is the latest, whatever the clock says."""
    return GamesFolder(games_folder()).claim(path, new=new)


def remember(path: Path) -> None:
    """Count a game that is saved outside the games folder among the user's own."""
    with suppress(BadFile):
        GamesFolder(games_folder()).remember(path)


def current_file(path: Path) -> Path:
    """Where the game went on, if this file could not be written."""
    return GamesFolder(games_folder()).current(path)


def latest_unfinished() -> Path | None:
    """The sound, unfinished game that was saved last. It needs no index, so a lost one cannot slow it."""
    for file in GamesFolder(games_folder()).files():
        if not _shows_result(file.path):
            with suppress(BadFile):
                if not open_match(file.path).over:
                    return Path(file.path)
    return None


def _shows_result(path: str) -> bool:
    """Meeple writes the result ahead of the moves, so its finished games need not be read to the end."""
    try:
        file = os.open(path, os.O_RDONLY)
        try:
            return _RESULT_LINE in os.read(file, _HEAD_BYTES)
        finally:
            os.close(file)
    except OSError:
        return False
