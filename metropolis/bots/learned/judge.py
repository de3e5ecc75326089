"""The one estimate behind `hard`, `expert`, the hints and `win_chances`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from engine.network import DECIMALS, Floats, Network, shipped_network
from metropolis.bots.learned.boards import Boards, boards_of
from metropolis.bots.learned.features import FEATURES, features, others
from metropolis.model.assets import worths
from metropolis.state import State

WEIGHTS = Path(__file__).with_name("weights.npz")
CERTAIN = 40.0
"""The log odds of a game that has been won."""
FAINT_HOPE = 0.01
"""The odds that all the worth at the table counts for, beside a seat's odds of winning."""


class Judge:
    """Gives log odds of winning, in which a step counts alike for the leader and for a seat far behind."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def odds(self, boards: Boards) -> Floats:
        """(board, price, seat)"""
        shown, playing = features(boards), boards.playing
        shape = shown.shape[:3]
        if playing is not None:
            playing = np.broadcast_to(playing[:, None], shape).reshape(-1, shape[2])
        scores = self.network.layers(shown.reshape(-1, *shown.shape[2:]), playing).outputs[..., 0]
        if playing is not None:
            scores = np.where(playing, scores, -np.inf)
        weights = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -CERTAIN))
        odds: Floats = np.log(weights / (weights @ others(shape[2])))
        return odds.round(DECIMALS).reshape(shape)

    def odds_in(self, states: Sequence[State]) -> Floats:
        """(state, seat), for states of one game."""
        running = [index for index, state in enumerate(states) if state.phase != "over"]
        odds = np.full((len(states), len(states[0].cash)), -CERTAIN)
        if running:
            odds[running] = self.odds(boards_of([states[index] for index in running]))[:, 0]
        for index, state in enumerate(states):
            if winners := state.winners:
                odds[index, winners] = CERTAIN if len(winners) == 1 else -np.log(len(winners) - 1)
        return odds

    def prospects(self, states: Sequence[State]) -> Floats:
        """(state, seat): the log odds. Where they are too small to compare, staying in and worth count."""
        held = np.array([worths(state) for state in states], float)
        shares = held / np.maximum(held.sum(axis=1, keepdims=True), 1)
        prospects: Floats = np.log(np.exp(self.odds_in(states)) + FAINT_HOPE * shares)
        return prospects.round(DECIMALS)

    def chances(self, states: Sequence[State]) -> Floats:
        """(state, seat)"""
        chances: Floats = 1 / (1 + np.exp(-self.odds_in(states)))
        return chances.round(DECIMALS)


@cache
def shipped_judge() -> Judge:
    return Judge(shipped_network(WEIGHTS, FEATURES))
