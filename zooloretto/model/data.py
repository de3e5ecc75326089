"""Reads the figures in `rules/zooloretto`.

pydantic takes longer to import than the whole game may, so the files are checked against their
models by the tests, and here only when reading them goes wrong.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.core.data import RULES_FOLDER
from engine.core.errors import BadSetup
from engine.core.phrases import N_

FOLDER = RULES_FOLDER / "zooloretto"


@contextmanager
def figures(name: str) -> Iterator[dict[str, Any]]:
    """A data file's contents. A fault met while using them is reported as the file's."""
    path = FOLDER / name
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadSetup(N_("{file} cannot be read: {cause}"), file=path, cause=error) from None
    try:
        yield data
    except (LookupError, TypeError, ValueError):
        from zooloretto.formats.schema import check_figures

        check_figures(name, data)
        raise
