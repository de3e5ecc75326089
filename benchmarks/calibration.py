"""Checks the review's chances of winning on CPU games that they were not fitted to.

    uv run python -m benchmarks.calibration metropolis
    uv run python -m benchmarks.calibration zooloretto

Of the seats that were rated 70%, about 70% should have gone on to win.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

import click

from engine import load_game
from engine.core.game import AnyGame
from engine.match import Match
from engine.record import Player

FIRST_SEED = 4 * 10**9
"""No fit uses seeds from here on."""
LEVELS = ("normal", "hard")
OPTIONS = {"metropolis": [{"max_rounds": rounds} for rounds in (15, 30, 200, 200, 200, 200)]}
STRIDE = 37
"""It is fixed, so that a position is no likelier to be drawn for its game having ended soon."""


class Case(NamedTuple):
    seed: int
    rated: float
    won: float
    blind: float
    """The chance if all who are still in had the same."""


def cases_of(game: AnyGame, seed: int) -> Iterator[Case]:
    rng = Random(seed)
    seats = range(rng.choice(game.player_counts))
    players = [Player(name="CPU", kind=f"cpu:{rng.choice(LEVELS)}") for _ in seats]
    match = Match.new(game, players, rng.choice(OPTIONS.get(game.name, [{}])), seed=seed)
    match.run()
    if match.fault:
        raise match.fault
    winners = match.state.winners
    for state, _move in match.history[rng.randrange(STRIDE) :: STRIDE]:
        chances, playing = game.win_chances(state), [seat for seat in seats if game.is_playing(state, seat)]
        for seat in playing:
            yield Case(seed, chances[seat], (seat in winners) / len(winners), 1 / len(playing))


def margin(band: Sequence[Case]) -> float:
    """Half of the 95% interval of the share won. A game's positions share one outcome, so games count."""
    won, residues = fmean(case.won for case in band), defaultdict[int, float](float)
    for case in band:
        residues[case.seed] += case.won - won
    return 1.96 * sqrt(sum(residue**2 for residue in residues.values())) / len(band)


@click.command(help=__doc__)
@click.argument("game")
@click.option("--games", default=1000, show_default=True)
def main(game: str, games: int) -> None:
    rules = load_game(game)
    cases = [case for seed in range(FIRST_SEED, FIRST_SEED + games) for case in cases_of(rules, seed)]
    click.echo("| rated | won | cases |\n|---|---|---|")
    for tenths in range(11):
        if band := [case for case in cases if round(10 * case.rated) == tenths]:
            rated, won = fmean(case.rated for case in band), fmean(case.won for case in band)
            click.echo(f"| {rated:.0%} | {won:.0%} ± {100 * margin(band):.0f} | {len(band):,} |")
    positions = sum(case.won for case in cases)
    loss = -sum(case.won * log(max(case.rated, 1e-9)) for case in cases) / positions
    blind = -sum(case.won * log(case.blind) for case in cases) / positions
    click.echo(f"Log loss {loss:.2f} over {positions:,.0f} positions, against {blind:.2f} for equal chances.")


if __name__ == "__main__":
    main()
