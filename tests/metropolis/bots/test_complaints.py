"""A position for each thing that players hold against the CPUs of other property games."""

import pytest

from engine import load_bot
from engine.match import Match
from engine.record import Player
from metropolis import GAME, Bundle, View, moves
from metropolis.coach import remarks
from tests.metropolis.positions import colour, in_debt, owned, play, position

pytestmark = pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])

# Seat 0 lacks one orange lot and seat 1 one red, and each holds what the other lacks.
CROSSED = {16: owned(0), 18: owned(0), 24: owned(0), 21: owned(1), 23: owned(1), 19: owned(1)}


def gap(bot, state, seat, history=None):
    """Let a bot act until it rolls or has nothing to do, with every offer declined."""
    history = [] if history is None else history
    while (move := bot.choose(state, seat, history)) and move.verb != "roll":
        assert len(history) < 1000
        history.append((state, move))
        state = state.apply(move)
        if move.verb == "offer":
            history.append((state, moves.Decline(move.to)))
            state = state.apply(moves.Decline(move.to))
    return state, [move for _, move in history]


def answer(level, state, offer):
    state = play(state, offer)
    return load_bot(GAME, level).choose(state, state.to_act, ()).verb


def test_it_trades_and_both_sides_gain(level):
    state = position(CROSSED, players=4)
    offer = load_bot(GAME, level).choose(state, 0, ())
    assert View(play(state, str(offer), "1 accept")).player(0).colours
    assert answer("hard" if level == "expert" else level, state, str(offer)) == "accept"


@pytest.mark.parametrize("price", [200, 400, 600])
def test_it_is_not_swindled_out_of_the_lot_that_completes_a_colour(level, price):
    assert answer(level, position(CROSSED, players=4), f"0 offer 1 give cash:{price} get 19") == "decline"


def test_it_sells_nothing_below_the_list_price(level):
    state = position({5: owned(1, mortgaged=True), 12: owned(1)}, cash=[1500, 0, 1500])
    assert answer(level, state, "0 offer 1 give cash:99 get 5") == "decline"
    assert answer(level, state, "0 offer 1 give cash:149 get 12") == "decline"


def test_it_does_not_overpay_for_a_trifle(level):
    state = position({12: owned(0)}, cards=[["chest"], [], []])
    assert answer(level, state, "0 offer 1 give 12 get cash:400") == "decline"
    assert answer(level, state, "0 offer 1 give card:chest get cash:49") == "decline"


def test_it_gives_no_colour_away_for_two_utilities_and_says_why(level):
    state = play(position(CROSSED | {12: owned(0), 28: owned(0)}, players=4), "0 offer 1 give 12,28 get 19")
    bot = load_bot(GAME, level)
    assert bot.choose(state, 1, ()) == moves.Decline(1)
    assert bot.explain(state, moves.Decline(1), ()) == remarks.GivesColourAway(0, "orange", 600)


@pytest.mark.parametrize("terms", ["give 24,cash:250 get 19", "give cash:300 get 12", "give 24 get cash:480"])
def test_it_accepts_a_fair_offer(level, terms):
    assert answer(level, position(CROSSED | {12: owned(1)}, players=4), f"0 offer 1 {terms}") == "accept"


def test_it_counters_an_offer_that_it_refuses(level):
    state = play(position(CROSSED, players=4), "0 offer 1 give cash:200 get 19")
    bot = load_bot(GAME, level)
    bot.silenced = frozenset({0})
    counter = bot.choose(play(state, "1 decline"), 1, [(state, moves.Decline(1))])
    assert (counter.to, counter.give.squares) == (0, (19,))


def test_it_sells_at_the_price_that_it_names(level):
    state = position(CROSSED | {5: owned(1)}, cash=[5000, 1500, 1500, 1500])
    bot = load_bot(GAME, level)
    for square in (5, 19):
        price = bot.asking_price(state, 1, 0, square)
        assert answer(level, state, f"0 offer 1 give cash:{price} get {square}") == "accept"
    assert bot.asking_price(state, 1, 0, 19) > 3 * bot.asking_price(state, 1, 0, 5)


def test_it_never_spends_its_last_cash(level):
    state, made = gap(load_bot(GAME, level), position(colour("orange", 0), cash=[900, 1500, 1500]), 0)
    assert [move.verb for move in made].count("build") >= 6
    assert state.cash[0] >= 50


