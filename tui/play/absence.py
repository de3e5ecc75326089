"""What a player has missed, by resting or by skipping ahead."""

from collections.abc import Collection, Sequence

from engine.core.protocols import Seat
from tui.play.logbook import Passage
from tui.play.running_game import RunningGame
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, say_n, signed

_MOST_ABOUT_READER, _LATEST = 8, 20
"""Lines. The full log has the rest."""


def _told(session: RunningGame, since: int) -> list[Passage]:
    """An auction that was under way is read from its start, where the reader's bids are."""
    match, start = session.match, since
    while start and match.game.lot(match.state_at(start)) is not None:
        start -= 1
    return [it for it in session.logbook.story(session.shown, start) if it.events and it.move >= since]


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


def _section(heading: Words, lines: Sequence[Words]) -> list[Words]:
    return ["", styled(heading, "bold gold"), *lines] if lines else []


def _missed_deadlines(session: RunningGame, since: int, seats: Collection[Seat]) -> list[Words]:
    handovers = session.match.header.handovers
    count = sum(it.why == "slow" and it.seat in seats and it.move >= since for it in handovers)
    words = say_n(
        "You missed {count} deadline, and a CPU moved for you.",
        "You missed {count} deadlines, and a CPU moved for you.",
        count,
    )
    return [styled(words, "bold bad")] if count else []


def summary(
    session: RunningGame, since: int, waiting: Sequence[Words] = (), chat: Sequence[Words] = ()
) -> list[Words]:
    """What waits for the reader and what touched them, then the chat, the scores and the rest."""
    match, narrator, seats = session.match, session.narrator, session.own_seats
    told = _told(session, since) if since < session.shown else []
    own = [it for it in told if any(narrator.touches(event, seats) for event in it.events)]
    own = sorted(own, key=lambda it: _weight(session, it, seats))[-_MOST_ABOUT_READER:]
    lines = [*_missed_deadlines(session, since, seats), *waiting]
    lines += [narrator.setback(it.events, seats) or it.line for it in told if it in own]
    lines += _section(_("Chat"), chat)
    if told:
        rounds = match.state_at(session.shown).round - match.state_at(since).round
        later = say_n("Scores, {count} round later", "Scores, {count} rounds later", rounds)
        scores = [
            Line(player, " ", narrator.score(score), Line(" (", _gain(session, by), ")") if by else "")
            for player, score, by in _changes(session, since)
        ]
        lines += _section(later if rounds else _("Scores"), scores)
    others = [it for it in told if it not in own]
    landmarks = [it.line for it in others[:-_LATEST] if any(map(narrator.is_landmark, it.events))]
    lines += _section(_("Around the table"), [*landmarks, *(it.line for it in others[-_LATEST:])])
    return (lines if lines[0] else lines[1:]) if lines else [_("Nothing has happened yet.")]


def _weight(session: RunningGame, passage: Passage, seats: Collection[Seat]) -> tuple[bool, bool, int]:
    """What others did to the reader counts most, then what mattered to all, then the latest."""
    narrator = session.narrator
    touched = any(narrator.touches(event, seats) for event in passage.events)
    by_another = session.match.history[passage.move][0].turn not in seats
    lost = narrator.setback(passage.events, seats) is not None
    return lost or (touched and by_another), any(map(narrator.is_landmark, passage.events)), passage.move


def brief_summary(session: RunningGame, since: int) -> list[Line]:
    """How the scores have moved, and the latest thing that touched a person here or mattered to all."""
    if not (told := _told(session, since)):
        return []
    changes = [Line(player, " ", _gain(session, by)) for player, _now, by in _changes(session, since) if by]
    news = max(reversed(told), key=lambda it: _weight(session, it, session.seats)).line
    first, *rest = [Line.join(_(", "), changes), news] if changes else [news]
    return [say("Meanwhile: {changes}", changes=first), *rest]
