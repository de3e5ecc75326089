"""What a table leads to. These stand on the session and are slow to import, so they go by name."""

from pkgutil import resolve_name
from typing import Any

from engine.match import Match
from tui.play.questions import Choice
from tui.play.routes import menu_choices


def replay(_display: Any, match: Match, *, review: bool, uses_files: bool) -> Any:
    return resolve_name("tui.play.replay.session:ReplaySession")(match, review=review, uses_files=uses_files)


def set_up(game: str) -> Any:
    return resolve_name("tui.play.setup.new_game:NewGame")(game)


def rating_changes(match: Match) -> Any:
    return resolve_name("tui.play.archive.library:own_rating_changes")(match)


def menu_pages(_display: Any, uses_files: bool) -> list[Choice]:
    return menu_choices(uses_files)
