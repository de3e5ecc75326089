"""A game's review as it is worked out, and where its slips and turning points lead."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from engine.coach.puzzles import puzzle_of
from engine.coach.review import Review, Slip
from engine.coach.swings import Change
from engine.core.protocols import Seat
from tui.play.inputs import PickOne
from tui.play.keys import CONFIRM
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Draft, Entry, Front, Notice, Question
from tui.play.replay.keys import LEARN
from tui.play.replay.review_words import NO_SLIPS, NO_TURNING_POINTS
from tui.play.replay.solving import PuzzleSession
from tui.play.thinking import work_out
from tui.words.i18n import _


def moment_of(item: Slip | Change) -> int:
    return item.at if isinstance(item, Slip) else item.start


class Reviewing(Draft):
    def __init__(
        self,
        review: Review,
        narrator: Narrator,
        show: Callable[[Slip | Change], object],
        readers: Sequence[Seat],
    ) -> None:
        self.review, self.narrator, self._show = review, narrator, show
        self.seats = sorted(review.seats, key=lambda seat: seat not in readers)
        """Those judged, the reader's own first."""
        self.own_seats = [seat for seat in self.seats if seat in readers] or self.seats
        """Whose mistakes are "my mistakes"."""
        self.share = 0.0
        """Of the work, how much is done."""
        self.last_seen: Slip | Change | None = None
        self.shows_slips = True
        """Or else the turning points."""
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
        if slips := [slip for slip in self.review.slips if slip.seat in self.own_seats]:
            first = item if isinstance(item, Slip) and item in slips else slips[0]
            found.append(Choice(LEARN, partial(self.second_tries, first.seat, first.at)))
        return found

    @property
    def items(self) -> Sequence[Slip | Change]:
        return self.review.slips if self.shows_slips else self.review.turning_points

    def question(self) -> Question:
        """Each of `items` has `see-` and its moment, and a slip `again-` too."""
        if not self.review.done:
            return Question("review", _("Review"), [_("Judging each decision…")])
        parts = [(True, _("Slips")), (False, _("Turning points"))]
        entries: list[Entry] = [PickOne("part", "", parts, self.shows_slips, self.setter("shows_slips"))]
        for item in self.items:
            at = moment_of(item)
            entries.append(Choice(f"see-{at}", partial(self.see, item), _("see it"), closes=True))
            if isinstance(item, Slip):
                entries.append(
                    Choice(f"again-{at}", partial(self.second_tries, item.seat, at), _("Try again"))
                )
        for seat in sorted({slip.seat for slip in self.review.slips} & {*self.own_seats}):
            entries.append(Choice(f"learn-{seat}", partial(self.second_tries, seat), key=LEARN))
        none = [] if self.items else [_(NO_SLIPS if self.shows_slips else NO_TURNING_POINTS)]
        return Question("review", _("Review"), none, entries)
