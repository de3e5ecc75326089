"""Fits the Zooloretto bots' figures by self-play, and writes them to zooloretto/bots/weights.json.

    python -m benchmarks.zooloretto_tuning weights two    # a zoo's final score, for two players
    python -m benchmarks.zooloretto_tuning weights more   # the same for three to five
    python -m benchmarks.zooloretto_tuning weights close  # its final lead with two players, for `expert`
    python -m benchmarks.zooloretto_tuning chances two    # how a lead turns into a chance of winning

Seeds here start at 1,000,000, well clear of those in the strength benchmark.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import log

import click
import numpy as np

from benchmarks.strength import play
from engine import Bot
from zooloretto import GAME, State
from zooloretto.bots import LEVELS, ZooBot, advice, make_bot
from zooloretto.bots.close_valuation import CloseValuation
from zooloretto.bots.outlook import Outlook, rounds_left
from zooloretto.bots.valuation import Valuation
from zooloretto.bots.weights import (
    CLOSE_FEATURES,
    KNOTS,
    MOST_COINS,
    RULES_OF_THUMB,
    TUNED_FILE,
    USEFUL_COINS,
    Weights,
    fitted,
    knot_shares,
)
from zooloretto.chapters.scoring import scores
from zooloretto.model.zoo import COSTS

TABLES = {"two": (2,), "more": (4, 3, 4, 5)}
WEIGHTS_SEED, CHANCES_SEED = 1_000_000, 2_000_000

TRACE = 0.5
"""Lambda in TD(lambda): how far a round's result is credited to the rounds before it."""
MEMORY = 0.8
"""How much the games of one generation still count in the next."""
EXPLORATION = 0.2
"""Each game's weights are shaken by this much, so that bad ideas get tried and priced too."""
LEAST_COIN = 0.1


def save(data: dict) -> None:
    one_row_a_line = re.sub(
        r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(data, indent=1)
    )
    TUNED_FILE.write_text(one_row_a_line + "\n", encoding="utf-8")


def states_of(bots: Sequence[Bot], seed: int) -> list[State]:
    match = play(GAME, bots, seed)
    return [*(state for state, _ in match.history), match.state]


class Fit:
    """The least-squares TD equations of the games so far: a value should equal the next round's."""

    def __init__(self, prior: Weights) -> None:
        self.close, self.names = prior.close, list(prior.table)
        self.prior = np.array(list(prior.table.values())).T.ravel()
        self.left, self.right = np.zeros((self.prior.size,) * 2), np.zeros(self.prior.size)
        self._units = dict(zip(self.names, np.eye(len(self.names)), strict=True))

    def _read_off(self, state: State) -> tuple[np.ndarray, np.ndarray]:
        """As a round begins: each zoo's value without weights, and its amount of each weight."""
        outlook = Outlook(state.setup, rounds_left(state.setup, sum(state.bag)), state.bag)
        kind = CloseValuation if self.close else Valuation
        bare, by_feature = kind(outlook, dict.fromkeys(self.names, 0.0)), kind(outlook, self._units)
        shares = np.zeros(len(KNOTS))
        for knot, share in knot_shares(outlook.rounds):
            shares[knot] = share
        zoos = list(zip(state.zoos, state.coins, strict=True))
        fixed = np.array([bare.value(*zoo) for zoo in zoos])
        amounts = np.array([by_feature.value(*zoo) for zoo in zoos]) - fixed[:, None]
        return fixed, np.kron(shares, amounts)

    def add(self, states: list[State]) -> None:
        steps = [self._read_off(after) for before, after in pairwise(states) if after.round > before.round]
        steps.append((np.array(scores(states[-1])), np.zeros_like(steps[0][1])))
        if self.close:  # Only the differences between the seats count.
            steps = [(fixed - fixed.mean(), amounts - amounts.mean(axis=0)) for fixed, amounts in steps]
        traces, changes, rewards = [], [], []
        trace = 0.0
        for (fixed, amounts), (next_fixed, next_amounts) in pairwise(steps):
            trace = TRACE * trace + amounts
            traces.append(trace)
            changes.append(amounts - next_amounts)
            rewards.append(next_fixed - fixed)
        credit = np.concatenate(traces).T
        self.left += credit @ np.concatenate(changes)
        self.right += credit @ np.concatenate(rewards)

    def fade(self) -> None:
        self.left *= MEMORY
        self.right *= MEMORY

    def solve(self) -> dict[str, list[float]]:
        """Features that were seldom seen lean on the prior, and on the neighbouring knots."""
        prior_pull, neighbour_pull = (3.0, 60.0) if self.close else (2.0, 15.0)
        free = np.diag([name != "base" for name in self.names]) + 1e-4 * np.eye(len(self.names))
        slopes = np.diff(np.eye(len(KNOTS)), axis=0)
        pulls = np.kron(prior_pull * np.eye(len(KNOTS)) + neighbour_pull * slopes.T @ slopes, free)
        change = np.linalg.solve(self.left + pulls, self.right - self.left @ self.prior)
        columns = (self.prior + change).reshape(len(KNOTS), -1).T.round(3).tolist()
        return with_coins_welcome(dict(zip(self.names, columns, strict=True)))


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
@click.argument("table", type=click.Choice([*TABLES, "close"]))
@click.option("--generations", default=5, show_default=True)
@click.option("--games", default=400, show_default=True, help="In each generation.")
def weights(table: str, generations: int, games: int) -> None:
    """Let `hard` play itself with the weights, fit them to the results, and repeat."""
    sizes, best = TABLES.get(table, TABLES["two"]), RULES_OF_THUMB.table
    if table == "close":
        best = fitted()["two"] | {name: [0.0] * len(KNOTS) for name in CLOSE_FEATURES}
    fit, rng = Fit(Weights(best)), np.random.default_rng(WEIGHTS_SEED)
    for generation in range(generations):
        fit.fade()
        points = []
        for game in range(games):
            shaken = Weights(
                {name: (row + rng.normal(0, EXPLORATION, 1)).tolist() for name, row in best.items()}
            )
            bots = [ZooBot(LEVELS["hard"], weights=shaken)] * sizes[game % len(sizes)]
            states = states_of(bots, WEIGHTS_SEED + generation * games + game)
            fit.add(states)
            points += scores(states[-1])
        best = fit.solve()
        click.echo(f"generation {generation + 1}: mean score {np.mean(points):.2f}")
    save(fitted() | {table: best})


def positions(table: str, games: int, first_seed: int) -> Iterator[tuple[State, list[float]]]:
    """States from games of `normal` and `hard` players, each with the game's final shares of the win."""
    sizes = TABLES[table]
    for game in range(games):
        level = ("normal", "hard")[game // len(sizes) % 2]
        states = states_of([make_bot(level)] * sizes[game % len(sizes)], first_seed + game)
        result = advice.win_chances(states[-1])
        yield from ((state, result) for state in states[game % 17 : -1 : 17])


@tune.command()
@click.argument("table", type=click.Choice(list(TABLES)))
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


if __name__ == "__main__":
    tune()
