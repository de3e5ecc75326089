"""With `plain = true`, the commands that only print suit a screen reader too."""

import re
import subprocess
import sys
from itertools import takewhile

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from engine.record_file import write_record

COMMAND = [sys.executable, "-m", "meeple"]
DRAWING = re.compile("[\u2500-\u25ff\u2800-\u28ff•\x1b]|\r(?!\n)")
"""Boxes, blocks, dots, escape codes, and going back over a line."""


@pytest.fixture
def game_file(home):
    players = [Player(name=name, kind="cpu:easy") for name in ("Ada", "Ben")]
    match = Match.new(load_game("metropolis"), players, {"max_rounds": 2}, seed=1)
    match.run()
    (home / "games").mkdir(parents=True)
    write_record(file := home / "games" / "game.json", match.record())
    return file


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("rules metropolis", "mortgage"),
        ("rules zooloretto --lang ja", "ワゴン"),
        ("simulate zooloretto --seats random,random --games 2 --jobs 1", "Share won"),
        ("replay FILE --review", "Turning points"),
        ("replay FILE --analyse --at 10", "\n"),
        ("replay FILE --log", "Ada"),
        ("stats", "Rating"),
    ],
)
def test_nothing_is_drawn_on_a_terminal(line, said, home, game_file):
    from tests.tui.terminal.emulator import Terminal

    (home / "settings.toml").write_text("plain = true")
    words = [str(game_file) if word == "FILE" else word for word in line.split()]
    with Terminal([*COMMAND, *words]) as terminal:
        assert terminal.ends() == 0
        printed = terminal.received.decode()
    assert said in printed and DRAWING.findall(printed) == []


def test_the_server_draws_no_qr_code(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("plain = true")
    command = [*COMMAND, "serve", "--port", "0", "--web-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
        finally:
            server.terminate()
    assert "http://127.0.0.1" in printed and DRAWING.findall(printed) == []


@pytest.mark.parametrize("command", ["play", "resume", "replay"])
def test_a_faulty_skin_is_reported_once(command, home, game_file):
    (home / "settings.toml").write_text('volume = "loud"\nskin = "broken"')
    (home / "skins").mkdir()
    (home / "skins" / "broken.toml").write_text("[[[")
    target = "metropolis" if command == "play" else game_file
    run = subprocess.run([*COMMAND, command, target, "--plain"], input=b"", capture_output=True)
    said = (run.stdout + run.stderr).decode()
    assert (run.returncode, said.count("broken.toml"), said.count("volume must")) == (0, 1, 1), said
