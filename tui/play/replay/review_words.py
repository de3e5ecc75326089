"""A review in sentences and as data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from engine.coach.lesson import Cause, Habit, Luck, Play
from engine.coach.review import Review, Slip
from engine.coach.swings import LEAST_SWING, Change, strokes
from engine.core.protocols import Seat
from tui.play.logbook import Logbook
from tui.play.narrator import Narrator
from tui.play.replay.analysis import played_words
from tui.play.replay.exports import heading_lines
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, percent, say, say_n, signed

STORY_SENTENCES = 3
GRADES = {
    "serious": (N_("serious"), "bad"),
    "mistake": (N_("mistake"), "gold"),
    "minor": (N_("minor"), "info"),
}
"""A name and a colour."""
NO_SLIPS = N_("No decision was clearly worse than the best.")
NO_TURNING_POINTS = N_("No turn changed the chances much.")


def parts(change: Change) -> list[Line]:
    """Luck, choice and the clock, rounded so that they add up to the change that is shown beside them."""
    clock = round(100 * change.clock)
    rest = round(100 * change.after) - round(100 * change.before) - clock
    luck = rest if abs(change.choice) < 0.005 else round(100 * change.luck)
    return [signed(luck), signed(rest - luck), signed(clock)]


def split(change: Change) -> Line:
    luck, choice, clock = parts(change)
    if change.clock:
        return say("luck {luck}, choice {choice}, clock {clock}", luck=luck, choice=choice, clock=clock)
    return say("luck {luck}, choice {choice}", luck=luck, choice=choice)


def grade(slip: Slip) -> Line:
    name, colour = GRADES[slip.grade]
    return styled(_(name), colour)


def cost(slip: Slip) -> Line:
    return signed(round(100 * slip.chance) - round(100 * (slip.chance + slip.cost)))


def story(review: Review, narrator: Narrator, point: Change, most: int = STORY_SENTENCES) -> list[Line]:
    """What the luck of a turn was, if it had any, and the sentences that matter most, in their order."""
    match, steps = review.match, review.steps
    whole = abs(point.after - point.before)
    weights: dict[int, float] = {}
    moments = range(point.start, point.end)
    # A run of like moves, such as building, weighs as one move, and its last tells of it.
    runs = groupby(moments, lambda at: (match.history[at][1].seat, match.history[at][1].verb))
    firsts = {run[-1]: run[0] for _kind, ats in runs for run in [[*ats]]}
    for at in moments:
        # What follows a weighty move, such as the rent after a roll, has a part in its weight.
        moved = steps[at + 1].chances[point.seat] - steps[firsts.get(at, at)].chances[point.seat]
        weights[at] = max(abs(moved) / whole, weights.get(at - 1, 0) / 2)
    lucky = strokes(steps, point)[:1] if abs(point.luck) >= max(LEAST_SWING, whole / 4) else []
    luck = [say("The luck was {stroke}.", stroke=_stroke(review, narrator, at)) for at in lucky]
    told = [
        (weights[it.move] + 0.5 * any(map(narrator.is_landmark, it.events)), order, it.line)
        for order, it in enumerate(Logbook(match, narrator).story(point.end, point.start))
        if not (it.move in lucky and it.events == tuple(match.events_at(it.move)[:1]))
    ]
    best = sorted(told, key=lambda entry: entry[:2], reverse=True)[: most - len(luck)]
    return [*luck, *(sentence for _weight, _order, sentence in sorted(best, key=lambda entry: entry[1]))]


def _stroke(review: Review, narrator: Narrator, at: int) -> Line:
    return narrator.luck(*review.match.history[at], review.match.events_at(at))


def lesson(review: Review, narrator: Narrator, seat: Seat) -> Line | None:
    """None for a seat that is not judged, and until the review is done."""
    if seat not in review.lessons:
        return None
    sentences = [_cause(review, narrator, seat, cause) for cause in review.lessons[seat]]
    if not sentences and review.match.over:
        return narrator.say("No one thing decided this game for {seat:player}.", seat=seat)
    return Line.join(" ", sentences) if sentences else None


def _cause(review: Review, narrator: Narrator, seat: Seat, cause: Cause) -> Line:
    values = {"seat": seat, "points": round(100 * abs(cause.gain))}
    match cause:
        case Habit():
            return narrator.say_n(
                "“{habit}” cost {seat:player} about {points} points, in {count} decision.",
                "“{habit}” cost {seat:player} about {points} points, over {count} decisions.",
                cause.slips,
                habit=_(cause.name),
                **values,
            )
        case Luck():
            rounds = {at: review.match.state_at(at).round for at in cause.strokes}
            named = [
                say("{stroke} in round {round}", stroke=_stroke(review, narrator, at), round=round_)
                for at, round_ in rounds.items()
            ]
            good = N_("Luck was with {seat:player}, above all {strokes}.")
            bad = N_("Luck was against {seat:player}, above all {strokes}.")
            return narrator.say(good if cause.gain > 0 else bad, seat=seat, strokes=listed(named))
        case Play():
            good = N_("{seat:player} outplayed the others, by about {points} points.")
            bad = N_("{seat:player} was outplayed, by about {points} points.")
            return narrator.say(good if cause.gain > 0 else bad, **values)
    return narrator.tell(cause.remark)


def situation(review: Review, narrator: Narrator, slip: Slip) -> list[Line]:
    """What had just happened, unless it was an offer, whose terms come with the moves."""
    if slip.at and review.match.game.is_offer(review.match.history[slip.at - 1][1]):
        return []
    return [styled(it.line, "dim") for it in Logbook(review.match, narrator).story(slip.at, most=1)]


def comparison(review: Review, narrator: Narrator, slip: Slip) -> list[Line]:
    """The move made and the better one, with the chances that they leave, and why."""
    state = review.match.state_at(slip.at)
    played, better = (
        played_words(narrator, state, slip.played, slip.counter),
        narrator.plan(state, slip.better),
    )
    return [
        say("Played ({chance}): {move}", chance=styled(percent(slip.chance), "bad"), move=played),
        say(
            "Better ({chance}): {move}", chance=styled(percent(slip.chance + slip.cost), "good"), move=better
        ),
        narrator.tell(slip.reason),
    ]


def report(review: Review, narrator: Narrator, seat: Seat) -> list[Line]:
    """A player's accuracy and slips, and then their habits."""
    label, accuracy = narrator.cast.label(seat), review.accuracy(seat)
    if accuracy is None:
        return [say("{player}: no decision had much at stake.", player=label)]
    counts = Counter[str](slip.grade for slip in review.slips if slip.seat == seat)
    template = N_(
        "{player}: accuracy {accuracy}. Slips: serious {serious}, mistakes {mistake}, minor {minor}."
    )
    grades = {name: counts[name] for name in ("serious", "mistake", "minor")}
    first = say(template, player=label, accuracy=styled(percent(accuracy), "bold"), **grades)
    return [first, *habits(review, seat)]


