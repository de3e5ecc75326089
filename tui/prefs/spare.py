"""A JSON file with a spare copy, which stands in for it when it is damaged."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.core.errors import BadFile, GameError
from engine.storage.textfiles import MAX_BYTES, read_json, set_aside, write_atomically
from tui.prefs.settings.tomlfile import NEWER_FORMAT

Content = TypeVar("Content")


def spare_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}.spare{path.suffix}")


class SparedFile(Generic[Content]):
    """As it is when this is made. Hold `sole_writer` from then until `write`."""

    def __init__(self, path: Path, parse: Callable[[Any], Content], limit: int = MAX_BYTES) -> None:
        self.path = path
        self.content: Content | None = None
        """None if there is no file, or no copy can be read."""
        self.fault: BadFile | None = None
        """What is wrong with the file itself."""
        for file in (path, spare_of(path)) if os.path.lexists(path) else ():
            try:
                self.content = parse(read_json(file, limit))
                break
            except GameError as error:
                self.fault = self.fault or (error if isinstance(error, BadFile) else BadFile.at(file, error))

    def write(self, data: object, *, private: bool = False) -> None:
        """A damaged file is set aside, never overwritten, and one in a newer format is left alone."""
        if self.fault and self.fault.cause.template == NEWER_FORMAT:
            raise self.fault
        text = json.dumps(data, ensure_ascii=False, indent=2) + "\n"
        # First, so that a full disk stops this while the damaged file still leads to its spare.
        write_atomically(spare_of(self.path), text, private=private)
        if self.fault:
            set_aside(self.path)
        write_atomically(self.path, text, private=private)
