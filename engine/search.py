"""Expectimax for any number of players, over any model of a game.

Each seat chooses what is best for itself, and chance is averaged. The budget is counted in steps and
never in seconds, so a seeded game repeats on every machine.
"""

from collections.abc import Hashable, Sequence
from operator import add
from typing import Generic, Protocol, TypeAlias, TypeVar

from engine.protocols import CHANCE, Actor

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


class OutOfSteps(Exception):
    """A search has used up its budget."""


class Search(Generic[Node]):
    """Values nodes of one model, and remembers them: at most one for each step taken."""

    def __init__(self, model: Model[Node]) -> None:
        self.model = model
        self.steps = 0
        self._known: dict[tuple[Node, int], Values] = {}
        self._limit: float = float("inf")

    def value(self, node: Node, depth: int) -> Values:
        known = self._known.get((node, depth))
        if known is None:
            if self.steps >= self._limit:
                raise OutOfSteps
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

    def rate(self, branches: Sequence[Branch[Node]], depths: Sequence[int], budget: int) -> list[Values]:
        """The branches' values at the last of the rising `depths` that `budget` steps can finish.

        The first depth is always finished, and all the branches are rated at the same one.
        """
        limit = self.steps + budget
        rated = [self.branch_value(branch, depths[0]) for branch in branches]
        self._limit = limit
        try:
            for depth in depths[1:]:
                rated = [self.branch_value(branch, depth) for branch in branches]
        except OutOfSteps:
            pass
        finally:
            self._limit = float("inf")
        return rated