def habits(review: Review, seat: Seat) -> list[Line]:
    return [
        say_n(
            "{habit}: {count} slip, which cost {points}% in winning chance.",
            "{habit}: {count} slips, which cost {points}% in winning chance.",
            habit.slips,
            habit=_(habit.name),
            points=round(100 * habit.cost),
        )
        for habit in review.habits(seat)
    ]


def review_lines(review: Review, narrator: Narrator, labels: Sequence[Words] = ()) -> Iterator[Line]:
    """`labels` stand for the names in the list of chances."""
    match, names = review.match, [narrator.cast.name(seat) for seat in range(len(review.match.players))]
    yield from map(Line, heading_lines(match, narrator.cast))
    if lessons := [Line("  ", words) for seat in review.seats if (words := lesson(review, narrator, seat))]:
        yield from map(Line, ["", _("The lesson of the game"), *lessons])
    yield from map(Line, ["", _("Chance of winning")])
    for label, total in zip(labels or names, review.totals, strict=True):
        yield Line("  ", label, "  ", split(total))
    yield from map(Line, ["", _("Turning points")])
    for point in review.turning_points:
        change = f"{percent(point.before)} → {percent(point.after)}"
        yield Line("  ", when(review, point.start), "  ", names[point.seat], " ", change, "  ", split(point))
        yield from (Line("      ", sentence) for sentence in story(review, narrator, point))
    if not review.turning_points:
        yield Line("  ", _(NO_TURNING_POINTS))
    yield from map(Line, ["", _("Slips")])
    for slip in review.slips:
        yield Line("  ", when(review, slip.at), "  ", names[slip.seat], " ", cost(slip), " ", grade(slip))
        for line in [*situation(review, narrator, slip), *comparison(review, narrator, slip)]:
            yield Line("      ", line)
    if not review.slips:
        yield Line("  ", _(NO_SLIPS))
    yield from map(Line, ["", _("Players")])
    for seat in review.seats:
        first, *habits = report(review, narrator, seat)
        yield from [Line("  ", first), *(Line("      ", habit) for habit in habits)]


def when(review: Review, at: int) -> Line:
    return say("Round {round}, move {move}", round=review.match.state_at(at).round, move=at + 1)


def _change_data(change: Change) -> dict[str, float]:
    shares = {"luck": change.luck, "choice": change.choice, "clock": change.clock}
    return {key: round(share, 4) for key, share in shares.items()}


def review_data(review: Review, narrator: Narrator) -> dict[str, Any]:
    slips = [
        {
            "at": slip.at,
            "seat": slip.seat,
            "played": str(slip.played),
            "better": slip.better and str(slip.better),
            "cost": round(slip.cost, 4),
            "reason": str(narrator.tell(slip.reason)),
            "chance": round(slip.chance, 4),
            "grade": slip.grade,
        }
        for slip in review.slips
    ]
    players = [
        {
            "seat": total.seat,
            "accuracy": (accuracy := review.accuracy(total.seat)) and round(accuracy, 4),
            "habits": [_(habit.name) for habit in review.habits(total.seat)],
            "lesson": str(words) if (words := lesson(review, narrator, total.seat)) else None,
            **_change_data(total),
        }
        for total in review.totals
    ]
    points = [
        {"at": point.start, "until": point.end, "seat": point.seat, **_change_data(point)}
        for point in review.turning_points
    ]
    return {"slips": slips, "players": players, "turning_points": points}
