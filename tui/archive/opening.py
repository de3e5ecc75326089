"""The page that a saved game opens on."""

from pathlib import Path

from engine.core.errors import BadFile
from engine.match import Match
from engine.record import now
from engine.record_file import open_match, read_record, salvage
from tui.kit.page import Page
from tui.play.autosave import new_path, save_copy
from tui.play.latest import current_file, remember
from tui.play.local import LocalSession
from tui.replay import replay_table
from tui.table.home import HomeTable


def open_game(path: Path) -> Page:
    """The table of an unfinished game, or the replay of a finished one."""
    match = open_match(path := current_file(path))
    if not match.over:
        return HomeTable(LocalSession.resume(path))
    remember(path)
    return replay_table(match)


def open_copy(path: Path) -> Page:
    """The good moves of a record with a bad one, as a saved game of their own."""
    match = salvage(read_record(path))
    if not match.over:
        return HomeTable(LocalSession.begin(match))
    _keep(match)
    return replay_table(match)


def _keep(match: Match) -> None:
    match.amend(updated=match.header.updated or now())
    try:
        save_copy(match, new_path(match))
    except BadFile:
        return  # It can still be watched, and copied again another time.
