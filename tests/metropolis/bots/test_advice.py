import pytest

from engine import load_bot
from metropolis import GAME, Bundle, moves
from metropolis.bots import advice
from metropolis.bots.advice import asking_price, least_harmful_payment, ranked_moves, win_chances
from metropolis.refusals import Reason
from tests.metropolis.bots.test_complaints import CROSSED
from tests.metropolis.positions import colour, in_debt, owned, play, position


def payment(state):
    return list(map(str, least_harmful_payment(state)))


def test_spare_deeds_are_mortgaged_before_a_house_is_sold():
    state = in_debt(colour("orange", 0, 3) | {1: owned(0), 34: owned(0)}, cash=[20, 0])
    assert sorted(payment(state)) == ["0 mortgage 1", "0 mortgage 34", "0 pay"]


def test_a_small_gap_is_closed_with_a_small_deed():
    assert payment(in_debt({1: owned(0), 34: owned(0)}, cash=[190, 0])) == ["0 mortgage 1", "0 pay"]


def test_hotels_that_cannot_be_broken_are_razed():
    houses = colour("red", 1, 4) | colour("yellow", 1, 4) | colour("green", 1, 2)
    assert payment(in_debt(houses | colour("brown", 0, 5), cash=[0, 0])) == ["0 raze brown", "0 pay"]


def test_a_buyer_is_led_through_mortgaging():
    state = play(position({5: owned(0)}, cash=[0], at=[10]), "0 roll", "* dice 1 4")
    assert payment(play(state, "0 auction", "0 bid 90", "1 pass")) == ["0 mortgage 5", "0 pay"]


def test_there_is_no_payment_without_a_debt_or_without_the_means():
    assert payment(position()) == payment(in_debt({1: owned(0)}, cash=[0, 0])) == []


def test_a_deed_that_cannot_be_traded_has_no_price():
    state = position(colour("brown", 0, 1) | {5: owned(0)})
    assert [asking_price(state, 0, 1, square) for square in (1, 6, 0)] == [None] * 3
    assert asking_price(state, 0, 1, 5) >= 200


def test_the_chances_of_winning_start_equal_and_follow_the_board():
    assert win_chances(GAME.start(4)) == pytest.approx([0.25] * 4)
    chances = win_chances(position(colour("orange", 0, 5), cash=[500, 500, 0], out=[2]))
    assert chances[0] > 0.85 and chances[2] == 0 and sum(chances) == pytest.approx(1)
    assert win_chances(play(position(cash=[5, 5, 1]), "* time")) == (0.5, 0.5, 0)


def test_a_debt_counts_from_the_roll_that_brought_it():
    deeds = colour("orange", 0, 3)
    before = position(deeds | colour("navy", 1, 2), cash=[200, 200], at=[35])
    assert win_chances(in_debt(deeds, cash=[200, 200], houses=2))[0] < win_chances(before)[0] - 0.1


def test_in_the_last_round_the_richer_player_is_the_favourite():
    state = position(colour("orange", 0, 3), cash=[100, 4000], round=50, options={"max_rounds": 50})
    assert win_chances(state)[1] > 0.9


def test_moves_are_ranked_by_the_chance_that_they_leave():
    state = play(position(CROSSED, players=4), "0 offer 1 give cash:200 get 19")
    best, worst = ranked_moves(state, 1)
    assert (str(best.move), str(worst.move)) == ("1 decline", "1 accept")
    assert best.chance > worst.chance + 0.05


def test_the_best_trade_is_ranked_among_the_listed_moves():
    ranked = ranked_moves(position(CROSSED, players=4), 0)
    assert ranked[0].move.verb == "offer" and "0 roll" in [str(entry.move) for entry in ranked]


def balance(state, give, get, bot=None):
    return advice.balancing_cash(state, 0, 1, Bundle(give), Bundle(get), bot)


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
@pytest.mark.parametrize(("give", "get"), [([24], [19]), ([24], []), ([], [12]), ([5, 24], [12])])
def test_a_deal_is_balanced_at_the_price_where_the_answer_turns(level, give, get):
    state, bot = position(CROSSED | {5: owned(0), 12: owned(1)}, players=4), load_bot(GAME, level)

    def answer(cash):
        offer = moves.Offer(0, 1, Bundle(give, cash=max(cash, 0)), Bundle(get, cash=max(-cash, 0)))
        return state.is_legal(offer) and bot.choose(state.apply(offer), 1, ()).verb == "accept"

    cash = balance(state, give, get, bot)
    assert answer(cash) and not answer(cash - 10)


def test_a_deal_that_no_cash_balances_gets_its_reason():
    state = position(CROSSED | colour("brown", 1, 1), cash=[20, 30, 1500])
    assert balance(state, [24], []) == advice.CannotPayTheLeast()
    assert isinstance(balance(state, [], [1]), Reason) and isinstance(balance(state, [], []), Reason)
    dear = balance(state, [], [19])
    assert dear.price - dear.short == 20


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("square", [5, 12, 19, 21])
def test_no_money_is_made_by_selling_a_deed_back(level, square):
    state = position(CROSSED | {5: owned(1), 12: owned(1)}, cash=[4000, 1500, 1500, 1500])
    bot = load_bot(GAME, level)
    paid = balance(state, [], [square], bot)
    bought = play(state, f"0 offer 1 give cash:{paid} get {square}", "1 accept")
    back = balance(bought, [square], [], bot)
    assert isinstance(back, advice.NoPrice) or -back < paid


def test_the_chances_follow_the_clock():
    state = position(colour("orange", 0, 3), cash=[100, 2500, 300], round=20)
    assert win_chances(state, rounds_left=0.2)[1] > 0.85 > 0.6 > win_chances(state)[1]
