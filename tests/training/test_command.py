"""`python -m training`, in miniature."""

import distributed
import numpy as np
import pytest
from click.testing import CliRunner

from engine.network import Network
from training.__main__ import GAMES, main


def run(game, folder, *flags):
    return CliRunner().invoke(main, [game, "--miniature", "--jobs", "1", "--folder", str(folder), *flags])


def weights(folder):
    with np.load(folder / "miniature/weights.npz") as arrays:
        return np.concatenate([arrays[name].ravel() for name in Network._fields])


@pytest.mark.parametrize("game", GAMES)
def test_it_trains_and_a_second_run_has_nothing_left_to_do(game, tmp_path):
    assert "round 2 of 2" in run(game, tmp_path).output
    assert np.isfinite(weights(tmp_path)).all()
    assert run(game, tmp_path).output.startswith("Wrote")


def test_a_cluster_makes_the_same_weights(tmp_path):
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert run("zooloretto", tmp_path / "far", "--cluster", cluster.scheduler_address).exit_code == 0
    run("zooloretto", tmp_path / "near")
    assert np.array_equal(weights(tmp_path / "far"), weights(tmp_path / "near"))


def test_a_folder_with_other_weights_is_refused(tmp_path):
    (tmp_path / "miniature").mkdir()
    (tmp_path / "miniature/network-000.npz").write_text("other")
    result = run("zooloretto", tmp_path)
    assert result.exit_code == 1 and "Use an empty --folder" in result.output
