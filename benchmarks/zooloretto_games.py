"""Plays one seeded game of Zooloretto between bots, for the tuning script."""

from collections.abc import Sequence

from engine import CHANCE, Bot
from engine.chance import pick, seeded_number
from zooloretto import GAME, State


def states_of(bots: Sequence[Bot], seed: int) -> list[State]:
    """Every state of the game, from the first to the last."""
    state = GAME.start(len(bots))
    history = []
    drawn = 0
    while (seat := state.to_act) is not None:
        if seat == CHANCE:
            move = pick(state.chances(), seeded_number(seed, "tile", drawn))
            drawn += 1
        else:
            move = bots[seat].choose(state, seat, history)
        history.append((state, move))
        state = state.apply(move)
    return [*(earlier for earlier, _ in history), state]
