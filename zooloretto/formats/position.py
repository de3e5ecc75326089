"""Writes a state as plain JSON data."""

from typing import Any

from engine.core.protocols import Seat
from zooloretto.chapters import rounds, scoring
from zooloretto.model.tiles import BAG_TILES
from zooloretto.state import State


def taken_by(state: State) -> list[Seat | None]:
    """For each truck, who took it; None if nobody has, or if the position read in did not say."""
    return [state.took.index(truck) if truck in state.took else None for truck in range(len(state.trucks))]


def write(state: State) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "round": state.round,
        "trucks": [None if tiles is None else list(tiles) for tiles in state.trucks],
        "taken_by": taken_by(state),
        "zoos": [
            {
                "coins": coins,
                "done": took is not None,
                "barn": list(zoo.barn),
                "enclosures": [
                    {"animals": list(e.animals), "stalls": list(e.stalls)} for e in zoo.enclosures
                ],
            }
            for zoo, coins, took in zip(state.zoos, state.coins, state.took, strict=True)
        ],
        "bag": {tile: count for tile, count in zip(BAG_TILES, state.bag, strict=True) if count},
        "phase": state.phase,
        "to_act": state.to_act,
        "hand": list(state.hand),
        "last_round": rounds.is_last_round(state),
        "scores": list(scoring.scores(state)),
        "winners": list(state.winners),
    }
