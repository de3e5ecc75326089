"""The end of a game in words."""

from collections.abc import Mapping

from engine.core.protocols import Seat
from engine.match import Match
from engine.record import Result
from engine.stats.absences import left_for_good
from engine.stats.careers import RatingChange
from tui.play.narrator import Narrator
from tui.players.cast import Cast
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import listed, say, signed

STOPPING = N_("The game ends as soon as it can, and the scores decide. This is final.")
RESIGNING = N_("{seat:player} ranks last. If the game goes on, a CPU takes the seat. This is final.")


def headline(result: Result, narrator: Narrator) -> Line:
    if len(result.winners) == 1:
        return narrator.say("{seat:player} wins!", seat=result.winners[0])
    return narrator.say(
        "{players} share the win!", players=listed([*map(narrator.cast.label, result.winners)])
    )


def how_it_ended(match: Match, narrator: Narrator) -> Line:
    """Why, if it was not by the rules, and whose place does not count."""
    return Line.join(" ", filter(None, [unusual_end(match, narrator), leavers_line(match, narrator)]))


def leavers_line(match: Match, narrator: Narrator) -> Line:
    players = [*map(narrator.cast.label, left_for_good(match))]
    return narrator.say("Rated last for leaving: {players}.", players=listed(players)) if players else Line()


def unusual_end(match: Match, narrator: Narrator) -> Line:
    result, say = match.result, narrator.say
    clock = match.header.clock
    stopped = match.header.last_round is not None and (clock is None or clock.left > 0)
    if result is None or (result.reason == "rules" and not (stopped and match.time_called)):
        return Line()
    if result.forfeited is not None:
        return say("{seat:player} forfeited the game.", seat=result.forfeited)
    if result.reason == "forfeit":
        return say("{players} resigned.", players=listed([*map(narrator.cast.label, match.resigned())]))
    if match.header.last_round is not None:
        return say("The game was stopped and counted.")
    return say("The game reached its limit of moves.")


def rating_line(changes: Mapping[Seat, RatingChange], cast: Cast) -> Line:
    """A CPU's rating is that of its level, which is named once however many seats it fills."""
    each, person = {}, cast.label if cast.in_words else cast.shape
    for seat, change in changes.items():
        parts = cast.kind(seat) or person(seat), change.after, signed(change.gain)
        each[cast.players[seat].level or seat] = Line.join("\N{NO-BREAK SPACE}", parts)
    return say("Ratings: {changes}", changes=Line.join(_(", "), each.values()))
