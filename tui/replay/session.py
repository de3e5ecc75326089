"""A record at the real table: a cursor that plays, steps and jumps through its moves."""

import asyncio
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial

from engine.coach.review import Review, Slip
from engine.core.protocols import Move
from engine.match import Match
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu
from tui.play.background import in_background, in_slices
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Entry
from tui.play.replay.timeline import Timeline, neighbour
from tui.play.session import Session
from tui.players.progress import review_and_remember
from tui.replay import exporting
from tui.replay.analysis_panel import AnalysisPanel
from tui.replay.branch import play_from
from tui.replay.chances import draw_bar, sampled_chances
from tui.replay.controls import Controls
from tui.replay.review_page import ReviewPage
from tui.replay.trying import TrialSession, TrialTable
from tui.table.page import Table
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Words, styled
from tui.words.wording import say

SPEEDS = (0.5, 1, 2, 4, 8, 32)
MOVE_SECONDS = 0.12
"""The least that a move takes at the normal speed, even with nothing to animate."""
ANY_LANDMARK = N_("highlight")


class ReplaySession(Session):
    table: Table

    def __init__(self, match: Match, at: int = 0, *, review: bool = False, uses_files: bool = True) -> None:
        self.at, self.playing, self.pace = at, False, 1.0
        super().__init__(match)
        self.uses_files = uses_files
        self.landmark = ANY_LANDMARK
        """The kind of moment that the jump keys look for."""
        self.chances: list[Sequence[float]] = []
        self.review = Review(match)
        self.reviewed: float | None = None
        """The share of the review that is done, once it has been asked for."""
        self._opens_review = review
        self.analysing = False
        self._estimate = lru_cache(1)(match.game.win_chances)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.match, self.table.narrator.landmarks)

    @cached_property
    def controls(self) -> Controls:
        return Controls(self)

    @cached_property
    def analysis(self) -> AnalysisPanel:
        return AnalysisPanel(self)

    @cached_property
    def review_page(self) -> ReviewPage:
        """It is kept, so that coming back from a slip finds the list as it was."""
        return ReviewPage(self)

    @property
    def length(self) -> int:
        return self.at

    @property
    def at_end(self) -> bool:
        return self.at == len(self.match.history)

    def opened(self) -> None:
        self.table.spawn(self._sample_chances())
        if self._opens_review:
            self.open_review()

    async def _sample_chances(self) -> None:
        self.chances = await in_background(partial(sampled_chances, self.match))

    async def advance(self) -> bool:
        if self.playing and not self.at_end:
            await asyncio.sleep(MOVE_SECONDS / self.pace)
        self.playing = self.playing and not self.at_end
        self.at += self.playing
        return self.playing

    def speed(self) -> float:
        return 1 / self.pace

    def seconds_left(self) -> None:
        """A record does not say what the clock showed at each move."""

    def status(self) -> Words:
        return styled(_("Replay"), "bold info")

    def draw_bar(self, canvas: Canvas) -> None:
        """Not before the chart is there, since the first estimate is slow."""
        if self.chances:
            draw_bar(canvas, self.table.cast, self._estimate(self.review.deadline.state_at(self.shown)))

    # Moving about

    def toggle_playing(self) -> None:
        if self.at_end:
            self.go_to(0)
        self.playing = not self.playing
        self.table.wake()

    def change_pace(self, step: int) -> None:
        self.pace = SPEEDS[min(max(SPEEDS.index(self.pace) + step, 0), len(SPEEDS) - 1)]

    def go_to(self, at: int) -> None:
        self.at = at
        self.table.jump()
        if self.analysing:
            self.analysis.follow()

    def skip(self, moments: Sequence[int], step: int) -> None:
        if (target := neighbour(moments, self.at, step)) is not None:
            self.go_to(target)

    def step(self, moments: Sequence[int], step: int) -> None:
        """Pause at the next or the previous of these moments. The last move on the way there is shown."""
        self.playing = False
        if (target := neighbour(moments, self.at, step)) is None:
            return
        if step < 0 or self.analysing or moments is self.timeline.turns or moments is self.timeline.rounds:
            self.go_to(target)
        else:
            self.go_to(target - 1)
            self.at = target

    @property
    def highlights(self) -> list[int]:
        return self.timeline.landmarks.get(self.landmark, self.timeline.highlights)

    def jump(self, step: int) -> None:
        if neighbour(self.highlights, self.at, step) is None:
            template = N_("No {kind} comes later.") if step > 0 else N_("No {kind} comes earlier.")
            self.table.notice(say(template, kind=_(self.landmark)), "gold")
        self.step(self.highlights, step)

    def choose_landmark(self) -> None:
        def choose(name: str) -> None:
            self.landmark = name
            later = neighbour(self.highlights, self.at, 1) is not None
            self.jump(1 if later or not self.highlights else -1)

        kinds = {ANY_LANDMARK: self.timeline.highlights, **self.timeline.landmarks}
        menu: Menu = Menu(
            _("Jump to the next…"),
            lambda: [
                Choice("entry", menu.closing(partial(choose, name)), _(name), note=f"{len(moments):,}")
                for name, moments in kinds.items()
            ],
            32,
        )
        self.table.open_dialog(menu)

    # Analysis

    def toggle_analysis(self) -> None:
        """It opens at a decision."""
        self.analysing, self.playing = not self.analysing, False
        decision = neighbour(self.timeline.decisions, self.at - 1, 1) if self.analysing else None
        self.go_to(self.at if decision is None else decision)

    def show(self, at: int, slip: Slip | None = None) -> None:
        self.analysing = slip is not None
        self.go_to(at)
        if slip:
            self.analysis.choose(slip.better)

    def try_out(self, first: Move | None = None) -> None:
        self.playing, trial = False, TrialSession(self.match, self.at, first)
        trial.uses_files = self.uses_files
        self.table.app.open_page(TrialTable(trial))

    # Leading elsewhere

    def show_result(self) -> None:
        self.table.open_panel(self.table.view.result())

    def open_review(self) -> None:
        self.playing = False
        if self.reviewed is None:
            self.reviewed = 0.0
            self.table.spawn(self._work_out_review())
        self.table.app.open_page(self.review_page)

    async def _work_out_review(self) -> None:
        async for share in in_slices(review_and_remember(self.review)):
            self.reviewed = share
            self.table.redraw()

    def branch(self) -> None:
        self.playing = False
        play_from(self.table, self.at)

    def export(self) -> None:
        self.playing = False
        menu: Menu = Menu(
            _("Export"),
            lambda: [
                Choice("entry", menu.closing(partial(ask, self.table)), _(label))
                for label, ask in exporting.EXPORTS
            ],
        )
        self.table.open_dialog(menu)


class ReplayTable(Table):
    session: ReplaySession

    def __init__(self, session: ReplaySession) -> None:
        super().__init__(session)
        session.table = self

    def own_panel(self) -> TablePanel:
        return self.session.analysis if self.session.analysing else self.session.controls

    def result_actions(self) -> list[Choice]:
        return [Choice(CONFIRM, self.session.open_review, _("Review"))]

    def menu_rows(self) -> list[Entry]:
        session = self.session
        rows: list[Entry] = [
            Choice("analyse", session.toggle_analysis, _("Analyse")),
            Choice("try-another-move", session.try_out, _("Try another move")),
            Choice("review", session.open_review, _("Review")),
        ]
        if session.uses_files:
            rows += [
                Choice("play-from-here", session.branch, _("Play from here")),
                Choice("export", session.export, _("Export")),
            ]
        return rows
