"""The review's accuracy for each level, in games with one seat for each.

uv run python -m benchmarks.accuracy metropolis
"""

from statistics import fmean, stdev

import click

from benchmarks.slips import FIRST_SEED, OPTIONS
from engine import load_game
from engine.coach.review import review
from engine.match import Match
from training.playouts import cpus

LEVELS = ["random", "easy", "normal", "hard"]


@click.command()
@click.argument("name")
@click.option("--games", default=12)
def main(name: str, games: int) -> None:
    found: dict[str, list[float]] = {level: [] for level in LEVELS}
    for number in range(games):
        levels = LEVELS[number % 4 :] + LEVELS[: number % 4]
        match = Match.new(load_game(name), cpus(levels), OPTIONS.get(name), seed=FIRST_SEED + number)
        match.run()
        made = review(match)
        for seat, level in enumerate(levels):
            if (accuracy := made.accuracy(seat)) is not None:
                found[level].append(accuracy)
    for level, each in found.items():
        click.echo(f"{level}: {fmean(each):.0%} ± {stdev(each) / len(each) ** 0.5:.0%}")


if __name__ == "__main__":
    main()
