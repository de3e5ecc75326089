"""One player's statistics in one game."""

import asyncio
from functools import partial

from engine.stats.careers import Career, League, Who
from tui.archive.accuracy import accuracies, catch_up, draw_accuracy
from tui.archive.career_words import overview, rivals, versus_words
from tui.archive.page import LeaguePage
from tui.archive.rating_chart import draw_rating
from tui.archive.wording import figures_of
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Scroller
from tui.kit.tabs import turned
from tui.kit.text import cut, width_of
from tui.play.archive.library import name_of
from tui.play.background import in_slices
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.players import profiles, progress
from tui.table.figures import draw_rows
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import say

ACCURACY = Key("statistics.accuracy", "a", N_("accuracy"))
OVERVIEW_CELLS = 28


class StatisticsPage(LeaguePage):
    def __init__(
        self, game: str | None = None, leagues: dict[str, League] | None = None, who: Who | None = None
    ) -> None:
        super().__init__(game, leagues)
        self.key = who.key if who else f"profile:{profiles.current().id}"
        self.rivals = Scroller()
        self.reviews: progress.Progress | None = None
        """Loaded while the chart shows accuracy."""
        self.unreviewed = 0
        self._reviewing: asyncio.Task[None] | None = None

    def status(self) -> Words:
        return say("games to review: {count}", count=self.unreviewed) if self.unreviewed else super().status()

    def _toggle_chart(self) -> None:
        self.reviews, fault = (None, None) if self.reviews else progress.load()
        if fault:
            self.notice(fault)
        self._review_games()

    def _review_games(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        self.unreviewed = 0
        if self.reviews and (league := self.league):
            self._reviewing = self.spawn(self._catch_up(self._career(league), self.reviews))

    async def _catch_up(self, career: Career, known: progress.Progress) -> None:
        async for left in in_slices(catch_up(career, known)):
            if left != self.unreviewed or not left:
                self.unreviewed, self.reviews = left, progress.load()[0]
                self.redraw()

    def choose_game(self, game: str) -> None:
        super().choose_game(game)
        self._review_games()

    def heading(self) -> Words:
        return _("Player statistics")

    def _careers(self, league: League) -> list[Career]:
        """People first."""
        return sorted(league.ranking, key=lambda career: career.who.is_cpu)

    def _career(self, league: League) -> Career:
        return league.careers.get(self.key) or self._careers(league)[0]

    def _choose(self, key: str) -> None:
        self.key, self.rivals.top = key, 0
        self._review_games()

    def _turn(self, league: League, step: int) -> None:
        keys = [career.who.key for career in self._careers(league)]
        self._choose(turned(keys, self._career(league).who.key, step))

    def _list_players(self, league: League) -> None:
        whos = [career.who for career in self._careers(league)]
        menu: Menu = Menu(
            _("Players"),
            lambda: [
                Choice("entry", menu.closing(partial(self._choose, who.key)), cut(name_of(who), 34))
                for who in whos
            ],
        )
        self.open_dialog(menu)

    def actions(self) -> list[Choice]:
        own = []
        if league := self.league:
            own = [
                Choice(LEFT, partial(self._turn, league, -1), brief=_("player")),
                Choice(RIGHT, partial(self._turn, league, 1), brief=_("player")),
                Choice(CONFIRM, partial(self._list_players, league), _("all players")),
                Choice(ACCURACY, self._toggle_chart, _("rating") if self.reviews else ""),
                *(self.rivals.actions() if self.rivals.count > self.rivals.height else []),
            ]
        return [*own, *self.game_actions(), Choice(BACK, self.close)]

    def draw_league(self, canvas: Canvas, beside_tabs: Canvas, league: League) -> None:
        career = self._career(league)
        name = cut(name_of(career.who), 30)
        chooser = beside_tabs.sub(beside_tabs.width - width_of(name) - 4)
        x = chooser.put(0, 0, "◂ ", "gold", partial(self._turn, league, -1))
        x = chooser.put(x, 0, name, "bold", partial(self._list_players, league))
        chooser.put(x, 0, " ▸", "gold", partial(self._turn, league, 1))
        if canvas.upright:
            figures = figures_of(self.game)
            rows = [*overview(self.game, career), *figures.rows(career), *figures.favourites(career)]
            rows = rows[: canvas.height - 8]
            draw_rows(canvas.sub(height=len(rows) + 2).frame(_("Overview")), rows)
            rest = canvas.sub(0, len(rows) + 2)
            both = rest.height >= 12
            if both or not self.reviews:
                self._draw_rivals(rest.sub(height=6), league, career)
            if both or self.reviews:
                self._draw_chart(rest.sub(0, 6 * both), career)
            return
        height = 9 if canvas.height < 34 else 13
        top = canvas.sub(height=height)
        side = OVERVIEW_CELLS if top.width < 100 else OVERVIEW_CELLS + 4
        draw_rows(top.sub(width=side).frame(_("Overview")), overview(self.game, career))
        self._draw_chart(top.sub(side, 0, top.width - 2 * side + 3), career)
        self._draw_rivals(top.sub(top.width - side + 3), league, career)
        figures_of(self.game).draw(canvas.sub(0, height), career)

    def _draw_chart(self, canvas: Canvas, career: Career) -> None:
        canvas.on_click(self._toggle_chart)
        if self.reviews:
            draw_accuracy(canvas, accuracies(career, self.reviews))
        else:
            draw_rating(canvas, career)

    def _draw_rivals(self, canvas: Canvas, league: League, career: Career) -> None:
        inside, met = canvas.frame(_("Head to head")), rivals(league, career)
        canvas.sub(0, canvas.height - 1, canvas.width - 2).right(0, Line(" ", _("ahead-behind"), " "), "dim")
        for index, row in self.rivals.rows(inside, len(met)):
            name, versus = met[index]
            row.put(0, 0, cut(name, row.right(0, versus_words(versus), "bold") - 1))
