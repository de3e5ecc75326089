"""The saved games: finding one, and what can be done with it."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from engine.record import MAX_NAME
from engine.record_file import open_match
from engine.storage.index_entry import Entry
from tui.play.archive.opening import OpenFile, open_game
from tui.play.archive.reading import Reading
from tui.play.archive.wording import bad_move, cpu_name, game_title, outcome_words, players_words
from tui.play.inputs import PickOne, Text
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice, Notice, Prompt, Question, menu
from tui.play.replay.session import ReplaySession
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import local_time, say

REPLAY = Key("saved.replay", "w", N_("replay"))
REVIEW = Key("saved.review", "r", N_("review"))
RENAME = Key("saved.rename", "n f2", N_("rename"))
DELETE = Key("saved.delete", "d delete", N_("delete"))
RESTORE = Key("saved.restore", "u", N_("undo delete"))
OPEN_FILE = Key("saved.open", "o", N_("open a file"))

STATES: dict[str, Callable[[Entry], bool]] = {
    N_("All"): lambda entry: True,
    N_("Unfinished"): lambda entry: not (entry.finished or entry.fault),
    N_("Finished"): lambda entry: entry.finished,
    N_("Damaged"): lambda entry: entry.fault is not None,
}
LISTED = 10
"""How many games a question lists at a time."""


def _text(entry: Entry, title: Callable[[str], str], name: Callable[[str], str]) -> str:
    """As it is stored, and as the list shows it."""
    shown = [title(entry.game), *map(name, entry.names.splitlines()), local_time(entry.date)[:10]]
    return folded(" ".join([entry.game, entry.title, entry.names, entry.path.rpartition(os.sep)[2], *shown]))


class SavedGames(Reading):
    def __init__(self) -> None:
        super().__init__()
        self.folder = self.game_index.folder
        self.state, self.words = next(iter(STATES)), ""
        """Each word must be found in a game's name, its title, its players, its date or its file's name."""
        self.found: dict[str, list[Entry]] = {state: [] for state in STATES}
        self.restored: str | None = None
        """The file that was last brought back."""
        self._can_restore, self._first = self.folder.can_restore(), 0
        self._texts: dict[Entry, str] = {}
        """What is searched, for the entries last filtered. Making it is most of a search's work."""

    @property
    def rows(self) -> list[Entry]:
        return self.found[self.state]

    def entries_changed(self) -> None:
        found = list(self.game_index.entries)
        if words := folded(self.words).split():
            title, name = cache(game_title), cache(cpu_name)
            self._texts = {entry: self._texts.get(entry) or _text(entry, title, name) for entry in found}
            found = [entry for entry, text in self._texts.items() if all(word in text for word in words)]
        self.found = {state: [*filter(fits, found)] for state, fits in STATES.items()}

    def select(self, state: str, words: str) -> None:
        self.state, self.words, self._first = state, words, 0
        self.entries_changed()

    def nothing_found(self) -> list[str]:
        if self.game_index.entries:
            return [_("No saved game matches.")]
        if self.loading:
            return [_("Reading the saved games…")]
        advice = _("Every game that you play is saved by itself, move by move, and appears here.")
        return [_("There are no saved games yet."), advice]

    def states(self) -> list[tuple[str, Line]]:
        shown = (it for it in STATES if it != "Damaged" or self.found[it] or it == self.state)
        return [(state, Line(_(state), f" {len(self.found[state]):,}")) for state in shown]

    def choices_for(self, entry: Entry) -> list[Choice]:
        path = Path(entry.path)
        opening, delete = partial(open_game, path), Choice(DELETE, partial(self._delete, entry), commits=True)
        if entry.fault:
            return [Choice(CONFIRM, opening, _("open a copy")), delete] if bad_move(entry.fault) else [delete]
        ask = _("A title for this game. With none, the list shows its players.")
        return [
            Choice(CONFIRM, opening, _("replay") if entry.finished else _("go on")),
            Choice(REPLAY, lambda: ReplaySession(open_match(path)), listed=not entry.finished),
            Choice(REVIEW, lambda: ReplaySession(open_match(path), review=True)),
            Choice(
                RENAME,
                partial(Prompt, _("Rename"), ask, partial(self.folder.rename, path), entry.title, MAX_NAME),
            ),
            delete,
        ]

    def own_choices(self) -> list[Choice]:
        return [*[Choice(RESTORE, self._restore)] * self._can_restore, Choice(OPEN_FILE, OpenFile)]

    def question(self) -> Question:
        if self.loading:
            return Question("saved", _("Reading the saved games…"))
        end = self._first + LISTED
        games = [
            Choice(
                f"game-{index}",
                partial(menu, players_words(entry), self.choices_for(entry)),
                Line.join(
                    ", ", filter(None, [local_time(entry.date), game_title(entry.game), players_words(entry)])
                ),
                note=outcome_words(entry),
            )
            for index, entry in enumerate(self.rows[self._first : end])
        ]
        if len(self.rows) > LISTED:
            games.append(
                Choice("more", partial(setattr, self, "_first", end * (end < len(self.rows))), _("More…"))
            )
        state = PickOne("state", _("Show"), self.states(), self.state, partial(self.select, words=self.words))
        words = Text("filter", _("name, game or date"), self.words, partial(self.select, self.state), 60)
        lines = [] if self.rows else self.nothing_found()
        return Question("saved", _("Saved games"), lines, [*games, state, words, *self.own_choices()])

    def _delete(self, entry: Entry) -> Notice:
        self.folder.delete(path := Path(entry.path))
        self._can_restore = True
        self.found = {state: [row for row in rows if row is not entry] for state, rows in self.found.items()}
        self.resumed()
        if self.folder.holds(path):
            return Notice(_("Deleted. You can bring it back."), "gold")
        return Notice(
            say("Taken off the list; {file} itself is kept. You can bring it back.", file=path), "gold"
        )

    def _restore(self) -> Notice:
        try:
            self.restored = str(self.folder.restore())
        finally:
            self._can_restore = self.folder.can_restore()
        self.resumed()
        return Notice(_("The game is back."), "good")
