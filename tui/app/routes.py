"""The routes that lead from a table up to the pages that stand on it."""

from typing import TYPE_CHECKING

from tui.kit.page import Page

if TYPE_CHECKING:
    from engine.match import Match
    from engine.stats.careers import RatingChange


def replay(match: "Match", review: bool, uses_files: bool) -> Page:
    from tui.play.replay.session import ReplaySession
    from tui.replay.table import ReplayTable

    return ReplayTable(ReplaySession(match, review=review, uses_files=uses_files))


def rating_changes(match: "Match") -> "dict[int, RatingChange]":
    from tui.play.archive.library import own_rating_changes

    return own_rating_changes(match)
