"""Measures the Zooloretto levels against each other and the greedy player, and times their decisions.

    python -m benchmarks.zooloretto_strength [ROW]... [--scale 0.1] [--jobs N]

With no ROW it runs them all, and `times`. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from statistics import fmean
from time import process_time
from typing import NamedTuple

from benchmarks.zooloretto_baselines import Greedy
from benchmarks.zooloretto_games import states_of
from engine import Bot, History, Move, Seat, State, load_bot
from engine.arena import Entrant, simulate
from engine.game import AnyGame
from zooloretto import GAME

SEED = 1


class Row(NamedTuple):
    level: str
    rival: str
    players: int
    games: int
    target: float | None


ROWS = {
    "easy": Row("easy", "random", 2, 1000, 0.62),
    "normal": Row("normal", "easy", 2, 1000, 0.62),
    "hard": Row("hard", "normal", 2, 1000, 0.62),
    "expert": Row("expert", "hard", 2, 200, 0.62),
    "hard-greedy": Row("hard", "greedy", 2, 1000, 0.85),
    "expert-greedy": Row("expert", "greedy", 4, 200, 0.65),
    "normal-4": Row("normal", "easy", 4, 1000, None),
    "hard-4": Row("hard", "normal", 4, 1000, None),
}

MEAN_LIMIT, EXPERT_LIMIT = 0.020, 1.0
"""In seconds: the mean decision up to `hard`, and the longest of `expert`."""


def make_greedy(game: AnyGame, seed: int) -> Greedy:
    return Greedy()


def play_row(row: Row, scale: float, jobs: int | None) -> bool:
    rival = Entrant("greedy", make_greedy) if row.rival == "greedy" else row.rival
    games = row.players * max(1, round(row.games * scale / row.players))
    tally = simulate(GAME, [row.level, *[rival] * (row.players - 1)], games, seed=SEED, jobs=jobs)
    ours = tally.players[0]
    low, high = ours.interval
    met = set(tally.endings) == {"rules"} and low > 1 / row.players and ours.win_rate >= (row.target or 0)
    target = "above an equal share" if row.target is None else f"{row.target:.0%}"
    print(
        f"{row.level} against {row.players - 1} {row.rival}, {games} games: {ours.win_rate:.1%} "
        f"({low:.1%} to {high:.1%}), mean score {ours.mean_score:.1f}; "
        f"target {target}: {'met' if met else 'MISSED'}; endings {dict(tally.endings)}",
        flush=True,
    )
    return met


class Timed:
    """Notes the CPU time of each decision that has more than one legal move."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def choose(self, state: State, seat: Seat, history: History) -> Move | None:
        began = process_time()
        move = self.bot.choose(state, seat, history)
        spent = process_time() - began
        if len(state.legal_moves()) > 1:
            self.seconds.append(spent)
        return move


def time_level(level: str) -> bool:
    bot = Timed(load_bot(GAME, level, SEED))
    for players in GAME.player_counts:
        for game in range(1 if level == "expert" else 5):
            states_of([bot] * players, SEED + game)
    mean, longest = fmean(bot.seconds), max(bot.seconds)
    met = longest <= EXPERT_LIMIT if level == "expert" else mean < MEAN_LIMIT
    target = "longest 1,000 ms" if level == "expert" else "mean 20 ms"
    print(
        f"{level}, {len(bot.seconds)} decisions: mean {mean * 1000:.2f} ms, longest {longest * 1000:.0f} ms; "
        f"target {target}: {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    known = [*ROWS, "times"]
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(known))
    parser.add_argument("--scale", type=float, default=1.0, help="play this share of the games")
    parser.add_argument("--jobs", type=int, help="processes; by default one per core")
    args = parser.parse_args()
    if unknown := set(args.rows).difference(known):
        parser.error(f"there is no row called {min(unknown)}; the rows are: {', '.join(known)}")
    met = []
    for name in args.rows or known:
        if name == "times":
            met += [time_level(level) for level in GAME.levels[1:]]
        else:
            met.append(play_row(ROWS[name], args.scale, args.jobs))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
