"""Entrants for Pig that misbehave. Workers import them, so they stand at module level."""

import os
import time

from engine.arena import Entrant
from engine.core.bots import RandomBot


class Faulty(RandomBot):
    """Plays at random until the pot holds something."""

    def __init__(self, game, seed):
        super().__init__(seed)
        self.game = game

    def choose(self, state, seat, history):
        return self.misbehave(seat) if state.pot else super().choose(state, seat, history)


class Raises(Faulty):
    def misbehave(self, seat):
        return 1 / 0


class Exits(Faulty):
    def misbehave(self, seat):
        raise SystemExit(3)


class Silent(Faulty):
    def misbehave(self, seat):
        return None


class Cheats(Faulty):
    def misbehave(self, seat):
        return self.game.parse("* die 6")


class Dies(Faulty):
    def misbehave(self, seat):
        os._exit(1)


class Hangs(Faulty):
    def misbehave(self, seat):
        time.sleep(600)


class CannotStart(Faulty):
    def __init__(self, game, seed):
        raise RuntimeError("no weights")


def entrant(kind):
    return Entrant(kind.__name__, kind)


def last_round(match):
    return match.state.round
