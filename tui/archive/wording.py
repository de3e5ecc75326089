"""How names, dates, scores and marks read in lists of games."""

from collections.abc import Sequence

from engine.core.errors import BadSetup
from engine.core.registry import load_game
from tui.players.cast import local_name
from tui.players.characters import CHARACTERS
from tui.table.figures import Figures
from tui.table.plugin import load_plugin
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import say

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
        return load_plugin(game).figures()
    except BadSetup:
        return Figures()


def score_words(game: str, score: float) -> str:
    return figures_of(game).score(score)


def not_rated(marks: Sequence[str]) -> Line:
    return say("Not rated: {reasons}", reasons=Line.join(_(", "), [_(_MARKS[mark]) for mark in marks]))
