"""Measures the fixed ratings of a game's CPUs, and writes them to rules/GAME/ratings.json.

python -m benchmarks.ratings GAME [ONE:RIVAL:GAMES]... [--jobs N]

It plays the matches that are named, or else all that the file holds, and fits the ratings to all of them.
"""

import json
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import click
import numpy as np

from engine import load_game
from engine.arena import simulate
from engine.core.data import RULES_FOLDER
from engine.stats.ratings import RATINGS_FILE, START

ANCHOR = "normal"
SEED = 260_000
POINTS_PER_LOG_ODDS = 400 / log(10)


class Duel(NamedTuple):
    """Games of two, and the wins of `one`."""

    one: str
    rival: str
    games: int
    seed: int = SEED
    wins: float = 0


def fit(duels: Sequence[Duel]) -> dict[str, tuple[int, int]]:
    """Each level's points and their 95% margin, weakest first, by weighted least squares on the log odds."""
    levels = sorted({level for duel in duels for level in (duel.one, duel.rival)} - {ANCHOR})
    sides = np.array([[(level == duel.one) - (level == duel.rival) for level in levels] for duel in duels])
    if np.linalg.matrix_rank(sides) < len(levels):
        raise click.ClickException(f"No chain of matches joins every level to {ANCHOR}.")
    # Half a game each way keeps the odds of a clean sweep finite.
    won, lost = np.array([(duel.wins, duel.games - duel.wins) for duel in duels]).T + 0.5
    weighted = sides.T * won * lost / (won + lost)
    covariance = np.linalg.inv(weighted @ sides)
    points = START + POINTS_PER_LOG_ODDS * covariance @ weighted @ np.log(won / lost)
    margins = 1.96 * POINTS_PER_LOG_ODDS * np.sqrt(covariance.diagonal())
    found = {level: (round(points[at]), round(margins[at])) for at, level in enumerate(levels)}
    return dict(sorted({**found, ANCHOR: (START, 0)}.items(), key=lambda item: item[1]))


def _read_duel(text: str) -> Duel:
    one, rival, games = text.lower().split(":")
    return Duel(one, rival, int(games))


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(["metropolis", "zooloretto"]))
@click.argument("named", nargs=-1, type=_read_duel, metavar="[ONE:RIVAL:GAMES]...")
@click.option("--jobs", type=int, help="Processes; by default one per core.")
def main(game: str, named: tuple[Duel, ...], jobs: int | None) -> None:
    path = RULES_FOLDER / game / RATINGS_FILE
    data = json.loads(path.read_bytes())
    duels = {(row["one"], row["rival"]): Duel(**row) for row in data["matches"]}
    for duel in named or [*duels.values()]:
        pair = duel.one, duel.rival
        tally = simulate(
            load_game(game), pair, duel.games, options=data["options"], seed=duel.seed, jobs=jobs
        )
        duels[pair] = duel._replace(wins=tally.players[0].wins)
        click.echo(f"{duel.one} against {duel.rival}: {tally.players[0].wins:g} of {duel.games}")
    fitted = fit([*duels.values()])
    data["ratings"] = {level: points for level, (points, _margin) in fitted.items()}
    data["matches"] = [duel._asdict() for duel in duels.values()]
    path.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    for level, (points, margin) in fitted.items():
        click.echo(f"{level}: {points} ± {margin}")


if __name__ == "__main__":
    main()
