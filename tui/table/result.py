"""The end of a game: who won, the standings, and what to do next. Each game adds how it was scored."""

from engine.core.protocols import Seat
from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.text import pad, wrap
from tui.play.ending import headline, leavers_line, ranked, unusual_end
from tui.play.questions import Asking
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled


class ResultPanel(TablePanel):
    large = True
    help_topic = "over"

    def __init__(self, table: Tabletop) -> None:
        super().__init__(table, Asking(table.session.result))
        result = table.match.result
        assert result is not None
        self.result = result
        self.ranked = ranked(result)

    def how_it_ended(self) -> Words:
        """Why, if it was not by the rules."""
        return unusual_end(self.table.match, self.table.narrator)

    def score(self, seat: Seat) -> Words:
        return self.table.narrator.score(self.result.scores[seat])

    def draw_standings(self, canvas: Canvas, y: int) -> int:
        table = self.table
        for seat in self.ranked:
            place = self.result.places[seat]
            note = _("resigned") if seat in table.match.resigned() else table.cast.kind(seat)
            number = styled(f"{place}. ", "bold gold" if place == 1 else "dim")
            score = styled(pad(self.score(seat), 9, "right"), "bold")
            canvas.put(0, y, Line(number, pad(table.cast.label(seat), 15), score, "  ", styled(note, "dim")))
            y += 1
        return y

    def draw_scoring(self, canvas: Canvas) -> None:
        """Everything between the headline and the buttons."""
        self.draw_standings(canvas, 0)

    def draw(self, canvas: Canvas) -> None:
        words = Line(headline(self.table.match, self.table.narrator), " ", styled(self.how_it_ended(), "dim"))
        y = canvas.paragraph(0, words, "bold gold")
        if leavers := leavers_line(self.table.match, self.table.narrator):
            y = canvas.paragraph(y, leavers)
        top = draw_buttons(canvas, self.buttons(), self.table.perform)
        lines = [line for words in self.table.session.gains() for line in wrap(words, canvas.width)]
        top -= len(lines)
        canvas.lines(top, lines)
        self.draw_scoring(canvas.sub(0, y, height=top - y))
