"""The list of puzzles, a game at a time."""

from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import cut, pad
from tui.play.installed import table_names
from tui.play.keys import BACK, CONFIRM
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice
from tui.play.replay.keys import SOLVER
from tui.play.replay.puzzles import Collection, Puzzles, level_of
from tui.words.i18n import _
from tui.words.line import Line, Words, styled

EVEN = 100
"""A puzzle within this much of the solver's rating suits them."""
WIDTH = 60


class PuzzlesPage(Page):
    def __init__(self, draft: Puzzles) -> None:
        super().__init__()
        self.draft, self.games = draft, table_names()
        self.choose_game(draft.collection.game if draft.collection else self.games[0])

    def choose_game(self, game: str) -> None:
        self.game, self.collection = game, Collection(game)
        self.listing = Listing(self.collection.suited)

    def opened(self) -> None:
        if self.collection.fault:
            self.notice(self.collection.fault)

    def resumed(self) -> None:
        self.choose_game(self.game)

    def heading(self) -> Words:
        return _("Puzzles")

    def status(self) -> Words:
        return self.collection.tally()

    def _solve(self) -> None:
        self.perform(self.collection.choice(self.listing.cursor))

    def actions(self) -> list[Choice]:
        other = turned(self.games, self.game)
        own = [Choice(CONFIRM, self._solve, _("solve")), *self.listing.actions()]
        return [
            *(own if self.collection.puzzles else []),
            Choice(NEXT, partial(self.choose_game, other), _(load_game_plugin(other).title)),
            Choice(SOLVER, partial(self.collection.solvers, self.resumed), brief=_("profile")),
            Choice(BACK, self.close),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.middle(min(canvas.width, WIDTH), canvas.height)
        tabs = [(game, _(load_game_plugin(game).title)) for game in self.games]
        draw_tabs(canvas.sub(1), tabs, self.game, self.choose_game)
        inside, solved = canvas.sub(0, canvas.touch).frame(), self.collection.solved
        y = inside.paragraph(0, self.collection.standing())
        y = inside.paragraph(y, _("Review your games, and your own slips come back here."), "dim")
        if solved:
            inside.bar(y, sum(solved) / len(solved), "good")
            self.listing.draw(inside.sub(0, y + 1), len(solved), self._draw_row, self._solve)

    def _draw_row(self, row: Canvas, index: int) -> None:
        puzzle, mark = self.collection.puzzles[index], "✓" if self.collection.solved[index] else " "
        above = puzzle.rating - self.collection.learner.rating(self.game)
        colour = "gold" if abs(above) <= EVEN else "bad" if above > 0 else "good"
        end = row.right(0, level_of(puzzle), colour if puzzle.rating else "info")
        number = styled(pad(str(index + 1), 3, "right"), "dim")
        row.put(0, 0, cut(Line(styled(mark, "good"), number, "  ", _(puzzle.skill)), end - 1))
