import json
import socket
import sys

import pytest

from engine import GameError
from engine.arena import dask_cluster, simulate
from tui.cli import main

distributed = pytest.importorskip("distributed")

FIELD = ["normal", "random", "random"]
BOT = "def choose(state, seat, history):\n    return state.legal_moves()[-1]\n"


@pytest.fixture
def cluster(pig):
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_same_result_and_survives_a_lost_worker(cluster, tmp_path, capsys):
    bot = tmp_path / "bot.py"
    bot.write_text(BOT)
    field, lost = [*FIELD, str(bot)], []
    expected = simulate("pig", field, 300, seed=2, jobs=1)

    command = ["simulate", "pig", "--seats", ",".join(field), "--games", "300", "--seed", "2", "--json"]
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--dask", cluster.scheduler_address])
    printed = json.loads(capsys.readouterr().out)
    assert printed["moves"] == expected.moves
    assert [player["wins"] for player in printed["players"]] == [player.wins for player in expected.players]

    def lose_a_worker(tally):
        bot.unlink(missing_ok=True)  # The workers need no copy of the file.
        if 10 < tally.games < 300 and not lost:
            lost.append(cluster.workers[0].process.process)
            lost[0].kill()

    with dask_cluster(cluster.scheduler_address) as (executor, threads):
        tally = simulate("pig", field, 300, seed=2, jobs=threads, executor=executor, progress=lose_a_worker)
    assert lost and tally == expected


def test_an_address_with_no_scheduler_is_a_clear_error():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{reserved.getsockname()[1]}", " "):
            with (
                pytest.raises(GameError, match="No Dask scheduler answers"),
                dask_cluster(address, timeout=0.2),
            ):
                pass


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(GameError, match=r"meeple\[cluster\]"), dask_cluster(""):
        pass
