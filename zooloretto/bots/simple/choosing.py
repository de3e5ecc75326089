"""The move of `easy` or `normal`.

Until a player takes a truck their zoo hardly changes, so a round comes down to who ends up with which
tiles. A move is rated by how the trucks would then be shared out, if nobody drew again.
"""

from bisect import insort
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Final, TypeAlias

from engine.core.chance import seeded_number
from engine.core.protocols import History, Seat
from zooloretto import moves
from zooloretto.bots.circles import goes_back, has_spent_enough
from zooloretto.bots.plans import Plan, likely_places, plans
from zooloretto.bots.simple.appraisal import Appraisal, appraisal_for
from zooloretto.bots.simple.outlook import outlook_of
from zooloretto.bots.simple.valuation import Valuation, valuation_for
from zooloretto.bots.styles import Style
from zooloretto.chapters import money
from zooloretto.model.tiles import Tiles, plus
from zooloretto.moves import Move
from zooloretto.state import State

Truck: TypeAlias = tuple[int, Tiles]
"""Its free spaces, and its tiles."""

HOPE_NEXT, HOPE_LATER, HOPE_LAST = 0.26, 0.78, 1.3
"""What a truck's free space is worth to the next player to act, to those after, and to the last."""
PAID_ACTIONS: Final = 3
"""How many of the money actions that help its zoo most a player looks at closely."""


def choose(state: State, style: Style, seed: int, history: History) -> Move:
    seat = state.turn
    if state.phase == "place":
        return moves.place(seat, *_best_plan(state, style, history).steps[0])
    legal = state.legal_moves()
    if len(legal) == 1:
        return legal[0]
    valuation = _valuation(state, style, history)
    free = [move for move in legal if move.verb not in money.ACTIONS]
    paid = _best_paid(state, legal[len(free) :], valuation, style, history)
    if len(free) == 1 and not paid:
        return free[0]
    ratings = _ratings(state, free, paid, valuation, style.rivalry / (len(state.zoos) - 1))
    if style.leanings or style.doubt:
        whim = Random(seeded_number(seed, seat, state.bag.hex(), state.coins))
        for move in ratings:
            ratings[move] += style.lean(move.verb) + style.doubt * (2 * whim.random() - 1)
    return max(ratings, key=ratings.__getitem__)


def _valuation(state: State, style: Style, history: History) -> Valuation:
    outlook = outlook_of(state, history)
    return valuation_for(
        outlook._replace(rounds=style.foresight) if outlook.rounds > style.foresight else outlook
    )


def _best_plan(state: State, style: Style, history: History) -> Plan:
    ways = plans(state.zoos[state.turn], state.hand, state.setup.boxed, likely_places)
    if len(ways) == 1:
        return ways[0]
    value, coins = _valuation(state, style, history).value, state.coins[state.turn]
    return max(ways, key=lambda plan: value(plan.zoo, coins + plan.earned))


Paid: TypeAlias = tuple[Move, State, float, float]
"""A money action, the state after it, and what it adds to the player's zoo and to a seller's."""


def _best_paid(
    state: State, actions: Sequence[Move], valuation: Valuation, style: Style, history: History
) -> Paid | None:
    if not actions:
        return None
    value, own = valuation.value, appraisal_for(valuation, state.zoos[state.turn], state.coins[state.turn])
    gains = {move: gain for move in actions if (gain := own.of_action(move)) + style.lean(move.verb) > 0}
    if not gains or has_spent_enough(history, state.turn):
        return None
    best, most = None, 0.0
    for move in sorted(gains, key=gains.__getitem__, reverse=True)[:PAID_ACTIONS]:
        after, sellers = state.apply(move), 0.0
        if move.verb == "buy":
            was, left = (value(at.zoos[move.seller], at.coins[move.seller]) for at in (state, after))
            sellers = left - was
        appeal = gains[move] - sellers / (len(state.zoos) - 1) + style.lean(move.verb)
        if appeal > most and not goes_back(state, move, history):
            best, most = (move, after, gains[move], sellers), appeal
    return best


@lru_cache(maxsize=4096)
def _seats_in(took: tuple[int | None, ...], turn: Seat) -> list[Seat]:
    """The players still in the round, from the one whose turn it is."""
    return [seat for seat in (*range(turn, len(took)), *range(turn)) if took[seat] is None]


def _ratings(
    state: State, free: Sequence[Move], paid: Paid | None, valuation: Valuation, rivalry: float
) -> dict[Move, float]:
    """In points: the player's own gain, less `rivalry` for each point that a rival gains."""
    seats, spaces = _seats_in(state.took, state.turn), state.setup.truck_spaces
    own, *rivals = [appraisal_for(valuation, state.zoos[seat], state.coins[seat]) for seat in seats]
    trucks = {n: (spaces[n] - len(tiles), tiles) for n, tiles in enumerate(state.trucks) if tiles is not None}

    def passing(left: list[Truck], takers: list[Appraisal]) -> float:
        *others, mine = _share_out(left, takers, rivalry)
        return mine - rivalry * sum(others)

    middle = sorted(trucks.values())
    ratings: dict[Move, float] = {}
    by_truck: dict[Truck, float] = {}
    for move in free:
        if move.verb == "draw":
            ratings[move] = passing(middle.copy(), [*rivals, own])
            continue
        room, tiles = truck = trucks[move.truck]
        if truck not in by_truck:
            rest = middle.copy()
            rest.remove(truck)
            if move.verb == "take":
                by_truck[truck] = own[tiles] - rivalry * sum(_share_out(rest, rivals, rivalry))
            else:
                insort(rest, (room - 1, plus(tiles, *state.hand)))
                by_truck[truck] = passing(rest, [*rivals, own])
        ratings[move] = by_truck[truck]
    if paid:
        move, after, gain, sellers = paid
        takers = [appraisal_for(valuation, after.zoos[s], after.coins[s]) for s in (*seats[1:], seats[0])]
        ratings[move] = gain - rivalry * sellers + passing(middle.copy(), takers)
    return ratings


def _share_out(trucks: list[Truck], takers: Sequence[Appraisal], rivalry: float) -> list[float]:
    """What each gains if they pick in turn, with some hope for the free spaces. It uses up `trucks`."""
    if not takers:
        return []
    gains, hope, last = [], HOPE_NEXT, takers[-1]
    for taker in takers[:-1]:
        own = [taker[tiles] + room * hope for room, tiles in trucks]
        pick = own.index(max(own))
        if len(takers) == 2:  # With one rival left, it may pay to take the truck that they want.
            theirs = [last[tiles] + room * HOPE_LAST for room, tiles in trucks]
            second, best = sorted(theirs)[-2:]
            if own[coveted := theirs.index(best)] + rivalry * (best - second) > own[pick]:
                pick = coveted
        gains.append(own[pick])
        del trucks[pick]
        hope = HOPE_LATER
    gains.append(max([last[tiles] + room * HOPE_LAST for room, tiles in trucks]))
    return gains
