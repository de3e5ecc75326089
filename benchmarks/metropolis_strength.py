"""Measures the Metropolis levels against each other and the baselines, and times their decisions.

    python -m benchmarks.metropolis_strength [ROW]... [--scale 0.1] [--jobs N]

With no ROW it runs them all. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from statistics import fmean
from time import process_time

from benchmarks.metropolis_baselines import ListPricePlayer, Swindler
from benchmarks.metropolis_games import play
from engine import Bot, History, Move, Seat, State, load_bot
from engine.arena import Entrant, simulate, wilson
from engine.game import AnyGame
from metropolis import GAME

SEED = 2026
PLAYERS = 4
ROUNDS_TO_END = 100
MEAN_LIMIT, EXPERT_LIMIT = 0.020, 1.0
"""In seconds: the mean decision up to `hard`, and the longest of `expert`."""

BASELINES = {"list-price": ListPricePlayer, "swindler": Swindler}


def make_baseline(name: str, game: AnyGame, seed: int) -> Bot:
    return BASELINES[name](seed)


def report(row: str, share: float, games: int, target: str, met: bool) -> bool:
    low, high = wilson(share * games, games)
    verdict = "met" if met else "MISSED"
    print(
        f"{row}, {games} games: {share:.1%} ({low:.1%} to {high:.1%}); target {target}: {verdict}", flush=True
    )
    return met


def one_against_three(
    one: str, rival: str, games: int, target: float, scale: float, jobs: int | None
) -> bool:
    games = PLAYERS * max(1, round(games * scale / PLAYERS))
    names = [one, *[rival] * (PLAYERS - 1)]
    entrants = [Entrant(name, partial(make_baseline, name)) if name in BASELINES else name for name in names]
    tally = simulate(GAME, entrants, games, seed=SEED, jobs=jobs)
    share, (low, _) = tally.players[0].win_rate, tally.players[0].interval
    if one in BASELINES:
        met, wording = share <= target, f"{target:.0%} or less"
    else:
        met, wording = share >= target and low > 1 / PLAYERS, f"{target:.0%} or more"
    return report(
        f"{one} against three {rival}", share, games, wording, met and set(tally.endings) == {"rules"}
    )


def games_end(level: str, scale: float, jobs: int | None) -> bool:
    """Equal bots would play each of the arena's rotations alike, so every game here has its own dice."""
    games = max(1, round(1000 * scale))
    bots = partial(load_bot, GAME, level)
    ends = (play([bots() for _ in range(PLAYERS)], SEED + game, ROUNDS_TO_END).state for game in range(games))
    share = fmean(len(state.table.playing) == 1 for state in ends)
    row = f"four {level}, won by bankruptcy within {ROUNDS_TO_END} rounds"
    return report(row, share, games, "90% or more", share >= 0.9)


class Timed:
    """Times a bot's choices, leaving out the many calls in which it has nothing to do."""

    def __init__(self, bot: Bot, seconds: list[float]) -> None:
        self.bot, self.seconds = bot, seconds

    def choose(self, state: State, seat: Seat, history: History) -> Move | None:
        began = process_time()
        move = self.bot.choose(state, seat, history)
        if move is not None:
            self.seconds.append(process_time() - began)
        return move


def times(scale: float, jobs: int | None) -> bool:
    all_met = True
    for level in GAME.levels[1:]:
        seconds: list[float] = []
        for game in range(max(1, round(12 * scale))):
            play([Timed(load_bot(GAME, level, game), seconds) for _ in range(PLAYERS)], SEED + game)
        met = max(seconds) <= EXPERT_LIMIT if level == "expert" else fmean(seconds) < MEAN_LIMIT
        all_met &= met
        print(
            f"{level}, {len(seconds)} decisions: mean {fmean(seconds) * 1000:.2f} ms, "
            f"longest {max(seconds) * 1000:.0f} ms: {'met' if met else 'MISSED'}"
        )
    return all_met


ROWS: dict[str, Callable[[float, int | None], bool]] = {
    "easy": partial(one_against_three, "easy", "random", 1000, 0.35),
    "normal": partial(one_against_three, "normal", "easy", 2000, 0.35),
    "hard": partial(one_against_three, "hard", "normal", 2000, 0.35),
    "expert": partial(one_against_three, "expert", "hard", 600, 0.30),
    "list-price": partial(one_against_three, "hard", "list-price", 1000, 0.85),
    "swindler": partial(one_against_three, "swindler", "hard", 1000, 0.10),
    "normal-ends": partial(games_end, "normal"),
    "hard-ends": partial(games_end, "hard"),
    "times": times,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the Metropolis CPUs.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--scale", type=float, default=1, help="play this share of the usual games")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; the rows are {', '.join(ROWS)}")
    verdicts = [ROWS[row](arguments.scale, arguments.jobs) for row in arguments.rows or ROWS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
