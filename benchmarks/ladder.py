"""Measures each rung against the one below, in games of two. Metropolis is played under `quick`.

python -m benchmarks.ladder [GAME-RUNG]... [--scale 0.1] [--jobs N]
"""

from functools import partial
from itertools import pairwise

from benchmarks.strength import Row, report, run
from engine import load_game
from engine.arena import simulate

SEED = 2027
GAMES = 1000
LEAST, MOST = 0.55, 0.70
OPTIONS = {"metropolis": {"rules": "quick"}, "zooloretto": None}


def step(game: str, lower: str, upper: str, scale: float, jobs: int | None) -> bool:
    games = 2 * max(1, round(GAMES * scale / 2))
    tally = simulate(load_game(game), [upper, lower], games, options=OPTIONS[game], seed=SEED, jobs=jobs)
    share = tally.players[0].win_rate
    met = LEAST <= share <= MOST and tally.endings["rules"] == games
    return report(f"{game}: {upper} against {lower}", share, games, f"{LEAST:.0%} to {MOST:.0%}", met)


ROWS: dict[str, Row] = {
    f"{game}-{upper}": partial(step, game, lower, upper)
    for game in OPTIONS
    for lower, upper in pairwise(load_game(game).rungs)
}

if __name__ == "__main__":
    run(ROWS, __doc__)
