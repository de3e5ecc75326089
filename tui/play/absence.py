"""What happened while a player was resting."""

from typing import TYPE_CHECKING

from tui.kit.text import Line, Words, pad, styled
from tui.kit.wording import say_n, signed
from tui.prefs.i18n import _

if TYPE_CHECKING:
    from tui.table.page import Table

_ALL_SENTENCES_UP_TO = 30
"""Moves. Of a longer absence, only the landmarks and the last few moves are told."""


def summary(table: "Table", since: int) -> list[Words]:
    match, log, shown = table.match, table.logbook, table.playback.shown
    if since >= shown:
        return [_("Nothing has happened yet.")]
    then, now = match.state_at(since), table.state
    rounds = now.round - then.round
    lines: list[Words] = (
        [say_n("{count} round went by.", "{count} rounds went by.", rounds)] if rounds else []
    )
    score = table.plugin.figures().score
    for seat, (old, new) in enumerate(zip(match.game.scores(then), match.game.scores(now), strict=True)):
        change = signed(new - old, score(abs(new - old)))
        lines.append(Line(pad(table.cast.label(seat), 15), pad(score(new), 10, "right"), "  ", change))
    lines.append("")
    landmarks = tuple(kind for _name, kind in table.narrator.landmarks)
    for index in range(since, shown):
        for event, sentence in zip(match.events_at(index), log.by_event(index), strict=True):
            if sentence and isinstance(event, landmarks):
                lines.append(sentence)
            elif sentence and shown - index <= _ALL_SENTENCES_UP_TO:
                lines.append(styled(sentence, "dim"))
    return lines
