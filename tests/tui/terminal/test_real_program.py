"""Real bytes and signals, sent to the real program on a pseudo-terminal."""

import json
import random
import re
import shlex
import signal
import time

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from engine.record_file import write_record
from tests.tui.terminal.emulator import MEEPLE, MOUSE, PATIENCE, Terminal
from tui.players import profiles

TITLE = "Board games in the terminal"
DOWN = "\x1b[B"


@pytest.fixture(autouse=True)
def quiet(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("volume = 0\n")


@pytest.fixture
def timed_game(tmp_path):
    """The command, and a function that reads the seconds used from its file."""
    path = tmp_path / "game.json"
    match = Match.new(load_game("metropolis"), [Player(name="Ada"), Player(name="Ben")], seed=1, minutes=5)
    while match.state.phase != "turn":
        match.play(match.what_next().move)
    write_record(path, match.record())
    return [*MEEPLE, "resume", str(path)], lambda: json.loads(path.read_text())["clock"].get("used", 0)


def clock_has_run(terminal):
    """Not one reading, which a busy machine can skip."""
    return re.search(r"\b[0-4]:\d\d\b", terminal.text)


def old_click(x, y):
    return b"".join(b"\x1b[M" + bytes([button, 33 + x, 33 + y]) for button in (32, 35))


def test_no_input_ends_the_program():
    rng = random.Random(1)
    pieces = [b"\x1b[", b"\x1b[<", b"\x1b[M", b"\x1bO", b"0", b"99999999", b";", b":", b"u", b"M", b"t", b"R"]
    noise = b"".join(rng.choice([*pieces, bytes([rng.randrange(128, 256)])]) for _ in range(1500))
    with Terminal(MEEPLE, (120, 40)) as terminal:
        terminal.sees(TITLE)
        terminal.send(b"\x1b[M\x20\x84\x2a" + b"\xe9")
        row = next(y for y, line in enumerate(terminal.text.splitlines()) if "Player settings" in line)
        terminal.answers(old_click(100, row), "Character")
        terminal.answers(b"\x1b", TITLE)
        terminal.answers("?", "╭─ How to play")
        terminal.send(noise + b"\x1b[0m\x03")
        assert terminal.ends() == 0
        assert terminal.is_given_back


def test_what_people_type_arrives():
    with Terminal(MEEPLE) as terminal:
        terminal.sees(TITLE)
        terminal.answers("ддл", "Your name")  # The keys L, L and K of a Russian layout
        terminal.answers("\r", "Character")
        terminal.answers("к", "╭─ Rename")  # R
        terminal.send(b"\x15\x1b[0;;12420:12414:12384:12383:12429:12358u" + b"\xe9\r")
        terminal.until(lambda: profiles.current().name == "やまだたろうé")
        terminal.send("\x1b[1089;5u")  # Ctrl and the Russian letter on the key C
        assert terminal.ends() == 0


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"])
def test_a_signal_saves_and_gives_the_terminal_back(name, timed_game):
    command, seconds_used = timed_game
    with Terminal(command) as terminal:
        terminal.until(lambda: clock_has_run(terminal))
        assert seconds_used() == 0
        terminal.process.send_signal(number := getattr(signal, name))
        assert terminal.ends() == 128 + number
        assert terminal.is_given_back
        assert terminal.text.strip() == ""  # This terminal has no alternate screen.
        assert seconds_used() > 0


def test_the_program_saves_and_exits_when_its_terminal_has_gone(timed_game):
    command, seconds_used = timed_game
    with Terminal(["sh", "-c", f"trap '' HUP; exec {shlex.join(command)}"]) as terminal:
        terminal.until(lambda: clock_has_run(terminal))
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP
        assert seconds_used() > 0


def test_ctrl_z_suspends_with_the_clock_stopped_and_fg_redraws(timed_game):
    command, seconds_used = timed_game
    with Terminal(["sh", "-i"], PS1="ready> ", ENV="") as terminal:
        began = time.monotonic()
        terminal.answers(shlex.join(command) + "\n", "Ada")
        terminal.answers("\x1a", "ready>")
        assert terminal.is_given_back
        time.sleep(3)
        terminal.answers("fg\n", "Ada")
        assert MOUSE in terminal.screen.mode
        terminal.answers("\x03", "ready>")
        assert terminal.is_given_back
        assert seconds_used() < time.monotonic() - began - 2.5


def test_a_terminal_with_wide_ambiguous_characters_gets_glyphs_that_fit(monkeypatch):
    monkeypatch.setattr("pyte.screens.wcwidth", lambda char: 1 if char.isascii() else 2)
    with Terminal(MEEPLE) as terminal:
        terminal.sees("enter choose")
        assert terminal.text.isascii()
        assert len({len(line) for line in terminal.text.splitlines() if line.startswith(" |")}) == 1


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_only_a_no_color_with_a_value_turns_colour_off(no_color, coloured):
    with Terminal(MEEPLE, NO_COLOR=no_color) as terminal:
        terminal.sees("⏎ choose")
        assert bool(re.search(rb"[34]8;2;", terminal.received)) == coloured
        terminal.received = b""
        terminal.answers(DOWN, "▸ Zooloretto")
        assert b"Settings" not in terminal.received  # It shares a row with what has changed.


def test_a_ctrl_z_that_the_user_has_bound_does_its_job(home):
    (home / "settings.toml").write_text('[keys]\n"title.quit" = "ctrl+z"\n')
    with Terminal(MEEPLE) as terminal:
        terminal.sees(TITLE)
        terminal.send("\x1a")
        assert terminal.ends() == 0


def test_with_sixteen_colours_the_dark_theme_paints_its_background():
    with Terminal(MEEPLE, TERM="xterm", COLORTERM="") as terminal:
        terminal.sees("⏎ choose")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert "black" in (backgrounds := {cell.bg for cell in cells}) and "default" not in backgrounds
