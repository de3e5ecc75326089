"""Which of the saved games the browser shows."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from engine.index.entry import Entry
from engine.registry import game_names
from tui.archive.library import folded
from tui.archive.wording import game_title
from tui.i18n import N_
from tui.kit.field import TextField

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

    def by_state(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        found = list(entries)
        if words := folded(self.words.text).split():
            titles = {game: game_title(game) for game in game_names()}
            found = [entry for entry in found if _has_words(entry, titles.get(entry.game, ""), words)]
        return {state: [*filter(fits, found)] for state, fits in STATES.items()}


def _has_words(entry: Entry, game_title: str, words: list[str]) -> bool:
    file = entry.path.rpartition(os.sep)[2]
    text = folded(" ".join([entry.game, game_title, entry.title, entry.names, entry.date[:10], file]))
    return all(word in text for word in words)
