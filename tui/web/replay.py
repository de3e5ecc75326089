"""A replay, its analysis, its review and second tries on the page."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from engine.coach.review import Slip
from engine.coach.swings import Change
from tui.play.questions import Draft
from tui.play.replay import review_words
from tui.play.replay.branch import TrialSession
from tui.play.replay.review import Reviewing, moment_of
from tui.play.replay.session import ReplaySession
from tui.play.replay.solving import PuzzleSession
from tui.play.session import Session
from tui.prefs.viewer import viewer
from tui.web.markup import TEMPLATES, render
from tui.web.shown import Layout
from tui.words.line import Line
from tui.words.wording import percent

LAYOUTS: dict[type[Draft], Layout] = {
    Reviewing: Layout("review.html", page=True),
    PuzzleSession: Layout("practice.html", page=True),
    TrialSession: Layout("practice.html", page=True),
}
CHART_WIDTH, MOST_POINTS = 1000, 160
"""A chart is 100 high, and is stretched to its place."""


def prepare(session: Session) -> None:
    """Tell it what the page shows, before it opens."""
    if isinstance(session, ReplaySession):
        session.has_board = True
    elif isinstance(session, PuzzleSession):
        session.task_in_view = True


def ask(session: Session, draft: Draft | None) -> Markup | None:
    """A replay's panel under the board. None for any other draft."""
    if not isinstance(session, ReplaySession) or draft not in (session.controls, session.analysis):
        return None
    return render("replay.html" if draft is session.controls else "analysis.html", session=session)


def is_practice(session: Session) -> bool:
    return isinstance(session, PuzzleSession | TrialSession)


def across(at: int, total: int) -> int:
    return round(CHART_WIDTH * at / max(total, 1))


def curves(chances: Sequence[Sequence[float]]) -> list[str]:
    """Each seat's path. It closes outside the chart, so that one path is both the line and the area."""
    if not chances:
        return []
    last = len(chances) - 1
    moments = [*range(0, last, last // MOST_POINTS + 1), last]
    lines = (
        " ".join(f"{across(at, last)},{round(100 - 100 * chances[at][seat])}" for at in moments)
        for seat in range(len(chances[0]))
    )
    return [f"M-20,120V{line[2:].partition(' ')[0]}L{line}h20V120z" for line in lines]


class Moment(NamedTuple):
    """A slip or a turning point, in words."""

    item: Slip | Change
    at: int
    before: list[Line]
    lines: list[Line]


_worded: WeakKeyDictionary[Reviewing, tuple[object, list[Moment]]] = WeakKeyDictionary()


def moments(draft: Reviewing) -> list[Moment]:
    """They are kept, since wording them takes longer than a frame may."""

    def word(item: Slip | Change) -> Moment:
        about = draft.review, draft.narrator
        if isinstance(item, Slip):
            before, lines = review_words.situation(*about, item), review_words.comparison(*about, item)
            return Moment(item, item.at, before, lines)
        return Moment(item, moment_of(item), [], review_words.story(*about, item))

    key = draft.shows_slips, viewer().revision
    if draft not in _worded or _worded[draft][0] != key:
        _worded[draft] = key, [*map(word, draft.items)]
    return _worded[draft][1]


TEMPLATES.globals |= {it.__name__: it for it in (across, curves, moments, percent)}
TEMPLATES.globals["review_words"] = review_words
