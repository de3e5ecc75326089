"""Positions in which a sensible player knows what to do, and whole games."""

from collections import Counter
from functools import cache

import pytest

from benchmarks.zooloretto_baselines import Greedy
from engine import load_bot
from engine.core.bots import TEMPERAMENTS
from tests.zooloretto.positions import LAST_ROUND, play, played_out, position, rich_random_game, zoo
from zooloretto import GAME
from zooloretto.bots.circles import MOST_IN_A_ROW

LEVELS = ("easy", "normal", "hard", "expert")
every_level = pytest.mark.parametrize("level", LEVELS)
club_players = pytest.mark.parametrize("level", LEVELS[1:])
tile_counters = pytest.mark.parametrize("level", LEVELS[2:])

OUT = zoo(done=True)
PANDAS = zoo("panda panda panda panda", "camel camel", "leopard leopard", coins=0)
"""Wants a panda, and has no place for a flamingo or an elephant."""
ELEPHANTS = zoo("elephant elephant", "camel camel", "flamingo flamingo", coins=0)


def choice(level, state, history=()):
    return str(load_bot(GAME, level, seed=1).choose(state, state.to_act, history))


def moves_to_the_end(level, state):
    """Its moves in the rest of the last round, in which it may put an action off as long as it does it."""
    history, _ = played_out([load_bot(GAME, level, seed=1)] * len(state.zoos), 1, state)
    return [str(move) for _, move in history]


@every_level
def test_it_takes_the_truck_that_fills_an_enclosure(level):
    rival = zoo("camel camel", "leopard", "panda", coins=0)
    state = position(PANDAS, rival, trucks=["leopard", "panda coin", "elephant flamingo leopard"])
    assert choice(level, state) == "0 take 1"


@every_level
def test_it_brings_a_pair_together(level):
    state = position(zoo("panda:m panda"), trucks=["panda:f", "", ""])
    assert choice(level, play(state, "0 take 0")) == "0 place panda:f e0"


@club_players
def test_it_spoils_the_truck_that_a_rival_wants(level):
    mine = zoo("elephant", "camel", "leopard", coins=0)
    bag = dict.fromkeys(["flamingo", "elephant", "leopard", "coin"], 4) | {"panda": 2, "camel": 4}
    state = play(
        position(mine, PANDAS, trucks=["", "panda", "elephant"], bag=bag), "0 draw", "* tile flamingo"
    )
    assert choice(level, state) == "0 load 1"


@club_players
def test_it_does_not_leave_the_round_for_a_poor_truck(level):
    assert choice(level, position(PANDAS, ELEPHANTS, trucks=["elephant", "", ""])) == "0 draw"


@tile_counters
def test_left_alone_it_stops_when_another_tile_can_only_hurt(level):
    trucks = ["panda coin", None, None]
    state = position(PANDAS, OUT, OUT, trucks=trucks, bag={"elephant": 7, "flamingo": 7})
    assert choice(level, state) == "0 take 0"


@club_players
def test_left_alone_it_draws_when_another_tile_can_only_help(level):
    state = position(PANDAS, OUT, OUT, trucks=["coin", None, None], bag={"panda": 3, "kiosk": 3, "barrow": 3})
    assert choice(level, state) == "0 draw"


@club_players
def test_it_buys_the_animal_that_fills_an_enclosure(level):
    state = position(PANDAS | {"coins": 2}, zoo(barn="panda panda"), bag=LAST_ROUND)
    assert "0 buy 1 panda e0" in moves_to_the_end(level, state)


@club_players
def test_it_swaps_a_large_group_out_of_the_barn(level):
    state = position(zoo("camel", "leopard", "elephant", barn="panda " * 5, coins=1), bag=LAST_ROUND)
    assert choice(level, state) == "0 swap e0 barn panda"


@club_players
def test_it_spends_its_last_coins_on_points_before_leaving_the_last_round(level):
    mine = PANDAS | {"coins": 2, "barn": ["elephant"]}
    state = position(mine, OUT, trucks=["coin", "", None], bag=LAST_ROUND)
    assert "0 discard elephant" in moves_to_the_end(level, state)


@club_players
def test_it_expands_early_but_not_for_nothing_at_the_end(level):
    mine, trucks = PANDAS | {"coins": 3}, ["coin", "coin coin", None]
    assert choice(level, position(mine, OUT, trucks=trucks, bag={"flamingo": 7})) == "0 take 1"
    assert choice(level, position(mine, OUT, trucks=["elephant", "flamingo elephant", None])) == "0 expand"


