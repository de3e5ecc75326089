"""How quickly the real program answers on a pseudo-terminal, beside a bare Textual app. Linux only.

    uv run python benchmarks/response.py [start] [keys] [bytes]

Times are given by the clock and as CPU time, which a busy machine disturbs less.
"""

import os
import select
import subprocess
import sys
import tempfile
import termios
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import pyte

from engine import load_game
from engine.match import Match
from engine.record import Player
from engine.record_file import write_record

MEEPLE = [Path(sys.executable).with_name("meeple")]
BARE = [sys.executable, Path(__file__).with_name("bare_textual.py")]
QUIET = 0.05
"""The screen has stopped changing when nothing more comes for this long. The wait is not counted."""
STARTS, KEYS_PER_ROW = 15, 120
ENTER, DOWN, RIGHT, LEFT = b"\r", b"\x1b[B", b"\x1b[C", b"\x1b[D"


class Terminal:
    def __init__(self, descriptor, pid):
        self.descriptor, self.pid = descriptor, pid

    def read(self, patience):
        ready = select.select([self.descriptor], [], [], patience)[0]
        return os.read(self.descriptor, 1 << 20) if ready else b""

    def wait_for(self, words):
        seen = b""
        while words not in seen:
            seen += (more := self.read(30))
            if not more:
                sys.exit(f"{words!r} never appeared after: {seen[-500:]!r}")
        return seen

    def drain(self, patience):
        return b"".join(iter(lambda: self.read(patience), b""))

    def answer_times(self, key):
        """By the clock and in CPU time. None if the key changes nothing on the screen."""
        used, start, end = self.cpu_seconds(), perf_counter(), None
        os.write(self.descriptor, key)
        while self.read(QUIET if end else 0.5):
            end = perf_counter()
        return end and (end - start, self.cpu_seconds() - used)

    def cpu_seconds(self):
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def running(command, home, size):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    unusual = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    environ = {key: value for key, value in os.environ.items() if key not in unusual}
    environ |= {"MEEPLE_HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    environ |= {"LANGUAGE": "en"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environ)
    try:
        yield Terminal(ours, process.pid)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def report(what, ours, bare, summary):
    parts = []
    for index, clock in enumerate(("clock", "CPU")):
        own, yardstick = (1000 * summary([times[index] for times in trials]) for trials in (ours, bare))
        parts.append(f"{clock} {own:5.1f} ms against {yardstick:5.1f} = {own / yardstick:.2f}")
    print(f"{what:<44}", "   ".join(parts), flush=True)


def start_times(command, home, last_words):
    start = perf_counter()
    with running(command, home, (120, 40)) as terminal:
        terminal.wait_for(last_words)
        return perf_counter() - start, terminal.cpu_seconds()


def start(home):
    """The first of each is left out, as it compiles the bytecode."""
    pairs = [
        (start_times(MEEPLE, home, b"quit"), start_times(BARE, home, b"ready")) for _ in range(STARTS + 1)
    ]
    report(f"to the title screen, median of {STARTS}", *zip(*pairs[1:], strict=True), median)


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


def tables(home, sizes):
    for name, seats, moves in [("metropolis", 4, 5000), ("zooloretto", 5, 250)]:
        for size in sizes:
            command = [*MEEPLE, "resume", game_after(name, seats, moves, home)]
            yield "{}, move {}, {}x{}".format(name, moves, *size), command, size


def keys(home):
    """Enter plays on, and so includes the rules and the save. The yardstick takes a key after each."""
    for what, command, size in tables(home, [(120, 40), (160, 50)]):
        with running(command, home, size) as table, running([*BARE, "redraw"], home, size) as bare:
            table.wait_for(b"menu"), bare.wait_for(b"ready")
            table.drain(2.5), bare.drain(QUIET)
            ours, theirs = [], []
            for step in range(KEYS_PER_ROW):
                ours.append(table.answer_times((ENTER, RIGHT, LEFT, ENTER)[step % 4]))
                # Long enough for the question to count as seen, and for Enter not to look held.
                table.drain((0.25, QUIET, 0.2, 0.7)[step % 4])
                theirs.append(bare.answer_times(RIGHT))
            answered = [*filter(None, ours)]
            report(f"{what}, 95% of {len(answered)}", answered, theirs, lambda it: quantiles(it, n=20)[-1])
            before = table.cpu_seconds()
            sleep(3)
            print(f"{'':<44} idle CPU {(table.cpu_seconds() - before) / 3:.1%}")


def cells(screen):
    return {(x, y): screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns)}


def sent_bytes(home):
    """A terminal emulator counts the cells that are written, and those that differ afterwards."""
    for what, command, size in [("title screen, 120x40", MEEPLE, (120, 40)), *tables(home, [(120, 40)])]:
        screen, written, rows = pyte.Screen(*size), [], []
        screen.draw = lambda text, draw=screen.draw, note=written.append: (note(len(text)), draw(text))
        stream = pyte.ByteStream(screen)
        with running(command, home, size) as terminal:
            stream.feed(whole := terminal.wait_for(b"select" if command is MEEPLE else b"menu"))
            stream.feed(terminal.drain(2.5))
            for key in (RIGHT, RIGHT, DOWN, LEFT) * 5:
                before = cells(screen)
                written.clear()
                os.write(terminal.descriptor, key)
                stream.feed(data := terminal.drain(0.4))
                changed = sum(cell != before[at] for at, cell in cells(screen).items())
                rows += [(len(data), sum(written), changed)] if data else []
        sent, drawn, changed = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        print(
            f"{what:<44} an arrow, mean of {len(rows)}: {sent:.0f} bytes write {drawn:.0f} cells,"
            f" of which {changed:.0f} change; the first frame is {len(whole)} bytes"
        )


def main():
    measures = {"start": start, "keys": keys, "bytes": sent_bytes}
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        speeds = "".join(f'{who}_speed = "instant"\n' for who in ("player", "cpu", "auto"))
        (home / "settings.toml").write_text(speeds + "banners = false\n")
        for name in sys.argv[1:] or measures:
            measures[name](home)


if __name__ == "__main__":
    main()
