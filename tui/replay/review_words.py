"""A review in sentences, for its page and for the command line."""

from collections.abc import Iterator
from itertools import islice

from engine.coach.review import Decision, Review, TurningPoint
from tui.kit.chart import sparkline
from tui.kit.text import Line, cut, pad, styled, width
from tui.kit.wording import say, signed
from tui.play.logbook import Logbook
from tui.play.narrator import Narrator
from tui.prefs.i18n import _
from tui.replay.chances import percent
from tui.replay.exports import heading_lines, plain_narrator

SPARK_CELLS = 40
STORY_SENTENCES = 3


def swing(before: float, after: float) -> Line:
    return Line(pad(percent(before), 4, "right"), " → ", styled(pad(percent(after), 4, "right"), "bold"))


def luck_and_choice(before: float, luck: float, choice: float) -> tuple[Line, Line]:
    """Rounded so that the two add up to the change that is shown beside them."""
    whole, lucky = round(100 * (before + luck + choice)) - round(100 * before), round(100 * luck)
    lucky = whole if abs(choice) < 0.005 else lucky
    return signed(lucky), signed(whole - lucky)


def cost(decision: Decision) -> Line:
    return signed(min(round(100 * decision.chance) - round(100 * decision.advised_chance), -1))


def story(review: Review, narrator: Narrator, point: TurningPoint, most: int = STORY_SENTENCES) -> list[Line]:
    """The sentences of a turn that matter most, in their order."""
    match, chances = review.match, review.chances
    landmarks = tuple(kind for _name, kind in narrator.landmarks)
    whole = abs(point.after - point.before)
    told: list[tuple[float, int, Line]] = []
    weight = 0.0
    for at in range(point.start, point.end):
        # What follows a weighty move, such as the rent after a roll, has a part in its weight.
        weight = max(abs(chances[at + 1][point.seat] - chances[at][point.seat]) / whole, weight / 2)
        for event in match.events_at(at):
            if sentence := narrator.event(event):
                told.append((weight + 0.5 * isinstance(event, landmarks), len(told), sentence))
    best = sorted(told, key=lambda entry: entry[:2], reverse=True)[:most]
    return [sentence for _weight, _order, sentence in sorted(best, key=lambda entry: entry[1])]


def played(review: Review, narrator: Narrator, decision: Decision) -> Line:
    return narrator.move(review.match.state_at(decision.at), decision.played)


def advised(review: Review, narrator: Narrator, decision: Decision) -> Line:
    if decision.advised is None:
        return Line(_("Do nothing"))
    return narrator.move(review.match.state_at(decision.at), decision.advised)


def comparison(review: Review, narrator: Narrator, decision: Decision) -> list[Line]:
    """What had just happened, then the move made and the CPU's, with the chances that they leave."""
    before = islice(Logbook(review.match, narrator).newest_first(decision.at), 1)
    return [
        *(styled(sentence, "dim") for sentence in before),
        say(
            "Played ({chance}): {move}",
            chance=percent(decision.chance),
            move=played(review, narrator, decision),
        ),
        say(
            "The CPU's choice ({chance}): {move}",
            chance=styled(percent(decision.advised_chance), "good"),
            move=advised(review, narrator, decision),
        ),
    ]


def review_text(review: Review) -> str:
    return "\n".join(map(str, _review_lines(review)))


def _review_lines(review: Review) -> Iterator[object]:
    match, narrator = review.match, plain_narrator(review.match)
    names = [narrator.cast.name(seat) for seat in range(len(match.players))]
    yield from heading_lines(match, narrator.cast)
    yield from ["", _("Chance of winning")]
    column = min(max(map(width, names)), 20)
    for seat, name in enumerate(names):
        line = sparkline([chances[seat] for chances in review.chances], SPARK_CELLS, 0, 1)
        split = _split(review.chances[0][seat], review.luck[seat], review.choice[seat])
        yield Line("  ", pad(cut(name, column), column), "  ", line, "  ", split)
    yield from ["", _("Turning points")]
    for point in review.turning_points:
        split = _split(point.before, point.luck, point.choice)
        change = f"{percent(point.before)} → {percent(point.after)}"
        yield Line("  ", _moment(review, point.start), "  ", names[point.seat], " ", change, "  ", split)
        yield from (Line("      ", sentence) for sentence in story(review, narrator, point))
    if not review.turning_points:
        yield Line("  ", _("No turn changed the chances much."))
    yield from ["", _("Costliest decisions")]
    for seat in review.seats:
        own = [decision for decision in review.decisions if decision.seat == seat]
        for decision in own:
            yield Line("  ", _moment(review, decision.at), "  ", names[seat], " ", cost(decision))
            yield from (Line("      ", line) for line in comparison(review, narrator, decision))
        if not own:
            yield Line("  ", narrator.say("The CPU finds no costly decision by {seat:player}.", seat=seat))


def _moment(review: Review, at: int) -> Line:
    return say("Round {round}, move {move}", round=review.match.state_at(at).round, move=at + 1)


def _split(before: float, luck: float, choice: float) -> Line:
    lucky, chosen = luck_and_choice(before, luck, choice)
    return say("luck {luck}, choice {choice}", luck=lucky, choice=chosen)
