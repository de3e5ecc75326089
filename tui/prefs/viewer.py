"""Whoever is looking. The language, the currency and the skin are theirs, and not the process's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core.errors import GameError

if TYPE_CHECKING:
    from engine.online.server.coach_pool import CoachPool

T = TypeVar("T")
_revisions = count()


@dataclass(eq=False)
class Viewer:
    values: dict[str, Any] = field(default_factory=dict)
    """The settings that are not at their default."""
    at_home: bool = False
    """Whether the machine's files are theirs to read and write."""
    pool: "CoachPool | None" = None
    """Where a server's visitor has their thinking done."""
    locale: str | None = None
    """The language that "auto" means, where that is not the machine's."""
    faults: list[GameError] = field(default_factory=list)
    revision: int = field(default_factory=lambda: next(_revisions))
    """New at every change, and never another viewer's, so that it can key a cache."""
    worked_out: dict[object, Any] = field(default_factory=dict)

    def change(self, values: dict[str, Any]) -> None:
        self.values.update(values)
        self.revision, self.worked_out = next(_revisions), {}

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Whatever is said inside is said to this viewer, also by the tasks that begin there."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


OWNER = Viewer(at_home=True)
"""Who started the program, and looks unless someone else does."""
_current = ContextVar("viewer", default=OWNER)
viewer = _current.get


def per_viewer(work_out: Callable[[], T]) -> Callable[[], T]:
    """Keep the result until the viewer's settings change."""

    @wraps(work_out)
    def kept() -> T:
        known = viewer().worked_out
        if work_out not in known:
            known[work_out] = work_out()
        result: T = known[work_out]
        return result

    return kept
