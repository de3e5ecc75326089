"""A zoo's running score, opened into its lines."""

from collections.abc import Callable

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.text import cut
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import signed
from tui.zooloretto.play.outcome import points_text, score_reason
from tui.zooloretto.play.tiles import pen_number
from tui.zooloretto.table.chips import chip, free_space
from zooloretto import BARN, ScoreLine, View


def _draw_line(row: Canvas, line: ScoreLine) -> None:
    number = pen_number(line.place) if line.place and line.place != BARN else " "
    face = chip(line.subject) if line.subject else free_space()
    start = row.right(0, signed(line.points), "bold")
    x = row.put(0, 0, Line(number, " ", face, " "), "dim")
    row.put(x, 0, cut(score_reason(line), start - x - 1))


def draw_score(canvas: Canvas, view: View, seat: Seat, scroller: Scroller) -> None:
    lines = view.score_lines(seat)
    rows = min(len(lines), canvas.height - 1)
    for index, row in scroller.rows(canvas.sub(height=rows), len(lines)):
        _draw_line(row, lines[index])
    if rows + 1 < canvas.height:
        canvas.put(0, rows, "─" * canvas.width, "faint")
        rows += 1
    canvas.put(0, rows, _("Total"), "bold")
    canvas.right(rows, points_text(view.zoo(seat).score), "bold gold")


class ScorePanel(TablePanel):
    stays = True
    help_topic = "over"

    def __init__(self, table: Tabletop, shown: Callable[[], tuple[View, Seat]]) -> None:
        super().__init__(table)
        self.shown, self.scroller = shown, Scroller()

    def title(self) -> Words:
        return self.table.narrator.say("Score of {seat:player}", seat=self.shown()[1])

    def size(self, width: int, height: int) -> tuple[int, int]:
        view, seat = self.shown()
        return width, len(view.score_lines(seat)) + 2

    def draw(self, canvas: Canvas) -> None:
        draw_score(canvas, *self.shown(), self.scroller)

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        return [Choice(CONFIRM, self.close, _("OK")), *scrolling]