def test_it_does_not_nag(level):
    bot, history = load_bot(GAME, level), []
    for round_ in range(1, 41):
        gap(bot, position(CROSSED, players=4, round=round_), 0, history)
        history.append((position(CROSSED, players=4, round=round_), moves.Dice(1, 2)))
    offers = [move for _, move in history if move.verb == "offer"]
    assert 1 <= len(offers) == len(set(offers)) <= 6


def test_it_does_not_nag_whenever_some_deed_moves(level):
    bot, history = load_bot(GAME, level, 0, "dealer"), []
    for round_ in range(1, 41):
        deeds = CROSSED | ({21: owned(0), 24: owned(1)} if round_ % 2 else {})
        gap(bot, position(deeds, players=4, round=round_), 0, history)
        history.append((position(deeds, players=4, round=round_), moves.Dice(1, 2)))
    assert 1 <= sum(move.verb == "offer" for _, move in history) <= 7


def test_it_offers_again_once_the_colour_has_changed(level):
    deeds = {1: owned(1), 16: owned(0), 18: owned(0), 19: owned(1), 21: owned(1), 24: owned(0)}
    bot, history = load_bot(GAME, level), []
    gap(bot, position(deeds, players=4), 0, history)
    history.append((position(deeds, players=4), moves.Dice(1, 2)))
    assert bot.choose(position(deeds | {23: owned(1)}, players=4), 0, history).verb == "offer"


def test_a_person_can_silence_its_offers(level):
    bot = load_bot(GAME, level)
    bot.silenced = frozenset({1})
    assert bot.choose(position(CROSSED, players=4), 0, ()) == moves.Roll(0)


def test_it_sells_its_houses_before_it_goes_bankrupt(level):
    state, bot = (
        in_debt(colour("orange", 0, 4) | {5: owned(0)}, cash=[10, 0, 0], houses=2),
        load_bot(GAME, level),
    )
    while state.phase == "debt":
        state = state.apply(bot.choose(state, 0, ()))
    assert View(state).playing == (0, 1, 2)
    assert sum(View(state).deed(lot).houses for lot in (16, 18, 19)) == 2


def test_it_is_rescued_by_another_who_wants_its_deeds(level):
    state = in_debt({19: owned(0), 16: owned(2), 18: owned(2)}, cash=[0, 500, 1500])
    bot, made = load_bot(GAME, level), []
    while state.phase != "turn":
        made.append(bot.choose(state, state.to_act, ()))
        state = state.apply(made[-1])
    assert [move.verb for move in made] == ["appeal", "pledge", "rescue", "pay"]
    assert made[1].get == Bundle([19])


def test_its_games_end(level):
    players = [Player(name=f"CPU {seat}", kind=f"cpu:{level}") for seat in range(4)]
    knockouts, games = 0, 2 if level == "expert" else 8
    for seed in range(games):
        match = Match.new(GAME, players, {"max_rounds": 100}, seed=seed)
        match.run()
        assert match.fault is None
        knockouts += len(View(match.state).playing) == 1
    assert knockouts >= games - 1


def test_with_seconds_left_the_leader_does_not_pay_away_its_lead(level):
    deeds = {16: owned(1), 18: owned(1), 19: owned(0), 21: owned(2), 23: owned(2), 24: owned(0)}
    state, bot = position(deeds, cash=[900, 1500, 1200], round=20), load_bot(GAME, level)
    offered = play(state, "0 offer 1 give 19 get cash:600")
    assert bot.choose(offered, 1, ()) == moves.Accept(1)
    bot.rounds_left = 0.15
    assert bot.choose(offered, 1, ()) == moves.Decline(1)
    offer = bot.choose(play(state, "0 roll", "* dice 4 6"), 1, ())
    assert offer.verb != "offer" or offer.give.cash < 400


@pytest.mark.parametrize("terms", ["give cash:200 get 19", "give 1 get 19", "give 1 get cash:90"])
def test_it_does_not_throw_a_lost_game(level, terms):
    deeds = colour("red", 2, 5) | colour("yellow", 2, 5) | {1: owned(0), 16: owned(0), 18: owned(0)}
    state = position(deeds | {19: owned(1)}, cash=[3000, 100, 5000], round=30)
    assert answer(level, state, f"0 offer 1 {terms}") == "decline"
