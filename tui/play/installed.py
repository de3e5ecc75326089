"""The games that have a table here."""

import sys
from functools import lru_cache
from importlib.metadata import EntryPoints, entry_points

GROUP = "meeple.tables"


@lru_cache(maxsize=1)
def _installed(_path: tuple[str, ...]) -> EntryPoints:
    """Kept while the import path is the same, since looking reads a file of every installed package."""
    return entry_points(group=GROUP)


def tables() -> EntryPoints:
    return _installed(tuple(sys.path))


def table_names() -> list[str]:
    return sorted(tables().names)
