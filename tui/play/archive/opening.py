"""What a saved game opens as."""

from contextlib import suppress
from pathlib import Path

from engine.core.errors import BadFile
from engine.record import now
from engine.record_file import open_match, read_record, salvage
from tui.play.archive.wording import bad_move, fault_words, what_is_left
from tui.play.autosave import new_path, save_copy
from tui.play.keys import BACK
from tui.play.latest import current_file, remember
from tui.play.local import LocalSession
from tui.play.questions import Choice, Draft, Prompt, Question, nothing
from tui.play.replay.session import ReplaySession
from tui.prefs.folders import typed_path
from tui.words.i18n import _


def open_game(path: Path) -> Draft:
    """An unfinished game goes on, and a finished one is replayed. A bad move leads to a copy."""
    try:
        match = open_match(path := current_file(path))
    except BadFile as fault:
        if bad_move(fault) is None:
            raise
        choices = [
            Choice("copy", lambda: _open_copy(path), _("Open a copy"), closes=True),
            Choice(BACK, nothing, _("Cancel"), closes=True),
        ]
        return Question(
            "damaged", _("Damaged"), [fault_words(fault), "", what_is_left(fault)], choices, "copy"
        )
    if not match.over:
        return LocalSession.resume(path)
    remember(path)
    return ReplaySession(match)


def _open_copy(path: Path) -> Draft:
    """The good moves, as a saved game of their own."""
    match = salvage(read_record(path))
    if not match.over:
        return LocalSession.begin(match)
    match.amend(updated=match.header.updated or now())
    with suppress(BadFile):  # It can still be watched, and copied again another time.
        save_copy(match, new_path(match))
    return ReplaySession(match)


class OpenFile(Prompt):
    def __init__(self) -> None:
        words = _("Type a name for the file.")
        super().__init__(
            _("Open a file"), words, lambda text: open_game(typed_path(text.strip("'\""))), limit=1000
        )
