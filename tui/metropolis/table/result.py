"""The end of a game: the count of worth, and how fortunes rose and fell."""

from collections.abc import Mapping
from itertools import count

from engine.core.protocols import Seat
from metropolis.events import GameEnded
from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.kit.text import cut, short_names, width_of
from tui.metropolis.table.panels.base import LEAST_WIDE, BoardView, MetropolisPanel
from tui.metropolis.table.worth_chart import draw_worth_chart
from tui.table.result import ResultPanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

_HEADINGS = (N_("Cash"), N_("Deeds"), N_("Mortg."), N_("Houses"), N_("Worth"))
LEAST_COLUMN, MOST_COLUMN = 8, 11
NAME_COLUMN = 17


def count_rows(width: int, seats: int) -> int:
    return (seats + 1) * (2 if width < LEAST_WIDE else 1)


def draw_count(
    canvas: Canvas, view: BoardView, places: Mapping[Seat, int | None], counted: int | None = None
) -> None:
    """A row for each seat, with the first `counted` lines and their sum so far."""
    game, table, pitch = view.game, view.table, count_rows(canvas.width, 0)
    column = min(max((canvas.width - NAME_COLUMN) // len(_HEADINGS), LEAST_COLUMN), MOST_COLUMN)
    cells = [canvas.sub(NAME_COLUMN + index * column, 0, column) for index in range(len(_HEADINGS))]
    if pitch > 1:  # The sum stands beside the name, and its parts below.
        column = canvas.width // (len(_HEADINGS) - 1)
        cells = [canvas.sub(index * column, 1, column) for index in range(len(_HEADINGS) - 1)]
        cells.append(canvas.sub(cells[-1].left - canvas.left, 0, column))
    for cell, heading in zip(cells, _HEADINGS, strict=True):
        cell.right(0, _(heading), "dim")
    for y, (seat, place) in zip(count(pitch, pitch), places.items(), strict=False):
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


class CountPanel(MetropolisPanel):
    heading = N_("The count of worth")
    large = True
    help_topic = "over"

    def parts(self, stack: Stack) -> None:
        places, counted = dict.fromkeys(self.game.order), self.view.motion.counted
        rows = count_rows(stack.width, len(places))
        stack.block(lambda canvas: draw_count(canvas, self.view, places, counted), rows)


LEAST_CHART_ROWS = 3
_ENDINGS = {
    "bankruptcy": N_("Everyone else is bankrupt."),
    "bankruptcies": N_("A bankruptcy ended the game."),
    "time": N_("Time is up."),
    "rounds": N_("The last round is over."),
}


class MetropolisResult(ResultPanel):
    def __init__(self, view: BoardView) -> None:
        super().__init__(view.table)
        self.view = view

    def how_it_ended(self) -> Words:
        if other_reason := super().how_it_ended():
            return other_reason
        match = self.table.match
        last = match.events_at(len(match.history) - 1)
        return next((_(_ENDINGS[event.cause]) for event in last if isinstance(event, GameEnded)), "")

    def draw_scoring(self, canvas: Canvas) -> None:
        rows = count_rows(canvas.width, len(self.ranked))
        gap = int(canvas.height > rows + 8)
        places = {seat: self.result.places[seat] for seat in self.ranked}
        draw_count(canvas.sub(0, gap), self.view, places)
        self._draw_chart(canvas.sub(0, rows + gap).inset(0, gap))

    def _draw_chart(self, canvas: Canvas) -> None:
        if canvas.height <= LEAST_CHART_ROWS:
            return
        title = Line("── ", styled(_("Worth over time"), "dim"), " ")
        canvas.put(0, 0, Line(title, "─" * (canvas.width - width_of(title))), "faint")
        series = self.view.worth_history.up_to(self.table.match, self.table.session.shown)
        draw_worth_chart(canvas.sub(0, 1), series, self.table.cast, self.ranked)
