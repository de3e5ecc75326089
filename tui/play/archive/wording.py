"""How names, dates, scores and marks read in lists of games."""

from collections.abc import Sequence
from pathlib import Path

from engine.core.errors import BadFile, BadMove, BadSetup, GameError
from engine.core.registry import load_game
from engine.record import HUMAN
from engine.storage.index_entry import Entry, SeatEntry
from tui.play.figures import Figures
from tui.play.plugin import load_game_plugin
from tui.players.cast import bot_name, local_name
from tui.players.characters import CHARACTERS
from tui.players.seating import STRANGER_BOT
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, tell

_MARKS = {
    "undo": N_("undo was used"),
    "hints": N_("hints were used"),
    "position": N_("begun from a set position"),
    "branch": N_("branched from a replay"),
    "salvaged": N_("a copy of a damaged game"),
    "unplayed": N_("ended before everyone had a turn"),
    "stopped": N_("stopped early against CPUs"),
}


def cpu_name(name: str) -> str:
    """A character's own name reads in the current language, as it does at the table."""
    return next((local for character in CHARACTERS if (local := local_name(name, character)) != name), name)


def game_title(game: str) -> str:
    return _(load_game(game).title) if game else ""


def figures_of(game: str) -> Figures:
    """A game that is installed without a table gets the plain ones."""
    try:
        return load_game_plugin(game).figures()
    except BadSetup:
        return Figures()


def not_rated(marks: Sequence[str]) -> Line:
    return say("Not rated: {reasons}", reasons=Line.join(_(", "), [_(_MARKS[mark]) for mark in marks]))


def bad_move(fault: GameError | None) -> BadMove | None:
    return fault.cause if isinstance(fault, BadFile) and isinstance(fault.cause, BadMove) else None


def fault_words(fault: GameError) -> Line:
    """With the file's name, and not its whole path."""
    if isinstance(fault, BadFile):
        fault = BadFile.at(Path(fault.values["file"]).name, fault.cause, fault.values.get("line"))
    return tell(fault)


def what_is_left(fault: GameError) -> Words:
    if move := bad_move(fault):
        return say(
            "A copy can be opened up to move {number:,}. The file is left as it is.", number=move.played
        )
    return _("The file is left as it is.")


def players_words(entry: Entry) -> Words:
    """Of a record with a bad move, only the names are known, and of a worse one only its file's."""
    names = Line.join(", ", [*map(_name, entry.details.seats)] or entry.names.splitlines())
    if entry.title:
        return Line(styled(entry.title, "bold"), "  ", styled(names, "dim"))
    return names or Path(entry.path).name


def outcome_words(entry: Entry) -> Line:
    if isinstance(entry.fault, BadFile):
        return Line("✗ ", tell(entry.fault.cause), style="bad")
    details = entry.details
    mark = styled("* " if details.marks or any(seat.stood_in for seat in details.seats) else "", "gold")
    if not entry.finished:
        return Line(mark, styled(say("round {round}", round=details.round), "info"))
    winners = [
        styled(_name(seat), "bold good" if seat.kind == HUMAN else "")
        for seat in details.seats
        if seat.place == 1
    ]
    return Line(mark, styled("★ ", "gold"), Line.join(", ", winners))


def _name(seat: SeatEntry) -> str:
    if seat.profile and seat.profile.startswith(STRANGER_BOT):
        return bot_name(seat.name)
    return local_name(seat.name) if seat.kind == HUMAN else cpu_name(seat.name)
