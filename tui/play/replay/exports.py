"""A game as a text log, and a moment of it as a position or a picture. No file is ever overwritten."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.coach.swings import turn_starts
from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.match import Match
from engine.storage.disk import unused_path
from engine.storage.textfiles import write_atomically
from tui.play.narrator import Narrator
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Notice, Prompt, Question, menu
from tui.players.cast import Cast
from tui.prefs.folders import typed_path
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import local_time, say


def plain_narrator(match: Match) -> Narrator:
    return load_game_plugin(match.game.name).narrator(Cast(match.players, in_words=True))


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


def export_menu(match: Match, at: int, picture: Callable[[], str] | None) -> Question:
    def ask(words: Words, name: str, text: Callable[[], str]) -> Prompt:
        """Nothing from the record but the game's own name enters the name that is proposed."""
        proposal = unused_path(Path(f"{match.game.name}-{name}"))
        return Prompt(_("Export"), words, partial(_write, text, proposal.suffix), str(proposal), 1000)

    def position() -> Prompt:
        start = turn_start(match, at)
        words = say(
            "Name a new file for the start of this turn. To play it: meeple play {game} --position FILE",
            game=match.game.name,
        )
        return ask(words, f"position-{start}.json", partial(position_text, match, start))

    log = partial(
        ask, _("Name a new file for the log of the whole game."), "log.txt", lambda: text_log(match)
    )
    choices = [Choice("log", log, _("The game as a text log"))]
    if picture:
        svg = partial(ask, _("Name a new file for a picture of this moment."), f"move-{at}.svg", picture)
        choices.append(Choice("picture", svg, _("This moment as a picture (SVG)")))
    return menu(_("Export"), [*choices, Choice("position", position, _("This turn as a position"))])


def _write(text: Callable[[], str], suffix: str, typed: str) -> Notice:
    if not typed:
        raise GameError(N_("Type a name for the file."))
    if os.path.lexists(path := typed_path(typed, suffix)):
        raise BadFile.at(path, GameError(N_("The file exists already, and is left as it is.")))
    write_atomically(path, text())
    return Notice(say("Saved as {file}.", file=path.absolute()), "good")
