"""The end of a game in words, and putting it off."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.core.protocols import Seat
from engine.core.timing import MOST_MINUTES
from engine.match import Match
from engine.record import Result
from engine.stats.absences import left_for_good
from engine.stats.careers import RatingChange
from tui.play.inputs import Amount
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Draft, Entry, Question
from tui.players.cast import Cast
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.ratings import rating_words
from tui.words.wording import listed, say, say_n, signed


def headline(match: Match, narrator: Narrator) -> Line:
    if (result := match.result) is None:
        return narrator.say("The game was left unfinished.")
    left, label = left_for_good(match), narrator.cast.label
    winners = [
        narrator.say("{seat:player}'s stand-in", seat=seat) if seat in left else label(seat)
        for seat in result.winners
    ]
    if len(winners) == 1 and result.winners[0] in left:
        return narrator.say("{seat:player} left, and the CPU in their seat won.", seat=result.winners[0])
    if len(result.winners) == 1:
        return narrator.say("{seat:player} wins!", seat=result.winners[0])
    return narrator.say("{players} share the win!", players=listed(winners))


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
        parts = [cast.kind(seat) or person(seat), rating_words(change.after, change.provisional)]
        parts += [signed(change.gain)] if change.gain else []
        each[cast.players[seat].level or seat] = Line.join("\N{NO-BREAK SPACE}", parts)
    return say("Ratings: {changes}", changes=Line.join(_(", "), each.values()))


def result_lines(match: Match, narrator: Narrator) -> list[Line]:
    if (result := match.result) is None:
        return []
    label, score = narrator.cast.label, narrator.score
    return [
        Line.join(" ", filter(None, [headline(match, narrator), how_it_ended(match, narrator)])),
        *(Line(f"{result.places[it]}. ", label(it), " ", score(result.scores[it])) for it in ranked(result)),
    ]


def ranked(result: Result) -> list[Seat]:
    return sorted(range(len(result.places)), key=result.places.__getitem__)


@dataclass(eq=False)
class AddTime(Draft):
    title: Words
    add: Callable[[int], object]
    minutes: int = 10

    def question(self) -> Question:
        allowed, change = range(1, MOST_MINUTES + 1), self.setter("minutes")
        wrong = say("Give a whole number from {least} to {most}.", least=1, most=MOST_MINUTES)
        add = partial(self.add, self.minutes)
        entries: list[Entry] = [
            Amount("minutes", _("Time"), self.minutes, change, allowed, 5, minutes_words, then="ok"),
            Choice("ok", add, _("OK"), why_not=None if self.minutes in allowed else wrong, closes=True),
        ]
        return Question("add-time", self.title, (), entries, "ok")


def minutes_words(minutes: float) -> Line:
    count = round(minutes, 4) if minutes % 1 else int(minutes)
    return say_n("{count} minute", "{count} minutes", count)  # type: ignore[arg-type]
