"""The squares' names and buildings in few cells. No two names are shortened to the same."""

from functools import lru_cache

from metropolis import SQUARES
from metropolis.model.board import HOTEL
from tui.kit.shorten import head, shortened
from tui.kit.text import cut, width_of
from tui.metropolis.play.names import square_colour
from tui.metropolis.play.skin_file import SHORT_CELLS
from tui.metropolis.play.skins import Skin, skin
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words, styled


@lru_cache(maxsize=64)
def _fitted(names: tuple[tuple[str, str], ...], cells: int, brief: bool, revision: int) -> dict[str, str]:
    wishes = {name: [head(short, cells) if brief else str(cut(name, cells))] for name, short in names}
    return shortened(wishes, cells)


def name_within(square: int, cells: int, of: Skin | None = None) -> str:
    names = (of or skin()).names()
    name = names[square][0]
    return name if width_of(name) <= cells else _fitted(names, cells, False, settings.revision)[name]


def fitted_name(square: int, cells: int) -> Line:
    """A deed's, in its colour."""
    return styled(name_within(square, cells), square_colour(square))


def short_name(square: int, cells: int = SHORT_CELLS, of: Skin | None = None) -> str:
    """For the board: its short name, or else its first word."""
    names = (of or skin()).names()
    name, short = names[square]
    if SQUARES[square].kind == "tax" and name == _(SQUARES[square].name):
        return head(short, cells)  # Classic City's two taxes are told apart by their amounts.
    return _fitted(names, cells, True, settings.revision)[name]


def buildings_mark(houses: int, cells: int = 6) -> Words:
    """A lot's buildings as they stand on the board, in the plainest form that fits."""
    if houses == HOTEL:
        word = styled(_("HOTEL"), "bold bad")
        return word if width_of(word) <= cells else styled("⌂H"[-max(cells, 1) :], "bold bad")
    return styled("⌂" * houses if houses <= cells else f"⌂{houses}", "bold good")
