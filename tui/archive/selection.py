"""Which of the saved games the browser shows."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from engine.storage.index_entry import Entry
from tui.archive.wording import cpu_name, game_title
from tui.kit.field import TextField
from tui.words.i18n import N_
from tui.words.line import folded
from tui.words.wording import local_time

STATES: dict[str, Callable[[Entry], bool]] = {
    N_("All"): lambda entry: True,
    N_("Unfinished"): lambda entry: not (entry.finished or entry.fault),
    N_("Finished"): lambda entry: entry.finished,
    N_("Damaged"): lambda entry: entry.fault is not None,
}


@dataclass
class Selection:
    state: str = next(iter(STATES))
    words: TextField = field(default_factory=lambda: TextField(limit=60))
    """Each must be found in the game's name, its title, its players, its date or its file's name."""
    _texts: dict[Entry, str] = field(default_factory=dict)
    """What is searched, for the entries last filtered. Making it is most of a search's work."""

    def by_state(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        found = list(entries)
        if words := folded(self.words.text).split():
            title, name = cache(game_title), cache(cpu_name)
            self._texts = {entry: self._texts.get(entry) or _text(entry, title, name) for entry in found}
            found = [entry for entry, text in self._texts.items() if all(word in text for word in words)]
        return {state: [*filter(fits, found)] for state, fits in STATES.items()}


def _text(entry: Entry, title: Callable[[str], str], name: Callable[[str], str]) -> str:
    """As it is stored, and as the list shows it."""
    shown = [title(entry.game), *map(name, entry.names.splitlines()), local_time(entry.date)[:10]]
    return folded(" ".join([entry.game, entry.title, entry.names, entry.path.rpartition(os.sep)[2], *shown]))
