"""The real command on pipes."""

import os
import signal
import subprocess
import sys

import pytest

from engine.record_file import open_match

COMMAND = [sys.executable, "-m", "meeple"]


def run(line, typed, **environment):
    done = subprocess.run(
        [*COMMAND, *line.split()], input=typed, capture_output=True, env=os.environ | environment, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\x1b" not in done.stdout
    return done.stdout.decode()


@pytest.mark.parametrize("game", ["zooloretto", "metropolis --option max_rounds=10 --lang ja"])
def test_empty_lines_play_a_whole_game(game, home):
    said = run(f"play {game} --plain --seed 4", b"\n" * 2000)
    match = open_match(next(home.glob("games/*.json")))
    assert match.over and "\n1. " in said and not set(said) & set("─│┃█▸●")
    assert ("レート：" if "--lang ja" in game else "Ratings: ") in said


def test_the_end_of_input_saves_and_a_dumb_terminal_goes_on_and_replays(home):
    run("play zooloretto --plain --seed 4", b"\xef\xbb\xbfDRAW\r\n\xe9\r\n2\r\n")
    file = next(home.glob("games/*.json"))
    assert open_match(file).record().moves[:3:2] == ["0 draw", "0 load 1"]
    assert "truck 2: fruit barrow" in run("resume", b"trucks\n", TERM="dumb")
    (home / "settings.toml").write_text("plain = true")
    assert "drew a fruit barrow and loaded it on truck 2" in run(f"replay {file}", b"\n")


@pytest.mark.skipif(sys.platform == "win32", reason="There it cannot be caught.")
def test_sigterm_saves_and_leaves_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", "zooloretto", "--plain"], **pipes) as game:
        assert any(b"Enter for" in line for line in game.stdout)
        game.send_signal(signal.SIGTERM)
        assert (game.wait(), game.stderr.read()) == (0, b"") and b"Saved as" in game.stdout.read()
