"""What a choice would bring, before it is made: in a few cells for the board, and in words for a panel."""

from typing import NamedTuple

from tui.words.i18n import _
from tui.words.line import Line, styled
from tui.words.wording import say, say_n, signed, signed_money
from zooloretto import BARN, Move, State, View
from zooloretto.events import YoungBorn

BIRTH = "♥"


class Outcome(NamedTuple):
    score: int
    purse: int
    """Both as they are before."""
    points: int = 0
    coins: int = 0
    births: tuple[YoungBorn, ...] = ()
    filled: int = 0

    @classmethod
    def of(cls, state: State, *moves: Move) -> "Outcome":
        zoo = View(state).zoo(state.turn)
        total = cls(zoo.score, zoo.coins)
        for move in moves:
            step = View(state).preview(move)
            state = step.after
            total = total._replace(
                points=total.points + step.points,
                coins=total.coins + step.coins,
                births=total.births + step.births,
                filled=total.filled + len(step.filled),
            )
        return total

    def brief(self) -> Line:
        """Such as "+5 +$2♥"."""
        coins = Line(" ", signed_money(self.coins)) if self.coins else ""
        return Line(gain(self.points), coins, styled(BIRTH if self.births else "", "bold #f78fc0"))

    def sentences(self) -> list[Line]:
        lines = [
            say(
                "Score {score} → {new_score}, coins {purse:money} → {new_purse:money}",
                score=points_text(self.score),
                new_score=styled(points_text(self.score + self.points), "bold"),
                purse=self.purse,
                new_purse=self.purse + self.coins,
            )
        ]
        news: list[Line | str] = []
        if self.births:
            news.append(say_n("A young is born.", "{count} young are born.", len(self.births)))
        if any(birth.place == BARN for birth in self.births):
            news.append(_("A young goes to the barn."))
        if self.filled:
            news.append(say_n("An enclosure fills.", "{count} enclosures fill.", self.filled))
        return [*lines, styled(Line.join(" ", news), "good")] if news else lines


def gain(points: int) -> Line:
    """With a sign even at nought, so that it is not taken for a count."""
    return signed(points) if points else styled("+0", "dim")


def points_text(points: int) -> str:
    return f"−{-points}" if points < 0 else str(points)
