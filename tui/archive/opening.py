"""The page that a saved game opens on."""

from contextlib import closing
from pathlib import Path

from engine.core.errors import BadFile
from engine.match import Match
from engine.record import now
from engine.record_file import open_match, read_record, salvage
from tui.kit.page import Page
from tui.play.latest import remember
from tui.play.local import LocalSession, new_save_file
from tui.replay import replay_table
from tui.table.page import Table


def open_game(path: Path) -> Page:
    """The table of an unfinished game, or the replay of a finished one."""
    match = open_match(path)
    if not match.over:
        return Table(LocalSession.resume(path))
    remember(path)
    return replay_table(match)


def open_copy(path: Path) -> Page:
    """The good moves of a record with a bad one, as a saved game of their own."""
    match = salvage(read_record(path))
    if not match.over:
        return Table(LocalSession.begin(match))
    _keep(match)
    return replay_table(match)


def _keep(match: Match) -> None:
    match.amend(updated=match.header.updated or now())
    try:
        with closing(new_save_file(match)) as file:
            file.save(match.record())
    except BadFile:
        return  # It can still be watched, and copied again another time.
