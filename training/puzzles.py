"""Mines puzzles from self-play: `python -m training.puzzles GAME`.

Where a weak CPU's move is rated far below the best, both are played out, and so is the next best.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import click

from engine import load_game
from engine.coach.puzzles import Puzzle, lead_in, puzzles_path, read_puzzles
from engine.coach.turn_adviser import TurnAdviser, adviser_for
from engine.core.game import AnyGame
from engine.match import Match
from engine.storage.textfiles import write_atomically
from training.playouts import FIRST_SEED, Playouts, cpus

OPTIONS = {"metropolis": {"max_rounds": 30}}
QUOTAS = {
    "metropolis": {
        "What to bid": 12,
        "Which deal to take": 12,
        "Where to build": 11,
        "When to stay in jail": 5,
    },
    "zooloretto": {"Where to load": 13, "When to take": 14, "What to buy": 13},
}
TRIES_A_GAME = 3
LEAST_RATED_LEAD = 0.11
LEAST_LEAD = 0.06
CLEAR = 3
"""In standard errors."""
BATCHES = (16, 32, 64, 128)
LEAST_GAMES = 64


def is_clear(answer: Playouts, other: Playouts) -> bool:
    """It gives up on a lead that would not be clear even after the last batch."""
    for games in BATCHES:
        lead = answer.lead_over(other, games)
        if lead.mean < max(LEAST_LEAD, CLEAR * lead.error * sqrt(games / BATCHES[-1])):
            return False
        if games >= LEAST_GAMES and lead.mean >= CLEAR * lead.error:
            return True
    return False


def looks_costly(player: TurnAdviser, match: Match, at: int, wanted: Callable[[str], bool]) -> bool:
    """A quick look, since most moves are fine. Early ones are slow to play out, so they must look worse."""
    state: Any = match.state_at(at)
    played = match.history[at][1]
    strong = player.bot.choose(state, played.seat, ())
    if strong is None or strong == played or player.game.is_offer(strong):
        return False
    if not wanted(adviser_for(player.game).skill(state, played, strong)):
        return False
    better, worse = (player.outcome(state, move)[played.seat] for move in (strong, played))
    return better - worse >= LEAST_RATED_LEAD * (2 - at / len(match.history))


def puzzle_at(match: Match, at: int, wanted: Callable[[str], bool]) -> Puzzle | None:
    game, adviser, (state, obvious) = match.game, adviser_for(match.game), match.history[at]
    seat = obvious.seat
    best, *others = adviser.rate(state, seat, [obvious])
    worse = [each for each in others if best.chance - each.chance >= adviser.noise]
    skill = adviser.skill(state, obvious, best.move)
    if obvious not in [each.move for each in worse] or best.chance - worse[0].chance < LEAST_LEAD:
        return None
    # Nobody could be asked to guess the price of an offer, and a puzzle must not be solved by any move.
    if not wanted(skill) or game.is_offer(best.move) or 2 * len(worse) < len(others):
        return None
    record = lead_in(match, at)
    playouts = {move: Playouts(record, seat, move) for move in (best.move, obvious, worse[0].move)}
    answer, *rivals = playouts.values()
    if not all(is_clear(answer, rival) for rival in rivals):
        return None
    return Puzzle(
        record=record.model_copy(update={"players": cpus(["hard"] * len(match.players))}),
        seat=seat,
        answer=str(best.move),
        obvious=str(obvious),
        skill=skill,
        playouts={str(move): (len(it.wins), round(fmean(it.wins), 3)) for move, it in playouts.items()},
        source=match.header.seed,
    )


def mine(game: AnyGame, seed: int, wanted: Callable[[str], bool]) -> Puzzle | None:
    """At most one from a game, so that no two are alike."""
    rng = Random(seed)
    levels = rng.choices(["easy", "normal"], k=rng.choice([2, 3, 3, 4]))
    match = Match.new(game, cpus(levels), OPTIONS.get(game.name), seed=seed)
    match.run()
    moments = [at for at, (state, move) in enumerate(match.history) if move.seat == state.to_act != "*"]
    moments.sort(key=lambda at: -at * rng.random())
    player = TurnAdviser(game)
    costly = (at for at in moments if looks_costly(player, match, at, wanted))
    return next(filter(None, (puzzle_at(match, at, wanted) for at in islice(costly, TRIES_A_GAME))), None)


def graded(puzzles: list[Puzzle]) -> Iterator[Puzzle]:
    """The more the obvious move loses, the easier the puzzle."""
    ranked = sorted(puzzles, key=lambda it: it.playouts[it.obvious][1] - it.playouts[str(it.answer)][1])
    for place, puzzle in enumerate(ranked):
        yield puzzle.model_copy(update={"difficulty": 1 + 3 * place // len(ranked)})


def write(path: Path, puzzles: list[Puzzle]) -> None:
    lines = [puzzle.model_dump_json(exclude_defaults=True) for puzzle in graded(puzzles)]
    write_atomically(path, '{"puzzles": [\n' + ",\n".join(lines) + "\n]}\n")


@click.command()
@click.argument("name", type=click.Choice(list(QUOTAS), case_sensitive=False))
def main(name: str) -> None:
    """Add to the game's puzzles until each skill has its share. Delete the file to start afresh."""
    game, path, quotas = load_game(name), puzzles_path(name), Counter(QUOTAS[name])
    puzzles = read_puzzles(path)
    for seed in count(1 + max((puzzle.source or 0 for puzzle in puzzles), default=FIRST_SEED)):
        if not (lacking := quotas - Counter(puzzle.skill for puzzle in puzzles)):
            return
        if puzzle := mine(game, seed, lacking.__contains__):
            write(path, puzzles := [*puzzles, puzzle])
            click.echo(f"{len(puzzles)}. {puzzle.skill}: {puzzle.playouts}")


if __name__ == "__main__":
    main()
