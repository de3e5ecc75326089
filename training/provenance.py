"""What a file of weights records of how it was made."""

import json
import sys
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.core.chance import pick
from engine.core.game import AnyGame
from engine.core.protocols import CHANCE
from training.recipe import Recipe


def random_positions(game: AnyGame) -> list[Any]:
    """The turns of one seeded game of three, played at random."""
    rng, state, states = Random(0), game.start(3), list[Any]()
    while state.to_act is not None and len(states) < 600:
        if state.phase == "turn":
            states.append(state)
        chance = state.to_act == CHANCE
        state = state.apply(
            pick(state.chances(), rng.getrandbits(32)) if chance else rng.choice(state.legal_moves())
        )
    return states


def provenance(recipe: Recipe) -> dict[str, ArrayLike]:
    """The recipe with its self-play's constants, each feature's mean over some positions, and the seed."""
    constants = {
        name: value for name, value in vars(sys.modules[recipe.play.__module__]).items() if name.isupper()
    }
    plain = {
        name: value
        for name, value in (constants | recipe._asdict()).items()
        if type(value) in (bool, int, float, tuple, dict)
    }
    plain["rounds"] = [plan._asdict() for plan in recipe.rounds]
    return {
        "recipe": json.dumps(plain, sort_keys=True),
        "features": recipe.sample().mean(axis=(0, 1), dtype=float),
        "seed": recipe.seed,
    }


def differences(path: Path, recipe: Recipe) -> list[str]:
    """Which of the recipe, the features and the seed a file of weights was not made with."""

    def same(kept: Any, wanted: Any) -> bool:
        if np.shape(kept) != np.shape(wanted):
            return False
        # Processors round differently.
        return np.allclose(kept, wanted, atol=1e-5) if np.ndim(wanted) else bool(kept == wanted)

    with np.load(path) as arrays:
        return [name for name, wanted in provenance(recipe).items() if not same(arrays.get(name), wanted)]
