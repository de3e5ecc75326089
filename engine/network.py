"""A small value network: each seat's chance of winning, at a table of any size.

Every seat is described by the same features and goes through the same weights. The first layer sees a
seat alone, and the second sees it beside the mean of its rivals. `training/` fits the weights.

This module imports numpy, which is slow to load, so import it only where a value is needed.
"""

from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from engine.core.errors import BadWeights, GameError
from engine.core.phrases import N_

Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]

DECIMALS: Final = 8
"""Processors differ in the last bits of a sum. Rounded, equal positions tie and seeded games repeat."""

# The batches are too small to gain from threads, and the arena's processes would fight over the cores.
threadpool_limits(1, user_api="blas")


class Layers(NamedTuple):
    """What a batch makes of each layer, as (position, seat, unit)."""

    alone: Floats
    rivals: Floats
    together: Floats
    outputs: Floats


class Network(NamedTuple):
    """`features` is always (position, seat, feature). `playing` is (position, seat), or None for all."""

    first: Floats
    first_bias: Floats
    own: Floats
    rival: Floats
    second_bias: Floats
    last: Floats
    direct: Floats
    """From the features straight to the outputs."""

    def chances(self, features: Floats, playing: Flags | None = None) -> Floats:
        """(position, seat): the chance of winning. It adds up to 1 over the seats that are playing."""
        return self.values(features, playing)[..., 0]

    def values(self, features: Floats, playing: Flags | None = None) -> Floats:
        """(position, seat, output): the chance of winning, then whatever else the game has it foretell."""
        return as_values(self.layers(features, playing).outputs, playing).round(DECIMALS)

    def layers(self, features: Floats, playing: Flags | None = None) -> Layers:
        shape = (*features.shape[:2], -1)
        rows = features.reshape(-1, features.shape[2]).astype(self.first.dtype, copy=False)
        alone = rows @ self.first
        alone += self.first_bias
        np.maximum(alone, 0, out=alone)
        rivals = mean_of_rivals(alone.reshape(shape), playing)
        together = alone @ self.own
        together += rivals.reshape(alone.shape) @ self.rival
        together += self.second_bias
        np.maximum(together, 0, out=together)
        outputs = together @ self.last + rows @ self.direct
        return Layers(alone.reshape(shape), rivals, together.reshape(shape), outputs.reshape(shape))


@cache
def _rivals_shares(seats: int, dtype: np.dtype[Any]) -> Floats:
    shares: Floats = (1 - np.eye(seats, dtype=dtype)) / (seats - 1)
    return shares


def mean_of_rivals(units: Floats, playing: Flags | None) -> Floats:
    """For each seat, the mean over the other seats that are playing."""
    if playing is None:
        return _rivals_shares(units.shape[1], units.dtype) @ units
    weights = playing[..., None].astype(units.dtype)
    units = units * weights
    others: Floats = units.sum(axis=1, keepdims=True) - units
    others *= weights / np.maximum(weights.sum(axis=1, keepdims=True) - 1, 1)
    return others


def as_values(outputs: Floats, playing: Flags | None) -> Floats:
    """The first output as chances, and each of the others as a lead over the table's mean."""
    if playing is None:
        values: Floats = outputs - outputs.mean(axis=1, keepdims=True)
        logits = outputs[..., 0]
    else:
        weights = playing[..., None].astype(outputs.dtype)
        mean = (outputs * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
        values = (outputs - mean) * weights
        logits = np.where(playing, outputs[..., 0], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    values[..., 0] = odds / odds.sum(axis=1, keepdims=True)
    return values


def shapes(features: int, width: int, second_width: int, outputs: int) -> list[tuple[int, ...]]:
    """Of a network's fields, in order."""
    return [
        (features, width),
        (width,),
        (width, second_width),
        (width, second_width),
        (second_width,),
        (second_width, outputs),
        (features, outputs),
    ]


def read_network(path: Path, features: int) -> Network:
    """The weights in a file, which must be for this many features."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            network = Network(*(arrays[name].astype(np.float64) for name in Network._fields))
        expected = shapes(features, len(network.first_bias), *network.last.shape)
        if [part.shape for part in network] == expected and all(np.isfinite(part).all() for part in network):
            return network
    except FileNotFoundError:
        missing = GameError(N_("The CPUs' weights are missing. Install Meeple again."))
        raise BadWeights.at(path, missing) from None
    except (OSError, ValueError, TypeError, KeyError, EOFError, RuntimeError, BadZipFile):
        pass
    raise BadWeights.at(path, GameError(N_("The CPUs' weights are damaged. Install Meeple again.")))


shipped_network = cache(read_network)
"""`read_network`, once for each of the package's own files."""
