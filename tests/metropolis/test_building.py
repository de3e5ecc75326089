"""M12 to M14 and M16: buildings and mortgages, singly and as a plan."""

import pytest

from engine import IllegalMove
from metropolis import View, events, refusals
from tests.metropolis.positions import colour, events_of, listed, owned, play, position, why_not

THIRTY_HOUSES = colour("red", 1, 4) | colour("yellow", 1, 4) | colour("green", 1, 2)


def test_an_illegal_move_names_its_reason_and_its_rule():
    with pytest.raises(IllegalMove) as refused:
        play(position({1: owned(0), 3: owned(0, 1)}), "0 build 3")
    assert refused.value.reason == refusals.BuildEvenly(1)
    assert str(refused.value) == "Build evenly: Mill Lane has fewer houses. (rule M12)"


@pytest.mark.parametrize(
    ("deeds", "move", "reason"),
    [
        ({5: owned(0)}, "0 build 5", refusals.NotALot()),
        ({1: owned(0)}, "0 build 1", refusals.NeedsWholeColour("brown")),
        ({1: owned(0), 3: owned(0, mortgaged=True)}, "0 build 1", refusals.ColourMortgaged(3)),
        (colour("brown", 0, 5), "0 build 1", refusals.FullyBuilt(1)),
        (THIRTY_HOUSES | colour("brown", 0, 1), "0 build 1", refusals.NoHousesLeft()),
        ({1: owned(0, 1), 3: owned(0, 2)}, "0 sell 1", refusals.SellEvenly(3)),
        (THIRTY_HOUSES | colour("brown", 0, 5), "0 sell 1", refusals.CannotBreakHotel(2)),
        (colour("brown", 1, 1), "0 raze brown", refusals.NothingToRaze(0, "brown")),
        ({1: owned(0), 3: owned(0, 1)}, "0 mortgage 1", refusals.ColourBuilt("brown")),
        ({1: owned(1)}, "1 mortgage 1", refusals.RollerOnly(0)),
        ({1: owned(0)}, "0 unmortgage 1", refusals.NotMortgaged(1)),
        ({}, "4 build 1", refusals.NotInGame()),
    ],
)
def test_each_refusal_names_what_is_wrong(deeds, move, reason):
    assert why_not(position(deeds), move) == reason


def test_the_thirteenth_hotel_cannot_be_built():
    hotels = colour("sky", 1, 5) | colour("pink", 1, 5) | colour("red", 1, 5) | colour("green", 1, 5)
    assert why_not(position(hotels | colour("brown", 0, 4)), "0 build 1") == refusals.NoHotelsLeft()


def test_another_player_may_build_sell_and_raze_between_turns():
    state = position({1: owned(1, 1), 3: owned(1), 5: owned(1)})
    assert listed(state, 1) == {"1 build 3", "1 sell 1", "1 raze brown"}
    assert View(state).builders == (1,)
    assert listed(play(state, "0 roll"), 1) == set()


def test_razing_counts_what_goes_back():
    state = position({37: owned(0, 4), 39: owned(0, 5)})
    assert events_of(state, "0 raze navy") == [events.Razed(0, "navy", 4, 1, 900)]


def test_a_plan_raises_money_before_it_spends_any():
    state = position({1: owned(0), 3: owned(0, mortgaged=True), 5: owned(0), 15: owned(0)}, cash=[0])
    plan = View(state).plan(0, houses={1: 1, 3: 2}, mortgaged={3: False, 5: True, 15: True})
    assert [move.verb for move in plan.moves] == ["mortgage"] * 2 + ["unmortgage"] + ["build"] * 3
    assert plan.refusal is None
    assert plan.after == play(state, *map(str, plan.moves))
    assert plan.after.cash[0] == 17


def test_a_plan_builds_hotels_first_when_their_houses_are_needed():
    state = position(THIRTY_HOUSES | colour("brown", 1), cash=[0, 2000])
    plan = View(state).plan(1, houses={1: 4, 3: 4, 21: 5, 23: 5, 24: 5})
    assert plan.refusal is None
    assert View(plan.after).bank_houses == 6


def test_a_plan_razes_a_colour_that_is_to_be_bare():
    plan = View(position(THIRTY_HOUSES | colour("brown", 0, 5))).plan(0, {1: 0, 3: 0}, {1: True})
    assert list(map(str, plan.moves)) == ["0 raze brown", "0 mortgage 1"]


def test_a_plan_that_cannot_be_done_says_why():
    view = View(position(colour("brown", 0), cash=[120]))
    assert view.plan(0, {1: 2}).refusal == refusals.BuildEvenly(3)
    assert view.plan(0, {1: 2, 3: 2}).refusal == refusals.NeedsCash(0, 50, 20)
    assert view.plan(0, {5: 1}).refusal == refusals.NotALot()


def test_a_debtors_plan_stops_once_the_debt_is_covered():
    state = play(position({5: owned(0), 15: owned(0)}, cash=[100], at=[1]), "0 roll", "* dice 1 2")
    plan = View(state).plan(0, mortgaged={5: True, 15: True})
    assert (list(map(str, plan.moves)), plan.refusal) == (["0 mortgage 5"], None)
