"""Prints the engine's speed and memory, as Markdown. docs/figures.md has the method.

uv run --group benchmark python benchmarks/speed.py [ROW]... [--long]
"""

import argparse
import gc
import json
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import count
from multiprocessing import get_context
from random import Random
from statistics import median
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from engine import CHANCE, load_game
from engine.arena import Tally, simulate
from engine.match import Match
from engine.record import Player

GAMES = ("metropolis", "zooloretto")
RIVALS = {"chess": "python-chess", "backgammon": "OpenSpiel backgammon"}
PLAYERS = 4
TURNS, TURN_SECONDS = 6, 0.7
JOBS_SECONDS = 30
JOBS_TRIALS = 3
REFERENCE_CHESS = 29_000
"""Moves a second of python-chess on a reference machine, so that runs elsewhere compare."""
MEMORY_GAMES = 100_000
SHORT_GAMES = (("1-round games", {"options": {"max_rounds": 1}}), ("40-move games", {"move_cap": 40}))
LONG_GAMES: Any = (("15-round games", {"options": {"max_rounds": 15}}), ("whole games", {}))
"""For each of `GAMES`: what the memory row plays, in words and as arguments of `simulate`."""


class Row(NamedTuple):
    measure: str
    figure: str

    def __str__(self) -> str:
        return f"| {self.measure:<62} | {self.figure:>22} |"


def weighted(outcomes: Sequence[tuple[Any, float]], rng: Random) -> Any:
    moves, weights = zip(*outcomes, strict=True)
    return rng.choices(moves, weights)[0]


def random_game(name: str, rng: Random) -> int:
    game, moves = load_game(name), 0
    state = game.start(PLAYERS, game.arena_options)
    while (actor := state.to_act) is not None:
        move = weighted(state.chances(), rng) if actor == CHANCE else rng.choice(state.legal_moves())
        state = state.apply(move)
        moves += 1
    return moves


def random_chess(rng: Random) -> int:
    import chess

    board, moves = chess.Board(), 0
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
        moves += 1
    return moves


def random_backgammon(game: Any, rng: Random) -> int:
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        by_chance = state.is_chance_node()
        move = weighted(state.chance_outcomes(), rng) if by_chance else rng.choice(state.legal_actions())
        state.apply_action(move)
        moves += 1
    return moves


def bot_match(name: str, level: str, seed: int) -> Match:
    game = load_game(name)
    players = [Player(name=f"CPU {seat}", kind=f"cpu:{level}") for seat in range(PLAYERS)]
    match = Match.new(game, players, game.arena_options, seed=seed)
    match.run()
    if match.fault:
        raise match.fault
    return match


def normal_game(name: str, seeds: Iterator[int]) -> int:
    bot_match(name, "normal", next(seeds))
    return 1


def rates(jobs: dict[str, Callable[[], int]]) -> dict[str, float]:
    """Work done per CPU second. The jobs take turns, so that a change in the machine's pace hits all."""
    done, spent = dict.fromkeys(jobs, 0), dict.fromkeys(jobs, 0.0)
    for job in jobs.values():
        job()  # Imports are timed in a row of their own.
    for _ in range(TURNS):
        for name, job in jobs.items():
            began = time.process_time()
            while (used := time.process_time() - began) < TURN_SECONDS * (1 + name.startswith("normal")):
                done[name] += job()
            spent[name] += used
    return {name: done[name] / spent[name] for name in jobs}


def play_rows() -> Iterator[Row]:
    import pyspiel  # type: ignore[import-not-found]

    jobs: dict[str, Callable[[], int]] = {
        "chess": partial(random_chess, Random(1)),
        "backgammon": partial(random_backgammon, pyspiel.load_game("backgammon"), Random(1)),
        **{name: partial(random_game, name, Random(1)) for name in GAMES},
        **{f"normal {name}": partial(normal_game, name, count(1)) for name in GAMES},
    }
    rate = rates(jobs)
    for rival, title in RIVALS.items():
        yield Row(f"{title}, moves a second", f"{rate[rival]:,.0f}")
    for name in GAMES:
        yield Row(f"{name.title()}, moves a second", f"{rate[name]:,.0f}")
        for rival, title in RIVALS.items():
            yield Row(f"{name.title()} against {title}", f"{rate[name] / rate[rival]:.2f} ×")
    for name in GAMES:
        games = rate[f"normal {name}"]
        scaled = games * REFERENCE_CHESS / rate["chess"]
        yield Row(f"{name.title()}, `normal` games a second", f"{games:.1f}")
        measure = f"The same where python-chess makes {REFERENCE_CHESS:,} moves a second"
        yield Row(measure, f"{scaled:.1f}")


def random_episode(env: Any, rng: Random) -> int:
    env.reset(seed=rng.getrandbits(32))
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            break
        env.step(rng.choice(observation["action_mask"].nonzero()[0]))
        steps += 1
    return steps


