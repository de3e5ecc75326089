"""Fits `win_chances` to CPU games, and prints `WIN_WEIGHTS` for `metropolis/bots/advice.py`.

    python -m benchmarks.metropolis_win_chances --games 1500

`benchmarks/calibration.py` checks the result on other games.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from benchmarks.strength import play
from engine import load_bot
from metropolis import GAME, State
from metropolis.bots.advice import standing

FIRST_SEED = 2 * 10**9
TABLE_SIZES = (2, 3, 4, 4, 5, 6)
ROUND_LIMITS = (15, 30, 200, 200, 200, 200)
STRIDE = 37


def positions(games: int) -> Iterator[tuple[State, int]]:
    """States drawn evenly from games between `normal` and `hard`, each with the seat that went on to win."""
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        rng = Random(seed)
        bots = [load_bot(GAME, rng.choice(("normal", "hard"))) for _ in range(rng.choice(TABLE_SIZES))]
        match = play(GAME, bots, seed, {"max_rounds": rng.choice(ROUND_LIMITS)})
        winner = rng.choice(match.state.winners)
        # A fixed stride, so that a position is no likelier to be drawn for its game having ended soon.
        for state, _ in match.history[rng.randrange(STRIDE) : 3000 : STRIDE]:
            yield state, winner


def fit(games: int) -> tuple[float, ...]:
    """A conditional logit, by Newton's method."""
    cases = []
    for state, winner in positions(games):
        features = standing(state)
        cases.append((np.array(list(features.values())), list(features).index(winner)))
    size = cases[0][0].shape[1]
    weights = np.zeros(size)
    for _ in range(7):
        slope, bend = np.zeros(size), np.eye(size)
        for rows, won in cases:
            scores = rows @ weights
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            centred = rows - chances @ rows
            slope += centred[won]
            bend += centred.T * chances @ centred
        weights += np.linalg.solve(bend, slope)
    return tuple(round(float(weight), 3) for weight in weights)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the chances of winning in Metropolis.")
    parser.add_argument("--games", type=int, default=1500)
    print(f"WIN_WEIGHTS = {fit(parser.parse_args().games)}")


if __name__ == "__main__":
    main()
