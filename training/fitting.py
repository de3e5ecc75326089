"""Fits a network to traces: TD(λ) targets and back-propagation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.network import Flags, Floats, Network, as_values, mean_of_rivals, shapes
from training.optimiser import Adam, RotatedAdam
from training.recipe import Recipe, Round, Trace


class Examples(NamedTuple):
    """Positions of one table size."""

    features: Floats
    playing: Flags | None
    targets: Floats


def new_network(recipe: Recipe, rng: np.random.Generator) -> Network:
    """Random hidden layers, and even chances everywhere."""
    sizes = shapes(recipe.features, *recipe.widths, recipe.outputs)
    network = Network(*(np.zeros(size, np.float32) for size in sizes))
    for part in (network.first, network.own, network.rival):
        part[:] = rng.normal(0, len(part) ** -0.5, part.shape)
    return network


def targets(network: Network, trace: Trace, carry: float) -> Floats:
    """For each position, a blend of the later positions' values and the result."""
    blended = np.empty((len(trace.features), *trace.result.shape), np.float32)
    values = network.values(trace.features, trace.playing)
    blended[-1] = trace.result if trace.result.any() else values[-1]
    blended[:-1] = (1 - carry) * values[1:]
    if trace.regrets is not None:
        blended += trace.regrets
    for index in range(len(blended) - 2, -1, -1):
        blended[index] += carry * blended[index + 1]
    return blended


def gradient(network: Network, batch: Examples) -> Network:
    """Of the mean loss: cross-entropy for the chances, and half the squared error for other outputs."""
    features, playing, wanted = batch
    layers = network.layers(features, playing)
    errors: Floats = (as_values(layers.outputs, playing) - wanted) / len(features)
    rows, alone, rivals, together, errors = (
        part.reshape(-1, part.shape[2]) for part in (features, *layers[:3], errors)
    )
    second = errors @ network.last.T
    second *= together > 0
    # Taking the mean of the rivals is a symmetric map, so it carries errors back as it carries units on.
    first = mean_of_rivals((second @ network.rival.T).reshape(layers.alone.shape), playing)
    first = first.reshape(alone.shape) + second @ network.own.T
    first *= alone > 0
    return Network(
        rows.T @ first,
        first.sum(axis=0),
        alone.T @ second,
        rivals.T @ second,
        second.sum(axis=0),
        together.T @ errors,
        rows.T @ errors,
    )


def log_loss(network: Network, traces: Sequence[Trace]) -> float:
    """How badly the network foretells the winners, per position of the games that have one."""
    traces = [trace for trace in traces if trace.result.any()]
    total = sum(
        -(trace.result[:, 0] * np.log(network.chances(trace.features, trace.playing) + 1e-6)).sum()
        for trace in traces
    )
    return float(total / max(1, sum(len(trace.features) for trace in traces)))


def _examples(network: Network, traces: Sequence[Trace], carry: float) -> Iterator[Examples]:
    groups = defaultdict(list)
    for trace in traces:
        groups[len(trace.result), trace.playing is None].append(trace)
    for group in groups.values():
        playing = [trace.playing for trace in group if trace.playing is not None]
        yield Examples(
            np.concatenate([trace.features for trace in group]),
            np.concatenate(playing) if playing else None,
            np.concatenate([targets(network, trace, carry) for trace in group]),
        )


def fit(
    network: Network, traces: Sequence[Trace], recipe: Recipe, plan: Round, rng: np.random.Generator
) -> Network:
    network = Network(*(part.astype(np.float32) for part in network))
    optimisers = [(RotatedAdam if recipe.rotated and part.ndim == 2 else Adam)(part) for part in network]
    shares = [traces[start :: plan.shares] for start in range(plan.shares)] * plan.passes
    steps = 0
    for done, share in enumerate(shares):
        batches = [
            (table, rows)
            for table in _examples(network, share, plan.carry)
            for size in [len(table.targets)]
            for rows in np.array_split(rng.permutation(size), size // plan.batch + 1)
        ]
        for count, index in enumerate(rng.permutation(len(batches)), 1):
            (features, playing, wanted), rows = batches[index]
            shown = features[rows].astype(np.float32)
            if recipe.augment:
                shown = recipe.augment(shown, int(rng.integers(1 << 62)))
            slopes = gradient(
                network, Examples(shown, None if playing is None else playing[rows], wanted[rows])
            )
            steps += 1
            rate = plan.rate * min(steps / 50, 1 - 0.9 * (done + count / len(batches)) / len(shares))
            for optimiser, slope in zip(optimisers, slopes, strict=True):
                optimiser.step(slope, rate, recipe.decay)
    return network
