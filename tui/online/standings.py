"""The server's own ranking, in columns."""

from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Scroller
from tui.kit.panel import Panel
from tui.kit.tabs import draw_tabs
from tui.kit.text import pad
from tui.play.keys import BACK
from tui.play.online.standings import ServerRanking, cells
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words


class RankingDialog(Panel):
    def __init__(self, draft: ServerRanking) -> None:
        self.draft, self.scroller = draft, Scroller()

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 62), min(height, 16)

    def draw(self, canvas: Canvas) -> None:
        def columns(place: Words, name: Words, *figures: Words, style: str) -> Line:
            each = 11 if canvas.width >= 60 else 7
            shown = [pad(figure, each, "right") for figure in figures]
            return Line(pad(place, 4, "right"), " ", pad(name, 2 * each), *shown, style=style)

        game = self.question["game"]
        draw_tabs(canvas, game.listing, game.value, game.change)
        if standings := self.draft.standings:
            titles = _("Name"), Line(_("Rating"), " "), _("Games"), _("Wins")
            canvas.put(0, 2, columns("", *titles, style="dim"))
            rows = [columns(*cells(row).values(), style="bold gold" if row.you else "") for row in standings]
            self.scroller.draw_lines(canvas.sub(0, 3, height=canvas.height - 4), rows)
            canvas.right(canvas.height - 1, self.draft.note(), "gold")
        else:
            canvas.paragraph(2, Line(*self.question.lines), "dim")

    def actions(self) -> list[Choice]:
        back, on = (partial(self.question["game"].turn, step) for step in (-1, 1))
        turns = [Choice(LEFT, back, _("Game")), Choice(RIGHT, on, _("Game")), Choice(NEXT, on, listed=False)]
        return [*turns, *self.scroller.actions(), Choice(BACK, self.close)]
