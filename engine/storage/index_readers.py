"""Reads many records on several cores."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice, zip_longest

from engine.storage.games_folder import GameFile
from engine.storage.index_entry import Entry, read_entry
from engine.worker import Worker

WORTH_A_PROCESS = 200
"""About as many files can be read in the time that a process takes to start."""
MOST_READERS = 8
AHEAD = 50
"""A reader is given only so many files in advance, so a reading that is paused uses no processor."""


def read_entries(files: Sequence[GameFile]) -> Iterator[Entry]:
    """In their order. The first are read here and at once, so that a list has something to show."""
    yield from map(read_entry, files[:WORTH_A_PROCESS])
    rest = files[WORTH_A_PROCESS:]
    count = max(1, min(os.cpu_count() or 1, MOST_READERS, len(rest) // WORTH_A_PROCESS))
    shares = [map(read_entry, rest[::count]), *(_read_apart(rest[n::count]) for n in range(1, count))]
    yield from filter(None, chain.from_iterable(zip_longest(*shares)))


def _read_apart(files: Sequence[GameFile]) -> Iterator[Entry]:
    """What the other process does not deliver is read here: a damaged file, or all if it dies."""
    done = 0
    with suppress(Exception), closing(Worker()) as reader:
        asked = (reader.submit(_sound_entry, file) for file in files)
        ahead = deque(islice(asked, AHEAD))
        for file in files:
            ahead.extend(islice(asked, 1))
            yield ahead.popleft().result() or read_entry(file)
            done += 1
    yield from map(read_entry, files[done:])


def _sound_entry(file: GameFile) -> Entry | None:
    return None if (entry := read_entry(file)).fault else entry
