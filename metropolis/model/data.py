"""Reads the board and the decks from `rules/metropolis`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from engine.core.data import RULES_FOLDER

T = TypeVar("T")

FOLDER = RULES_FOLDER / "metropolis"


def load(path: Path, build: Callable[[Any], T]) -> T:
    """What `build` makes of a data file.

    The tests hold the shipped files to their schema. Pydantic is too slow for start-up, so here it
    is only called on to say what is wrong with a file that cannot be used.
    """
    try:
        return build(json.loads(path.read_bytes()))
    except (LookupError, TypeError, ValueError):
        from metropolis.formats.schema import check_file

        check_file(path)
        raise