def test_expert_sees_two_actions_that_pay_only_together():
    mine = PANDAS | {"coins": 4, "barn": ["elephant"] * 2}
    state = position(mine, OUT, trucks=["coin", "coin coin", None], bag={"flamingo": 7})
    assert choice("expert", state) == "0 discard elephant"


def test_expert_foresees_that_a_rival_will_buy_from_its_barn():
    mine = zoo("camel " * 5, "leopard " * 4, "elephant " * 3, barn="panda", coins=2)
    rival = zoo("panda " * 3, "", "flamingo " * 6, coins=2)  # A fourth panda would put it ahead.
    state = position(mine, rival, trucks=["coin", "", ""], bag={"coin": 9})
    assert choice("expert", state) == "0 discard panda"


@every_level
def test_it_waits_for_its_turn(level):
    assert load_bot(GAME, level).choose(GAME.start(2), 1, ()) is None


@every_level
def test_it_plays_and_explains_legal_moves_in_odd_positions(level):
    bot, every = load_bot(GAME, level), 61 if level == "expert" else 5
    for players in (2, 5):
        for state, move in list(rich_random_game(players, True, seed=2))[::every]:
            if state.phase != "tile":
                assert state.is_legal(bot.choose(state, state.to_act, ()))
                assert str(bot.explain(state, move, ())).endswith(".")


@pytest.mark.parametrize("level", LEVELS[:3])
def test_a_new_bot_makes_the_same_choice_at_any_point_of_a_game(level):
    history, _ = played_out([load_bot(GAME, level, seed=1)] * 3, seed=4)
    for index in reversed(range(0, len(history), 3)):
        state, move = history[index]
        assert state.phase == "tile" or choice(level, state, history[:index]) == str(move)


@pytest.mark.parametrize("remembering", [True, False])
@pytest.mark.parametrize("temperament", ["steady", "dealer"])
def test_rich_players_do_not_buy_and_swap_in_circles(temperament, remembering):
    rich = zoo("panda panda panda panda", "camel", "leopard", barn="panda camel", coins=40)
    other = zoo("camel camel camel camel", "elephant", "flamingo", barn="panda camel", coins=40)
    bots = [load_bot(GAME, "hard", 1, temperament)] * 2
    history, _ = played_out(bots, 1, position(rich, other), remembering)
    assert len(history) < 450


def test_it_stops_spending_when_nobody_has_drawn_for_a_while():
    state = position(PANDAS | {"coins": 2}, zoo(barn="panda panda"), bag=LAST_ROUND)
    circle = [(state, GAME.parse(f"{seat} swap e0 e1")) for seat in (0, 1)] * MOST_IN_A_ROW
    assert choice("hard", state, circle) == "0 draw"


@cache
def turns_from_play():
    games = [played_out([load_bot(GAME, "normal")] * 3, seed)[0] for seed in range(3)]
    return [state for history in games for state, _ in history if state.phase == "turn"]


def habits(level, temperament):
    """How often it uses each verb, in the same turns."""
    bot = load_bot(GAME, level, 1, temperament)
    return Counter(bot.choose(state, state.turn, ()).verb for state in turns_from_play())


@pytest.mark.parametrize("level", LEVELS[:3])
def test_temperaments_show_in_play(level):
    assert TEMPERAMENTS == ("steady", "cautious", "bold", "dealer", "stubborn")
    steady, cautious, bold, dealer, stubborn = (habits(level, name) for name in TEMPERAMENTS)
    assert habits(level, None) == steady
    assert cautious["take"] > steady["take"] > bold["take"]
    dear = [uses["buy"] + uses["discard"] + uses["expand"] for uses in (cautious, steady, bold)]
    assert dear[0] < dear[1] < dear[2]
    assert dealer["buy"] > 1.3 * steady["buy"]
    assert stubborn["swap"] < 0.8 * steady["swap"]


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (position(PANDAS, trucks=["panda", "", ""]), "0 take 0"),
        (position(PANDAS, trucks=["leopard", "", ""]), "0 draw"),
        (position(PANDAS, trucks=["flamingo", "elephant elephant", "elephant flamingo coin"]), "0 take 0"),
        (position(zoo(barn="camel"), trucks=["kiosk", "", ""]), "0 move camel e0"),
        (play(position(PANDAS, trucks=["", "", "panda"]), "0 draw", "* tile kiosk"), "0 load 2"),
    ],
)
def test_the_greedy_baseline_plays_as_described(state, move):
    assert str(Greedy().choose(state, 0)) == move
