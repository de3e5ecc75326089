"""A saved game as one row of the browser."""

from pathlib import Path

from engine.core.errors import BadFile
from engine.record import HUMAN
from engine.storage.index_entry import Entry, SeatEntry
from tui.archive.wording import cpu_name, game_title
from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad
from tui.players.cast import local_name
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import local_time, say, tell

DATE_CELLS, GAME_CELLS = 17, 13


class Columns:
    def __init__(self, width: int) -> None:
        self.outcome = max(16, (width - DATE_CELLS - GAME_CELLS) // 3)
        self.players = width - DATE_CELLS - GAME_CELLS - self.outcome

    def _line(self, date: Words, game: Words, players: Words, outcome: Words) -> Line:
        return Line(
            styled(pad(date, DATE_CELLS), "dim"),
            pad(game, GAME_CELLS),
            pad(cut(players, self.players - 1), self.players),
            cut(outcome, self.outcome),
        )

    def draw_head(self, row: Canvas) -> None:
        row.put(0, 0, self._line(_("Date"), _("Game"), _("Players"), _("Winner or round")), "dim")

    def draw(self, row: Canvas, entry: Entry) -> None:
        # Of a record with a bad move, only the names are known.
        names = Line.join(", ", [*map(_name, entry.details.seats)] or entry.names.splitlines())
        players = Line(styled(entry.title, "bold"), "  ", styled(names, "dim")) if entry.title else names
        date, game = local_time(entry.date), game_title(entry.game)
        if row.upright:
            row.put(0, 0, cut(Line(game, " ", players or Path(entry.path).name), row.width))
            row.put(0, 1, cut(Line(styled(date, "dim"), " ", _outcome(entry)), row.width))
            return
        row.put(0, 0, self._line(date, game, players or Path(entry.path).name, _outcome(entry)))


def _outcome(entry: Entry) -> Line:
    if isinstance(entry.fault, BadFile):
        return Line("✗ ", tell(entry.fault.cause), style="bad")
    details = entry.details
    mark = styled("* " if details.marks or any(seat.stood_in for seat in details.seats) else "", "gold")
    if not entry.finished:
        return Line(mark, styled(say("round {round}", round=details.round), "info"))
    winners = [
        styled(_name(seat), "bold good" if seat.kind == HUMAN else "")
        for seat in details.seats
        if seat.place == 1
    ]
    return Line(mark, styled("★ ", "gold"), Line.join(", ", winners))


def _name(seat: SeatEntry) -> str:
    return local_name(seat.name) if seat.kind == HUMAN else cpu_name(seat.name)
