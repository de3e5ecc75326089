"""Zooloretto's self-play. Many games go in step, so that the network gets large batches.

A player looks one move ahead. A draw is valued before its tile is seen, which the network learns too.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.core.chance import pick
from engine.network import Floats, Network, shapes
from training.provenance import random_positions
from training.recipe import Recipe, Round, Trace
from zooloretto.bots.learned.candidates import Candidate, Candidates
from zooloretto.bots.learned.features import FEATURES, features
from zooloretto.bots.learned.value import WEIGHTS, result, utilities, with_results
from zooloretto.chapters import money
from zooloretto.game import GAME
from zooloretto.model.tiles import END_PILE

TABLES = (4, 2, 2, 2, 3, 2, 4, 2, 2, 5, 2, 2, 3, 2, 4, 2)
"""The table sizes, which take turns by `IN_STEP` games."""
IN_STEP = 50
BOXED, SHORT, LOPSIDED = 0.1, 0.12, 0.12
"""The shares of games with the boxed rules, with tiles left out, and with odd purses and a careless seat."""
MISTAKES, CARELESS = 0.02, 0.2
"""The shares of moves made at random, since people reach positions that CPUs do not."""
WHIM = 0.012
"""How far the other moves are misjudged, in chance of winning, so that close seconds are tried too."""
MOST_PAID_IN_A_ROW = 12


def thinned(bag: bytes, rng: Random) -> bytes:
    tiles = rng.sample(range(len(bag)), rng.randrange(2 * END_PILE, sum(bag)), counts=bag)
    return bytes(map(tiles.count, range(len(bag))))


class Game:
    def __init__(self, players: int, seed: int) -> None:
        self.rng = rng = Random(seed)
        self.state = GAME.start(players, {"boxed": True} if rng.random() < BOXED else None)
        self.mistakes = [MISTAKES] * players
        if rng.random() < SHORT:
            self.state = self.state._replace(bag=thinned(self.state.bag, rng))
        if rng.random() < LOPSIDED:
            self.state = self.state._replace(coins=tuple(rng.choices(range(9), k=players)))
            self.mistakes[rng.randrange(players)] = CARELESS
        self.positions: list[Floats] = [features([self.state])[0]]
        self.regrets: dict[int, Floats] = {}
        self.paid_in_a_row = 0
        self.lister = Candidates()

    def candidates(self) -> list[Candidate]:
        if self.state.phase == "tile":
            self.state = self.state.apply(pick(self.state.chances(), self.rng.getrandbits(32)))
        found = self.lister.of(self.state)
        if self.paid_in_a_row >= MOST_PAID_IN_A_ROW:
            return [(move, after) for move, after in found if move.verb not in money.ACTIONS]
        return found

    def choose(self, found: list[Candidate], shown: Floats, rated: Floats, whims: Floats) -> None:
        own = utilities(rated)[:, self.state.turn]
        self.lister.note(self.state, [move for move, _ in found], own.tolist())
        best, chosen = int(own.argmax()), int((own + whims).argmax())
        if self.rng.random() < self.mistakes[self.state.turn]:
            chosen = self.rng.randrange(len(found))
        if chosen != best:
            self.regrets[len(self.positions) - 1] = rated[best] - rated[chosen]
        move, self.state = found[chosen]
        if self.state.to_act is not None:
            self.positions.append(shown[chosen].copy())
        self.paid_in_a_row = self.paid_in_a_row + 1 if move.verb in money.ACTIONS else 0

    def trace(self) -> Trace:
        end = result(self.state)
        regrets = np.zeros((len(self.positions), *end.shape), np.float32)
        for index, regret in self.regrets.items():
            regrets[index] = regret
        return Trace(np.array(self.positions, np.float16), end, regrets=regrets)


def by_score() -> Network:
    """To begin with, a position is worth its lead in points, which is the first feature."""
    network = Network(*(np.zeros(shape, np.float32) for shape in shapes(FEATURES, 1, 1, 2)))
    network.direct[0] = 1
    return network


def play_in_step(network: Network, players: int, seeds: Sequence[int]) -> list[Trace]:
    games = [Game(players, seed) for seed in seeds]
    rng = np.random.default_rng(seeds[0])
    while going := [game for game in games if game.state.to_act is not None]:
        choices = [game.candidates() for game in going]
        afters = [after for found in choices for _, after in found]
        shown = features(afters)
        rated, whims = with_results(network.values(shown), afters), rng.normal(0, WHIM, len(afters))
        start = 0
        for game, found in zip(going, choices, strict=True):
            part = slice(start, start + len(found))
            game.choose(found, shown[part], rated[part], whims[part])
            start = part.stop
    return [game.trace() for game in games]


def play(network: Network | None, number: int, seeds: Sequence[int]) -> list[Trace]:
    traces = []
    for start in range(0, len(seeds), IN_STEP):
        players = TABLES[seeds[start] // IN_STEP % len(TABLES)]
        traces += play_in_step(network or by_score(), players, seeds[start : start + IN_STEP])
    return traces


def sample() -> Floats:
    return features(random_positions(GAME))


RECIPE = Recipe(
    weights=WEIGHTS,
    features=FEATURES,
    widths=(128, 64),
    outputs=2,
    rounds=[
        *[Round(400, window=1, passes=2, rate=8e-3, carry=0.95, shares=2)] * 2,
        *[Round(800, window=1, passes=1, rate=6e-3, carry=0.9, shares=4)] * 6,
        *[Round(1600, window=1, passes=1, rate=4e-3, carry=0.8, shares=4, batch=512)] * 10,
        *[Round(3200, window=1, passes=1, rate=2.5e-3, carry=0.7, shares=4, batch=1024)] * 11,
        Round(6400, window=1, passes=1, rate=1.5e-3, carry=0.65, shares=8, batch=1024),
        Round(6400, window=2, passes=1, rate=8e-4, carry=0.6, shares=8, batch=1024),
        Round(6400, window=2, passes=1, rate=3e-4, carry=0.6, shares=8, batch=1024),
    ],
    play=play,
    sample=sample,
    games_per_task=100,
    rotated=True,
)
