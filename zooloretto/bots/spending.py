"""Picks the money actions that are worth weighing against drawing and taking."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.protocols import History, Seat
from zooloretto.bots.styles import Style
from zooloretto.bots.valuation import Valuation
from zooloretto.chapters import money
from zooloretto.model.zoo import COSTS
from zooloretto.moves import Move
from zooloretto.state import State

MOST_IN_A_ROW = 5
"""Money actions by one player while nobody draws or takes. It rules out the circles that Z10 allows."""

DELAY = 0.3
"""What each further action of a scheme is marked down by, since a rival may upset it first."""
FOLLOWED_UP = 6
"""How many of the best actions at each step of a scheme are tried with a further one."""


class Scheme(NamedTuple):
    """One money action, or the first of several that pay off together."""

    move: Move
    after: State
    """With the zoos and coins as the whole scheme leaves them."""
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


def _goes_back(state: State, move: Move, history: History) -> bool:
    """Whether the action only brings back a zoo that the player has had in this round."""
    zoo = state.apply(move).zoos[move.seat]
    for index in range(len(history) - 1, -1, -1):
        earlier = history[index][0]
        if earlier.round != state.round:
            break
        if earlier.zoos[move.seat] == zoo:
            return True
    return False


def _ranked(state: State, actions: Sequence[Move], valuation: Valuation) -> list[tuple[float, Move]]:
    """Each action with what it adds to the player's own zoo, best first."""
    value, zoo, coins = valuation.value, state.zoos[state.turn], state.coins[state.turn]
    now = value(zoo, coins)
    ranked = []
    for move in actions:
        after, earned = money.ACTIONS[move.verb](zoo, move, state.setup.boxed, None)
        ranked.append((value(after, coins + earned - COSTS[move.verb]) - now, move))
    return sorted(ranked, key=lambda pair: -pair[0])


def _scheme(state: State, move: Move, gain: float, valuation: Valuation, length: int) -> Scheme:
    seat = state.turn
    after = state.apply(move)._replace(turn=seat, to_act=seat)
    gains = [0.0] * len(state.zoos)
    gains[seat] = gain
    if move.verb == "buy":
        was, now = (valuation.value(at.zoos[move.seller], at.coins[move.seller]) for at in (state, after))
        gains[move.seller] = now - was
    if length > 1:
        ranked = _ranked(after, money.actions(after), valuation)[: FOLLOWED_UP if length > 2 else 1]
        sequels = [_scheme(after, then, more, valuation, length - 1) for more, then in ranked]
        best = max(sequels, key=_advantage, default=None)
        if best and _advantage(best) > DELAY:
            gains = [first + later for first, later in zip(gains, best.gains, strict=True)]
            gains[seat] -= DELAY
            after = best.after
    return Scheme(move, after, gains)


def _advantage(scheme: Scheme) -> float:
    own = scheme.gains[scheme.after.turn]
    return own - (sum(scheme.gains) - own) / (len(scheme.gains) - 1)


def schemes(
    state: State, actions: Sequence[Move], valuation: Valuation, style: Style, history: History
) -> list[Scheme]:
    if not actions or _in_a_row(history, state.turn) >= MOST_IN_A_ROW:
        return []
    ranked = _ranked(state, actions, valuation)
    if style.scheming == 1:
        ranked = [(gain, move) for gain, move in ranked if gain + style.lean(move.verb) > -style.stalling][:3]

    def appeal(scheme: Scheme) -> float:
        return _advantage(scheme) + style.lean(scheme.move.verb)

    found = [_scheme(state, move, gain, valuation, style.scheming) for gain, move in ranked]
    found = [s for s in found if appeal(s) > -style.stalling and not _goes_back(state, s.move, history)]
    return sorted(found, key=appeal, reverse=True)[: 2 if style.tuned else 1]
