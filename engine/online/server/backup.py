"""Copies what a server keeps, whether it is running or not."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.online.server.certificate import own_files
from engine.online.server.database import check_file, opening_fault


def back_up(data: Path, folder: Path) -> Path:
    """The copy of the file is one moment's state. The certificates go with it, so join lines stay valid."""
    copy, blamed = folder / data.name, data
    try:
        data.stat()
        with closing(sqlite3.connect(data)) as source:
            check_file(source)
            blamed = folder
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise GameError(N_("This folder is not empty. Name a new one for each backup."))
            with TemporaryDirectory(dir=folder) as unfinished:
                (draft := Path(unfinished, data.name)).touch(0o600)
                with closing(sqlite3.connect(draft)) as target:
                    source.backup(target)
                for path in filter(Path.exists, own_files(data)):
                    shutil.copy(path, folder)
                draft.rename(copy)
    except (OSError, sqlite3.Error, GameError) as error:
        raise BadFile.at(blamed, opening_fault(error)) from None
    return copy
