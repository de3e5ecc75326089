"""M18 to M21: debts, rescues, bankruptcy and the end."""

from metropolis import GAME, Bundle, View, events, refusals
from tests.metropolis.positions import colour, events_of, in_debt, listed, owned, play, position, why_not


def doomed():
    """Seat 0 owes 200 and has means of 60."""
    return in_debt({1: owned(0), 3: owned(0)}, cash=[0, 500, 500, 500])


def test_two_pledges_that_fall_short_alone_are_sufficient_together():
    state = play(doomed(), "0 appeal", "2 pledge give cash:100 get 1", "3 pledge give cash:100 get 3")
    assert listed(state) == {"0 rescue 2,3"}
    assert why_not(state, "0 rescue 2") == refusals.RescueFallsShort(70)
    assert why_not(state, "0 bankrupt") == why_not(state, "0 mortgage 1") == refusals.MustTakeRescue()
    assert play(state, "0 rescue 3,2", "0 pay").cash == (0, 700, 400, 400)


def test_the_view_follows_an_appeal_helper_by_helper():
    def answers(state):
        return [(answer.seat, answer.status, answer.relief) for answer in View(state).answers]

    state = doomed()
    assert (View(state).shortfall, answers(state)) == (140, [(2, "waiting", 0), (3, "waiting", 0)])
    state = play(state, "0 appeal")
    assert answers(state) == [(2, "asked", 0), (3, "waiting", 0)]
    state = play(state, "2 pledge give cash:200 get 1")
    assert answers(state) == [(2, "answered", 170), (3, "asked", 0)]
    state = play(state, "3 pass")
    assert answers(state) == [(2, "answered", 170), (3, "answered", 0)]
    assert View(state).sufficient_sets == ((2,),)


def test_a_deed_given_in_a_pledge_counts_for_its_mortgage_value():
    state = in_debt({1: owned(0), 34: owned(2)}, cash=[40, 0, 0])
    assert View(play(state, "0 appeal", "2 pledge give 34 get 1")).sufficient_sets == ((2,),)


def test_a_debtor_who_could_pay_alone_may_not_take_a_pledge_that_ruins_them():
    state = in_debt({5: owned(0), 15: owned(0), 1: owned(2, mortgaged=True)}, cash=[0, 0, 0])
    state = play(state, "0 offer 2 give 5 get 1", "2 accept")
    assert why_not(state, "0 rescue 2") == refusals.RescueFallsShort(100)
    assert why_not(state, "0 bankrupt") == refusals.CanStillPay(200)


def test_the_rescue_taken_drops_the_other_pledges():
    state = play(doomed(), "0 appeal", "2 pledge give cash:300 get 1", "3 pledge give cash:200 get 1")
    assert events_of(state, "0 rescue 2") == [
        events.Rescued(0, (2,)),
        events.Traded(0, 2, Bundle([1]), Bundle(cash=300)),
        events.ColourBroken(0, "brown"),
        events.PledgesDropped((3,)),
    ]


def test_bankruptcy_hands_over_just_what_the_view_said():
    state = in_debt(colour("brown", 0, 1), cash=[5, 0], cards=[["chest"]])
    bequest = events.WentBankrupt(0, 1, 55, (1, 3), ("chest",), 2, 0)
    assert View(state).bequest == bequest
    assert events_of(state, "0 bankrupt") == [
        events.Razed(0, "brown", 2, 0, 50),
        bequest,
        events.ColourCompleted(1, "brown"),
        events.GameEnded((1,), "bankruptcy", (0, 1325)),
    ]


def test_a_bankrupt_roller_of_doubles_does_not_roll_again():
    state = position({1: owned(0)}, cash=[0, 10, 10], at=[2])
    state = play(
        state, "0 roll", "* dice 1 1", "0 appeal", "1 pass", "2 pass", "0 bankrupt", "1 pass", "2 pass"
    )
    assert (state.phase, state.turn) == ("turn", 1)


def test_the_banks_auctions_go_on_after_a_winner_has_had_to_mortgage():
    state = position({1: owned(0), 3: owned(0), 5: owned(2)}, cash=[0, 10, 0], at=[1])
    state = play(state, "0 roll", "* dice 1 2", "0 appeal", "1 pass", "2 pass", "0 bankrupt")
    state = play(state, "1 pass", "2 bid 50", "1 pass", "2 mortgage 5")
    assert events_of(state, "2 pay")[-1] == events.AuctionOpened(1, 3, True)


def test_time_called_in_a_debt_waits_for_the_debt():
    state = play(in_debt({5: owned(0)}, cash=[100, 0]), "* time")
    assert why_not(state, "* time") == refusals.TimeAlreadyCalled()
    assert events_of(state, "0 mortgage 5", "0 pay")[-1] == events.GameEnded((1,), "time", (100, 1350))


def test_a_round_ends_with_the_last_player_still_in():
    state = position(players=3, out=[2], turn=1, round=5, options={"max_rounds": 5})
    state = play(state, "1 roll", "* dice 4 6")
    assert (state.phase, state.round, state.winners) == ("over", 5, (0, 1))


def test_the_bankrupt_rank_last_and_by_how_long_they_lasted():
    merits = GAME.merits(position(cash=[0, 0, 0, 10], out=[1, 0], turn=2))
    assert sorted(range(4), key=merits.__getitem__) == [1, 0, 2, 3]
