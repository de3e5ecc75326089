"""What a game tells the coach: how good each move is, and what speaks for one move against another."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from math import sqrt
from typing import Any, ClassVar, NamedTuple

from engine.core.phrases import N_, Remark
from engine.core.protocols import Move, Seat

NEARLY_EQUAL = 0.003
"""Moves whose chances of winning are closer than this are called about as good as each other."""
MOST = 0.5
"""The share of the gap between two moves that one thing must account for, to be the whole reason."""
SOME = 0.15
"""The least share for which a thing is named at all."""


class Rated(NamedTuple):
    move: Move | None
    """None is doing nothing, for a seat that may act but need not."""
    chance: float


class Difference(NamedTuple):
    """One thing in which the outcomes of two moves differ."""

    thing: Hashable
    """Its name, which is the same whichever of the two moves is spoken for."""
    undone: Any
    """The move's outcome, with only this thing as the other move leaves it."""
    claim: Remark | None
    """What is true of it and speaks for the move. None if nothing does."""


class Contrast(NamedTuple):
    outcome: Any
    """Where a move leads, in whatever form the game's `values` takes."""
    differences: Sequence[Difference]


class Cause(NamedTuple):
    thing: Hashable
    claim: Remark | None
    effect: float
    """The chance of winning that is lost when the thing is undone."""


class CounterOffer(NamedTuple):
    offer: Move
    agreed: bool
    """Whether the haggling that it belongs to ended in a deal."""


class Pattern(NamedTuple):
    """Something that went on through a game, and what it did to a seat's chance in all."""

    gain: float
    remark: Remark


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

    def contrast(self, state: Any, seat: Seat, move: Any, other: Any) -> Contrast | None:
        """How the outcome of `move` differs from that of `other`. Either may be None."""
        return None

    def values(self, outcomes: Sequence[Any], seat: Seat) -> Sequence[float]:
        """The seat's chance of winning in each outcome, for a game that gives a `contrast`."""
        raise NotImplementedError

    def causes(self, state: Any, seat: Seat, move: Any, other: Any) -> list[Cause]:
        """Undoes each difference in turn, and asks the value what it was worth. The weightiest is first."""
        if not (contrast := self.contrast(state, seat, move, other)):
            return []
        whole, *rest = self.values([contrast.outcome, *(it.undone for it in contrast.differences)], seat)
        pairs = zip(contrast.differences, rest, strict=True)
        return sorted(
            (Cause(it.thing, it.claim, whole - left) for it, left in pairs), key=lambda it: -it.effect
        )

    def named(self, state: Any, seat: Seat, rated: Rated, other: Rated) -> list[Cause]:
        """The one thing that accounts for most of the gap, or else the two that account for most of it."""
        lead = rated.chance - other.chance
        gap = max(abs(lead), NEARLY_EQUAL)
        told = [
            cause
            for cause in self.causes(state, seat, rated.move, other.move)
            if cause.claim and cause.effect >= SOME * gap and (lead > 0 or not cause.claim.judges)
        ]
        return told[: 2 if lead >= NEARLY_EQUAL and told and told[0].effect < MOST * gap else 1]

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

    def counter_offer(self, history: Sequence[tuple[Any, Any]], at: int) -> CounterOffer | None:
        """The offer for which the refusal at `at` only made way. The two are one decision."""
        return None

    def patterns(self, history: Sequence[tuple[Any, Any]], seat: Seat) -> list[Pattern]:
        """What no single decision shows."""
        return []

    def ending_after(self, state: Any, last_round: int) -> Any:
        """The state as it would be if the game were known to end with this round."""
        return state

    def reason(self, state: Any, seat: Seat, rated: Rated, other: Rated) -> Remark:
        """What moved the estimate for one move against another. It says so if they are nearly equal."""
        lead = rated.chance - other.chance
        said = [*dict.fromkeys(it.claim for it in self.named(state, seat, rated, other) if it.claim)]
        why = Both(*said) if len(said) > 1 else next(iter(said), None)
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
