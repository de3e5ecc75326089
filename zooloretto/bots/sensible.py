"""The moves that are worth a thought."""

from collections.abc import Container

from zooloretto.bots.plans import likely_places
from zooloretto.model.tiles import KIND, of_kind
from zooloretto.model.zoo import BARN, NUMBER, Zoo
from zooloretto.moves import Move
from zooloretto.state import State


def is_wasteful(zoo: Zoo, action: Move) -> bool:
    """Whether a money action spends coins where they can hardly help."""
    if action.verb == "buy":
        if action.place == BARN:
            return not of_kind(zoo.barn, KIND[action.tile])
        return action.place not in likely_places(zoo, action.tile)
    if action.verb == "swap" and action.place == BARN:
        out = zoo.enclosures[NUMBER[action.source]].animals
        return len(out) > len(of_kind(zoo.barn, action.tile)) + 1 and not of_kind(zoo.barn, KIND[out[0]])
    return False


def _is_like_an_earlier(state: State, truck: int) -> bool:
    first, spaces = state.trucks.index(state.trucks[truck]), state.setup.truck_spaces
    return first != truck and spaces[first] == spaces[truck]


def sensible_moves(state: State, hopeless: Container[Move] = ()) -> list[Move]:
    """Of trucks that are alike, the first stands for all."""
    zoo = state.zoos[state.turn]
    return [
        move
        for move in state.legal_moves()
        if move not in hopeless
        and not (_is_like_an_earlier(state, move.truck) if move.truck >= 0 else is_wasteful(zoo, move))
    ]
