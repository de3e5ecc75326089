"""Expectimax for any number of players, over any model of a game.

Each seat chooses what is best for itself, and chance is averaged. The budget is counted in steps and
never in seconds, so a seeded game repeats on every machine.
"""

from collections.abc import Hashable, Sequence
from math import inf
from operator import add
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from engine.core.protocols import CHANCE, Actor, Seat

Node = TypeVar("Node", bound=Hashable)

Values: TypeAlias = Sequence[float]
"""A number for each seat. Each seat wants its own to be high."""

Branch: TypeAlias = tuple[Node, Values | None, int]
"""Where a choice leads, what it pays on the way (None for nothing), and how much depth it uses up."""


class Model(Protocol[Node]):
    """A game as the search sees it. A node may be a real state, or a simpler picture of one."""

    def mover(self, node: Node) -> Actor | None:
        """A seat, `CHANCE`, or None where the model ends."""

    def branches(self, node: Node) -> Sequence[Branch[Node]]:
        """The mover's choices: at least one. Every circle of moves must use up some depth."""

    def outcomes(self, node: Node) -> Sequence[tuple[Node, float]]:
        """What chance may bring, with probabilities that add up to 1. It uses up no depth."""

    def estimate(self, node: Node) -> Values:
        """What each seat can expect from here on, without looking ahead."""


class Effort(NamedTuple):
    """How hard to search."""

    least_depth: int
    """Always finished, whatever it costs."""
    most_depth: int
    steps: int = 0
    """The budget for going deeper than that. A step is one node valued."""
    margin: float = inf
    """A branch that trails the best by more than this is not searched deeper."""


class _OutOfSteps(Exception):
    """A search has used up its budget."""


class Search(Generic[Node]):
    """Values nodes of one model, and remembers them: at most one for each step taken."""

    def __init__(self, model: Model[Node]) -> None:
        self.model = model
        self.steps = 0
        self._known: dict[tuple[Node, int], Values] = {}
        self._limit: float = inf

    def value(self, node: Node, depth: int) -> Values:
        known = self._known.get((node, depth))
        if known is None:
            if self.steps >= self._limit:
                raise _OutOfSteps
            self.steps += 1
            known = self._known[node, depth] = self._expand(node, depth)
        return known

    def branch_value(self, branch: Branch[Node], depth: int) -> Values:
        node, reward, cost = branch
        later = self.value(node, depth - cost if depth > cost else 0)
        return later if reward is None else tuple(map(add, reward, later))

    def _expand(self, node: Node, depth: int) -> Values:
        model = self.model
        if depth == 0 or (mover := model.mover(node)) is None:
            return model.estimate(node)
        if mover == CHANCE:
            rows = [[chance * x for x in self.value(after, depth)] for after, chance in model.outcomes(node)]
            return tuple(map(sum, zip(*rows, strict=True)))
        best: Values = ()
        for branch in model.branches(node):
            values = self.branch_value(branch, depth)
            if not best or values[mover] > best[mover]:
                best = values
        return best

    def choose(self, seat: Seat, branches: Sequence[Branch[Node]], effort: Effort) -> int:
        """The index of the seat's best branch, at the greatest depth that the budget lets it finish."""
        limit = self.steps + effort.steps
        candidates = list(range(len(branches)))
        last_cost = 0
        try:
            for depth in range(effort.least_depth, effort.most_depth + 1):
                before = self.steps
                rating = {index: self.branch_value(branches[index], depth)[seat] for index in candidates}
                candidates.sort(key=lambda index: -rating[index])
                floor = rating[candidates[0]] - effort.margin
                candidates = [index for index in candidates if rating[index] >= floor]
                cost = self.steps - before
                # A depth that is begun and not finished is wasted, so guess from the growth so far.
                if len(candidates) == 1 or (last_cost and cost * cost / last_cost > 2 * (limit - self.steps)):
                    break
                last_cost, self._limit = cost, limit
        except _OutOfSteps:
            pass
        finally:
            self._limit = inf
        return candidates[0]
