"""Keeps a CPU from buying and swapping in the circles that Z10 allows."""

from engine.core.protocols import History, Seat
from zooloretto.chapters import money
from zooloretto.moves import Move
from zooloretto.state import State

MOST_IN_A_ROW = 5
"""Money actions by one player while nobody draws or takes."""


def has_spent_enough(history: History, seat: Seat) -> bool:
    count = 0
    for index in range(len(history) - 1, -1, -1):
        move = history[index][1]
        if move.verb not in money.ACTIONS or count == MOST_IN_A_ROW:
            break
        count += move.seat == seat
    return count == MOST_IN_A_ROW


def goes_back(state: State, move: Move, history: History) -> bool:
    """Whether a money action only brings back a zoo that the player has had in this round."""
    zoo, _ = money.ACTIONS[move.verb](state.zoos[move.seat], move, state.setup.boxed, None)
    for index in range(len(history) - 1, -1, -1):
        earlier = history[index][0]
        if earlier.round != state.round:
            break
        if earlier.zoos[move.seat] == zoo:
            return True
    return False
