"""Keeps the index in step with the records, which are the source of truth."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic

from engine.storage.games_folder import GamesFolder
from engine.storage.index_database import Database
from engine.storage.index_entry import Entry
from engine.storage.index_readers import read_entries

FIRST_BATCH_SECONDS = 0.1
BATCH_SECONDS = 0.5


class GameIndex:
    def __init__(self, folder: GamesFolder, index: Path) -> None:
        self.folder, self._database = folder, Database(index)
        self.entries: list[Entry] = []
        """The latest first. The list is replaced and never changed, so another thread may read it."""
        self._known: dict[str, Entry] | None = None

    def refresh(self) -> Iterator[tuple[int, int]]:
        """Read the files that are new or changed, the latest first.

        Whenever `entries` has more to show, this yields how many files are read and how many need it.
        It may be dropped at any such point, and the next run goes on from there.
        """
        if self._known is None:
            self._known = {entry.path: entry for entry in self._database.load()}
        old, files = self._known, self.folder.files()
        self._known = known = {}
        unread = []
        for file in files:
            # A changed file keeps its old entry until it is read, so that it never drops out of a list.
            if entry := old.get(file.path):
                known[file.path] = entry
            if not entry or (entry.stamp, entry.modified) != (file.stamp, file.modified):
                unread.append(file)
        self._publish(known)
        yield 0, len(unread)
        self._database.store((), old.keys() - known.keys())
        batch, due = [], monotonic() + FIRST_BATCH_SECONDS
        for done, entry in enumerate(read_entries(unread), 1):
            known[entry.path] = entry
            # A fault is not stored: it may pass, with a permission or a newer Meeple.
            batch += [] if entry.fault else [entry]
            if monotonic() > due or done == len(unread):
                self._database.store(batch)
                self._publish(known)
                yield done, len(unread)
                batch, due = [], monotonic() + BATCH_SECONDS

    def _publish(self, known: dict[str, Entry]) -> None:
        self.entries = sorted(known.values(), key=_age, reverse=True)


def _age(entry: Entry) -> tuple[str, int, str]:
    return entry.date, entry.modified, entry.path


def counted(entries: Iterable[Entry]) -> list[Entry]:
    """The finished games, oldest first, each of them once however many copies there are.

    Of copies that were played on to different ends, the first to finish counts.
    """
    finished = sorted((entry for entry in entries if entry.finished), key=_age)
    games: dict[str, Entry] = {}
    for entry in finished:
        if entry.identity and (entry.identity not in games or _is_better(entry, games[entry.identity])):
            games[entry.identity] = entry
    seen = {entry.fingerprint for entry in finished if entry.identity}
    nameless = []
    for entry in finished:
        if entry.fingerprint not in seen:
            seen.add(entry.fingerprint)
            nameless.append(entry)
    return sorted([*games.values(), *nameless], key=_age)


def _is_better(entry: Entry, other: Entry) -> bool:
    return "salvaged" in other.details.marks and "salvaged" not in entry.details.marks
