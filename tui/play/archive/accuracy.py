"""A player's accuracy over time, from the reviews of their games."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from engine.coach.review import Review
from engine.core.errors import BadFile
from engine.record_file import open_match
from engine.stats.careers import Career
from tui.players.progress import Progress, review_and_remember
from tui.words.wording import percent

CATCH_UP_GAMES = 10


def accuracies(career: Career, progress: Progress) -> list[tuple[str, float]]:
    """The date of each reviewed game, and the accuracy in it."""
    return [
        (seat.date, accuracy)
        for seat in career.played
        for accuracy in progress.accuracy.get(seat.game_id, [])[seat.seat : seat.seat + 1]
        if accuracy is not None
    ]


def mean_accuracy(history: list[tuple[str, float]]) -> str:
    return percent(fmean(accuracy for _date, accuracy in history)) if history else "−"


def catch_up(career: Career, progress: Progress) -> Iterator[int]:
    """Review those of a person's latest games that have no review, and any on an old scale.

    Yields how many are left.
    """
    latest = [] if career.who.is_cpu else career.played[-CATCH_UP_GAMES:]
    due = {*progress.accuracy, *(seat.game_id for seat in latest)} - {*progress.rescaled}
    paths = [seat.path for seat in career.played if latest and seat.game_id and seat.game_id in due]
    while paths:
        with suppress(BadFile):
            yield from (len(paths) for _share in review_and_remember(Review(open_match(Path(paths[-1])))))
        paths.pop()
    yield 0
