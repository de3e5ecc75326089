"""How quickly the real program answers, in a pseudo-terminal: its first frame, a key, and its idle CPU.

    uv run python benchmarks/response.py

A key's time runs from writing it until the screen has stopped changing. Linux only.
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter, sleep

from engine import load_game
from engine.match import Match
from engine.record import Player
from engine.record_file import write_record

MEEPLE = Path(sys.executable).with_name("meeple")
QUIET = 0.03
"""The screen has stopped changing when nothing more comes for this long. The wait is not counted."""
KEYS_PER_ROW = 120
ENTER, LEFT, RIGHT = b"\r", b"\x1b[D", b"\x1b[C"


class Terminal:
    def __init__(self, descriptor, pid):
        self.descriptor, self.pid = descriptor, pid

    def read(self, patience):
        ready = select.select([self.descriptor], [], [], patience)[0]
        return os.read(self.descriptor, 1 << 20) if ready else b""

    def wait_for(self, words):
        seen = b""
        while words not in seen:
            seen += (more := self.read(20))
            if not more:
                sys.exit(f"{words!r} never appeared after: {seen[-500:]!r}")

    def drain(self, patience):
        while self.read(patience):
            pass

    def answer_time(self, key):
        """None if the key changes nothing on the screen."""
        start, end = perf_counter(), None
        os.write(self.descriptor, key)
        while self.read(QUIET if end else 1):
            end = perf_counter()
        return end and end - start

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def meeple(home, size, *arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    unusual = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    environ = {key: value for key, value in os.environ.items() if key not in unusual}
    environ |= {
        "MEEPLE_HOME": str(home),
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "LANGUAGE": "en",
    }
    process = subprocess.Popen([MEEPLE, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environ)
    try:
        yield Terminal(ours, process.pid)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def title_seconds(home):
    start = perf_counter()
    with meeple(home, (120, 40)) as terminal:
        terminal.wait_for(b"Zooloretto")
        return perf_counter() - start


def game_after(name, seats, moves, home):
    """A hot-seat game that CPUs have played for this many moves. It lasts, since they accept no deal."""
    game = load_game(name)
    for seed in range(1000):
        match = Match.new(game, [Player(name="CPU", kind="cpu:normal")] * seats, seed=seed)
        while not match.over and (len(match.history) < moves or match.state.phase != "turn"):
            match.play(game.parse(str(match.next_move()).replace("accept", "decline")))
        if not match.over:
            match.amend(players=[Player(name=f"Player {seat + 1}") for seat in range(seats)])
            write_record(path := home / f"{name}-{moves}.json", match.record())
            return path
    sys.exit(f"No game of {name} lasted {moves} moves.")


def table_row(home, path, size):
    """Enter plays on, and so includes the rules and the save. The arrows move a cursor."""
    with meeple(home, size, "resume", path) as terminal:
        terminal.wait_for(b"menu")
        terminal.drain(2.5)
        before = terminal.cpu_seconds()
        sleep(5)
        idle = (terminal.cpu_seconds() - before) / 5
        times = []
        for step in range(KEYS_PER_ROW):
            key = (ENTER, RIGHT, LEFT, ENTER)[step % 4]
            times.append(terminal.answer_time(key))
            # Long enough for the question to count as seen, and for Enter not to look held.
            terminal.drain(0.8 if key == ENTER and step % 4 == 3 else 0.3 if key == ENTER else 0.05)
    answered = [1000 * seconds for seconds in times if seconds]
    return statistics.median(answered), statistics.quantiles(answered, n=20)[-1], len(answered), idle


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        speeds = "".join(f'{who}_speed = "instant"\n' for who in ("player", "cpu", "auto"))
        (home / "settings.toml").write_text(speeds + "banners = false\n")
        title = statistics.median([title_seconds(home) for _ in range(8)][1:])
        print(f"title screen, median of 7 starts: {title:.2f} s (target 0.70)")
        print(
            f"{'table':<36}{'size':>8}{'median':>9}{'95%':>9}{'keys':>6}{'idle CPU':>10}  (target: 50 ms, 0%)"
        )
        for name, seats, moves, size in [
            ("metropolis", 4, 30, (80, 24)),
            ("metropolis", 4, 5000, (120, 40)),
            ("metropolis", 4, 5000, (160, 50)),
            ("zooloretto", 5, 30, (80, 24)),
            ("zooloretto", 5, 250, (120, 40)),
            ("zooloretto", 5, 250, (160, 50)),
        ]:
            median, high, count, idle = table_row(home, game_after(name, seats, moves, home), size)
            what, window = f"{name}, {seats} seats, move {moves}", "{}x{}".format(*size)
            print(f"{what:<36}{window:>8}{median:>6.0f} ms{high:>6.0f} ms{count:>6}{idle:>10.1%}", flush=True)


if __name__ == "__main__":
    main()
