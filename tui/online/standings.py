"""The server's own ranking."""

from collections.abc import Callable
from functools import partial

from engine.online.wire.news import News, Ranking, Standing
from engine.online.wire.requests import AskRanking
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Scroller
from tui.kit.panel import Panel
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import pad
from tui.online.link import Link
from tui.online.terms import game_title
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.players.cast import level_name, local_name
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import say


class RankingDialog(Panel):
    def __init__(self, link: Link) -> None:
        self.link, self.games, self.scroller = link, link.client.welcome.games[:4] or [""], Scroller()
        self.standings: list[Standing] | None = None
        self._choose(self.games[0])
        self._opening = True

    def _choose(self, game: str) -> None:
        self.link.send(AskRanking(game=game or "?"))
        self.game, self.standings, self._opening = game, None, False

    def hear(self, message: News | None) -> None:
        if isinstance(message, Ranking) and message.game == self.game:
            self.standings = message.standings
            with_results = [game for game in self.games if game in message.ranked]
            if self._opening and with_results and not message.standings:
                self._choose(with_results[0])
            self._opening = False

    def title(self) -> Words:
        return _("This server's ranking")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 62), min(height, 16)

    def draw(self, canvas: Canvas) -> None:
        draw_tabs(canvas, [(game, game_title(game)) for game in self.games], self.game, self._choose)
        if self.standings:
            columns = partial(_columns, canvas.upright)
            canvas.put(0, 2, columns("", _("Name"), _("Rating"), _("Games"), _("Wins")), "dim")
            self.scroller.draw_lines(canvas.sub(0, 3), [_row(row, columns) for row in self.standings])
        elif self.standings is not None:
            canvas.paragraph(2, _("No game of this kind has been finished here yet."), "dim")

    def actions(self) -> list[Choice]:
        back, on = (partial(self._choose, turned(self.games, self.game, step)) for step in (-1, 1))
        turns = [Choice(LEFT, back, _("Game")), Choice(RIGHT, on, _("Game")), Choice(NEXT, on, listed=False)]
        return [*turns, *self.scroller.actions(), Choice(BACK, self.close)]


def _columns(narrow: bool, place: Words, name: Words, *figures: Words) -> Line:
    cells = [pad(figure, 7 if narrow else 11, "right") for figure in figures]
    return Line(pad(place, 4, "right"), " ", pad(name, 14 if narrow else 22), *cells)


def _row(row: Standing, columns: Callable[..., Line]) -> Line:
    name: Words = say("CPU {level}", level=level_name(row.name)) if row.cpu else local_name(row.name)
    shown = say("{name} (you)", name=name) if row.you else name
    line = columns(f"{row.place}.", shown, str(row.rating), str(row.games), f"{round(row.wins, 1):g}")
    return Line(line, style="bold gold" if row.you else "")
