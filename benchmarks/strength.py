"""What both games' strength benchmarks are made of: seeded games, contests, timing and the command line."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from time import process_time
from typing import TypeAlias

from engine import Bot, History, Move, Seat, State, load_bot
from engine.arena import Entrant, simulate, wilson
from engine.core.game import AnyGame, Options
from engine.match import Match
from engine.record import Player

Row: TypeAlias = Callable[[float, int | None], bool]
"""Given the share of the usual games to play and the jobs, it prints its figure and says if that will do."""

MEAN_LIMIT, EXPERT_LIMIT = 0.010, 1.0
"""In seconds: the mean decision up to `hard`, and the longest of `expert`."""


def play(game: AnyGame, bots: Sequence[Bot], seed: int, options: Options | None = None) -> Match:
    players = [Player(name=f"CPU {seat + 1}", kind="cpu:normal") for seat in range(len(bots))]
    chosen = {**game.arena_options, **game.spell_out(options)}
    match = Match.new(game, players, chosen, seed=seed, bots=dict(enumerate(bots)))
    match.run(game.move_cap)
    if match.fault:
        raise match.fault
    return match


def _verdict(figure: str, target: str, met: bool) -> bool:
    print(f"{figure}; target {target}: {'met' if met else 'MISSED'}", flush=True)
    return met


def report(row: str, share: float, games: int, target: str, met: bool) -> bool:
    low, high = wilson(share * games, games)
    return _verdict(f"{row}, {games} games: {share:.1%} ({low:.1%} to {high:.1%})", target, met)


def _make_baseline(kind: Callable[[int], Bot], game: AnyGame, seed: int) -> Bot:
    return kind(seed)


@dataclass(frozen=True)
class Contest:
    """A row: one player against a table of rivals, in the arena."""

    game: AnyGame
    one: str
    rival: str
    players: int
    games: int
    target: float | None
    """The least that a level must win, or the most that a baseline may. None asks only for a lead."""
    baselines: Mapping[str, Callable[[int], Bot]]
    """The players that are not levels, each made from a seed."""
    seed: int
    options: Options | None = None

    def _entrant(self, name: str) -> str | Entrant:
        kind = self.baselines.get(name)
        return Entrant(name, partial(_make_baseline, kind)) if kind else name

    def __call__(self, scale: float, jobs: int | None) -> bool:
        games = self.players * max(1, round(self.games * scale / self.players))
        entrants = [self._entrant(name) for name in (self.one, *[self.rival] * (self.players - 1))]
        tally = simulate(self.game, entrants, games, options=self.options, seed=self.seed, jobs=jobs)
        share, leads = tally.players[0].win_rate, tally.players[0].interval[0] > 1 / self.players
        if self.target is None:
            met, wording = leads, "above an equal share"
        elif self.one in self.baselines:
            met, wording = share <= self.target, f"{self.target:.0%} or less"
        else:
            met, wording = leads and share >= self.target, f"{self.target:.0%} or more"
        if unfinished := games - tally.endings["rules"]:
            met, wording = False, f"{wording}, and no game capped or forfeited ({unfinished} were)"
        return report(f"{self.one} against {self.players - 1} {self.rival}", share, games, wording, met)


class Timed:
    """Notes the CPU time of a bot's choices, leaving out the calls in which it has no choice to make."""

    def __init__(self, bot: Bot, seconds: list[float]) -> None:
        self.bot, self.seconds = bot, seconds

    def choose(self, state: State, seat: Seat, history: History) -> Move | None:
        began = process_time()
        move = self.bot.choose(state, seat, history)
        spent = process_time() - began
        if move is not None and list(state.legal_moves(seat)) != [move]:
            self.seconds.append(spent)
        return move


def time_levels(game: AnyGame, tables: Sequence[int], seed: int, scale: float, jobs: int | None) -> bool:
    """A row, once given its first three arguments. Each level plays itself at a table of each size."""
    verdicts = []
    for level in game.levels[1:]:
        seconds: list[float] = []
        for number in range(max(1, round(len(tables) * scale))):
            bot = Timed(load_bot(game, level, number), seconds)
            play(game, [bot] * tables[number % len(tables)], seed + number)
        mean, longest = fmean(seconds), max(seconds)
        figure = (
            f"{level}, {len(seconds)} decisions: mean {mean * 1e3:.2f} ms, longest {longest * 1e3:.0f} ms"
        )
        if level == "expert":
            verdicts.append(_verdict(figure, f"longest {EXPERT_LIMIT * 1e3:.0f} ms", longest <= EXPERT_LIMIT))
        else:
            verdicts.append(_verdict(figure, f"mean {MEAN_LIMIT * 1e3:.0f} ms", mean < MEAN_LIMIT))
    return all(verdicts)


def run(rows: Mapping[str, Row], description: str | None) -> None:
    """The command line. The exit status is 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(rows)}; by default all")
    parser.add_argument("--scale", type=float, default=1.0, help="play this share of the usual games")
    parser.add_argument("--jobs", type=int, help="processes; by default one per core")
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in rows]:
        parser.error(f"no row is called {unknown[0]}; the rows are {', '.join(rows)}")
    verdicts = [rows[row](arguments.scale, arguments.jobs) for row in arguments.rows or rows]
    sys.exit(not all(verdicts))
