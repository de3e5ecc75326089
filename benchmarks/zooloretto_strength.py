"""Measures the Zooloretto levels against each other and the greedy player, and times their decisions.

python -m benchmarks.zooloretto_strength [ROW]... [--scale 0.1] [--jobs N]
"""

from functools import partial

from benchmarks.strength import Contest, Row, run, time_levels
from benchmarks.zooloretto_baselines import Greedy
from zooloretto import GAME

SEED = 2026

contest = partial(Contest, GAME, baselines={"greedy": Greedy}, seed=SEED)

ROWS: dict[str, Row] = {
    "easy": contest("easy", "random", 2, 1000, 0.62),
    "normal": contest("normal", "easy", 2, 1000, 0.62),
    "hard": contest("hard", "normal", 2, 1000, 0.62),
    "expert": contest("expert", "hard", 2, 1000, None),
    "hard-4": contest("hard", "normal", 4, 1000, None),
    "expert-4": contest("expert", "hard", 4, 1000, None),
    "hard-greedy": contest("hard", "greedy", 2, 1000, 0.85),
    "expert-greedy": contest("expert", "greedy", 4, 200, 0.65),
    "times": partial(time_levels, GAME, GAME.player_counts, SEED),
}

if __name__ == "__main__":
    run(ROWS, __doc__)
