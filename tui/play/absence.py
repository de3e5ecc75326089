"""What a player has missed, by resting or by skipping ahead."""

from collections.abc import Iterator

from engine.core.facts import Event
from tui.play.running_game import RunningGame
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, say_n, signed

_ALL_SENTENCES_UP_TO = 30
"""Moves. Of a longer absence, only the landmarks and the last few moves are told."""


def _told(session: RunningGame, since: int) -> Iterator[tuple[int, Event, Line]]:
    for index in range(since, session.shown):
        pairs = zip(session.match.events_at(index), session.logbook.by_event(index), strict=True)
        yield from ((index, event, sentence) for event, sentence in pairs if sentence)


def _changes(session: RunningGame, since: int) -> list[tuple[Line, int, int]]:
    """Each player, their score, and how it has changed."""
    match, narrator = session.match, session.narrator
    then, now = (match.game.scores(match.state_at(at)) for at in (since, session.shown))
    return [
        (narrator.cast.label(seat), new, new - old)
        for seat, (old, new) in enumerate(zip(then, now, strict=True))
    ]


def _gain(session: RunningGame, change: int) -> Line:
    return signed(change, session.narrator.score(abs(change)))


def summary(session: RunningGame, since: int) -> list[Words]:
    match, narrator = session.match, session.narrator
    if since >= session.shown:
        return [_("Nothing has happened yet.")]
    rounds = match.state_at(session.shown).round - match.state_at(since).round
    lines: list[Words] = (
        [say_n("{count} round went by.", "{count} rounds went by.", rounds)] if rounds else []
    )
    for player, score, change in _changes(session, since):
        lines.append(Line(player, ": ", narrator.score(score), " (", _gain(session, change), ")"))
    lines.append("")
    for index, event, sentence in _told(session, since):
        if narrator.is_landmark(event):
            lines.append(sentence)
        elif session.shown - index <= _ALL_SENTENCES_UP_TO:
            lines.append(styled(sentence, "dim"))
    return lines


def brief_summary(session: RunningGame, since: int) -> list[Line]:
    """How the scores have moved, and the latest thing that touched a person here or mattered to all."""
    narrator, told = session.narrator, [*_told(session, since)]
    if not told:
        return []
    changes = [Line(player, " ", _gain(session, by)) for player, _now, by in _changes(session, since) if by]
    _index, _event, news = max(
        told,
        key=lambda it: (
            narrator.touches(it[1], session.seats)
            and session.match.history[it[0]][0].turn not in session.seats,
            narrator.is_landmark(it[1]),
            it[0],
        ),
    )
    first, *rest = [Line.join(_(", "), changes), news] if changes else [news]
    return [say("Meanwhile: {changes}", changes=first), *rest]
