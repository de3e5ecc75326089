"""Plays one seeded game of Metropolis between bots, for the other Metropolis benchmarks."""

from engine import Bot
from engine.match import Match
from engine.record import Player
from metropolis import GAME


def play(bots: list[Bot], seed: int, max_rounds: int = 200) -> Match:
    players = [Player(name=f"CPU {seat + 1}", kind="cpu:normal") for seat in range(len(bots))]
    match = Match.new(GAME, players, {"max_rounds": max_rounds}, seed=seed, bots=dict(enumerate(bots)))
    match.run()
    if match.fault:
        raise match.fault
    return match
