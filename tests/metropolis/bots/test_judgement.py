"""What the learned CPUs do where the network alone would mislead them."""

from math import exp

import pytest

from engine import load_bot
from metropolis import GAME, moves
from metropolis.bots.learned.judge import shipped_judge
from metropolis.bots.learned.lookahead import foreseen_odds
from metropolis.bots.learned.player import LearnedCpu
from metropolis.bots.styles import EXPERT
from tests.metropolis.bots.test_complaints import CROSSED
from tests.metropolis.positions import colour, owned, play, position
from training.list_price import ListPricePlayer


@pytest.mark.parametrize("temperament", [None, "cautious"])
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_far_behind_it_takes_a_colour_cheaply_rather_than_let_the_leader_inherit(level, temperament):
    leader = colour("brown", 1, 5) | colour("pink", 1, 5) | colour("yellow", 1, 2) | colour("green", 1)
    leader |= colour("navy", 1) | {square: owned(1, mortgaged=True) for square in (5, 8, 9, 12, 15, 25, 28)}
    deeds = leader | colour("red", 0, mortgaged=True) | colour("orange", 2, mortgaged=True)
    state = position(deeds | {35: owned(2, mortgaged=True)}, cash=[79, 167, 278], at=[31, 10, 25], round=41)
    state = play(state, "0 roll", "* dice 6 6", "0 appeal", "2 pass", "0 offer 2 give 21,23,24 get cash:171")
    assert shipped_judge().chances([state])[0, 2] < 0.005
    assert load_bot(GAME, level, 0, temperament).choose(state, 2, ()) == moves.Accept(2)


def test_only_a_partner_who_has_gone_by_list_prices_is_offered_them():
    before, state = (position(CROSSED | {5: owned(1)}, players=4, round=number) for number in (1, 8))
    earlier = play(before, "0 offer 1 give cash:210 get 5")

    def next_offer(answer):
        return load_bot(GAME, "hard").choose(state, 0, [(earlier, answer), (before, moves.Dice(1, 2))])

    cheap, fair = next_offer(moves.Accept(1)), next_offer(moves.Decline(1))
    assert 19 in cheap.get.squares and ListPricePlayer().choose(state.apply(cheap), 1).verb == "accept"
    answers = [load_bot(GAME, "normal").choose(state.apply(offer), 1, ()).verb for offer in (cheap, fair)]
    assert answers == ["decline", "accept"]


def last_turn(cash):
    """Seat 1 is in jail, and its roll ends the game. Only doubles can cost it anything."""
    options = {"max_rounds": 10}
    return position(
        colour("orange", 0), options=options, cash=cash, at=[0, 10], jail=[None, 0], turn=1, round=10
    )


def test_looking_ahead_finds_the_true_chance_in_the_last_turn():
    state = last_turn([500, 1070])
    (odds,) = foreseen_odds(shipped_judge(), [state], 0, EXPERT.last_budget)
    assert 1 / (1 + exp(-odds)) == pytest.approx((2 + 3 / 16) / 36, abs=1e-4)  # Two doubles, and three cards.


def test_in_the_last_turn_expert_builds_the_houses_that_can_still_win():
    state, bot, history = last_turn([700, 1500]), LearnedCpu(EXPERT), []
    while move := bot.develop(state, 0, history):
        history.append((state, move))
        state = state.apply(move)
    wins = [play(state, "1 roll", f"* dice {die} {die}").winners for die in (3, 4)]
    assert (0,) in wins


def test_expert_sends_a_deed_to_auction_when_no_rival_can_bid_and_buys_it_when_they_can():
    def choice(cash):
        state = play(position({16: owned(0), 18: owned(0)}, cash=cash, at=[14]), "0 roll", "* dice 1 4")
        return load_bot(GAME, "expert").choose(state, 0, ()).verb

    assert [choice([900, 20, 20]), choice([900, 900, 900])] == ["auction", "buy"]
