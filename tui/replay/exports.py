"""A game as a text log, and a moment of it as a position."""

import json
from collections.abc import Iterator

from engine.coach.swings import turn_starts
from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.match import Match
from tui.play.narrator import Narrator
from tui.players.cast import Cast
from tui.table.plugin import load_plugin
from tui.words.i18n import _
from tui.words.line import Line
from tui.words.wording import local_time, say


def plain_narrator(match: Match) -> Narrator:
    return load_plugin(match.game.name).narrator(Cast(match.players, in_words=True))


def heading_lines(match: Match, cast: Cast) -> Iterator[object]:
    header = match.header
    date = header.started and local_time(header.started)
    yield Line.join(" · ", filter(None, [_(match.game.title), header.title, date]))
    result = match.result
    for seat in sorted(range(len(match.players)), key=lambda seat: result.places[seat] if result else seat):
        kind = Line(" (", cast.kind(seat), ")") if cast.kind(seat) else ""
        if result:
            score = plain_narrator(match).score(result.scores[seat])
            yield Line(f"  {result.places[seat]}. ", cast.name(seat), kind, "  ", score)
        else:
            yield Line("  ", cast.name(seat), kind)


def text_log(match: Match) -> str:
    narrator = plain_narrator(match)
    lines, heading = [*heading_lines(match, narrator.cast)], None
    for index, (state, _move) in enumerate(match.history):
        for sentence in filter(None, map(narrator.event, match.events_at(index))):
            if heading != state.round:
                heading = state.round
                lines += ["", say("Round {round}", round=heading)]
            lines.append(f"{index + 1:>6}  {sentence}")
    return "".join(f"{line}\n" for line in lines)


def turn_start(match: Match, at: int) -> int:
    """The start of the turn in progress, or of the first turn if none has begun."""
    game, count = match.game, len(match.players)
    starts = turn_starts(match)
    if match.history and game.begins_turn(match.history[-1][0], match.state):
        starts.append(len(match.history))
    earlier = [start for start in starts if start <= at]
    for start in [*earlier[-1:], *starts[len(earlier) :][:1]]:
        state = match.state_at(start)
        try:
            if game.from_position(state.position(), count, match.header.options).phase == state.phase:
                return start
        except GameError:
            continue
    raise GameError(N_("No turn has begun yet, so there is no position to start from."))


def position_text(match: Match, at: int) -> str:
    """What `meeple play GAME --position FILE` reads."""
    position = match.state_at(turn_start(match, at)).position() | {"options": match.header.options}
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in position.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"
