"""Fits `win_chances` to CPU games, or checks it on games that it was not fitted to.

python -m benchmarks.metropolis_calibration fit      # prints WIN_WEIGHTS for metropolis/bots/advice.py
python -m benchmarks.metropolis_calibration check
"""

import argparse
from collections.abc import Iterator
from math import log
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.strength import play
from engine import load_bot
from metropolis import GAME, State
from metropolis.bots.advice import standing, win_chances

FIRST_SEEDS = {"fit": 2 * 10**9, "check": 3 * 10**9}
TABLE_SIZES = (2, 3, 4, 4, 5, 6)
ROUND_LIMITS = (15, 30, 200, 200, 200, 200)
STRIDE = 37


def positions(first_seed: int, games: int) -> Iterator[tuple[State, int]]:
    """States drawn evenly from games between `normal` and `hard`, each with the seat that went on to win."""
    for seed in range(first_seed, first_seed + games):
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
    for state, winner in positions(FIRST_SEEDS["fit"], games):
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


def check(games: int) -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in range(11)]
    losses, blind_losses = [], []
    for state, winner in positions(FIRST_SEEDS["check"], games):
        chances = win_chances(state)
        losses.append(-log(max(chances[winner], 1e-9)))
        blind_losses.append(log(len(state.table.playing)))
        for seat in state.table.playing:
            bands[round(chances[seat] * 10)].append((chances[seat], seat == winner))
    print("| rated | won | cases |\n|---|---|---|")
    for band in filter(None, bands):
        rated, won = map(fmean, zip(*band, strict=True))
        print(f"| {rated:.0%} | {won:.0%} | {len(band):,} |")
    print(f"Log loss {fmean(losses):.3f}, against {fmean(blind_losses):.3f} for equal chances.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit or check the chances of winning in Metropolis.")
    parser.add_argument("task", choices=FIRST_SEEDS)
    parser.add_argument("--games", type=int, default=1500)
    arguments = parser.parse_args()
    if arguments.task == "fit":
        print(f"WIN_WEIGHTS = {fit(arguments.games)}")
    else:
        check(arguments.games)


if __name__ == "__main__":
    main()
