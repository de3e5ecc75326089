from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine.core.errors import BadFile
from engine.network import Network, read_network, shapes
from training import metropolis, zooloretto
from training.fitting import Examples, gradient, log_loss, targets
from training.provenance import differences
from training.recipe import Recipe, Round, Trace
from training.rounds import OtherRecipe, train, write_network


def race(network, number, seeds):
    """Each seat takes six random steps, and the farthest wins."""
    traces = []
    for seed in seeds:
        walks = np.random.default_rng(seed).normal(size=(6, 2 + seed % 3)).cumsum(axis=0)
        times = np.broadcast_to(np.arange(6)[:, None] / 6, walks.shape)
        result = np.stack([walks[-1] == walks[-1].max(), (walks[-1] - walks[-1].mean()) / 3], axis=1)
        traces.append(Trace(np.stack([walks / 3, times], axis=2), result))
    return traces


def sample():
    return race(None, 0, [0])[0].features


RACE = Recipe(Path(), 2, (8, 8), 2, [Round(150, passes=12, rate=0.03)] * 2, race, sample)


def trained(folder, recipe=RACE):
    with ThreadPoolExecutor(1) as executor:
        return train(recipe, folder, executor, lambda line: None)


def any_network(features=3):
    rng = np.random.default_rng(0)
    return Network(*(rng.normal(0, 0.5, shape) for shape in shapes(features, 5, 4, 2)))


@pytest.mark.parametrize("rotated", [False, True])
def test_it_learns_who_will_win(tmp_path, rotated):
    rounds = [plan._replace(shares=1 + rotated) for plan in RACE.rounds]
    network = trained(tmp_path, RACE._replace(rotated=rotated, rounds=rounds))
    assert log_loss(network, race(None, 0, range(200))) < 0.7  # Even chances make it 1.06.


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    played = []

    def breaking(network, number, seeds):
        played.append(seeds)
        if len(played) == 5:
            raise OSError
        return race(network, number, seeds)

    with pytest.raises(OSError):
        trained(tmp_path / "broken", RACE._replace(play=breaking))
    resumed = trained(tmp_path / "broken", RACE._replace(play=breaking))
    assert played.count(played[0]) == 1
    assert all(map(np.array_equal, resumed, trained(tmp_path / "whole")))


@pytest.mark.parametrize("playing", [None, np.array([[True, False, True, True], [True, True, False, False]])])
def test_the_gradient_is_the_slope_of_the_loss(playing):
    rng, network = np.random.default_rng(1), any_network()
    features = rng.normal(size=(2, 4, 3))
    wanted = network.values(rng.normal(size=(2, 4, 3)), playing)

    def loss():
        values = network.values(features, playing)
        chances = -(wanted[..., 0] * np.log(values[..., 0] + 1e-30)).sum()
        return (chances + ((values - wanted)[..., 1] ** 2).sum() / 2) / 2

    for part, slope in zip(network, gradient(network, Examples(features, playing, wanted)), strict=True):
        step, before = rng.normal(0, 1e-4, part.shape), loss()
        part += step
        assert loss() - before == pytest.approx((slope * step).sum(), rel=0.03, abs=5e-7)


def test_a_deliberate_mistake_does_not_count_against_the_positions_before_it():
    (trace,) = race(None, 0, [0])
    regrets = np.zeros((6, 2, 2))
    regrets[3, :, 1] = 0.5, -0.5
    change = targets(any_network(2), trace._replace(regrets=regrets), 1) - targets(any_network(2), trace, 1)
    assert change[:, 0, 1] == pytest.approx([0.5] * 4 + [0] * 2, abs=1e-6)


def test_a_game_that_was_broken_off_ends_in_the_latest_networks_value():
    (trace,), network = race(None, 0, [0]), any_network(2)
    wanted = targets(network, trace._replace(result=0 * trace.result), 1)
    assert wanted[0] == pytest.approx(network.values(trace.features)[-1], abs=1e-6)


def test_a_seat_that_is_out_changes_nothing():
    features = np.random.default_rng(2).normal(size=(1, 4, 3))
    chances = any_network().chances(features, np.array([[True, True, True, False]]))
    assert chances[0] == pytest.approx([*any_network().chances(features[:, :3])[0], 0])
    assert chances.sum() == pytest.approx(1)


def test_missing_or_damaged_weights_get_a_message(tmp_path):
    path = tmp_path / "weights.npz"
    with pytest.raises(BadFile, match=r"weights\.npz: .* are missing"):
        read_network(path, 3)
    write_network(path, any_network(), RACE)
    assert read_network(path, 3).first == pytest.approx(any_network().first)
    with pytest.raises(BadFile, match="damaged"):
        read_network(path, 4)
    whole = path.read_bytes()
    for content in (b"", b"text", whole[:900], whole[:200] + b"\1\2\3" + whole[203:]):
        path.write_bytes(content)
        with pytest.raises(BadFile, match="damaged"):
            read_network(path, 3)


@pytest.mark.parametrize("game", [metropolis, zooloretto])
def test_the_shipped_weights_were_made_with_todays_recipe_features_and_seed(game):
    assert differences(game.RECIPE.weights, game.RECIPE) == [], "Train them anew: see docs/training.md."


def test_any_other_recipe_features_or_seed_is_noticed(tmp_path, monkeypatch):
    path, recipe = tmp_path / "weights.npz", zooloretto.RECIPE
    write_network(path, any_network(), recipe)
    assert differences(path, recipe) == []
    assert differences(path, recipe._replace(rounds=recipe.rounds[:-1])) == ["recipe"]
    assert differences(path, recipe._replace(sample=lambda: recipe.sample()[..., ::-1])) == ["features"]
    assert "seed" in differences(path, recipe._replace(seed=1))
    monkeypatch.setattr(zooloretto, "MISTAKES", 0.5)
    assert differences(path, recipe) == ["recipe"]


def test_a_run_resumes_with_more_rounds_but_not_with_other_ones(tmp_path):
    trained(tmp_path, RACE._replace(rounds=RACE.rounds[:1]))
    trained(tmp_path)
    with pytest.raises(OtherRecipe, match=r"network-000.* recipe"):
        trained(tmp_path, RACE._replace(decay=0.5))


@pytest.mark.parametrize("rules", [{"auctions": False}, {"first_lap": True}, {"deal": 3}])
def test_list_price_players_can_train_under_any_rules(rules):
    state = metropolis.GAME.start(3, {"max_rounds": 15, "start_cash": 500, **rules})
    traces = metropolis.play_game(None, Random(0), [metropolis.ListPricePlayer()] * 3, state)
    assert traces[-1].result.sum() == pytest.approx(1)
