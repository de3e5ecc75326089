"""Picks the money actions that are worth weighing against drawing and taking."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.protocols import History, Seat
from zooloretto import money
from zooloretto.bots.styles import Style
from zooloretto.bots.valuation import Valuation
from zooloretto.moves import Move
from zooloretto.state import State
from zooloretto.zoo import COSTS

MOST_IN_A_ROW = 5
"""Money actions by one player while nobody draws or takes. It rules out the circles that Z10 allows."""


class Purchase(NamedTuple):
    move: Move
    after: State
    gains: list[float]
    """In each zoo's value: a seller's changes too."""


def _in_a_row(history: History, seat: Seat) -> int:
    count = 0
    for index in range(len(history) - 1, -1, -1):
        move = history[index][1]
        if move.verb not in money.ACTIONS or count == MOST_IN_A_ROW:
            break
        count += move.seat == seat
    return count


def purchases(
    state: State, actions: Sequence[Move], valuation: Valuation, style: Style, history: History
) -> list[Purchase]:
    seat = state.turn
    if not actions or _in_a_row(history, seat) >= MOST_IN_A_ROW:
        return []
    value, zoo, coins = valuation.value, state.zoos[seat], state.coins[seat]
    now = value(zoo, coins)
    rated = []
    for move in actions:
        after, earned = money.ACTIONS[move.verb](zoo, move, state.setup.boxed, None)
        gain = value(after, coins + earned - COSTS[move.verb]) - now
        if gain + style.spending > -SLACK[len(style.depths) > 1]:
            rated.append((gain, move))
    rated.sort(key=lambda pair: -pair[0])
    found = []
    for gain, move in rated[: 1 + style.tuned]:
        later = state.apply(move)
        gains = [0.0] * len(state.zoos)
        gains[seat] = gain
        if move.verb == "buy":
            seller = move.seller
            gains[seller] = value(later.zoos[seller], later.coins[seller])
            gains[seller] -= value(state.zoos[seller], state.coins[seller])
        found.append(Purchase(move, later, gains))
    return found


SLACK = [0.0, 0.3]
