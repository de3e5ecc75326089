"""The count of worth at the end of a game (M21), line by line."""

from collections.abc import Mapping
from itertools import count

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.kit.text import cut, short_names
from tui.metropolis.table.panels.base import BoardView, MetropolisPanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

_HEADINGS = (N_("Cash"), N_("Deeds"), N_("Mortg."), N_("Houses"), N_("Worth"))
LEAST_COLUMN, MOST_COLUMN = 8, 11
NAME_COLUMN = 17


def draw_count(
    canvas: Canvas, view: BoardView, places: Mapping[Seat, int | None], counted: int | None = None
) -> int:
    """A row for each seat, with the first `counted` lines and their sum so far. Returns the y after it."""
    game, table = view.game, view.table
    column = min(max((canvas.width - NAME_COLUMN) // len(_HEADINGS), LEAST_COLUMN), MOST_COLUMN)
    cells = [canvas.sub(NAME_COLUMN + index * column, 0, column) for index in range(len(_HEADINGS))]
    if canvas.upright:  # The sum stands beside the name, and its parts below.
        column = canvas.width // (len(_HEADINGS) - 1)
        cells = [canvas.sub(index * column, 1, column) for index in range(len(_HEADINGS) - 1)]
        cells.append(canvas.sub(cells[-1].left - canvas.left, 0, column))
    for cell, heading in zip(cells, _HEADINGS, strict=True):
        cell.right(0, _(heading), "dim")
    for y, (seat, place) in zip(count(canvas.touch, canvas.touch), places.items(), strict=False):
        number = styled(f"{place}." if place else "  ", "bold gold" if place == 1 else "dim")
        canvas.put(0, y, Line(number, " ", short_names(table.cast.label(seat), NAME_COLUMN - 5)))
        lines = game.worth(seat)[:counted]
        if seat not in game.playing:
            canvas.put(NAME_COLUMN + 2, y, _("bankrupt"), "bad")
        elif seat in table.match.resigned():
            canvas.put(NAME_COLUMN + 2, y, _("resigned"), "dim")
        else:
            for cell, amount in zip(cells, lines, strict=False):
                cell.right(y, cut(money(amount), column), "" if amount else "faint")
        cells[-1].right(y, cut(money(sum(lines)), column), "bold gold" if place == 1 else "bold")
    return (len(places) + 1) * canvas.touch


class CountPanel(MetropolisPanel):
    large = True
    help_topic = "over"

    def title(self) -> Words:
        return _("The count of worth")

    def parts(self, stack: Stack) -> None:
        places, counted = dict.fromkeys(self.game.order), self.view.motion.counted
        stack.targets(lambda canvas: draw_count(canvas, self.view, places, counted), len(places) + 1)
