import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from rich.cells import cell_len

from engine.record_file import open_match
from engine.user_bots import load_user_bot
from tui.cli import main

COMMAND = [sys.executable, "-c", "from tui.cli import main; main()", "simulate", "zooloretto"]
MOODY = """
import random

class Moody:
    def __init__(self, seed):
        self.limit = random.Random(seed).randrange(5, 100)

    def choose(self, state, seat, history):
        if len(history) > self.limit:
            raise ValueError(f"\\x1b[2J past {self.limit}")
        return state.legal_moves()[0]
"""
NOISY = """
import os, sys
print("loading")

def choose(state, seat, history):
    print("thinking")
    sys.__stdout__.write("still thinking")
    os.write(1, b"done")
    return state.legal_moves()[0]
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and a pseudo-terminal")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def simulate(capsys):
    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(["simulate", *line.split()])
        return stop.value.code, *capsys.readouterr()

    return run


def test_json_has_the_documented_keys_and_is_the_same_for_any_jobs(simulate):
    def run(jobs):
        status, out, err = simulate(f"zooloretto --seats easy,random --games 6 --seed 3 --jobs {jobs} --json")
        assert (status, err) == (0, "")
        return json.loads(out) | {"seconds": None}

    result = run(1)
    assert result == run(2)
    assert result["games"] == 6 and result["moves"] > 600 and not result["interrupted"]
    assert [player["kind"] for player in result["players"]] == ["easy", "random"]
    easy = result["players"][0]
    assert easy["interval"][0] < easy["win_rate"] == easy["wins"] / 6 <= easy["interval"][1]


def test_the_printed_seed_repeats_a_run_that_had_none(simulate):
    line = "metropolis --seats random,random --games 2 --jobs 1 --option max_rounds=5 --json"
    first = json.loads(simulate(line)[1])
    again = json.loads(simulate(f"{line} --seed {first['seed']}")[1])
    assert first["players"] == again["players"] and first["options"] == {"max_rounds": 5}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_table_lines_up_within_80_cells(simulate, language):
    _, out, _ = simulate(f"zooloretto --seats normal,random --games 4 --seed 1 --jobs 1 --lang {language}")
    head, first, second = out.splitlines()[2:5]
    assert first.split()[:7] == ["1", "normal", "4.0", "100.0%", "51.0%", "-", "100.0%"]
    assert cell_len(head) == cell_len(first.rstrip("█ ")) == cell_len(second)
    assert max(map(cell_len, out.splitlines())) <= 80


def test_saved_games_replay(simulate):
    simulate("zooloretto --seats random,random --games 3 --jobs 1 --save out")
    assert [open_match(file).over for file in Path("out").iterdir()] == [True] * 3


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("chess --seats random,random", 1, "The games are: metropolis, zooloretto"),
        ("zooloretto --seats random,genius", 1, "The levels are: random, easy"),
        ("zooloretto --seats random,", 1, "The levels are: random, easy"),
        ("zooloretto --seats random", 1, "2 to 5 players"),
        ("zooloretto --seats random,cpu:gone.py", 1, "gone.py: There is no such file"),
        ("zooloretto --seats random,random --option size=3", 1, "The options are: "),
        ("zooloretto --seats random,random --games 0", 2, "--games"),
        ("zooloretto", 2, "--seats"),
    ],
)
def test_refusals(simulate, line, status, said):
    found, out, err = simulate(line)
    assert (found, out) == (status, "") and said in err


def test_a_forfeit_is_reported_with_the_position_and_a_record_that_reproduces_it(simulate):
    Path("moody.py").write_text(MOODY)
    status, out, err = simulate("zooloretto --seats random,cpu:moody.py --games 5 --seed 1 --jobs 2 --json")
    result = json.loads(out)
    assert status == 0 and result["games"] == result["players"][1]["forfeits"] == 5
    forfeit = result["forfeits"][0]
    assert json.dumps(forfeit["position"]) in err and forfeit["file"] in err
    assert 'moody.py", line 10, in choose' in err and "\x1b" not in err

    match, seat = open_match(forfeit["file"]), forfeit["seat"]
    bot = load_user_bot("moody.py", match.game, match.players[seat].bot_seed)
    with pytest.raises(ValueError, match=forfeit["fault"].split("2J ")[1]):
        bot.choose(match.state, seat, match.history)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_bot_that_prints_does_not_spoil_the_json(jobs):
    Path("noisy.py").write_text(NOISY)
    arguments = ["--seats", "noisy.py,random", "--games", "2", "--jobs", jobs, "--json"]
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["endings"]["rules"] == 2
    assert "thinking" in run.stderr


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_the_result_so_far(jobs):
    arguments = ["--seats", "random,random", "--games", "10000000", "--jobs", jobs, "--save", "out", "--json"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while len(list(Path("out").glob("*.json"))) < 3 and run.poll() is None:
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate()
    result = json.loads(out)
    assert (run.returncode, err) == (130, b"")
    assert (
        result["interrupted"] and sum(player["wins"] for player in result["players"]) == result["games"] > 0
    )
    assert [open_match(file).over for file in Path("out").iterdir()] == [True] * result["games"]


@posix_only
def test_a_terminal_gets_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    arguments = ["--seats", "random,random", "--games", "2", "--jobs", "1", "--json"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=terminal) as run:
        os.close(terminal)
        drawn = b""
        while b"2/2" not in drawn:
            drawn += os.read(screen, 4096) or pytest.fail("no full bar was drawn")
        assert json.loads(run.communicate()[0])["games"] == 2
    os.close(screen)


def test_a_bot_in_a_loop_forfeits_each_game_and_is_reported(simulate, monkeypatch):
    monkeypatch.setattr("engine.bot_process.LEAST_LOADING_SECONDS", 120)
    Path("loop.py").write_text("def choose(state, seat, history):\n    while True: pass")
    status, out, err = simulate(
        "zooloretto --seats loop.py,random --games 3 --jobs 1 --move-seconds 0.1 --json"
    )
    result = json.loads(out)
    assert (status, result["players"][0]["forfeits"]) == (0, 3)
    assert "loop.py forfeited game 1" in err and "took more than 0.1 s" in err
    assert json.dumps(result["forfeits"][0]["position"]) in err
    assert err.startswith("loop.py has forfeited a game, and the run goes on.")
