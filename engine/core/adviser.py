"""What a game tells the coach: how good each move is, and what speaks for one move against another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any, ClassVar, NamedTuple, TypeAlias

from engine.core.phrases import N_, Remark
from engine.core.protocols import Move, Seat

NEARLY_EQUAL = 0.003
"""Moves whose chances of winning are closer than this are called about as good as each other."""

Weighed: TypeAlias = tuple[float, Remark]
"""A true claim, and how much it matters beside the others."""


class Rated(NamedTuple):
    move: Move | None
    """None is doing nothing, for a seat that may act but need not."""
    chance: float


class OnlyMove(Remark):
    template = N_("There is no other move.")


class AllAlike(Remark):
    template = N_("Every move here comes to the same thing.")


class AboutEqual(Remark):
    template = N_("The best moves are about equal here.")


class NearlyEqual(Remark):
    template = N_("{why} But there is little in it.")
    why: Remark


class Both(Remark):
    template = N_("{first} {second}")
    first: Remark
    second: Remark


class RatedHigher(Remark):
    template = N_("No one thing decides it, but it wins {percent}% more of the games.")
    percent: float


class RatedLower(Remark):
    template = N_("Nothing speaks for it, and it wins {percent}% fewer of the games.")
    percent: float


class Adviser(ABC):
    noise: ClassVar[float] = 0.02
    """How far two ratings may be apart by the estimate's error alone, in an even game."""
    serious: ClassVar[float] = 0.10
    """The least cost of a serious slip."""

    @abstractmethod
    def rate(self, state: Any, seat: Seat, also: Sequence[Any] = (), *, deep: bool = True) -> list[Rated]:
        """The moves worth a thought and those in `also`, best first: as `expert` sees them, if `deep`."""

    def is_clear(self, better: float, worse: float) -> bool:
        """Whether two chances differ by more than the noise, which shrinks to half as a game is decided."""
        mean = (better + worse) / 2
        return better - worse >= self.noise * sqrt(max(4 * mean * (1 - mean), 1 / 4))

    def claims(self, state: Any, seat: Seat, move: Any, other: Any) -> Iterable[Weighed]:
        """What is true of `move`, speaks for it, and sets it apart from `other`. Either may be None."""
        return ()

    def alike(self, state: Any, move: Any, other: Any) -> bool:
        """Whether two moves come to the same thing."""
        return bool(move == other)

    def habit(self, state: Any, played: Any, better: Any) -> str | None:
        """The kind of slip that this is, as a message marked with `N_`."""
        return None

    def skill(self, state: Any, played: Any, better: Any) -> str:
        """What a puzzle with these two moves asks, as a message marked with `N_`."""
        return N_("Which move")

    def topic(self, state: Any, played: Any, better: Any) -> object:
        """Slips with the same topic, one soon after another, are one slip."""
        return state.round, state.turn, played.verb

    def stays_open(self, state: Any, played: Any, other: Any) -> bool:
        """Whether `other` can still be made after `played`, and so has not been missed yet."""
        return False

    def ending_after(self, state: Any, last_round: int) -> Any:
        """The state as it would be if the game were known to end with this round."""
        return state

    def reason(self, state: Any, seat: Seat, rated: Rated, other: Rated) -> Remark:
        """The weightiest claim for one move against another. It says so if they are nearly equal."""
        lead = rated.chance - other.chance
        claims = self.claims(state, seat, rated.move, other.move)
        fair = [claim for claim in claims if lead > 0 or not claim[1].judges]
        why = max(fair, key=lambda claim: claim[0])[1] if fair else None
        if abs(lead) < NEARLY_EQUAL:
            return NearlyEqual(why) if why else AboutEqual()
        return why or (RatedHigher if lead > 0 else RatedLower)(round(100 * abs(lead), 1))

    def reason_among(self, state: Any, seat: Seat, rated: Rated, ranking: Sequence[Rated]) -> Remark:
        """The reason for a move against the best of the others that really differ from it."""
        for other in ranking:
            if not self.alike(state, rated.move, other.move):
                return self.reason(state, seat, rated, other)
        return AllAlike() if len(ranking) > 1 else OnlyMove()

    def explain(self, state: Any, move: Any) -> Remark | None:
        """For hints and table talk. There is nothing to say for chance, or for an illegal move."""
        if not isinstance(move.seat, int) or not state.is_legal(move):
            return None
        ranking = self.rate(state, move.seat, [move], deep=False)
        rated = next(rated for rated in ranking if rated.move == move)
        return self.reason_among(state, move.seat, rated, ranking)
