"""Fits the Zooloretto bots' figures by self-play, and writes them to zooloretto/bots/weights.json.

    python -m benchmarks.zooloretto_tuning weights two      # a zoo's expected final score, for two players
    python -m benchmarks.zooloretto_tuning weights more     # the same for three to five
    python -m benchmarks.zooloretto_tuning chances two      # how a lead turns into a chance of winning
    python -m benchmarks.zooloretto_tuning check two        # that chance against games it was not fitted to

Seeds here start at 1,000,000, well clear of those in the strength benchmark.
"""

import json
import re
from collections.abc import Iterator
from itertools import pairwise, product
from math import log

import click
import numpy as np

from benchmarks.zooloretto_games import states_of
from zooloretto import State
from zooloretto.bots import LEVELS, Keeper, advice, make_bot
from zooloretto.bots.outlook import Outlook, rounds_left
from zooloretto.bots.valuation import Valuation
from zooloretto.bots.weights import (
    FEATURES,
    KNOTS,
    MOST_COINS,
    RULES_OF_THUMB,
    TUNED_FILE,
    USEFUL_COINS,
    Weights,
    fitted,
    knot_shares,
)
from zooloretto.scoring import scores
from zooloretto.zoo import COSTS

TABLES = {"two": (2,), "more": (4, 3, 4, 5)}
WEIGHTS_SEED, CHANCES_SEED, CHECK_SEED = 1_000_000, 2_000_000, 3_000_000

TRACE = 0.5
"""Lambda in TD(lambda): how far a round's result is credited to the rounds before it."""
MEMORY = 0.8
"""How much the games of one generation still count in the next."""
EXPLORATION = 0.2
"""Each game's weights are shaken by this much, so that bad ideas get tried and priced too."""
LEAST_COIN = 0.1
PULL_TO_PRIOR, PULL_TO_NEIGHBOUR = 2.0, 15.0

SIZE = len(KNOTS) * len(FEATURES)
UNITS = dict(zip(FEATURES, np.eye(len(FEATURES)), strict=True))
ZEROS = dict.fromkeys(FEATURES, 0.0)

table_argument = click.argument("table", type=click.Choice(list(TABLES)))


def save(data: dict) -> None:
    one_row_a_line = re.sub(
        r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(data, indent=1)
    )
    TUNED_FILE.write_text(one_row_a_line + "\n", encoding="utf-8")


def read_off(state: State) -> tuple[np.ndarray, np.ndarray]:
    """As a round begins: each zoo's value without weights, and its amount of each weight."""
    outlook = Outlook(state.setup, rounds_left(state.setup, sum(state.bag)), state.bag)
    bare, by_feature = Valuation(outlook, ZEROS), Valuation(outlook, UNITS)
    shares = np.zeros(len(KNOTS))
    for knot, share in knot_shares(outlook.rounds):
        shares[knot] = share
    zoos = list(zip(state.zoos, state.coins, strict=True))
    fixed = np.array([bare.value(*zoo) for zoo in zoos])
    amounts = np.array([by_feature.value(*zoo) for zoo in zoos]) - fixed[:, None]
    return fixed, np.kron(shares, amounts)


def equations(states: list[State]) -> tuple[np.ndarray, np.ndarray]:
    """One game's part of the least-squares TD equations: a value should equal the next round's."""
    starts = [after for before, after in pairwise(states) if after.round > before.round]
    steps = [read_off(state) for state in starts]
    steps.append((np.array(scores(states[-1])), np.zeros_like(steps[0][1])))
    traces, changes, rewards = [], [], []
    trace = 0.0
    for (fixed, amounts), (next_fixed, next_amounts) in pairwise(steps):
        trace = TRACE * trace + amounts
        traces.append(trace)
        changes.append(amounts - next_amounts)
        rewards.append(next_fixed - fixed)
    credit = np.concatenate(traces).T
    return credit @ np.concatenate(changes), credit @ np.concatenate(rewards)


