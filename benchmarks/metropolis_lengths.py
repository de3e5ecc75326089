"""How long a game lasts under each set and each house rule: `python -m benchmarks.metropolis_lengths`."""

import argparse
from math import sqrt
from statistics import median
from typing import Any

from engine.arena import simulate
from engine.match import Match
from metropolis.options import SETS

SEATS = ["normal"] * 4
CASES: list[dict[str, Any]] = [
    *({"rules": name} for name in SETS),
    *({"start_cash": cash} for cash in (1000, 2500)),
    *({"salary": salary} for salary in (100, 400)),
    {"go_bonus": True},
    {"parking_pot": True},
    {"snake_eyes": 500},
    {"jail_rent": False},
    {"auctions": False},
    {"first_lap": True},
    {"even_building": False},
    {"building_stock": False},
    {"price_floors": False},
    {"deal": 3},
    {"end_after": 1},
]


def length(match: Match) -> tuple[int, bool]:
    """The rounds played, and whether the last of them was the limit."""
    return match.state.round, match.state.round == match.state.table.rules.max_rounds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    print("| options | median rounds | its 95% interval | reach the limit |\n|---|---|---|---|")
    for options in CASES:
        tally = simulate("metropolis", SEATS, given.games, options=options, jobs=given.jobs, summarise=length)
        rounds, limited = zip(*sorted(tally.summaries.elements()), strict=True)
        # The ranks between which the true median lies, by the binomial distribution.
        rank = max(int(given.games / 2 - 0.98 * sqrt(given.games)), 0)
        name = ", ".join(f"`{key}={str(value).lower()}`" for key, value in options.items())
        interval, share = f"{rounds[rank]} to {rounds[-1 - rank]}", sum(limited) / given.games
        print(f"| {name} | {median(rounds):g} | {interval} | {share:.0%} |", flush=True)


if __name__ == "__main__":
    main()
