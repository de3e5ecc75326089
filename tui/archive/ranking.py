"""The ranking of people and CPU levels, and the records."""

from functools import partial

from engine.stats.careers import Career, League
from tui.archive.page import LeaguePage
from tui.archive.rating_chart import draw_rating
from tui.kit.canvas import Canvas
from tui.kit.chart import sparkline
from tui.kit.listing import Listing
from tui.kit.text import cut, pad, width_of
from tui.play.archive.career_words import RecordRow, games_words, ranking_notes, record_rows, variant_words
from tui.play.archive.library import name_of
from tui.play.archive.standings import Ranking
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.ratings import rating_figure
from tui.words.wording import local_time, say_n

MOST_CELLS = 110
LEAST_CHART_ROWS = 8
_FIGURES = (9, 9, 7, 7)


def _figures(figures: list[Words]) -> Line:
    return Line(*[pad(figure, room, "right") for figure, room in zip(figures, _FIGURES, strict=True)])


class RankingPage(LeaguePage):
    draft: Ranking

    def __init__(self, draft: Ranking) -> None:
        super().__init__(draft)
        self.listing = Listing()

    def choose_game(self, game: str) -> None:
        super().choose_game(game)
        self.listing.cursor = 0

    def league_actions(self, league: League) -> list[Choice]:
        own = (it for it in self.question.choices if it.key)
        return [Choice(CONFIRM, self._open_statistics, _("statistics")), *self.listing.actions(), *own]

    def _open_statistics(self) -> None:
        self.perform(self.question.choices[self.listing.cursor])

    def draw_league(self, canvas: Canvas, beside_tabs: Canvas, league: League) -> None:
        beside_tabs.right(0, say_n("{count:,} game", "{count:,} games", league.games), "dim")
        canvas = canvas.middle(min(canvas.width, MOST_CELLS), canvas.height)
        variant = self.draft.variant(league)
        records, ranking = record_rows(self.draft.game, league, variant), league.ranking
        below = len(records) * canvas.touch + 2 if records else 0
        height = min(canvas.height - below, max(len(ranking) * canvas.touch + 3, 14))
        frame = canvas.sub(height=height)
        inside = frame.frame()
        if notes := ranking_notes(league):
            note = Line(" ", Line.join("  ", notes), " ")
            frame.sub(0, height - 1, frame.width - 2).right(0, note, "gold")
        names = 18 if inside.width < 90 else 26
        titles: list[Words] = [Line(_("Rating"), " "), Line(_("Games"), " "), _("Wins"), _("Won")]
        head = self._line("", _("Player"), titles, names)
        inside.put(2, 0, _figures(titles) if canvas.upright else Line(head, "   ", _("Trend")), "dim")
        self.listing.draw(
            inside.sub(0, 1),
            len(ranking),
            lambda row, index: self._draw_career(row, index + 1, ranking[index], names),
            self._open_statistics,
            one_click=False,
        )
        if records:
            title = Line(_("Records"), " · ", variant_words(self.draft.game, variant))
            self._draw_records(canvas.sub(0, height, height=below).frame(title), records)
        if (spare := canvas.sub(0, height + below)).height >= LEAST_CHART_ROWS:
            chosen = ranking[self.listing.cursor]
            draw_rating(spare, chosen, cut(name_of(chosen.who), 40))

    def _line(self, rank: Words, name: Words, figures: list[Words], names: int) -> Line:
        return Line(pad(rank, 3, "right"), " ", pad(name, names), _figures(figures))

    def _draw_career(self, row: Canvas, rank: int, career: Career, names: int) -> None:
        place = styled(rank if career.rated else "", "bold gold" if rank <= 3 else "dim")
        name = styled(name_of(career.who), "dim" if career.who.is_cpu else "bold")
        share = f"{career.wins / career.games:.0%}"
        rating = styled(rating_figure(*career.shown), "bold")
        figures: list[Words] = [rating, games_words(career), f"{career.wins:,}", share]
        whole = Line(self._line(place, name, figures, names), "   ")
        if career.rating.fixed:
            whole = Line(whole, styled(_("fixed"), "dim"))
        elif points := [value for _date, value in career.points[-max(row.width - width_of(whole), 1) :]]:
            low, high = min(points), max(points)
            # The tallest bar stays short of the row above.
            trend = sparkline(points, len(points), low, high + 0.4 * (high - low))
            whole = Line(whole, styled(trend, "info"))
        row.fold(whole, Line(place, " ", name), _figures(figures))

    def _draw_records(self, canvas: Canvas, records: list[RecordRow]) -> None:
        for y, row in enumerate(records):
            entry = canvas.sub(0, y * canvas.touch, height=canvas.touch)
            entry.on_click(partial(self.perform, self.draft.watch(row)))
            what, whose = entry.split(40, 1, 3)
            what.put(0, 0, pad(row.name, what.right(0, pad(row.value, 12, "right"), "bold gold")), "dim")
            whose.put(0, 0, cut(row.holder, whose.right(0, local_time(row.best.date)[:10], "dim") - 1))
