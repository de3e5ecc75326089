"""A zoo's running score, opened into its lines."""

from collections.abc import Callable

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.text import cut
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.page import Table
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import signed
from tui.zooloretto.play.outcome import points_text
from tui.zooloretto.play.tiles import pen_number
from tui.zooloretto.table.chips import EMPTY_SPACE, chip, free_space
from zooloretto import BARN, ScoreLine, View

_REASONS = {
    "full": N_("full enclosure"),
    "one_short": N_("one short"),
    "with_stall": N_("1 each, by a stall"),
    "too_empty": N_("too few, no stall"),
    "stall": N_("a kind of stall"),
    "barn_species": N_("a species in the barn"),
    "barn_stall": N_("a stall in the barn"),
}


def _draw_line(row: Canvas, line: ScoreLine) -> None:
    number = pen_number(line.place) if line.place and line.place != BARN else " "
    face = chip(line.subject) if line.subject else free_space(EMPTY_SPACE)
    reason = _(_REASONS[line.kind]) if line.subject else _("no animals")
    start = row.right(0, signed(line.points), "bold")
    x = row.put(0, 0, Line(number, " ", face, " "), "dim")
    row.put(x, 0, cut(reason, start - x - 1))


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

    def __init__(self, table: Table, shown: Callable[[], tuple[View, Seat]]) -> None:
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
