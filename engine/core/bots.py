"""Bots by level, and the random bot that every game gets."""

from math import ceil, floor

from engine.core.chance import seeded_number
from engine.core.dial import LapsingBot
from engine.core.errors import BadSetup
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.core.protocols import Bot, History, Move, Seat, State

TEMPERAMENTS = ("steady", "cautious", "bold", "dealer", "stubborn")
"""Leanings that a character gives a CPU, apart from its level. `steady` is no leaning."""


class RandomBot:
    """Picks evenly among the listed moves, and never acts out of turn."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        moves = state.legal_moves()
        if len(moves) == 1:
            return moves[0]
        # Callers may pass no history, and the choice must still change as the game goes on.
        moment = len(history) or state.position()
        return moves[seeded_number(self.seed, seat, moment) % len(moves)]


def check_level(game: AnyGame, level: str) -> str:
    name = level.strip().lower()
    if not game.has_level(name):
        raise BadSetup(
            N_("There is no level called {level:quoted}. The levels are: {known:list}."),
            level=level,
            known=[*game.levels, *game.rungs[:-1]],
        )
    return name


def load_bot(game: AnyGame, level: str, seed: int = 0, temperament: str | None = None) -> Bot:
    name = check_level(game, level)
    if temperament is not None and temperament not in TEMPERAMENTS:
        raise BadSetup(
            N_("There is no temperament called {name:quoted}. The temperaments are: {known:list}."),
            name=temperament,
            known=TEMPERAMENTS,
        )
    if name not in game.levels:
        return dialled_bot(game, game.rung_settings[game.rungs.index(name)], seed, temperament)
    return RandomBot(seed) if name == "random" else game.make_bot(name, seed, temperament)


def dialled_bot(game: AnyGame, setting: float, seed: int = 0, temperament: str | None = None) -> Bot:
    """At 2.25, it plays a quarter of the turns as `game.dial[3]` and the rest as `game.dial[2]`."""
    weaker, stronger = (game.make_bot(game.dial[end(setting)], seed, temperament) for end in (floor, ceil))
    return LapsingBot(stronger, weaker, ceil(setting) - setting, seed)
