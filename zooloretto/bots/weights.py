"""What each feature of a zoo adds to its expected final score, by the rounds left."""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from zooloretto.model.zoo import PLOTS

KNOTS = (1, 2, 4, 7, 13)
"""Rounds left. A feature has a weight at each, and none when the game is over."""

TUNED_FILE = Path(__file__).with_name("weights.json")

LAST_PLOT = 3
"""The second expansion is valued like the first."""
MOST_COINS = 7
USEFUL_COINS = 4
"""How many coins count for "coins_after_expanding"."""


def _promise(count: int, spaces: int) -> float:
    """Animals that score nothing yet are on their way to it, and a full enclosure has no use for more."""
    return {0: -1.5, 1: 0.0}.get(spaces - count, 0.5 * count)


_RULES_OF_THUMB = {
    "base": 0.0,
    # An enclosure.
    "reach_full": 0.5,
    "reach_short": 0.5,
    "reach_coins": 0.0,
    "supply": 0.0,
    "surplus": 0.0,
    "stall_animals": -1.0,
    "stall_cover": -0.5,
    "stall_space": 0.0,
    "mate": 1.0,
    "mate_no_room": 0.0,
    # The enclosures together.
    "one_empty": 0.5,
    "two_empty": 0.0,
    "twin": -1.5,
    "welcome": 0.0,
    "stall_kinds": 0.0,
    "stall_welcome": 0.5,
    "swap_points": 0.0,
    "swap_room": 0.0,
    # Each kind in the barn.
    "barn_fits": 2.0,
    "barn_fits_more": 0.3,
    "barn_could_start": 1.0,
    "barn_could_start_more": 0.3,
    "barn_one": 1.2,
    "barn_two": 1.2,
    "barn_more": 0.3,
    "barn_welcome": 0.0,
    "barn_pair": 0.5,
    "barn_stall_fits": 0.0,
    "barn_stall_stuck": 0.5,
    # What the coins in hand could do.
    "can_move": 0.5,
    "can_discard": 0.0,
    "can_swap_in": 0.3,
    "can_expand": 0.0,
    "can_expand_for_barn": 0.0,
    "coins_after_expanding": 0.0,
    **{f"coin_{count}": 0.8 if count <= 3 else 0.5 for count in range(1, MOST_COINS + 1)},
    **{
        f"e{number}_holds_{count}": _promise(count, plot.spaces) + 3.0 * (number == LAST_PLOT)
        for number, plot in enumerate(PLOTS[: LAST_PLOT + 1])
        for count in range(plot.spaces + 1)
    },
}

CLOSE_FEATURES = (
    # Ways out of the barn.
    *("move_points", "move_coins", "move_overflow", "swap_in_points", "swap_in_points_later"),
    *("coins_short", "barn_crowded"),
    # Where the tiles still to come would go.
    *("risk_overflow", "empty_prospect", "risk_expandable", "risk_stray", "risk_herd"),
    *("stall_prospect", "stall_overflow", "stall_room_short", "unfilled", "unfilled_squared"),
)
"""What only `CloseValuation` looks at."""


class Weights:
    """For each feature, a weight at each of `KNOTS`."""

    def __init__(self, table: Mapping[str, Sequence[float]]) -> None:
        self.table = table
        self.close = CLOSE_FEATURES[0] in table

    def at(self, rounds: float) -> dict[str, float]:
        blend = knot_shares(rounds)
        return {name: sum([share * row[k] for k, share in blend]) for name, row in self.table.items()}


def knot_shares(rounds: float) -> list[tuple[int, float]]:
    """The knots between which this many rounds lie, and each one's share."""
    if rounds <= KNOTS[0]:
        return [(0, rounds / KNOTS[0])]
    upper = min(bisect_left(KNOTS, rounds), len(KNOTS) - 1)
    share = min(1.0, (rounds - KNOTS[upper - 1]) / (KNOTS[upper] - KNOTS[upper - 1]))
    return [(upper - 1, 1 - share), (upper, share)]


RULES_OF_THUMB = Weights(
    {name: [weight * min(1, 0.5 + knot / 6) for knot in KNOTS] for name, weight in _RULES_OF_THUMB.items()}
)
"""Round figures that a regular player might go by. Tuning starts from them."""


def table_name(players: int) -> str:
    """Two players have trucks of their own, and so weights of their own."""
    return "two" if players == 2 else "more"


@cache
def fitted() -> dict[str, Any]:
    """What benchmarks/zooloretto_tuning.py has written."""
    data: dict[str, Any] = json.loads(TUNED_FILE.read_text(encoding="utf-8"))
    return data


@cache  # bounded by the numbers of players
def tuned(players: int, close: bool = False) -> Weights:
    """Fitted to the final score. For two players, `close` gives weights fitted to the final lead."""
    return Weights(fitted()["close" if close and players == 2 else table_name(players)])
