"""Lets bots from different folders share a process, each importing its own neighbours.

Python keeps one module of each name, so a folder's modules are put aside while another folder's bot runs.
"""

import site
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import entry_points
from threading import RLock
from types import ModuleType


def _is_installed(name: str) -> bool:
    games = [entry.module.partition(".")[0] for entry in entry_points(group="meeple.games")]
    if name in {*sys.stdlib_module_names, "engine", "rules", "tui", *games}:
        return True
    return PathFinder.find_spec(name, [*site.getsitepackages(), site.getusersitepackages()]) is not None


class _NeighbourFinder:
    def __init__(self) -> None:
        self._lock = RLock()
        self._running: str | None = None
        self._folder: str | None = None
        """Whose modules are in `sys.modules`. They stay there between its bots' moves."""
        self._added_to_path = False
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._aside: dict[str, dict[str, ModuleType]] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (folder := self._running) is None:
            return None
        if "." in name:
            if name.partition(".")[0] in self._names[folder]:
                self._names[folder].add(name)
            return None
        spec = PathFinder.find_spec(name, [folder])
        if spec is None or _is_installed(name):
            return None
        if spec.origin is None and (anywhere := PathFinder.find_spec(name)) and anywhere.origin:
            return None  # A folder with no __init__.py hides no module.
        self._names[folder].add(name)
        return spec

    def _change_to(self, folder: str) -> None:
        if (old := self._folder) == folder:
            return
        if old is None:
            sys.meta_path.insert(0, self)
        else:
            names = [name for name in self._names[old] if name in sys.modules]
            self._aside[old] = {name: sys.modules.pop(name) for name in names}
            if self._added_to_path and old in sys.path:
                sys.path.remove(old)
        sys.modules.update(self._aside.pop(folder, {}))
        self._folder, self._added_to_path = folder, folder not in sys.path
        if self._added_to_path:
            sys.path.append(folder)  # For the threads and processes that a bot starts.

    @contextmanager
    def importing_from(self, folder: str) -> Iterator[None]:
        """A bot's code runs inside this, one thread at a time. It may call on another bot."""
        with self._lock:
            caller, self._running = self._running, folder
            try:
                self._change_to(folder)
                yield
            finally:
                self._running = caller
                self._change_to(caller or folder)


importing_from = _NeighbourFinder().importing_from
