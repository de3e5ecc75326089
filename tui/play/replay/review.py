"""A game's review as it is worked out, and where its slips and turning points lead."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine.coach.puzzles import puzzle_of
from engine.coach.review import Review, Slip
from engine.coach.swings import Change
from engine.core.protocols import Seat
from tui.play.keys import CONFIRM
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Draft, Front, Notice, Question
from tui.play.replay.keys import LEARN
from tui.play.replay.review_words import NO_SLIPS, review_lines, when
from tui.play.replay.solving import PuzzleSession
from tui.play.thinking import work_out
from tui.words.i18n import _


def moment_of(item: Slip | Change) -> int:
    return item.at if isinstance(item, Slip) else item.start


class Reviewing(Draft):
    def __init__(self, review: Review, narrator: Narrator, show: Callable[[Slip | Change], object]) -> None:
        self.review, self.narrator, self._show = review, narrator, show
        self.share = 0.0
        """Of the work, how much is done."""
        self.last_seen: Slip | Change | None = None
        self._work: asyncio.Task[None] | None = None

    def start(self, front: Front) -> asyncio.Task[None]:
        """The work goes on for as long as that front, whether or not the review is open."""

        async def work() -> None:
            async for share in work_out(self.review):
                self.share = share
                front.redraw()

        if self._work is None or (self._work.done() and not self.review.done):
            self._work = front.spawn(work())
        return self._work

    def see(self, item: Slip | Change) -> None:
        self.last_seen = item
        self._show(item)

    def second_tries(self, seat: Seat, first: int = 0) -> Draft | Notice:
        """That player's slips, from this moment on and round to the start."""
        own = sorted((slip for slip in self.review.slips if slip.seat == seat), key=lambda it: it.at < first)
        queue = [(number, puzzle_of(self.review, slip)) for number, slip in enumerate(own, 1)]
        return PuzzleSession(queue) if queue else Notice(_(NO_SLIPS))

    def choices_at(self, item: Slip | Change | None) -> list[Choice]:
        found = (
            [Choice(CONFIRM, partial(self.see, item), _("see it"), closes=True, draft=self)] if item else []
        )
        if slips := self.review.slips:
            first = item if isinstance(item, Slip) else slips[0]
            found.append(Choice(LEARN, partial(self.second_tries, first.seat, first.at)))
        return found

    def question(self) -> Question:
        review = self.review
        if not review.done:
            return Question("review", _("Review"), [_("Judging each decision…")])
        items: list[Slip | Change] = [*review.turning_points, *review.slips]
        moments = [
            Choice(f"see-{index}", partial(self.see, item), when(review, moment_of(item)), closes=True)
            for index, item in enumerate(items)
        ]
        lines = [*review_lines(review, self.narrator)]
        return Question("review", _("Review"), lines, [*moments, *self.choices_at(None)])
