"""The replay viewer, its review and its exports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.match import Match
    from tui.table.page import Table


def replay_table(match: "Match", at: int = 0, *, review: bool = False, uses_files: bool = True) -> "Table":
    """The viewer, paused after `at` moves. Without `uses_files` it offers neither exports nor branching."""
    from tui.replay.session import ReplaySession, ReplayTable

    return ReplayTable(ReplaySession(match, at, review=review, uses_files=uses_files))


LAYOUTS: dict[str, str] = {}
