"""What the games' views share."""

from operator import attrgetter
from typing import Any


def of_state(path: str) -> Any:
    """A read-only member of a view, which is this field of its `_state`."""
    return property(attrgetter(f"_state.{path}"))
