"""What the CPUs and the coach work out for a person: in a thread at home, and in a worker for a visitor.

A visitor shares a process with every table of the server, which a thread would slow.
"""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, TypeVar

from engine.coach.review import Review
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.polling import Briefing, Poll
from tui.play.background import in_background, in_slices
from tui.players.progress import review_and_remember
from tui.prefs.viewer import viewer

T = TypeVar("T")


async def think(work: Callable[..., T], match: Match, *args: Any) -> T:
    """`work(match, *args)`, which may be given a copy of the match. All else must pickle."""
    if pool := viewer().pool:
        return await pool.think(work, match, *args)
    return await in_background(partial(work, match, *args))


async def answer(match: Match, poll: Poll) -> Move | None:
    if pool := viewer().pool:
        seats = [seat for seat, _bot in poll.bots]
        return await pool.think(_answer, match, seats, poll.between_turns, poll.offers_only, poll.briefing)
    return await in_background(poll.answer)


def _answer(match: Match, seats: list[Seat], *manner: *tuple[bool, bool, Briefing | None]) -> Move | None:
    bots = [(seat, match.bot(seat)) for seat in seats]
    return Poll(match.game, match.state, match.history, bots, *manner).answer()


def work_out(review: Review) -> AsyncIterator[float]:
    """Gives the share that is done, now and then."""
    pool = viewer().pool
    return pool.review(review) if pool else in_slices(review_and_remember(review))
