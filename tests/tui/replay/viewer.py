from tui.play.replay.session import ReplaySession
from tui.replay.table import ReplayTable


def replay_table(*args, **more):
    return ReplayTable(ReplaySession(*args, **more))
