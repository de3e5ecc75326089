"""Play, fit, play again. Every task's games and every round's network are kept, so a run resumes."""

import gc
import io
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from engine.network import Network, read_network
from training.fitting import fit, log_loss, new_network
from training.provenance import differences, provenance
from training.recipe import Recipe, Trace

SEEDS_PER_ROUND = 1 << 24


class OtherRecipe(Exception):
    """A folder holds rounds that today's recipe would not make."""


def write_arrays(path: Path, arrays: Mapping[str, ArrayLike]) -> None:
    """Whole or not at all."""
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, **arrays)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content.getbuffer())
    partial.replace(path)


def write_network(path: Path, network: Network, recipe: Recipe) -> None:
    parts = {name: part.astype(np.float32) for name, part in network._asdict().items()}
    write_arrays(path, {**parts, **provenance(recipe)})


def _write_traces(path: Path, traces: Sequence[Trace]) -> None:
    arrays: dict[str, ArrayLike] = {}
    for index, trace in enumerate(traces):
        arrays[f"features {index}"] = trace.features.astype(np.float16)
        arrays[f"result {index}"] = trace.result.astype(np.float32)
        for name, values in (("playing", trace.playing), ("regrets", trace.regrets)):
            if values is not None:
                arrays[f"{name} {index}"] = values
    write_arrays(path, arrays)


def read_traces(folder: Path, number: int) -> list[Trace]:
    """The games of a round."""
    traces = []
    for path in sorted(folder.glob(f"games-{number:03}-*.npz")):
        with np.load(path) as arrays:
            count = sum(name.startswith("result") for name in arrays)
            traces += [Trace(*(arrays.get(f"{name} {n}") for name in Trace._fields)) for n in range(count)]
    return traces


def _task(recipe: Recipe, network: Network | None, number: int, seeds: Sequence[int]) -> list[Trace]:
    # States make no cycles, and looking for some would take a tenth of the time.
    gc.disable()
    try:
        return recipe.play(network, number, seeds)
    finally:
        gc.enable()


def _play(recipe: Recipe, network: Network | None, number: int, folder: Path, executor: Executor) -> None:
    first = recipe.seed + number * SEEDS_PER_ROUND
    seeds = range(first, first + recipe.rounds[number].games)
    tasks = {}
    for start in range(0, len(seeds), recipe.games_per_task):
        path = folder / f"games-{number:03}-{start:07}.npz"
        if not path.exists():
            share = seeds[start : start + recipe.games_per_task]
            tasks[executor.submit(_task, recipe, network, number, share)] = path
    for task in as_completed(tasks):
        _write_traces(tasks.pop(task), task.result())


def train(recipe: Recipe, folder: Path, executor: Executor, report: Callable[[str], None]) -> Network:
    """Go through the rounds that `folder` does not hold yet, and return the last network."""
    folder.mkdir(parents=True, exist_ok=True)
    network = None
    for number, plan in enumerate(recipe.rounds):
        path = folder / f"network-{number:03}.npz"
        so_far = recipe._replace(rounds=recipe.rounds[: number + 1])
        if not path.exists():
            _play(recipe, network, number, folder, executor)
            rng = np.random.default_rng(number)
            network = network or new_network(recipe, rng)
            traces = read_traces(folder, number)
            unseen = log_loss(network, traces)
            for earlier in range(max(0, number + 1 - plan.window), number):
                traces += read_traces(folder, earlier)
            write_network(path, fit(network, traces, recipe, plan, rng), so_far)
            for spent in folder.glob(f"games-{number - max(plan.window for plan in recipe.rounds):03}-*"):
                spent.unlink()
            positions = sum(len(trace.features) for trace in traces)
            report(
                f"round {number + 1} of {len(recipe.rounds)}: log loss {unseen:.4f} on its games "
                f"before fitting; fitted to {positions} positions"
            )
        # Always from the file, so that a resumed run goes on exactly as an unbroken one.
        network = Network(*(part.astype(np.float32) for part in read_network(path, recipe.features)))
        if changed := differences(path, so_far):
            raise OtherRecipe(f"{path} differs from today's in its {' and '.join(changed)}.")
    assert network is not None
    return network
