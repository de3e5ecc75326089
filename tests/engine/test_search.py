from typing import NamedTuple

import pytest

from engine import CHANCE
from engine.search import Effort, Search


class Tree(dict):
    """A node is a name. It maps to (mover, children), or to its values if it is a leaf."""

    def mover(self, node):
        return self[node][0] if isinstance(self[node][1], list) else None

    def branches(self, node):
        return [(child, None, 1) for child in self[node][1]]

    def outcomes(self, node):
        return self[node][1]

    def estimate(self, node):
        return (0, 0, 0) if isinstance(self[node][1], list) else self[node]


class Nim(NamedTuple):
    """A node is (stones, seat). Take 1 to 3 stones; the last one wins."""

    def mover(self, node):
        return node[1] if node[0] else None

    def branches(self, node):
        stones, seat = node
        win = (-1, 1) if seat else (1, -1)
        return [((left, 1 - seat), None if left else win, 1) for left in range(max(0, stones - 3), stones)]

    def estimate(self, node):
        return 0, 0


def nim_move(stones, effort):
    search, branches = Search(Nim()), Nim().branches((stones, 0))
    return branches[search.choose(0, branches, effort)][0][0], search.steps


def test_each_seat_chooses_for_itself_and_chance_is_averaged():
    tree = Tree(
        root=(CHANCE, [("one", 0.25), ("two", 0.75)]),
        one=(1, ["a", "b"]),
        two=(2, ["a", "b"]),
        a=(8, 4, 0),
        b=(0, 0, 4),
    )
    assert Search(tree).value("root", 1) == pytest.approx((2, 1, 3))
    assert Search(tree).value("root", 0) == (0, 0, 0)


@pytest.mark.parametrize("stones", [5, 6, 7, 13, 18])
def test_a_deep_search_finds_the_winning_move(stones):
    assert nim_move(stones, Effort(1, 20, steps=10_000))[0] % 4 == 0


def test_a_node_reached_in_many_ways_is_valued_once():
    search = Search(Nim())
    assert search.value((40, 0), 40) == (-1, 1)
    assert search.steps < 40 * 40


@pytest.mark.parametrize("budget", [10, 50, 300])
def test_the_budget_is_kept_and_the_choice_repeats(budget):
    move, steps = nim_move(101, Effort(1, 200, budget))
    assert 3 < steps <= budget
    assert nim_move(101, Effort(1, 200, budget)) == (move, steps)


def test_the_least_depth_is_finished_whatever_the_budget():
    assert nim_move(9, Effort(6, 6, steps=0))[0] == 8


def test_a_depth_that_is_cut_short_counts_for_nothing():
    tree = Tree(trap=(1, ["bad"]), long=(1, ["good", "fair"]), bad=(-9, 0, 0), good=(1, 1, 0), fair=(0, 0, 0))
    branches = [("trap", (1, 0, 0), 1), ("long", None, 1)]
    assert Search(tree).choose(0, branches, Effort(1, 2, steps=5)) == 0
    assert Search(tree).choose(0, branches, Effort(1, 2, steps=7)) == 1


def test_a_branch_far_behind_is_not_searched_deeper():
    assert nim_move(3, Effort(1, 20, 1000, margin=0.5)) == (0, 3)
