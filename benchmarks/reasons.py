"""Checks that the reason for a mistake or a serious slip names what moved the estimate.

    uv run python -m benchmarks.reasons metropolis
    uv run python -m benchmarks.reasons zooloretto

A reason is chosen by taking a thing out of the better move's outcome, so that measure favours it.
The second measure has no part in the choice: the same thing is put into the played move's outcome.
Both are held against the gap that the review states, and a reason that names nothing fails both.
"""

from itertools import islice

import click

from benchmarks.slips import reviews
from engine import load_game
from engine.coach.review import Review, Slip
from engine.core.adviser import MOST, Rated


def shares(made: Review, slip: Slip) -> tuple[float, float]:
    """Of the gap, what the first thing named accounts for: taken out, and put in."""
    adviser, state = made.adviser, made.deadline.state_at(slip.at)
    better, played = Rated(slip.better, slip.chance + slip.cost), Rated(slip.played, slip.chance)
    if not (named := adviser.named(state, slip.seat, better, played)):
        return 0, 0
    reverse = {it.thing: -it.effect for it in adviser.causes(state, slip.seat, slip.played, slip.better)}
    return named[0].effect / slip.cost, reverse.get(named[0].thing, 0) / slip.cost


@click.command()
@click.argument("name")
@click.option("--slips", "wanted", default=100, help="How many to check.")
@click.option("--seed", default=0, help="The first game.")
def main(name: str, wanted: int, seed: int) -> None:
    games: list[float] = []
    slips = ((made, slip) for made in reviews(load_game(name), seed, games) for slip in made.slips)
    found = []
    for made, slip in islice((it for it in slips if it[1].grade != "minor"), wanted):
        found.append(shares(made, slip))
        out, into = found[-1]
        click.echo(f"{out:5.0%} {into:5.0%} {slip.better} for {slip.played}: {slip.reason}")
    for way, column in zip(("taken out", "put in"), zip(*found, strict=True), strict=True):
        held = sum(share >= MOST for share in column)
        click.echo(f"{way}: {held} of {len(found)} account for half the gap, from {len(games)} games")


if __name__ == "__main__":
    main()
