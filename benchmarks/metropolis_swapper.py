"""A bot that is built to cheat `expert`, with a value network of its own.

It plays by rules of thumb, but offers whichever swap of groups its network likes best, at the very price
at which the other side would just accept.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from engine import Bot, Seat
from engine.arena.pool import LocalPool, all_cores
from engine.network import Network
from metropolis import GAME, State
from metropolis.bots.learned.dealing import gains, group_swaps
from metropolis.bots.learned.judge import Judge
from metropolis.bots.learned.player import LearnedCpu
from metropolis.bots.memory import Refusals
from metropolis.bots.simple.player import SimpleCpu
from metropolis.bots.styles import EXPERT, SEASONED
from metropolis.bots.swaps import ROUND_PRICE, Deal, Swap, affordable, best_legal_offer, even_price
from metropolis.moves import Offer
from training.metropolis import RECIPE, play, play_game
from training.recipe import Round, Trace
from training.rounds import train

OWN_SEED = 1 << 50
"""So that it shares no game with the shipped network."""
SWAPS_PRICED = 5
LEAST_GAIN = 0.03


class Swapper(SimpleCpu):
    def __init__(self, network: Network, seed: int = 0) -> None:
        super().__init__(SEASONED, seed)
        self.judge, self.victim = Judge(network), LearnedCpu(EXPERT)

    def best_offer(
        self, state: State, seat: Seat, partners: Sequence[Seat], refusals: Refusals
    ) -> Offer | None:
        if not (swaps := [*group_swaps(state, seat, partners, early=True)]):
            return None
        even = np.array([[even_price(state, swap)] for swap in swaps], float)
        promise = gains(self.judge, state, swaps, even)[0] + gains(self.victim.judge, state, swaps, even)[1]
        deals = [self._priced(state, swaps[row]) for row in np.argsort(-promise[:, 0])[:SWAPS_PRICED]]
        return best_legal_offer(state, [deal for deal in deals if deal and deal.gain > LEAST_GAIN])

    def _priced(self, state: State, swap: Swap) -> Deal | None:
        low, high = (-int(price) for price in affordable(state, swap, 0, 0))
        rough = self.victim.most_paid(state, swap.turned(), range(high, low + 1, 10 * ROUND_PRICE))
        if rough is None:
            return None
        fine = range(rough, min(rough + 10 * ROUND_PRICE, low + 1), ROUND_PRICE)
        price = -(self.victim.most_paid(state, swap.turned(), fine) or rough)
        return Deal(gains(self.judge, state, [swap], np.array([[price]], float))[0].item(), swap, price)


def _play(network: Network | None, number: int, seeds: Sequence[int]) -> list[Trace]:
    """It learns the game from quick games, and then `expert` from games against three of them."""
    if network is None:
        return play(None, 0, seeds)
    traces = []
    for rng in map(Random, seeds):
        bots: list[Bot] = [Swapper(network), *(LearnedCpu(EXPERT) for _ in range(3))]
        rng.shuffle(bots)
        traces += play_game(Judge(network), rng, bots, GAME.start(4))
    return traces


def fresh_network(scale: float, jobs: int | None) -> Network:
    quick, against_experts = (max(1, round(games * scale)) for games in (3000, 100))
    rounds = [
        Round(games=quick, passes=4, rate=3e-3, carry=0.85, shares=12),
        Round(games=against_experts, passes=2, rate=1.2e-3, carry=0.8, shares=12),
    ]
    with TemporaryDirectory() as folder, LocalPool(jobs or all_cores()) as pool:
        return train(RECIPE._replace(rounds=rounds, play=_play, seed=OWN_SEED), Path(folder), pool, print)
