"""Tunes a Metropolis level's weights by self-play, and prints them for `metropolis/bots/styles.py`.

    python -m benchmarks.metropolis_tuning hard --games 8000

It is an evolution strategy. In each game, copies of the level play with randomly nudged weights, and the
weights then move towards the winner's and away from the losers'. Some seats go to the level below and to
the list-price player, so that the level does not learn to beat only itself.
"""

import argparse
from random import Random
from statistics import fmean

from benchmarks.metropolis_baselines import ListPricePlayer
from benchmarks.strength import play
from engine import Bot
from metropolis import GAME
from metropolis.bots import Style, bot_of_style
from metropolis.bots.styles import LEVELS

FIRST_SEED = 10**9
"""Far from the seeds of the strength benchmark."""

# A nudge's size, and the bounds. Those on cash and on deals keep a CPU good company: it holds a
# reserve, takes a fair offer and leaves the other side a gain, even where doing otherwise would win more.
RANGES = {
    "horizon": (12, 15, 120),
    "growth": (100, 50, 900),
    "exposure": (2.5, 0, 20),
    "foothold": (0.04, 0, 0.3),
    "near_colour": (0.07, 0.05, 0.6),
    "face": (0.25, 0.2, 1.5),
    "thrift": (0.35, 0, 3),
    "rivalry": (0.15, 0.7, 1),
    "cushion": (30, 50, 200),
    "caution": (0.8, 1, 5),
    "keenness": (0.15, 0.4, 1.2),
    "margin": (10, 10, 35),
    "greed": (0.15, 0.3, 0.8),
}
LEARNING_RATE = 0.02


def nudged(style: Style, nudges: dict[str, float]) -> Style:
    weights = {}
    for name, nudge in nudges.items():
        size, least, most = RANGES[name]
        weights[name] = min(max(getattr(style, name) + size * nudge, least), most)
    return style._replace(**weights)  # type: ignore[arg-type]


def tune(level: str, games: int, seed: int) -> Style:
    """The mean of the weights over the second half of the run."""
    rng, style = Random(seed), LEVELS[level]
    below = LEVELS[GAME.levels[GAME.levels.index(level) - 1]]
    trail = []
    for game in range(games):
        others: list[Bot] = rng.choice(
            [[], [bot_of_style(below), bot_of_style(below)], [ListPricePlayer(), ListPricePlayer()]]
        )
        seats = rng.sample(range(4), 4)
        nudges = {seat: {name: rng.choice((-1.0, 1.0)) for name in RANGES} for seat in seats[len(others) :]}
        bots = dict(zip(seats, others, strict=False))
        bots |= {seat: bot_of_style(nudged(style, nudge)) for seat, nudge in nudges.items()}
        seated = [bots[seat] for seat in range(4)]
        winners = play(GAME, seated, FIRST_SEED + seed * games + game).state.winners
        share = fmean(seat in winners for seat in nudges)
        pull = {
            name: sum(((seat in winners) - share) * nudges[seat][name] for seat in nudges) for name in RANGES
        }
        style = nudged(style, {name: LEARNING_RATE * amount for name, amount in pull.items()})
        trail.append(style)
    late = trail[games // 2 :]
    means = {name: float(f"{fmean(getattr(step, name) for step in late):.3g}") for name in RANGES}
    return style._replace(**means)  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune a Metropolis level by self-play.")
    parser.add_argument("level", choices=["normal", "hard"])
    parser.add_argument("--games", type=int, default=8000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(tune(arguments.level, arguments.games, arguments.seed))


if __name__ == "__main__":
    main()
