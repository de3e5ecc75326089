"""The end of a game: the count of worth, and how fortunes rose and fell."""

from typing import TYPE_CHECKING

from metropolis import View
from tui.kit.canvas import Canvas
from tui.kit.text import Line, Words, styled
from tui.metropolis.panels.count import draw_count
from tui.metropolis.worth_chart import draw_worth_chart
from tui.prefs.i18n import _
from tui.table.result import ResultPanel

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView

LEAST_CHART_ROWS = 3


class MetropolisResult(ResultPanel):
    def __init__(self, view: "MetropolisView") -> None:
        super().__init__(view.table)
        self.view = view

    def how_it_ended(self) -> Words:
        game = View(self.table.state)
        if other_reason := super().how_it_ended():
            return other_reason
        if len(game.playing) == 1:
            return _("Everyone else is bankrupt.")
        return _("Time is up.") if game.time_called else _("The last round is over.")

    def draw_scoring(self, canvas: Canvas) -> None:
        gap = int(canvas.height > len(self.ranked) * canvas.touch + 9)
        places = {seat: self.result.places[seat] for seat in self.ranked}
        y = draw_count(canvas.sub(0, gap), self.view, places) + 2 * gap
        self._draw_chart(canvas.sub(0, y, height=canvas.height - y - gap))

    def _draw_chart(self, canvas: Canvas) -> None:
        if canvas.height <= LEAST_CHART_ROWS:
            return
        title = Line("── ", styled(_("Worth over time"), "dim"), " ")
        canvas.put(0, 0, Line(title, "─" * (canvas.width - title.width)), "faint")
        series = self.view.worth_history.up_to(self.table.match, self.table.session.shown)
        draw_worth_chart(canvas.sub(0, 1), series, self.table.cast, self.ranked)
