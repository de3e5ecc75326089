"""Mines puzzles from self-play: `python -m training.puzzles GAME`.

The obvious move is a weak CPU's, or to leave jail. Where it is rated far below the best, both are played
out, and so is the next best.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

import click

from engine import CHANCE, load_bot, load_game
from engine.coach.puzzles import Puzzle, lead_in, puzzles_path, read_puzzles
from engine.coach.turn_adviser import TurnAdviser, adviser_for
from engine.core.game import AnyGame
from engine.core.protocols import Move
from engine.match import Match
from engine.storage.textfiles import write_atomically
from training.playouts import FIRST_SEED, Playouts, cpus

OPTIONS = {"metropolis": {"max_rounds": 30}}
NEED_HARD = {"Which deal to take", "Where to build"}
"""`normal` plays the games, but it takes `hard` to bring about colours and sharp offers."""
QUOTAS = {
    "metropolis": {
        "What to bid": {"buy": 1, "auction": 6, "bid": 7},
        "Which deal to take": {"accept": 6, "decline": 8},
        "Where to build": {"build": 3, "mortgage": 5},
        "When to stay in jail": {"roll": 4},
    },
    "zooloretto": {
        "Where to load": {"load": 13},
        "When to take": {"take": 10, "draw": 8},
        "What to buy": {"swap": 6, "buy": 1, "expand": 3},
    },
}
"""By skill and by the answer's verb, so that the skill does not give the answer away."""
SIDE_MOVES = {"offer", "build", "mortgage", "unmortgage", "sell", "raze"}
"""The real decision is still to come after them, so they are no rivals to the answer unless they beat it."""
TRIES_A_GAME = 2
LEAST_RATED_LEAD = 0.05
LEAST_LEAD = 0.05
CLEAR = 3
"""In standard errors."""
BATCHES = (25, 50, 100, 200, 400)
LEAST_GAMES = 200

Kind: TypeAlias = tuple[str, str]
"""A skill, and the verb of the answer."""


def is_clear(answer: Playouts, other: Playouts) -> bool:
    """It gives up on a lead that would not be clear even after the last batch."""
    for games in BATCHES:
        lead = answer.lead_over(other, games)
        if lead.mean < max(LEAST_LEAD, CLEAR * lead.error * sqrt(games / BATCHES[-1])):
            return False
        if games >= LEAST_GAMES and lead.mean >= CLEAR * lead.error:
            return True
    return False


def temptations(match: Match, wanted: Collection[Kind], rng: Random) -> Iterator[tuple[int, Move, Move]]:
    """Decisions, the late ones mostly first, at which a weak CPU's move looks costly at a quick look."""
    game, adviser, player = match.game, adviser_for(match.game), TurnAdviser(match.game)
    weak = load_bot(game, rng.choice(["easy", "easy", "normal"]))
    for at in sorted(range(len(match.history)), key=lambda at: -at * rng.random()):
        state: Any = match.state_at(at)
        seat, moves = state.to_act, state.legal_moves()
        if seat == CHANCE or len(moves) < 2:
            continue
        way_out = next((move for move in moves if move.verb in ("bail", "pardon")), None)
        obvious = way_out or weak.choose(state, seat, ())
        if not obvious or game.is_offer(obvious):
            continue
        if not any((adviser.skill(state, obvious, move), move.verb) in wanted for move in moves):
            continue
        strong = player.bot.choose(state, seat, ())
        if strong and strong != obvious and (adviser.skill(state, obvious, strong), strong.verb) in wanted:
            better, worse = (player.outcome(state, move)[seat] for move in (strong, obvious))
            # An early position is slow to play out, so it must look worse.
            if better - worse >= LEAST_RATED_LEAD * (2 - at / len(match.history)):
                yield at, strong, obvious


def puzzle_at(match: Match, at: int, strong: Move, obvious: Move) -> Puzzle | None:
    adviser, state, seat = adviser_for(match.game), match.state_at(at), obvious.seat
    assert isinstance(seat, int)
    ranking = adviser.rate(state, seat, [strong, obvious])
    aside = SIDE_MOVES - {strong.verb, obvious.verb}
    best, *others = (each for each in ranking if each.move and each.move.verb not in aside)
    if adviser.is_clear(ranking[0].chance, best.chance):
        return None
    others = [each for each in others if not adviser.alike(state, best.move, each.move)]
    worse = [each for each in others if adviser.is_clear(best.chance, each.chance)]
    skill = adviser.skill(state, obvious, best.move)
    if obvious not in [each.move for each in worse] or best.chance - worse[0].chance < LEAST_LEAD:
        return None
    # A puzzle must not be solved by just any move, and its answer must have a reason to learn from.
    if not best.move or best.move.verb != strong.verb or 2 * len(worse) < len(others):
        return None
    if not any(adviser.claims(state, seat, best.move, obvious)):
        return None
    record = lead_in(match, at)
    playouts = {move: Playouts(record, seat, move) for move in (best.move, worse[0].move, obvious)}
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


def mine(game: AnyGame, seed: int, wanted: Collection[Kind]) -> Puzzle | None:
    """At most one from a game, so that no two are alike."""
    rng = Random(seed)
    sharp = any(skill in NEED_HARD for skill, _verb in wanted)
    levels = rng.choices(["normal", "hard"][: 1 + sharp], k=rng.choice([2, 3, 3, 4]))
    match = Match.new(game, cpus(levels), OPTIONS.get(game.name), seed=seed)
    match.run()
    tries = islice(temptations(match, wanted, rng), TRIES_A_GAME)
    return next(filter(None, (puzzle_at(match, *tempting) for tempting in tries)), None)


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
    game, path = load_game(name), puzzles_path(name)
    quotas = Counter({(skill, verb): n for skill, verbs in QUOTAS[name].items() for verb, n in verbs.items()})
    puzzles = read_puzzles(path)
    for seed in count(1 + max((puzzle.source or 0 for puzzle in puzzles), default=FIRST_SEED)):
        if not (lacking := quotas - Counter((it.skill, game.parse(str(it.answer)).verb) for it in puzzles)):
            return
        if puzzle := mine(game, seed, lacking):
            write(path, puzzles := [*puzzles, puzzle])
            click.echo(f"{len(puzzles)}. game {seed}, {puzzle.skill}: {puzzle.playouts}")


if __name__ == "__main__":
    main()
