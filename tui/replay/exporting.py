"""Asks where an export should go, and writes it there. No file is ever overwritten."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import BadFile, GameError
from engine.storage.saving import unused_path
from engine.storage.textfiles import write_atomically
from tui.kit.dialogs import Prompt
from tui.kit.field import TextField
from tui.prefs.folders import typed_path
from tui.replay.exports import position_text, text_log, turn_start
from tui.replay.svg import page_svg
from tui.words.i18n import N_, _
from tui.words.line import Words
from tui.words.wording import say

if TYPE_CHECKING:
    from tui.table.page import Table


def _ask(table: "Table", question: Words, name: str, text: Callable[[], str]) -> None:
    """Nothing from the record but the game's own name enters the name that is proposed."""
    proposal = unused_path(Path(f"{table.match.game.name}-{name}"))

    def write(typed: str) -> None:
        path = typed_path(typed, proposal.suffix)
        if not typed:
            raise GameError(N_("Type a name for the file."))
        if os.path.lexists(path):
            raise BadFile.at(path, GameError(N_("The file exists already, and is left as it is.")))
        write_atomically(path, text())
        table.notice(say("Saved as {file}.", file=path.absolute()), "good")

    table.open_dialog(Prompt(_("Export"), question, TextField(str(proposal), 1000), write))


def _log(table: "Table") -> None:
    _ask(table, _("Name a new file for the log of the whole game."), "log.txt", lambda: text_log(table.match))


def _picture(table: "Table") -> None:
    table.jump()
    size = (table.app.size[0], table.app.size[1])
    question, name = _("Name a new file for a picture of this moment."), f"move-{table.session.shown}.svg"
    _ask(table, question, name, lambda: page_svg(table, size, _(table.match.game.title)))


def _position(table: "Table") -> None:
    match = table.match
    start = turn_start(match, table.session.length)
    question = say(
        "Name a new file for the start of this turn. To play it: meeple play {game} --position FILE",
        game=match.game.name,
    )
    _ask(table, question, f"position-{start}.json", lambda: position_text(match, start))


EXPORTS: tuple[tuple[str, Callable[["Table"], None]], ...] = (
    (N_("The game as a text log"), _log),
    (N_("This moment as a picture (SVG)"), _picture),
    (N_("This turn as a position"), _position),
)
