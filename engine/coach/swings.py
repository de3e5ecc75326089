"""How each player's chance moved through a game, and whether luck, choice or the clock moved it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.coach.deadline import Deadline
from engine.coach.turn_adviser import TurnAdviser
from engine.core.protocols import CHANCE, Seat
from engine.match import Match

TURNING_POINTS = 6
LEAST_SWING = 0.03

Shares: TypeAlias = Sequence[float]


class Step(NamedTuple):
    """The chances after a move, and the part of their change that came of the clock."""

    chances: Shares
    clock: Shares | None = None
    luck: Shares | None = None
    """What a chance move was worth, if the CPU made the most of it for the rest of the turn."""


class Change(NamedTuple):
    """What the moves from `start` up to `end` did to one seat's chance of winning."""

    start: int
    end: int
    seat: Seat
    before: float
    luck: float
    choice: float
    clock: float

    @property
    def after(self) -> float:
        return self.before + self.luck + self.choice + self.clock


def turn_starts(match: Match) -> list[int]:
    """After how many moves each turn begins, from 0."""
    begins, total = match.game.begins_turn, len(match.history)
    return [0, *(at for at in range(1, total) if begins(match.history[at - 1][0], match.history[at][0]))]


def follow(deadline: Deadline) -> Iterator[Step]:
    """A step for the start, and one for each move."""
    match = deadline.match
    estimate, player = match.game.win_chances, TurnAdviser(match.game)
    draws = [at for at, (_, move) in enumerate(match.history) if move.seat == CHANCE]
    settled_from = draws[-1] if draws and match.state.to_act is None else len(match.history)
    chances = estimate(deadline.state_at(0))
    yield Step(chances)
    for at, (state, move) in enumerate(match.history):
        # Once chance has no more to say, playing the game out is surer than any estimate.
        ending = player.ending(state, move) if at >= settled_from else None
        before, chances = chances, ending or estimate(deadline.state_at(at + 1))
        clock = luck = None
        if at == deadline.called:
            clock = _gains(before, chances)
        elif deadline.last_round(at) != deadline.last_round(at + 1):
            clock = _gains(estimate(deadline.state_at(at + 1, as_of=at)), chances)
        if move.seat == CHANCE and at != deadline.called:
            luck = _gains(before, ending or player.outcome(deadline.state_at(at), move))
        yield Step(chances, clock, luck)


def _gains(before: Shares, after: Shares) -> Shares:
    return [new - old for old, new in zip(before, after, strict=True)]


def change(steps: Sequence[Step], seat: Seat, start: int, end: int) -> Change:
    """What is neither luck nor the clock is choice."""
    before, taken = steps[start].chances[seat], steps[start + 1 : end + 1]
    luck = sum(step.luck[seat] for step in taken if step.luck)
    clock = sum(step.clock[seat] for step in taken if step.clock)
    return Change(start, end, seat, before, luck, steps[end].chances[seat] - before - luck - clock, clock)


def turning_points(match: Match, steps: Sequence[Step]) -> list[Change]:
    """The turns that moved someone's chance most. What the clock did is no part of any turn."""
    timed = {at + side for at, step in enumerate(steps[1:]) if step.clock for side in (0, 1)}
    found = []
    for start, end in pairwise(sorted({*turn_starts(match), *timed, len(match.history)})):
        changes = [change(steps, seat, start, end) for seat in range(len(match.players))]
        swings = [abs(each.luck + each.choice) for each in changes]
        # It is told from the side of the player whose turn it was, unless it moved another's chance more.
        seat = match.state_at(start).turn
        seat = seat if swings[seat] >= 0.8 * max(swings) else swings.index(max(swings))
        if swings[seat] >= LEAST_SWING and not steps[end].clock:
            found.append((swings[seat], changes[seat]))
    return sorted(point for _, point in sorted(found, reverse=True)[:TURNING_POINTS])


def strokes(steps: Sequence[Step], span: Change) -> list[int]:
    """The chance moves that made a change's luck what it was, the weightiest first."""
    lucks = ((at, steps[at + 1].luck) for at in range(span.start, span.end))
    weights = {at: luck[span.seat] * span.luck for at, luck in lucks if luck}
    return sorted((at for at in weights if weights[at] > 0), key=lambda at: -weights[at])
