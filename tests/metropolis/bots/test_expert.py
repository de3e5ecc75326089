"""What `expert` adds to `hard`."""

from random import Random

import pytest

from engine import load_bot
from metropolis import GAME, moves
from metropolis.bots.dealing import candidate_swaps
from metropolis.bots.playouts import ROLLS, Future, draw_track
from metropolis.bots.styles import EXPERT, HARD
from metropolis.model.board import squares_in
from tests.metropolis.bots.test_complaints import CROSSED
from tests.metropolis.positions import colour, owned, play, position


def chances(state):
    rng = Random(1)
    tracks = [draw_track(state, rng, ROLLS) for _ in range(60)]
    return [Future(state, EXPERT).chance(seat, tracks) for seat in range(len(state.cash))]


def test_playouts_favour_the_colour_that_has_cash_behind_it():
    rich, poor, bare = chances(position(colour("orange", 0) | colour("red", 1), cash=[1200, 100, 1200]))
    assert rich > 0.6 > max(poor, bare)
    assert rich + poor + bare == pytest.approx(1)


def test_it_ranks_a_deal_by_its_price():
    offers = [GAME.parse(f"0 offer 1 give cash:{price} get 19") for price in (300, 700, 1450)]
    cheap, fair, ruinous = load_bot(GAME, "expert").gains(position(CROSSED, players=4), 0, offers)
    assert cheap > fair > 0 > ruinous


def test_it_offers_out_of_turn_as_soon_as_a_deed_changes_hands():
    deeds = {square: deed for square, deed in CROSSED.items() if square != 19}
    state, history = position(deeds, players=4, at=[0, 14], turn=1), []
    for text in ("1 roll", "* dice 1 4", "1 buy"):
        history.append((state, GAME.parse(text)))
        state = play(state, text)
    expert = load_bot(GAME, "expert")
    assert state.turn == 2 and expert.choose(state, 0, history).to == 1
    assert load_bot(GAME, "hard").choose(state, 0, history) is None
    expert.silenced = frozenset({1})
    assert expert.choose(state, 0, history) is None


def test_it_makes_no_offer_out_of_turn_while_no_deed_moves():
    before = position(CROSSED | {5: owned(1)}, players=4, turn=1)
    history = [(before, moves.Roll(1)), (play(before, "1 roll"), moves.Dice(1, 4))]
    assert load_bot(GAME, "expert").choose(play(before, "1 roll", "* dice 1 4"), 0, history) is None


def test_it_auctions_a_deed_that_rivals_would_rather_not_pay_for_and_wins_it_with_one_bid():
    state = position(colour("orange", 1) | colour("red", 2), cash=[1500, 400, 400], at=[28])
    state = play(state, "0 roll", "* dice 1 2")
    hard, expert = load_bot(GAME, "hard"), load_bot(GAME, "expert")
    assert [str(bot.choose(state, 0, ())) for bot in (hard, expert)] == ["0 buy", "0 auction"]
    state = play(state, "0 auction")
    bid = expert.choose(state, 0, ())
    assert bid.amount < 300
    state = state.apply(bid)
    assert str(hard.choose(state, 1, ())) == "1 pass"
    assert str(hard.choose(play(state, "1 pass"), 2, ())) == "2 pass"


def test_it_weighs_paying_for_a_colour_with_any_one_or_two_other_groups():
    state = position({16: owned(0), 18: owned(0), 19: owned(1), 5: owned(0), 12: owned(0), 39: owned(0)})

    def payments(style):
        return sorted(squares_in(swap.give) for swap in candidate_swaps(state, 0, [1], style))

    assert payments(HARD) == [(), (5, 12, 39)]
    assert payments(EXPERT) == [(), (5,), (5, 12), (5, 12, 39), (5, 39), (12,), (12, 39), (39,)]
