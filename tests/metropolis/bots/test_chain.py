import pytest

from metropolis.bots.chain import LANDINGS, turn_ahead


def test_the_long_run_landing_chances():
    assert sum(LANDINGS) == pytest.approx(1)
    assert (f"{LANDINGS[0]:.2%}", f"{LANDINGS[24]:.2%}", LANDINGS[30]) == ("3.10%", "3.19%", 0)


def test_a_turn_is_one_roll_and_the_extra_rolls_of_doubles():
    assert sum(turn_ahead(0)) == pytest.approx(1 + 1 / 6 + 1 / 36, abs=0.005)
    assert turn_ahead(11)[18] > 1 / 6 > turn_ahead(11)[13]
