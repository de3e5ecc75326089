"""The bases of the pages that show saved games: they open at once, and read the files in the background."""

from functools import partial

from engine.stats.careers import League
from tui.archive.wording import game_title
from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT, PREVIOUS
from tui.kit.page import Page
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import wrap
from tui.play.archive.library import own_index, own_leagues
from tui.play.background import in_background, in_slices
from tui.play.installed import table_names
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say


class ArchivePage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.game_index = own_index()
        self.reading = False
        self.progress = (0, 0)
        self._stale = False

    def opened(self) -> None:
        self.refresh()

    def resumed(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self.reading:
            self.reading = True
            self.spawn(self._read())

    async def _read(self) -> None:
        """It stops while another page is on top, so that a game there has the processor to itself."""
        try:
            while self._stale and self.app.page is self:
                self._stale = False
                async for progress in in_slices(self.game_index.refresh(), 0):
                    self.progress = progress
                    self.entries_changed()
                    self.redraw()
                    if self._stale or self.app.page is not self:
                        break
                else:
                    await self.all_read()
        finally:
            self.reading, self.progress = False, (0, 0)

    def entries_changed(self) -> None:
        """The index has more to show."""

    async def all_read(self) -> None:
        """The index is in step with the files."""

    def status(self) -> Words:
        done, total = self.progress
        return say("reading {done:,} of {total:,}", done=done, total=total) if done < total else ""

    def draw_empty(self, canvas: Canvas, headline: Words, advice: Words = "") -> None:
        lines = wrap(advice, min(canvas.width - 2, 60))
        lines = [*wrap(styled(headline, "bold text"), canvas.width), Line(), *lines]
        middle = canvas.middle(canvas.width, len(lines))
        for y, line in enumerate(lines):
            middle.centre(y, line, "dim")


class LeaguePage(ArchivePage):
    """Shows one game's careers at a time."""

    def __init__(self, game: str | None = None, leagues: dict[str, League] | None = None) -> None:
        super().__init__()
        self.games = table_names()
        self.game = game or self.games[0]
        self.leagues = leagues
        self._game_chosen = game is not None

    def opened(self) -> None:
        if self.leagues is None:
            self.refresh()

    def resumed(self) -> None:
        if self.leagues is None:
            self.refresh()

    async def all_read(self) -> None:
        self.leagues = await in_background(partial(own_leagues, self.game_index))
        played = (
            entry.game for entry in self.game_index.entries if entry.finished and entry.game in self.games
        )
        self.choose_game(self.game if self._game_chosen else next(played, self.game))

    @property
    def league(self) -> League | None:
        return self.leagues.get(self.game) if self.leagues else None

    def choose_game(self, game: str) -> None:
        self.game, self._game_chosen = game, True

    def game_actions(self) -> list[Choice]:
        later, earlier = (turned(self.games, self.game, step) for step in (1, -1))
        return [
            Choice(NEXT, partial(self.choose_game, later), game_title(later)),
            Choice(PREVIOUS, partial(self.choose_game, earlier), game_title(earlier), listed=False),
        ]

    def draw(self, canvas: Canvas) -> None:
        tabs = [(game, game_title(game)) for game in self.games]
        x = draw_tabs(canvas.sub(1), tabs, self.game, self.choose_game)
        if self.league and canvas.upright:
            self.draw_league(canvas.sub(0, 4), canvas.sub(1, 2, canvas.width - 2, 1), self.league)
        elif self.league:
            self.draw_league(canvas.sub(0, 1), canvas.sub(x + 1, 0, canvas.width - x - 2, 1), self.league)
        elif self.leagues is None:
            self.draw_empty(canvas, _("Reading the saved games…"))
            if self.progress[1]:
                canvas.middle(40, 5).bar(4, self.progress[0] / self.progress[1], "gold")
        else:
            headline = say("No game of {game} has been finished yet.", game=game_title(self.game))
            self.draw_empty(
                canvas, headline, _("Play one to its end, and everyone at the table appears here.")
            )

    def draw_league(self, canvas: Canvas, beside_tabs: Canvas, league: League) -> None:
        raise NotImplementedError
