"""The end of a game: the count of worth, and how fortunes rose and fell."""

from metropolis.events import GameEnded
from tui.kit.canvas import Canvas
from tui.kit.text import width_of
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.panels.count import draw_count
from tui.metropolis.table.worth_chart import draw_worth_chart
from tui.table.result import ResultPanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled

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
        gap = int(canvas.height > len(self.ranked) * canvas.touch + 9)
        places = {seat: self.result.places[seat] for seat in self.ranked}
        y = draw_count(canvas.sub(0, gap), self.view, places) + 2 * gap
        self._draw_chart(canvas.sub(0, y, height=canvas.height - y - gap))

    def _draw_chart(self, canvas: Canvas) -> None:
        if canvas.height <= LEAST_CHART_ROWS:
            return
        title = Line("── ", styled(_("Worth over time"), "dim"), " ")
        canvas.put(0, 0, Line(title, "─" * (canvas.width - width_of(title))), "faint")
        series = self.view.worth_history.up_to(self.table.match, self.table.session.shown)
        draw_worth_chart(canvas.sub(0, 1), series, self.table.cast, self.ranked)
