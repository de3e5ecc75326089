"""The learned value, and the search over it."""

import subprocess
import sys

import numpy as np
import pytest

from engine.arena import simulate
from engine.core.errors import BadWeights
from engine.match import Match
from engine.record import Player
from tests.zooloretto.positions import position, rich_random_game, zoo
from zooloretto import GAME
from zooloretto.bots.advice import ranked_moves, win_chances
from zooloretto.bots.learned import value
from zooloretto.bots.learned.features import features
from zooloretto.bots.learned.search import likely_draws


def test_the_draws_add_up_to_the_whole_bag():
    for state, _ in rich_random_game(4, False, seed=1):
        if state.phase == "tile":
            assert sum(chance for _, chance in likely_draws(state)) == pytest.approx(1)


@pytest.mark.parametrize("players", GAME.player_counts)
def test_features_stay_small_and_do_not_depend_on_the_batch(players):
    states = [
        state for state, _ in rich_random_game(players, True, seed=1) if state.phase in ("turn", "tile")
    ]
    together = features(states)
    assert np.abs(together).max() < 20
    assert np.allclose(together[::25], [features([state])[0] for state in states[::25]], atol=1e-5)


def test_a_remembered_value_is_the_one_that_the_network_gives():
    states = [state for state, _ in rich_random_game(3, False, seed=2) if state.phase in ("turn", "tile")]
    for size in (1, 2, 1, 5):
        for start in range(len(states) - size):
            batch = states[start : start + size]
            assert np.array_equal(value.values(batch), value.shipped().values(features(batch)))


def test_features_do_not_overflow_with_the_fullest_bag():
    assert features([GAME.start(5)]).min() >= 0


def test_neither_the_seats_numbers_nor_the_species_names_matter():
    def table(one, other):
        return [zoo(f"{one} {one}:m", barn=other), zoo(f"{other} kiosk", coins=0), zoo("chimp")]

    first = win_chances(position(*table("panda", "camel"), trucks=["panda:f", "camel", ""]))
    *others, last = table("camel", "panda")
    second = win_chances(position(last, *others, trucks=["camel:f", "panda", ""], turn=1))
    assert second[1:] + second[:1] == pytest.approx(first, abs=1e-4)


def exact_chance(state, seat):
    """By trying everything, in a game of two."""
    if state.to_act is None:
        return (seat in state.winners) / len(state.winners)
    if state.phase == "tile":
        return sum(n * exact_chance(state.apply(move), seat) for move, n in state.chances()) / sum(state.bag)
    best = max if state.turn == seat else min
    return best(exact_chance(state.apply(move), seat) for move in state.legal_moves())


@pytest.mark.parametrize("pandas", [0, 1, 3, 6])
def test_at_the_very_end_the_search_finds_the_truly_best_move(pandas):
    mine, rival = zoo("panda " * 3, "camel", "leopard", coins=0), zoo("", "camel " * 3, coins=0, done=True)
    bag = {"elephant": 7 - pandas} | ({"panda": pandas} if pandas else {})
    state = position(mine, rival, trucks=[None, "camel", "flamingo " * 3], bag=bag)
    best = ranked_moves(state, deep=True)[0]
    assert exact_chance(state.apply(best.move), 0) == exact_chance(state, 0) == pandas / 7
    assert best.chance == pytest.approx(pandas / 7, abs=0.05)


def test_hard_beats_normal():
    hard = simulate(GAME, ["hard", "normal", "normal"], 12, seed=1, jobs=1).players[0]
    assert hard.interval[0] > 1 / 3


def test_the_weights_are_small():
    assert value.WEIGHTS.stat().st_size < 1_000_000


def test_without_weights_a_game_stops_with_a_message_and_nobody_forfeits(monkeypatch, tmp_path):
    monkeypatch.setattr(value, "WEIGHTS", tmp_path / "weights.npz")
    match = Match.new(GAME, [Player(name="CPU", kind="cpu:hard")] * 2, seed=1)
    with pytest.raises(BadWeights, match="weights are missing"):
        match.run()
    assert not match.over
    with pytest.raises(BadWeights):
        simulate(GAME, ["hard", "normal"], 2, jobs=1)


def test_normal_plays_without_numpy():
    code = (
        "import sys; from engine.arena import simulate;"
        "simulate('zooloretto', ['easy', 'normal'], 1, jobs=1); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
