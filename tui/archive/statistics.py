"""One player's statistics in one game."""

from functools import partial

from engine.stats.careers import Career, League
from tui.archive.page import LeaguePage
from tui.archive.rating_chart import draw_accuracy, draw_rating
from tui.kit.buttons import sideways
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.text import cut, width_of
from tui.play.archive.accuracy import accuracies
from tui.play.archive.career_words import overview, rivals, versus_words
from tui.play.archive.library import name_of
from tui.play.archive.standings import ACCURACY, Statistics
from tui.play.archive.wording import figures_of
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, menu
from tui.table.figures import draw_rows
from tui.table.plugin import load_plugin
from tui.words.i18n import _
from tui.words.line import Line

OVERVIEW_CELLS = 28


class StatisticsPage(LeaguePage):
    draft: Statistics

    def __init__(self, draft: Statistics) -> None:
        super().__init__(draft)
        self.rivals = Scroller()

    def _turn(self, step: int) -> None:
        self.question["player"].turn(step)
        self.rivals.top = 0

    def _list_players(self) -> None:
        player = self.question["player"]
        choices = [
            Choice(it.value, partial(player.change, it.value), cut(it.words, 34)) for it in player.options
        ]
        self.open(menu(_("Players"), choices))

    def league_actions(self, league: League) -> list[Choice]:
        return [
            *sideways(self._turn, _("player")),
            Choice(CONFIRM, self._list_players, _("all players")),
            *self.question.choices,
            *self.rivals.needed_actions(),
        ]

    def draw_league(self, canvas: Canvas, beside_tabs: Canvas, league: League) -> None:
        career = self.draft.career(league)
        name = cut(name_of(career.who), 30)
        chooser = beside_tabs.sub(beside_tabs.width - width_of(name) - 4)
        x = chooser.put(0, 0, "◂ ", "gold", partial(self._turn, -1))
        x = chooser.put(x, 0, name, "bold", self._list_players)
        chooser.put(x, 0, " ▸", "gold", partial(self._turn, 1))
        if canvas.upright:
            figures = figures_of(self.draft.game)
            rows = [*overview(self.draft.game, career), *figures.rows(career), *figures.favourites(career)]
            rows = rows[: canvas.height - 8]
            draw_rows(canvas.sub(height=len(rows) + 2).frame(_("Overview")), rows)
            rest = canvas.sub(0, len(rows) + 2)
            both = rest.height >= 12
            if both or not self.draft.reviews:
                self._draw_rivals(rest.sub(height=6), league, career)
            if both or self.draft.reviews:
                self._draw_chart(rest.sub(0, 6 * both), career)
            return
        height = 9 if canvas.height < 34 else 13
        top = canvas.sub(height=height)
        side = OVERVIEW_CELLS if top.width < 100 else OVERVIEW_CELLS + 4
        draw_rows(top.sub(width=side).frame(_("Overview")), overview(self.draft.game, career))
        self._draw_chart(top.sub(side, 0, top.width - 2 * side + 3), career)
        self._draw_rivals(top.sub(top.width - side + 3), league, career)
        load_plugin(self.draft.game).draw_figures(canvas.sub(0, height), career)

    def _draw_chart(self, canvas: Canvas, career: Career) -> None:
        canvas.on_click(self.question[ACCURACY.id].run)
        if self.draft.reviews:
            draw_accuracy(canvas, accuracies(career, self.draft.reviews))
        else:
            draw_rating(canvas, career)

    def _draw_rivals(self, canvas: Canvas, league: League, career: Career) -> None:
        inside, met = canvas.frame(_("Head to head")), rivals(league, career)
        canvas.sub(0, canvas.height - 1, canvas.width - 2).right(0, Line(" ", _("ahead-behind"), " "), "dim")
        for index, row in self.rivals.rows(inside, len(met)):
            name, versus = met[index]
            row.put(0, 0, cut(name, row.right(0, versus_words(versus), "bold") - 1))
