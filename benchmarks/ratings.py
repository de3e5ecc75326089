"""Measures the fixed ratings of a game's CPUs, and writes them to rules/GAME/ratings.json.

python -m benchmarks.ratings GAME [ONE:RIVAL:GAMES]... [--seats N] [--rules SET] [--jobs N]

It plays the matches that are named, or else all that the file holds, and fits the ratings to all of them.
"""

import json
from collections.abc import Mapping, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from engine import load_game
from engine.arena import simulate
from engine.core.data import RULES_FOLDER
from engine.core.game import AnyGame
from engine.stats.ratings import RATINGS_FILE, START

ANCHOR = "normal"
SEED = 260_000
POINTS_PER_LOG_ODDS = 400 / log(10)


class Duel(NamedTuple):
    """The wins of `one` against `rival` in every other seat."""

    one: str
    rival: str
    games: int
    seats: int = 2
    rules: str | None = None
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
    seats = np.array([duel.seats for duel in duels])
    # As in openskill's model, a lead in points counts for less at a larger table.
    sides = sides * np.sqrt(2 / seats)[:, None]
    weighted = sides.T * won * lost / (won + lost)
    covariance = np.linalg.inv(weighted @ sides)
    points = START + POINTS_PER_LOG_ODDS * covariance @ weighted @ np.log((seats - 1) * won / lost)
    margins = 1.96 * POINTS_PER_LOG_ODDS * np.sqrt(covariance.diagonal())
    found = {level: (round(points[at]), round(margins[at])) for at, level in enumerate(levels)}
    return dict(sorted({**found, ANCHOR: (START, 0)}.items(), key=lambda item: item[1]))


def with_rungs(fitted: Mapping[str, tuple[int, int]], game: AnyGame) -> dict[str, int]:
    """Rungs are even steps, so one that played no match is placed evenly between those that did."""
    ratings = {level: points for level, (points, _margin) in fitted.items()}
    rungs = game.rungs
    for rung, setting in zip(rungs, game.rung_settings, strict=False):
        # At a whole setting of the dial, a rung is that level.
        if setting % 1 == 0 and (level := game.dial[int(setting)]) in ratings:
            ratings[rung] = ratings[level]
    known = [at for at, rung in enumerate(rungs) if rung in ratings]
    if known:
        line = np.interp(range(len(rungs)), known, [ratings[rungs[at]] for at in known])
        ratings.update(zip(rungs, map(round, line), strict=True))
    return ratings


def write(path: Path, duels: Sequence[Duel]) -> None:
    fitted = fit(duels)
    ratings = with_rungs(fitted, load_game(path.parent.name))
    data = {"ratings": ratings, "matches": [duel._asdict() for duel in duels]}
    path.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    for level, (points, margin) in fitted.items():
        click.echo(f"{level}: {points} ± {margin}")


def _read_duel(text: str) -> Duel:
    one, rival, games = text.lower().split(":")
    return Duel(one, rival, int(games))


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(["metropolis", "zooloretto"]))
@click.argument("named", nargs=-1, type=_read_duel, metavar="[ONE:RIVAL:GAMES]...")
@click.option("--seats", default=2, help="Of the matches that are named.")
@click.option("--rules", help="The set of rules of the matches that are named.")
@click.option("--jobs", type=int, help="Processes; by default one per core.")
def main(game: str, named: tuple[Duel, ...], seats: int, rules: str | None, jobs: int | None) -> None:
    path = RULES_FOLDER / game / RATINGS_FILE
    duels = [Duel(**row) for row in json.loads(path.read_bytes())["matches"]]
    for duel in [it._replace(seats=seats, rules=rules) for it in named] or duels:
        entrants = [duel.one, *[duel.rival] * (duel.seats - 1)]
        options = {"rules": duel.rules} if duel.rules else None
        wins = (
            simulate(game, entrants, duel.games, options=options, seed=duel.seed, jobs=jobs).players[0].wins
        )
        click.echo(f"{duel.one} against {duel.rival}: {wins:g} of {duel.games}")
        duels = [it for it in duels if (it.one, it.rival) != (duel.one, duel.rival)]
        duels.append(duel._replace(wins=wins))
    write(path, duels)


if __name__ == "__main__":
    main()
