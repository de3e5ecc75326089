"""What `expert` adds to `hard`."""

from random import Random

import pytest

from engine import load_bot
from metropolis import GAME, moves
from metropolis.bots.playouts import ROLLS, Future, draw_track
from metropolis.bots.styles import EXPERT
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
