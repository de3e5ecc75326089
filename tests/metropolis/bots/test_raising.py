"""A suggestion for raising cash never holds a step that it could do without."""

from random import Random

from metropolis import COLOURS, GROUPS, moves
from metropolis.bots.advice import least_harmful_payment
from metropolis.bots.raising import least_harmful_step
from tests.metropolis.positions import colour, owned, play, position


def test_one_mortgage_is_advised_where_one_is_enough():
    state = position({3: owned(0), 23: owned(0), 35: owned(0)}, cash=[167], at=[1])
    state = play(state, "0 roll", "* dice 1 2")
    assert list(map(str, least_harmful_payment(state))) == ["0 mortgage 23", "0 pay"]
    assert str(least_harmful_step(state, 0)) == "0 mortgage 23"


def random_debt(rng):
    """Seat 0, with random deeds and buildings, has landed on a navy lot of seat 1."""
    even, deeds = rng.random() < 0.7, colour("navy", 1, rng.randint(1, 3))
    for group, squares in GROUPS.items():
        if group in COLOURS and group != "navy" and rng.random() < 0.2:
            level = rng.randint(0, 2)
            deeds |= {lot: owned(0, level + rng.randint(0, 1 if even else 3)) for lot in squares}
        elif group != "navy":
            deeds |= {square: owned(0) for square in squares if rng.random() < 0.4}
    options = {"even_building": even, "building_stock": False}
    return play(position(deeds, options=options, cash=[rng.randrange(200)], at=[35]), "0 roll", "* dice 1 3")


def covers(state, steps):
    """Whether some of the steps, in any legal order, cover the debt."""
    steps = list(steps)
    while step := next(filter(state.is_legal, steps), None):
        steps.remove(step)
        state = state.apply(step)
    return state.is_legal(moves.Pay(0))


def test_no_step_of_a_suggestion_can_be_left_out():
    rng, long_ones = Random(0), 0
    for _ in range(400):
        state = random_debt(rng)
        if payment := least_harmful_payment(state):
            assert play(state, *map(str, payment)).phase == "turn"
            steps = payment[:-1]
            for place in range(len(steps)):
                assert not covers(state, steps[:place] + steps[place + 1 :]), (state.position(), steps)
            long_ones += len(steps) > 3
    assert long_ones > 100
