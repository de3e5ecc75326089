"""A game's review: how the chances went, and every decision beside the best that there was."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeAlias

from engine.coach import swings
from engine.coach.deadline import Deadline
from engine.coach.lesson import Cause, Habit, causes
from engine.coach.swings import Change, Step
from engine.core.adviser import Rated
from engine.core.phrases import N_, Remark
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.stats.ratings import stand_in_moves

HALVING_LOSS = 0.09
"""In log odds. Accuracy halves with each loss of this much in the mean decision."""
LEAST_STAKE = 0.1
"""In log odds, between the best move and the worst."""
LEAST_LOSS = 0.005
"""Smaller losses do not count towards a lesson."""
SAME_SLIP_ROUNDS = 2
HABITS_EACH = 2
_FIRST_PART = 0.15

Grade: TypeAlias = Literal["minor", "mistake", "serious"]


class Judgement(NamedTuple):
    """The chances that the move at `at` left, and that the best and the worst of the others would have."""

    at: int
    chance: float
    best: Rated
    worst: float

    @property
    def cost(self) -> float:
        return self.best.chance - self.chance


class Slip(NamedTuple):
    at: int
    seat: Seat
    played: Move
    better: Move | None
    """None if it was better to do nothing."""
    chance: float
    cost: float
    grade: Grade
    reason: Remark
    habit: str | None
    counter: Move | None = None
    """The offer, made in vain, for which `played` refused another."""


class Review:
    """Its parts fill in while `work` is run through, and may be read from another thread meanwhile."""

    def __init__(self, match: Match) -> None:
        self.match, self.deadline = match, Deadline(match)
        self.adviser = self.deadline.adviser
        people = [seat for seat, player in enumerate(match.players) if player.level is None]
        self.seats = people or list(range(len(match.players)))
        """Whose decisions are judged: the people, or everyone in a game of CPUs."""
        self.steps: list[Step] = []
        self.turning_points: list[Change] = []
        self.totals: list[Change] = []
        """For each seat, the whole game."""
        self.judgements: list[Judgement] = []
        self.slips: list[Slip] = []
        """In the order of play."""
        self.lessons: dict[Seat, list[Cause]] = {}
        self.done = False
        self._topics: dict[object, tuple[int, Slip]] = {}
        self._repeats: set[int] = set()
        self._losses: dict[tuple[Seat, str, object], list[tuple[int, float]]] = {}
        """By seat, habit and topic: the round and the cost of each loss, whether or not it is a slip."""

    @property
    def chances(self) -> list[Sequence[float]]:
        """After each number of moves, each seat's chance of winning."""
        return [step.chances for step in self.steps]

    def work(self) -> Iterator[float]:
        """Yields the share that is done, after each small step."""
        match, total, steps = self.match, len(self.match.history) + 1, []
        for step in swings.follow(self.deadline):
            steps.append(step)
            yield _FIRST_PART * len(steps) / total
        self.take_steps(steps)
        skipped = {*stand_in_moves(match)}
        for at, (state, move) in enumerate(match.history):
            has_choice = match.game.floor_order(state) or [*state.legal_moves()[:2]] != [move]
            if move.seat in self.seats and at not in skipped and has_choice:
                judged, counter = self._judge(at, move), self.adviser.counter_offer(match.history, at)
                # Of a refusal and its counter-offer, only the half that settled the matter is judged.
                if not counter or (not counter.agreed and judged.cost):
                    self.take_judgement(judged)
                    skipped |= {at + 1} if counter else set()
                yield _FIRST_PART + (1 - _FIRST_PART) * at / total
        self.finish()

    def finish(self) -> None:
        for seat in self.seats:
            losses = ((habit, each) for (loser, habit, _), each in self._losses.items() if loser == seat)
            habits = _habits((habit, cost) for habit, each in losses for _, cost in each)
            patterns = self.adviser.patterns(self.match.history, seat)
            self.lessons[seat] = causes(self.steps, self.totals[seat], habits, patterns)
        self.done = True

    def _judge(self, at: int, played: Any) -> Judgement:
        state = self.deadline.state_at(at)
        ranking = [
            rated
            for rated in self.adviser.rate(state, played.seat, [played])
            if rated.move == played or not self.adviser.stays_open(state, played, rated.move)
        ]
        chance = next(rated.chance for rated in ranking if rated.move == played)
        return Judgement(at, chance, ranking[0], ranking[-1].chance)

    def take_steps(self, steps: list[Step]) -> None:
        seats, end = range(len(self.match.players)), len(self.match.history)
        self.turning_points = swings.turning_points(self.match, steps)
        self.totals = [swings.change(steps, seat, 0, end) for seat in seats]
        self.steps = steps

    def take_judgement(self, judged: Judgement) -> None:
        adviser, (at, chance, best, _), cost = self.adviser, judged, judged.cost
        state, played = self.deadline.state_at(at), self.match.history[at][1]
        assert isinstance(played.seat, int), "chance is not judged"
        if cost < LEAST_LOSS or adviser.alike(state, played, best.move):
            self.judgements.append(judged)
            return
        counter = adviser.counter_offer(self.match.history, at)
        habit = N_("Haggling a good deal away") if counter else adviser.habit(state, played, best.move)
        topic = played.seat, adviser.topic(state, played, best.move)
        if habit:
            losses = self._losses.setdefault((played.seat, habit, topic[1]), [])
            again = losses and state.round - losses[-1][0] <= SAME_SLIP_ROUNDS
            losses.append((state.round, max(cost, losses.pop()[1]) if again else cost))
        if not adviser.is_clear(best.chance, chance):
            self.judgements.append(judged)
            return
        lesser: Grade = "mistake" if cost >= 2 * adviser.noise else "minor"
        grade: Grade = "serious" if cost >= adviser.serious else lesser
        reason = adviser.reason(state, played.seat, best, Rated(played, chance))
        offer = counter.offer if counter else None
        slip = Slip(at, played.seat, played, best.move, chance, cost, grade, reason, habit, offer)
        # A chance that is missed turn after turn, or a slip spread over several moves, counts once.
        slips = [*self.slips, slip]
        if (last := self._topics.get(topic)) and state.round - last[0] <= SAME_SLIP_ROUNDS:
            slip, repeat = (slip, last[1]) if cost > last[1].cost else (last[1], slip)
            slips.remove(repeat)
            self._repeats.add(repeat.at)
        self._topics[topic], self.slips = (state.round, slip), slips
        self.judgements.append(judged)

    def findings(self) -> dict[str, Any]:
        """What `work` has found, for a review of the same match in another process."""
        names = ("steps", "turning_points", "totals", "judgements", "slips", "lessons", "_repeats", "done")
        return {name: getattr(self, name) for name in names}

    def take_findings(self, findings: dict[str, Any]) -> None:
        vars(self).update(findings)

    def accuracy(self, seat: Seat) -> float | None:
        """From 0 to 1, over the decisions with something at stake. None if there were none.

        Those whose best move is an offer are left out, since nobody knows that it would be taken.
        """
        match = self.match
        losses = [
            _log_odds(best.chance) - _log_odds(chance)
            for at, chance, best, worst in self.judgements
            if match.history[at][1].seat == seat
            and at not in self._repeats
            and _log_odds(best.chance) - _log_odds(worst) > LEAST_STAKE
            and not (best.move and match.game.is_offer(best.move))
        ]
        return 0.5 ** (fmean(losses) / HALVING_LOSS) if losses else None

    def habits(self, seat: Seat) -> list[Habit]:
        """The kinds of slip that cost the seat most."""
        return _habits((it.habit, it.cost) for it in self.slips if it.seat == seat and it.habit)[:HABITS_EACH]


def _log_odds(chance: float) -> float:
    """A loss counts in proportion to the chance that was left, down to about one in a hundred."""
    return log((chance + 0.01) / (1.01 - chance))


def _habits(losses: Iterable[tuple[str, float]]) -> list[Habit]:
    """The costliest first."""
    costs = defaultdict(list)
    for name, cost in losses:
        costs[name].append(cost)
    return sorted((Habit(name, len(each), sum(each)) for name, each in costs.items()), key=lambda it: it.gain)


def review(match: Match) -> Review:
    made = Review(match)
    for _ in made.work():
        pass
    return made
