"""Points in words: what some moves would bring, and why a zoo scores as it does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.core.protocols import Seat
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money, say, say_n, signed, signed_money
from zooloretto import BARN, Move, ScoreLine, State, View
from zooloretto.events import YoungBorn

BIRTH = "♥"


class Outcome(NamedTuple):
    moves: tuple[Move, ...]
    after: State
    score: int
    purse: int
    """Both as they are before."""
    points: int
    coins: int
    births: list[YoungBorn]
    filled: int

    @classmethod
    def of(cls, state: State, *moves: Move) -> "Outcome":
        zoo, steps = View(state).zoo(state.turn), []
        for move in moves:
            steps.append(View(state).preview(move))
            state = steps[-1].after
        points, coins = sum(it.points for it in steps), sum(it.coins for it in steps)
        births, filled = [birth for it in steps for birth in it.births], sum(len(it.filled) for it in steps)
        return cls(moves, state, zoo.score, zoo.coins, points, coins, births, filled)

    def brief(self) -> Line:
        """Such as "+5 +$2♥"."""
        coins = Line(" ", signed_money(self.coins)) if self.coins else ""
        return Line(gain(self.points), coins, styled(BIRTH if self.births else "", "bold #f78fc0"))

    def note(self) -> Line:
        """The same in words."""
        coins = [signed_money(self.coins)] if self.coins else []
        points = say("points {points}", points=gain(self.points))
        return Line.join(_(", "), [points, *coins, *[_("a birth")] * bool(self.births)])

    def totals(self) -> Line:
        return say(
            "Score {score} → {new_score}, coins {purse:money} → {new_purse:money}",
            score=points_text(self.score),
            new_score=styled(points_text(self.score + self.points), "bold"),
            purse=self.purse,
            new_purse=self.purse + self.coins,
        )

    def news(self) -> Line:
        news: list[Line | str] = []
        if self.births:
            news.append(say_n("A young is born.", "{count} young are born.", len(self.births)))
        if any(birth.place == BARN for birth in self.births):
            news.append(_("A young goes to the barn."))
        if self.filled:
            news.append(say_n("An enclosure fills.", "{count} enclosures fill.", self.filled))
        return styled(Line.join(" ", news), "good")


def gain(points: int) -> Line:
    """With a sign even at nought, so that it is not taken for a count."""
    return signed(points) if points else styled("+0", "dim")


def points_text(points: int) -> str:
    return f"−{-points}" if points < 0 else str(points)


def becomes(now: int, then: int | None, reads: Callable[[int], str] = points_text) -> Line:
    """Such as "9 → 14", or just "9" if it stays."""
    change = (
        "" if then is None or then == now else styled(f" → {reads(then)}", "good" if then > now else "bad")
    )
    return Line(reads(now), change, style="bold text")


_REASONS = {
    "full": N_("full enclosure"),
    "one_short": N_("one short"),
    "with_stall": N_("1 each, by a stall"),
    "too_empty": N_("too few, no stall"),
    "stall": N_("a kind of stall"),
    "barn_species": N_("a species in the barn"),
    "barn_stall": N_("a stall in the barn"),
}


def score_reason(line: ScoreLine) -> str:
    return _(_REASONS[line.kind]) if line.subject else _("no animals")


def tie_words(view: View, winners: Sequence[Seat]) -> Words:
    """Why these have won, if the scores do not say."""
    best = view.zoo(winners[0])
    rivals = [zoo for zoo in view.zoos if zoo.score == best.score and zoo.seat not in winners]
    if tuple(winners) != view.leaders:
        return _("A player who resigned ranks last.")
    if view.tie_break == "coins":
        others = listed([money(zoo.coins) for zoo in rivals])
        return say(
            "Tied on points, so coins decide: {coins:money} against {others}.",
            coins=best.coins,
            others=others,
        )
    return _("They have the same points and the same coins.") if view.tie_break == "shared" else ""
