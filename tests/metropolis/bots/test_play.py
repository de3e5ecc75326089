"""How the CPUs buy, bid, build and sit in jail, and what their choices depend on."""

import pickle

import pytest

from engine import load_bot
from engine.core.bots import TEMPERAMENTS
from engine.match import Match
from engine.record import Player
from metropolis import GAME, View, moves
from metropolis.coach import remarks
from tests.metropolis.bots.test_complaints import CROSSED, gap
from tests.metropolis.positions import colour, owned, play, position, wander

HOTELS = colour("red", 1, 5) | colour("yellow", 1, 5)


def choice(state, level="hard", temperament=None, seat=None):
    return load_bot(GAME, level, 0, temperament).choose(state, state.to_act if seat is None else seat, ())


def highest_bid(state, **bot):
    """Against seat 1, who always goes ten higher."""
    highest = 0
    while (move := choice(state, **bot)).verb == "bid":
        highest = move.amount
        state = play(state, str(move), f"1 bid {highest + 10}", "2 pass")
    return highest


def auction_of_19(deeds):
    return play(position(deeds, cash=[1500, 3000, 1500], at=[14]), "0 roll", "* dice 1 4", "0 auction")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_keeps_more_cash_when_hotels_lie_ahead(level):
    def kept(at):
        state = position(
            colour("orange", 0) | HOTELS, cash=[1000, 500], at=[at, 11], turn=int(level == "hard")
        )
        return gap(load_bot(GAME, level), state, 0)[0].cash[0]

    assert kept(at=19) >= 700
    assert kept(at=0) <= 300


def test_it_bids_more_to_block_a_colour_or_to_complete_one():
    plain, block, complete = (
        highest_bid(auction_of_19(deeds))
        for deeds in ({}, {16: owned(1), 18: owned(1)}, {16: owned(0), 18: owned(0)})
    )
    assert 100 < plain < min(block, complete) - 100


def test_it_auctions_a_deed_that_nobody_else_can_afford():
    state = play(position(cash=[1500, 100], at=[35]), "0 roll", "* dice 1 3")
    assert choice(state) == moves.Auction(0)
    assert choice(play(state, "0 auction")) == moves.Bid(0, 100)


def test_it_mortgages_spare_deeds_to_reach_three_houses():
    deeds = colour("orange", 0, 2) | {5: owned(0), 12: owned(0), 39: owned(0)}
    state = position(deeds, cash=[80, 1500], at=[0, 10])
    after, made = gap(load_bot(GAME, "hard"), state, 0)
    assert min(View(after).deed(lot).houses for lot in (16, 18, 19)) == 3
    assert [move.verb for move in made].count("mortgage") >= 2


def test_it_lifts_mortgages_with_cash_to_spare():
    assert choice(position({5: owned(0, mortgaged=True)})) == moves.Unmortgage(0, 5)


def test_it_builds_out_of_turn_from_hard_upwards():
    state = position(colour("orange", 0, 2), cash=[600, 500], turn=1)
    assert choice(state, "hard", seat=0) == moves.Build(0, 19)
    assert choice(state, "normal", seat=0) is None


def test_it_stays_at_four_houses_while_others_wait_for_houses():
    mine = colour("sky", 0, 4) | colour("pink", 0, 4) | colour("brown", 0, 4)
    assert choice(position(mine)).verb == "build"
    state = position(mine | colour("green", 1))
    assert choice(state) == moves.Roll(0)
    causes = GAME.adviser().causes(state, 0, moves.Roll(0), moves.Build(0, 1))
    assert remarks.HoardsHouses(0) in [cause.claim for cause in causes]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_leaves_jail_early_in_the_game_and_stays_late(level):
    assert choice(position(at=[10], jail=[0]), level) == moves.Bail(0)
    assert choice(position(at=[10], jail=[0], cards=[["chest"]]), level) == moves.Pardon(0, "chest")
    assert choice(position(HOTELS, at=[10], jail=[0]), level) == moves.Roll(0)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_temperaments_show_in_cash_kept_in_bids_and_in_prices(level):
    def bot(temperament):
        return load_bot(GAME, level, 0, temperament)

    sites = [position(colour("sky", 0), cash=[cash, 1500]) for cash in (390, 490, 600)]
    kept = [
        sum(gap(bot(name), site, 0)[0].cash[0] for site in sites) for name in ("bold", "steady", "cautious")
    ]
    bids = [
        highest_bid(auction_of_19({}), level=level, temperament=name)
        for name in ("cautious", "steady", "bold")
    ]
    market = position(CROSSED, players=4)
    prices = [bot(name).asking_price(market, 1, 0, 19) for name in ("dealer", "steady", "stubborn")]
    for rising in (kept, bids, prices):
        assert rising[0] < rising[1] < rising[2]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_new_bot_given_the_history_makes_the_same_moves(players):
    seats = [
        Player(name=f"CPU {seat}", kind=f"cpu:{('expert', 'hard', 'normal', 'easy')[seat % 4]}")
        for seat in range(players)
    ]
    match = Match.new(GAME, seats, {"max_rounds": 60}, seed=players)
    match.run()
    assert match.fault is None
    for index, (state, move) in enumerate(match.history):
        if move.seat != "*":
            used = match.bot(move.seat)
            fresh = type(used)(used.style, used.seed)
            assert fresh.choose(state, move.seat, match.history[:index]) == move
    assert pickle.loads(pickle.dumps(used)).style == used.style


@pytest.mark.parametrize("seed", range(len(TEMPERAMENTS)))
def test_in_any_state_every_level_moves_legally_and_says_why(seed):
    bots = [load_bot(GAME, level, seed, TEMPERAMENTS[seed]) for level in ("easy", "normal", "hard")]
    for index, (state, _) in enumerate(wander(2 + seed, seed)):
        for seat in range(2 + seed):
            bot = bots[(index + seat) % 3]
            move = bot.choose(state, seat, ())
            if move is None:
                assert seat != state.to_act
            else:
                assert move.seat == seat and state.is_legal(move)
                assert index % 10 or str(bot.explain(state, move, ())).endswith(".")
