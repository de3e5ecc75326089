"""Reads many records on several cores.

The readers are plain subprocesses: a process pool would fork a screen's threads, or need its real stderr.
They wait when their pipe is full, so a reading that is paused uses no processor.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stdout, suppress
from itertools import chain, zip_longest

from engine.storage.games_folder import GameFile
from engine.storage.index_entry import Entry, read_entry

WORTH_A_PROCESS = 200
"""About as many files can be read in the time that a process takes to start."""
MOST_READERS = 8


def read_entries(files: Sequence[GameFile]) -> Iterator[Entry]:
    """In their order. The first are read here and at once, so that a list has something to show."""
    yield from map(read_entry, files[:WORTH_A_PROCESS])
    rest = files[WORTH_A_PROCESS:]
    count = max(1, min(os.cpu_count() or 1, MOST_READERS, len(rest) // WORTH_A_PROCESS))
    shares = [map(read_entry, rest[::count]), *(_read_apart(rest[n::count]) for n in range(1, count))]
    yield from filter(None, chain.from_iterable(zip_longest(*shares)))


def _read_apart(files: Sequence[GameFile]) -> Iterator[Entry]:
    """What the other process does not deliver is read here: a damaged file, or all if it dies."""
    done, command, pipe = 0, [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with (
        suppress(OSError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as reader,
    ):
        assert reader.stdin and reader.stdout
        with closing(reader.stdin):
            pickle.dump(files, reader.stdin)
        for file in files:
            yield pickle.load(reader.stdout) or read_entry(file)
            done += 1
    yield from map(read_entry, files[done:])


def main() -> None:
    answers = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # A game's package may print.
        for entry in map(read_entry, pickle.load(sys.stdin.buffer)):
            pickle.dump(None if entry.fault else entry, answers)
            answers.flush()


if __name__ == "__main__":
    main()
