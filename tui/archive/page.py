"""The bases of the pages that show saved games."""

from functools import partial

from engine.stats.careers import League
from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT, PREVIOUS
from tui.kit.page import Page
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import wrap
from tui.play.archive.reading import Reading
from tui.play.archive.standings import Standings
from tui.play.archive.wording import game_title
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.words.line import Line, Words, styled


class ArchivePage(Page):
    draft: Reading

    def __init__(self, draft: Reading) -> None:
        super().__init__(draft)
        draft.in_view = lambda: self.app.page is self

    def resumed(self) -> None:
        self.draft.resumed()

    def status(self) -> Words:
        return self.draft.status()

    def draw_empty(self, canvas: Canvas, headline: Words, advice: Words = "") -> None:
        lines = wrap(advice, min(canvas.width - 2, 60))
        lines = [*wrap(styled(headline, "bold text"), canvas.width), Line(), *lines]
        canvas.middle(canvas.width, len(lines)).centred(0, *lines, style="dim")


class LeaguePage(ArchivePage):
    draft: Standings

    def actions(self) -> list[Choice]:
        draft = self.draft
        later, earlier = (turned(draft.games, draft.game, step) for step in (1, -1))
        return [
            *(self.league_actions(draft.league) if draft.league else []),
            Choice(NEXT, partial(self.choose_game, later), game_title(later)),
            Choice(PREVIOUS, partial(self.choose_game, earlier), game_title(earlier), listed=False),
            Choice(BACK, self.close),
        ]

    def choose_game(self, game: str) -> None:
        self.draft.choose_game(game)

    def draw(self, canvas: Canvas) -> None:
        draft = self.draft
        x = draw_tabs(
            canvas.sub(1), [(it, game_title(it)) for it in draft.games], draft.game, self.choose_game
        )
        if draft.league and canvas.upright:
            self.draw_league(canvas.sub(0, 4), canvas.sub(1, 2, canvas.width - 2, 1), draft.league)
        elif draft.league:
            self.draw_league(canvas.sub(0, 1), canvas.sub(x + 1, 0, canvas.width - x - 2, 1), draft.league)
        else:
            self.draw_empty(canvas, *self.question.lines)
            if draft.progress[1]:
                canvas.middle(40, 5).bar(4, draft.progress[0] / draft.progress[1], "gold")

    def league_actions(self, league: League) -> list[Choice]:
        raise NotImplementedError

    def draw_league(self, canvas: Canvas, beside_tabs: Canvas, league: League) -> None:
        raise NotImplementedError
