"""What a player can make of a decision: each move with the position that it leads to."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from zooloretto import moves
from zooloretto.chapters import rounds
from zooloretto.chapters.placing import places_for, put
from zooloretto.chapters.referee import EFFECTS
from zooloretto.model.tiles import ANIMALS, KIND, Tile, Tiles, minus
from zooloretto.model.zoo import BARN, Place, Zoo
from zooloretto.moves import Move
from zooloretto.state import State

Candidate: TypeAlias = tuple[Move, State]
Places: TypeAlias = Callable[[Zoo, Tile], list[Place]]


class Plan(NamedTuple):
    """A way to place a hand."""

    steps: tuple[tuple[Tile, Place], ...]
    zoo: Zoo
    earned: int


def likely_places(zoo: Zoo, tile: Tile) -> list[Place]:
    """An animal goes with its own species if there is room, and a stall on a stall space."""
    if tile in ANIMALS:
        kind = KIND[tile]
        own = [home.place for home in zoo.enclosures if home.room and home.species == kind]
        return own or places_for(zoo, tile)
    return [home.place for home in zoo.enclosures if home.stall_room] or [BARN]


@lru_cache(maxsize=2048)
def plans(zoo: Zoo, hand: Tiles, boxed: bool, places: Places) -> list[Plan]:
    """One plan for each zoo that the hand can make: the one that earns most."""
    if not hand:
        return [Plan((), zoo, 0)]
    found: dict[Zoo, Plan] = {}
    # Order matters only among animals of one species, and those are neighbours in a hand.
    for tile in dict.fromkeys([tile for tile in hand if KIND[tile] == KIND[hand[0]]]):
        rest = minus(hand, tile)
        for place in places(zoo, tile):
            after, coins = put(zoo, tile, place, boxed)
            for steps, end, earned in plans(after, rest, boxed, places) if rest else [((), after, 0)]:
                if end not in found or found[end].earned < coins + earned:
                    found[end] = Plan(((tile, place), *steps), end, coins + earned)
    return list(found.values())


def placed(state: State, places: Places) -> list[tuple[Plan, State]]:
    """In the phase `place`: each plan, and the position once it is carried out."""
    seat, zoos, coins = state.turn, list(state.zoos), list(state.coins)
    found = []
    for plan in plans(zoos[seat], state.hand, state.setup.boxed, places):
        zoos[seat], coins[seat] = plan.zoo, state.coins[seat] + plan.earned
        found.append((plan, rounds.end_turn(state, state.trucks, state.took, tuple(zoos), tuple(coins), None)))
    return found


def _is_idle(state: State, move: Move) -> bool:
    """Whether the move pays to put a tile where it can hardly help."""
    if move.verb == "buy" and move.place == BARN:
        kind = KIND[move.tile]
        return all(KIND[tile] != kind for tile in state.zoos[move.seat].barn)
    return move.verb == "buy" and move.place not in likely_places(state.zoos[move.seat], move.tile)


def outcomes(state: State, move: Move, places: Places = likely_places) -> list[State]:
    """Where a legal move leads, once the hand is placed: a state in the phase `turn`, `tile` or `over`."""
    after = EFFECTS[move.verb](state, move, None)
    return [end for _, end in placed(after, places)] if after.phase == "place" else [after]


def candidates(state: State) -> list[Candidate]:
    """The moves worth a thought. One that leaves a hand comes once for each way of placing it."""
    if state.phase == "place":
        return [(moves.place(state.turn, *plan.steps[0]), end) for plan, end in placed(state, places_for)]
    found = []
    for move in state.legal_moves():
        if move.verb == "take":
            found += [(move, end) for end in outcomes(state, move)]
        elif not _is_idle(state, move):
            found.append((move, EFFECTS[move.verb](state, move, None)))
    return found
