"""What `expert` adds to `hard`."""

import pytest

from engine import load_bot
from engine.match import Match
from engine.record import Player
from metropolis import GAME, moves
from metropolis.bots.advice import win_chances
from metropolis.bots.learned.dealing import group_swaps, price_range, widest
from metropolis.bots.learned.haggling import insight
from metropolis.bots.learned.judge import shipped_judge
from metropolis.bots.memory import Refusals
from metropolis.bots.styles import EXPERT
from metropolis.bots.swaps import Deal, Swap
from metropolis.model.board import mask_of, squares_in
from tests.metropolis.bots.test_complaints import CROSSED
from tests.metropolis.positions import colour, owned, play, position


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


def test_it_deals_before_a_group_is_sold_out_and_pays_with_several_groups():
    state = position({16: owned(0), 18: owned(1), 12: owned(0), 39: owned(0)}, players=4)
    assert not [*group_swaps(state, 0, [1], early=False)]

    def rate(swaps):
        return [Deal(swap.give.bit_count(), swap, 0) for swap in swaps]

    swaps = [*group_swaps(state, 0, [1], early=True)]
    assert squares_in(widest(state, swaps, EXPERT.widenings, rate)[0].swap.give) == (12, 16, 39)


def test_a_partner_who_sees_through_rules_of_thumb_gets_only_offers_that_are_good_for_both():
    before, state = (position(CROSSED, players=4, round=number) for number in (1, 9))
    lure = play(before, "0 offer 1 give 24 get 19,cash:200")

    def partners_gain(answer):
        offer = load_bot(GAME, "expert").choose(state, 0, [(lure, answer), (before, moves.Dice(1, 2))])
        return win_chances(state.apply(offer).apply(moves.Accept(1)))[1] - win_chances(state)[1]

    assert partners_gain(moves.Accept(1)) < 0 < partners_gain(moves.Decline(1))


@pytest.mark.parametrize(("level", "sign"), [("normal", -1), ("hard", 1)])
def test_it_learns_from_a_game_how_each_player_judges(level, sign):
    players = [Player(name=kind, kind=f"cpu:{kind}") for kind in ("expert", level, level, level)]
    signs = 0
    for seed in range(8):
        match = Match.new(GAME, players, {"max_rounds": 25, "deal": 4}, seed=seed)
        match.run()
        seen = Refusals().brought_up_to(match.history, 0)
        signs += sum(insight(shipped_judge(), seen, seat) for seat in (1, 2, 3))
    assert signs * sign >= 3


def test_it_asks_for_no_whole_colour_below_its_list_price():
    state = position(colour("yellow", 1) | {1: owned(0), 3: owned(1)}, cash=[900, 0])
    low, _ = price_range(state, Swap(0, 1, 1 << 1, mask_of([26, 27, 29])), EXPERT, Refusals())
    assert low == 800 - 60
