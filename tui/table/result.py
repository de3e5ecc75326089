"""The end of a game: who won, the standings, and what to do next. Each game adds how it was scored."""

from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import pad, wrap
from tui.play.ending import headline, leavers_line, rating_line, unusual_end
from tui.play.keys import Key
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled

if TYPE_CHECKING:
    from tui.table.page import Table

REMATCH = Key("table.rematch", "m", N_("Rematch"))
REVIEW = Key("table.review", "e", N_("Review"))
REPLAY = Key("table.replay", "r", N_("Replay"))
LEAVE = Key("table.leave", "q", N_("Leave"))


class ResultPanel(TablePanel):
    large = True
    help_topic = "over"

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        result = table.match.result
        assert result is not None
        self.result = result
        self.ranked = sorted(range(len(result.places)), key=result.places.__getitem__)

    def title(self) -> Words:
        return _("Result")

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
        y = canvas.paragraph(
            0,
            Line(headline(self.result, self.table.narrator), " ", styled(self.how_it_ended(), "dim")),
            "bold gold",
        )
        if leavers := leavers_line(self.table.match, self.table.narrator):
            y = canvas.paragraph(y, leavers)
        top = self.draw_buttons(canvas, self.buttons())
        if changes := self.table.ratings:
            lines = wrap(rating_line(changes, self.table.cast), canvas.width)
            top -= len(lines)
            canvas.lines(top, lines)
        self.draw_scoring(canvas.sub(0, y, height=top - y))

    def buttons(self) -> list[Choice]:
        return [*self.table.result_actions(), Choice(LEAVE, self.table.close)]

    def actions(self) -> list[Choice]:
        return self.buttons()
