import pytest

from metropolis import View, refusals
from tests.metropolis.positions import colour, in_debt, owned, play, position


def current(view, square):
    return [line[:3] for line in view.rent_table(square) if line.current]


def test_a_player_at_a_glance():
    state = position(colour("brown", 0) | {5: owned(0)}, at=[10], jail=[1], cards=[["chest"]])
    assert View(state).player(0) == (0, True, 1500, 10, True, 2, ("chest",), (1, 3, 5), ("brown",))


def test_reach_means_and_worth_each_count_their_own_things():
    view = View(position(colour("brown", 0, 5) | {5: owned(0), 39: owned(0, mortgaged=True)}, cash=[7]))
    assert (view.reach(0), view.means(0)) == (107, 417)
    assert (view.worth(0), view.worth(0).total) == ((7, 320, 200, 500), 1027)


def test_the_rent_table_marks_the_line_that_applies_now():
    deeds = colour("brown", 0) | colour("navy", 1, 5) | {6: owned(0), 8: owned(1, mortgaged=True)}
    view = View(position(deeds | {5: owned(0), 15: owned(0, mortgaged=True), 12: owned(1)}))
    assert [line.amount for line in view.rent_table(1)] == [2, 4, 10, 30, 90, 160, 250]
    assert [current(view, square) for square in (1, 6, 39, 5, 12, 8, 9, 0)] == [
        [("colour", 0, 4)],
        [("bare", 0, 6)],
        [("hotel", 1, 2000)],
        [("railroads", 2, 50)],
        [("utilities", 1, 4)],
        [],
        [],
        [],
    ]
    assert [view.rent(square, dice=9) for square in (1, 39, 5, 12, 8, 9)] == [4, 2000, 50, 36, 0, 0]


def test_the_deed_for_sale_is_known_from_landing_to_paying():
    state = play(position({5: owned(0)}, cash=[0], at=[38]), "0 roll", "* dice 1 2")
    assert View(state).for_sale == View(play(state, "0 auction")).for_sale == 1
    view = View(play(state, "0 auction", "0 bid 250", "1 pass"))
    assert (view.for_sale, view.purchase.price, view.auction) == (1, 250, None)


def test_an_open_offer_is_seen_between_turns_and_in_a_debt():
    deeds, text = {1: owned(0)}, "0 offer 2 give 1 get cash:300"
    for state in (position(deeds, players=3), in_debt(deeds, cash=[0, 0, 300])):
        assert View(state).offer is None
        assert str(View(play(state, text)).offer) == text


def test_only_a_debtor_can_part_with_a_lot_of_a_built_colour():
    deeds = colour("brown", 0, 1)
    assert isinstance(View(position(deeds)).why_not_trade(0, 1), refusals.ColourBuilt)
    assert View(in_debt(deeds, cash=[0, 0, 0])).why_not_trade(0, 1) is None


def test_a_view_cannot_be_changed():
    with pytest.raises(AttributeError):
        View(position()).round = 9
