"""Checks the review's slips by playing both moves out, and times the review.

    uv run python -m benchmarks.slips metropolis
    uv run python -m benchmarks.slips zooloretto

A slip holds up if the better move wins more of its games than the one that was played.
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean
from time import process_time

import click

from engine import load_game
from engine.coach.puzzles import lead_in
from engine.coach.review import Review, review
from engine.core.adviser import RatedHigher
from engine.core.game import AnyGame
from engine.match import Match
from training.playouts import Lead, Playouts, cpus

FIRST_SEED = 7 * 10**9
"""No training and no puzzle uses seeds from here on."""
OPTIONS = {"metropolis": {"max_rounds": 30}}
BATCHES = (50, 100, 200, 400)
DECIDED = 2.5
"""In standard errors, either way."""
SLIPS_A_GAME = 2


def reviews(game: AnyGame, first: int, seconds: list[float]) -> Iterator[Review]:
    """Of games in which `easy` or `normal` stands for a person, among one to three `normal`."""
    for seed in count(FIRST_SEED + first):
        players = cpus([("easy", "normal")[seed % 2], *["normal"] * (1 + seed % 3)])
        match = Match.new(game, players, OPTIONS.get(game.name), seed=seed)
        match.run()
        match.amend(players=[players[0].model_copy(update={"kind": "human"}), *players[1:]])
        started, made = process_time(), review(match)
        seconds.append(process_time() - started)
        yield made


def played_out(better: Playouts, played: Playouts) -> Lead:
    for games in BATCHES:
        lead = better.lead_over(played, games)
        if abs(lead.mean) > DECIDED * lead.error:
            break
    return lead


@click.command()
@click.argument("name")
@click.option("--slips", "wanted", default=50, help="How many to play out.")
@click.option("--grade", type=click.Choice(["serious", "mistake", "minor"]), default="serious")
@click.option("--level", default="normal", help="The CPU that plays the moves out.")
@click.option("--seed", default=0, help="The first game.")
def main(name: str, wanted: int, grade: str, level: str, seed: int) -> None:
    seconds: list[float] = []
    drawn = (
        (made.match, slip)
        for made in reviews(load_game(name), seed, seconds)
        for graded in [[slip for slip in made.slips if slip.grade == grade]]
        for slip in Random(0).sample(graded, min(len(graded), SLIPS_A_GAME))
    )
    costs, leads, unexplained = [], [], 0
    for match, slip in islice(drawn, wanted):
        start = lead_in(match, slip.at)
        lead = played_out(*(Playouts(start, slip.seat, move, level) for move in (slip.better, slip.played)))
        costs.append(slip.cost)
        leads.append(lead.mean)
        unexplained += isinstance(slip.reason, RatedHigher)
        found = f"rated {slip.cost:.2f}, played out {lead.mean:+.2f} ± {lead.error:.2f}"
        click.echo(f"game {match.header.seed} move {slip.at}: {found}: {slip.better} for {slip.played}")
    click.echo(f"{sum(lead > 0 for lead in leads)} of {len(leads)} hold up, from {len(seconds)} games")
    click.echo(f"{unexplained} have no particular reason")
    click.echo(f"mean cost: rated {fmean(costs):.3f}, played out {fmean(leads):.3f}")
    click.echo(f"CPU time of a review: mean {fmean(seconds):.1f} s, most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
