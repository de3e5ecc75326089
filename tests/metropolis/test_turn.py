"""M2 to M5 and M9 to M11: the order, moving, cards and jail."""

from metropolis import DECKS, GAME, View, events, moves, refusals
from tests.metropolis.positions import colour, events_of, listed, owned, play, position, why_not


def test_the_roll_for_order_names_each_roller_and_each_tie():
    state = play(GAME.start(3), "* dice 1 2", "* dice 3 3")
    assert View(state).roller == 2
    assert events_of(state, "* dice 2 4") == [events.OrderRolled(2, 2, 4), events.OrderTied((1, 2))]
    assert events_of(state, "* dice 2 4", "* dice 1 1", "* dice 1 2")[1:] == [
        events.OrderSettled((2, 1, 0)),
        events.RoundBegan(1),
        events.TurnBegan(2),
    ]


def test_a_tie_within_a_tie_is_settled_before_a_lower_tie():
    state = play(GAME.start(5), *(f"* dice 1 {face}" for face in (1, 1, 5, 5, 5, 3, 3, 4)))
    assert View(state).roller == 2
    assert play(state, *(f"* dice 1 {face}" for face in (1, 2, 1, 2))).position()["order"] == [4, 3, 2, 1, 0]


def test_a_turn_tells_its_story_in_order():
    state = position({1: owned(0)}, at=[0, 38], turn=1)
    assert events_of(state, "1 roll", "* dice 1 2") == [
        events.DiceRolled(1, 1, 2, "move"),
        events.Moved(1, 38, 1, "dice"),
        events.SalaryPaid(1, 200),
        events.RentPaid(1, 0, 1, 2),
        events.RoundBegan(2),
        events.TurnBegan(0),
    ]


def test_a_mortgaged_utility_still_counts_for_its_twin():
    state = position({12: owned(1), 28: owned(1, mortgaged=True)}, at=[5, 0])
    assert play(state, "0 roll", "* dice 3 4").cash == (1430, 1570)


def test_a_die_has_six_faces():
    assert play(position(), "0 roll").why_not(moves.Dice(7, 1)) == refusals.NoSuchThrow()


def test_nothing_is_managed_in_a_run_of_doubles():
    state = play(position(colour("brown", 0)), "0 roll", "* dice 5 5")
    assert why_not(state, "0 build 1") == refusals.BetweenTurnsOnly()


def test_the_utility_card_throws_no_dice_for_a_mortgaged_or_own_utility():
    for deed in (owned(1, mortgaged=True), owned(0)):
        state = play(position({12: deed}), "0 roll", "* dice 3 4", "* card utility")
        assert (state.phase, state.turn, state.cash) == ("turn", 1, (1500, 1500))


def test_the_utility_throw_keeps_the_extra_roll_earned_before_it():
    state = play(position({12: owned(1)}, at=[3]), "0 roll", "* dice 2 2", "* card utility")
    assert View(state).utility_throw
    state = play(state, "* dice 1 2")
    assert (state.phase, state.cash) == ("again", (1470, 1530))


def test_collect_each_goes_on_after_one_debt_is_paid_and_another_ends_in_bankruptcy():
    state = position({5: owned(1)}, cash=[100, 0, 10, 100], at=[14])
    state = play(state, "0 roll", "* dice 1 2", "* card gala", "1 mortgage 5", "1 pay")
    assert (state.to_act, state.turn) == (2, 0)
    state = play(state, "2 appeal", "3 pass", "1 pass", "2 bankrupt")
    assert (state.cash, state.phase, state.turn) == ((210, 50, 0, 50), "turn", 1)


def test_pay_each_is_shared_out_when_its_debt_is_paid():
    state = position({5: owned(0)}, cash=[0, 0, 0], at=[4])
    state = play(state, "0 roll", "* dice 1 2", "* card chair", "0 mortgage 5", "0 pay")
    assert state.cash == (0, 50, 50)


def test_a_deck_with_its_pardon_out_repeats_after_fifteen_cards():
    seen = [card for card in DECKS["chance"] if card != "pardon"]
    state = play(position(cards=[[], ["chance"]], seen={"chance": seen}), "0 roll", "* dice 3 4")
    assert state.chances() == ((moves.Draw("go"), 1),)
    assert GAME.chance_kind(state) == "chance"


def test_a_pardon_drawn_from_the_top_leaves_the_deck():
    seen = ["pardon", *(card for card in DECKS["chest"] if card != "pardon")]
    state = play(position(at=[14], seen={"chest": seen}), "0 roll", "* dice 1 2", "* card pardon")
    assert View(state).seen("chest") == tuple(seen[1:])
    assert View(state).player(0).cards == ("chest",)


def test_bail_needs_cash_in_hand():
    state = position({5: owned(0)}, cash=[49], at=[10], jail=[0])
    assert listed(state) == {"0 roll", "0 mortgage 5"}
    assert why_not(state, "0 bail").rule == "M10"


def test_the_third_failure_pays_and_then_moves():
    assert events_of(position(at=[10], jail=[2]), "0 roll", "* dice 4 6")[:5] == [
        events.DiceRolled(0, 4, 6, "jail"),
        events.JailRollFailed(0, 3),
        events.BailPaid(0, 50),
        events.Freed(0, "bail"),
        events.Moved(0, 10, 20, "dice"),
    ]


def test_a_bail_debt_can_lead_straight_to_a_rent_debt():
    state = position({3: owned(0), 5: owned(0), 12: owned(1), 15: owned(1)}, cash=[20], at=[10], jail=[2])
    state = play(state, "0 roll", "* dice 2 3", "0 mortgage 3", "0 pay")
    assert (state.at[0], View(state).debt[:4]) == (15, (0, 1, 25, "rent"))
