"""The squares that the coach's reason is about."""

from metropolis import GROUPS
from tui.play.running_game import RunningGame


def named_squares(session: RunningGame) -> set[int]:
    return {*session.named("square"), *(lot for colour in session.named("colour") for lot in GROUPS[colour])}