def solve(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Features that were seldom seen lean on the rules of thumb, and on the neighbouring knots."""
    free = np.diag([name != "base" for name in FEATURES]) + 1e-4 * np.eye(len(FEATURES))
    slopes = np.diff(np.eye(len(KNOTS)), axis=0)
    to_prior = PULL_TO_PRIOR * np.kron(np.eye(len(KNOTS)), free)
    to_neighbour = PULL_TO_NEIGHBOUR * np.kron(slopes.T @ slopes, free)
    prior = np.ravel(RULES_OF_THUMB.rows)
    return np.linalg.solve(left + to_prior + to_neighbour, right + to_prior @ prior).reshape(len(KNOTS), -1)


def with_coins_welcome(table: dict[str, list[float]]) -> dict[str, list[float]]:
    """Large purses are rare, so their weights are noisy. One below zero would make a bot waste coins."""
    for count in range(1, MOST_COINS + 1):
        least = np.full(len(KNOTS), LEAST_COIN)
        if count <= USEFUL_COINS:
            least -= np.minimum(0, table["coins_after_expanding"])
        if count == COSTS["expand"]:
            least = np.maximum(least, LEAST_COIN - np.array(table["can_expand"]))
        table[f"coin_{count}"] = np.maximum(least, table[f"coin_{count}"]).round(3).tolist()
    return table


@click.group(help=__doc__)
def tune() -> None:
    pass


@tune.command()
@table_argument
@click.option("--generations", default=5, show_default=True)
@click.option("--games", default=400, show_default=True, help="In each generation.")
def weights(table: str, generations: int, games: int) -> None:
    """Let `hard` play itself, fit the weights to the scores reached, and repeat."""
    sizes = TABLES[table]
    rows = np.array(RULES_OF_THUMB.rows)
    left, right = np.zeros((SIZE, SIZE)), np.zeros(SIZE)
    rng = np.random.default_rng(WEIGHTS_SEED)
    for generation in range(generations):
        left, right, points = MEMORY * left, MEMORY * right, []
        for game in range(games):
            shaken = Weights((rows + rng.normal(0, EXPLORATION, len(FEATURES))).tolist())
            bots = [Keeper(LEVELS["hard"], weights=shaken)] * sizes[game % len(sizes)]
            states = states_of(bots, WEIGHTS_SEED + generation * games + game)
            more_left, more_right = equations(states)
            left, right = left + more_left, right + more_right
            points += scores(states[-1])
        rows = solve(left, right)
        click.echo(f"generation {generation + 1}: mean score {np.mean(points):.2f}")
    save(fitted() | {table: with_coins_welcome(dict(zip(FEATURES, rows.T.round(3).tolist(), strict=True)))})


def positions(table: str, games: int, first_seed: int) -> Iterator[tuple[State, list[float]]]:
    """States from games of `normal` and `hard` players, each with the game's final shares of the win."""
    sizes = TABLES[table]
    for game in range(games):
        level = ("normal", "hard")[game // len(sizes) % 2]
        states = states_of([make_bot(level)] * sizes[game % len(sizes)], first_seed + game)
        result = advice.win_chances(states[-1])
        yield from ((state, result) for state in states[game % 17 : -1 : 17])


@tune.command()
@table_argument
@click.option("--games", default=400, show_default=True)
def chances(table: str, games: int) -> None:
    """Choose the spread under which the real winners were likeliest."""
    samples = [
        (advice.expected_scores(state), advice.time_left(state), result)
        for state, result in positions(table, games, CHANCES_SEED)
    ]

    def likelihood(spread: tuple[float, float]) -> float:
        return sum(
            won * log(max(chance, 1e-9))
            for expected, rounds, result in samples
            for won, chance in zip(result, advice.chances_from(expected, rounds, *spread), strict=True)
        )

    best = max(product((0.25, 0.5, 1, 1.5, 2, 3), (0.4, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5)), key=likelihood)
    click.echo(f"floor {best[0]}, growth {best[1]}")
    save(fitted() | {"spread": fitted()["spread"] | {table: best}})


@tune.command()
@table_argument
@click.option("--games", default=400, show_default=True)
def check(table: str, games: int) -> None:
    """Print how often the seats given each chance went on to win."""
    bands: dict[int, list[tuple[float, float]]] = {}
    for state, result in positions(table, games, CHECK_SEED):
        for chance, won in zip(advice.win_chances(state), result, strict=True):
            bands.setdefault(round(chance * 10), []).append((chance, won))
    for _, pairs in sorted(bands.items()):
        rated, won = np.mean(pairs, axis=0)
        click.echo(f"rated {rated:4.0%}  won {won:4.0%}  ({len(pairs)} positions)")


if __name__ == "__main__":
    tune()