def learning_rows() -> Iterator[Row]:
    tables = {name: import_module(f"{name}.learning").env(PLAYERS) for name in GAMES}
    tables["chess"] = import_module("pettingzoo.classic.chess.chess").env()
    rate = rates({name: partial(random_episode, env, Random(1)) for name, env in tables.items()})
    yield Row("PettingZoo's chess, steps a second", f"{rate['chess']:,.0f}")
    for name in GAMES:
        yield Row(f"{name.title()}'s environment, steps a second", f"{rate[name]:,.0f}")
        yield Row(f"{name.title()} against PettingZoo's chess", f"{rate[name] / rate['chess']:.2f} ×")


def python(code: str, *arguments: str) -> str:
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def simulate_seconds(name: str, games: int, jobs: int) -> float:
    line = f"simulate {name} --seats {','.join(['normal'] * PLAYERS)} --games {games} --seed 1 --jobs {jobs}"
    return float(json.loads(python("from tui.cli import main; main()", *line.split(), "--json"))["seconds"])


def speed_ups(name: str, games: int) -> tuple[float, float]:
    """Against one job: of two jobs, and of two unconnected runs at once."""
    alone, shared = simulate_seconds(name, games, 1), simulate_seconds(name, games, 2)
    with ThreadPoolExecutor(2) as threads:
        side_by_side = max(threads.map(simulate_seconds, [name] * 2, [games] * 2, [1, 1]))
    return alone / shared, 2 * alone / side_by_side


def with_range(ratios: tuple[float, ...]) -> str:
    return f"{median(ratios):.2f} × ({min(ratios):.2f} to {max(ratios):.2f})"


def jobs_rows() -> Iterator[Row]:
    """By the clock on the wall, so these need a machine that is otherwise idle."""
    for name in GAMES:
        games = int(JOBS_SECONDS * 24 / simulate_seconds(name, 24, 1))
        ratios, limits = zip(*(speed_ups(name, games) for _ in range(JOBS_TRIALS)), strict=True)
        measure = f"{name.title()}, `--jobs 2` against `--jobs 1`"
        yield Row(measure, with_range(ratios))
        yield Row("The machine's limit: two separate runs at once", with_range(limits))


def deep_size(root: object) -> int:
    """Bytes of all the data that an object reaches, what it shares with caches and tables included."""
    seen: dict[int, object] = {}
    fresh = [root]
    while fresh:
        item = fresh.pop()
        if id(item) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen[id(item)] = item
            fresh += gc.get_referents(item)
    return sum(map(sys.getsizeof, seen.values()))


def history_rows() -> Iterator[Row]:
    for name in GAMES:
        matches = (bot_match(name, level, seed) for level in ("random", "normal") for seed in range(5))
        most = max(deep_size(match.history) / len(match.history) for match in matches)
        yield Row(f"{name.title()}, history", f"{most:,.0f} B a move")


def peak_megabytes(name: str, limits: dict[str, Any]) -> tuple[float, float]:
    """This process's peak after half of the games, when the bounded caches are full, and after all."""
    import resource

    peaks = {}

    def note(tally: Tally) -> None:
        unit = 2**20 if sys.platform == "darwin" else 2**10
        peaks[tally.games > MEMORY_GAMES // 2] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit

    simulate(name, ["random"] * PLAYERS, MEMORY_GAMES, seed=1, jobs=1, progress=note, **limits)
    return peaks[False], peaks[True]


def memory_rows(long: bool) -> Iterator[Row]:
    kinds, limits = zip(*(LONG_GAMES if long else SHORT_GAMES), strict=True)
    # A fork server's child is small. Any other would begin with this process's peak.
    with ProcessPoolExecutor(len(GAMES), get_context("forkserver"), max_tasks_per_child=1) as fresh:
        peaks = fresh.map(peak_megabytes, GAMES, limits)
        for name, kind, (half, whole) in zip(GAMES, kinds, peaks, strict=True):
            measure = f"{name.title()}, peak after {MEMORY_GAMES // 2:,} and {MEMORY_GAMES:,} {kind}"
            yield Row(measure, f"{half:.1f} MB, {whole:.1f} MB")


def import_rows() -> Iterator[Row]:
    code = (
        "import sys, time; began = time.process_time(); import engine; engine.load_game(sys.argv[1]);"
        "print([1000 * (time.process_time() - began), int('textual' in sys.modules)])"
    )
    for name in GAMES:
        times, textual = zip(*(json.loads(python(code, name)) for _ in range(5)), strict=True)
        figure = f"{median(times):.0f} ms, {'with' if any(textual) else 'no'} Textual"
        yield Row(f"{name.title()}, `import engine` and `load_game`", figure)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the engine's speed and memory.")
    parser.add_argument("rows", nargs="*", help="some of play, learning, jobs, history, memory, import")
    parser.add_argument("--long", action="store_true", help="play longer games for the memory rows")
    chosen = parser.parse_args()
    groups: dict[str, Callable[[], Iterator[Row]]] = {
        "play": play_rows,
        "learning": learning_rows,
        "jobs": jobs_rows,
        "history": history_rows,
        "memory": partial(memory_rows, chosen.long),
        "import": import_rows,
    }
    if unknown := set(chosen.rows) - set(groups):
        parser.error(f"unknown rows: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print(Row(f"measure, {PLAYERS} players", "figure"), "|---|--:|", sep="\n")
    for name in chosen.rows or groups:
        for row in groups[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
