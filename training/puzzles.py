"""Mines puzzles from self-play: `python -m training.puzzles GAME`.

Where a tempting move is rated well below the best, both are played out a few rounds, as is the next best.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count
from math import log2, sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

import click

from engine import CHANCE, load_bot, load_game
from engine.coach.puzzles import Attempt, Puzzle, PuzzleSet, lead_in, puzzles_path, read_puzzles
from engine.coach.turn_adviser import adviser_for
from engine.core.adviser import RatedHigher
from engine.core.game import AnyGame
from engine.core.protocols import Move
from engine.match import Match
from engine.storage.textfiles import write_atomically
from training.playouts import FIRST_SEED, Playouts, cpus

OPTIONS = {"metropolis": {"max_rounds": 30}}
LEVELS = {"metropolis": ["easy", "normal", "hard", "hard"], "zooloretto": ["normal"]}
"""Who plays the games. It takes `hard` to bring about colours and sharp offers."""
JAIL = "When to stay in jail"
QUOTAS = {
    "metropolis": {
        "What to bid": {"buy": 7, "auction": 8, "bid": 11, "pass": 9},
        "Which deal to take": {"accept": 14, "decline": 15},
        "Where to build": {"build": 14, "mortgage": 10, "unmortgage": 2, "roll": 1},
        JAIL: {"roll": 5, "bail": 2, "pardon": 2},
    },
    "zooloretto": {
        "Where to load": {"load": 26},
        "When to take": {"take": 21, "draw": 18},
        "Where to place": {"place": 5},
        "What to buy": {"swap": 10, "buy": 5, "expand": 5, "move": 2, "discard": 2, "draw": 3, "take": 3},
    },
}
"""By skill and by the answer's verb, so that the skill does not give the answer away."""
RAISING = {"mortgage", "sell", "raze"}
"""They tempt nobody for their own sake."""
SIDE_MOVES = {"offer", "build", "unmortgage", *RAISING}
"""The real decision is still to come after them, so they are no rivals to the answer unless they beat it."""
TRIES_A_GAME = 3
LEAST_LEAD = 0.04
LEAST_LEADS = {JAIL: 0.02}
"""One turn in jail seldom decides more."""
CLEAR = 3
"""In standard errors."""
BATCHES = (12, 24, 48, 96, 192, 384)
LEAST_GAMES = 24
HORIZON = 60
"""In moves, rolls and draws."""

Kind: TypeAlias = tuple[str, str]
"""A skill, and the verb of the answer."""


def holds(answer: Playouts, other: Playouts, least: float) -> bool:
    """It gives up on a lead that would not be clear even after the last batch."""
    for games in BATCHES:
        lead = answer.lead_over(other, games)
        if lead.mean < max(least / 2, CLEAR * lead.error * sqrt(games / BATCHES[-1])):
            return False
        if games >= LEAST_GAMES and lead.mean >= max(least, CLEAR * lead.error):
            return True
    return False


def temptations(match: Match, wanted: Collection[Kind], rng: Random) -> Iterator[Puzzle]:
    """Decisions with a move that looks costly: a weak CPU's, or else the best that falls short."""
    game, adviser = match.game, adviser_for(match.game)
    weak, players = load_bot(game, rng.choice(["easy", "normal"])), cpus(["hard"] * len(match.players))
    for at in rng.sample(range(len(match.history)), len(match.history)):
        state: Any = match.history[at][0]
        if (seat := state.to_act) == CHANCE or len(moves := state.legal_moves()) < 2:
            continue
        kinds = {move.verb: move for move in reversed(moves)}.values()
        if not any((adviser.skill(state, a, b), b.verb) in wanted for a in kinds for b in kinds):
            continue
        if state.phase == "place" and len(state.hand) > 1:
            continue
        usual = weak.choose(state, seat, ())
        ranking = adviser.rate(state, seat, [usual] if usual else [], deep=False)
        chances = {each.move: each.chance for each in ranking if each.move and not game.is_offer(each.move)}
        strong = next(iter(chances))
        tempting = [move for move in (usual, *chances) if move in chances and move.verb not in RAISING]
        for obvious in tempting:
            skill = adviser.skill(state, obvious, strong)
            if chances[strong] - chances[obvious] >= LEAST_LEADS.get(skill, LEAST_LEAD):
                break
        else:
            continue
        if (skill, strong.verb) in wanted:
            record, source = lead_in(match, at).model_copy(update={"players": players}), match.header.seed
            yield Puzzle(
                record=record, seat=seat, answer=str(strong), obvious=str(obvious), skill=skill, source=source
            )


def rival_of(attempt: Attempt) -> Move | None:
    """The best of the clearly worse moves. None unless the answer stands out, and the obvious move is one."""
    adviser, ranking, answer = attempt.adviser, attempt.ranking, attempt.answer
    best = next(each for each in ranking if each.move == answer)
    aside = SIDE_MOVES - {move.verb for move in (answer, attempt.obvious) if move}
    others = [
        each
        for each in ranking
        if each.move and each.move.verb not in aside and not adviser.alike(attempt.state, answer, each.move)
    ]
    worse = [each.move for each in others if adviser.is_clear(best.chance, each.chance)]
    if adviser.is_clear(ranking[0].chance, best.chance) or attempt.obvious not in worse:
        return None
    if attempt.puzzle.skill == JAIL:  # Bail can also be rated high for the houses that follow it.
        causes = adviser.causes(attempt.state, attempt.puzzle.seat, answer, attempt.obvious)
        if attempt.obvious.verb in SIDE_MOVES or not causes or causes[0].thing not in ("jail", "price"):
            return None
    # A puzzle must not be solved by just any move, and its answer must have a reason to learn from.
    stands_out = 2 * len(worse) >= len(others) and best.chance >= others[0].chance
    verdict = attempt.judge([attempt.obvious])
    return worse[0] if stands_out and not (verdict.right or isinstance(verdict.reason, RatedHigher)) else None


def rating_of(attempt: Attempt, lead: float) -> int:
    """It is harder for each CPU that misses it, and for each halving of what the next best move loses."""
    game, state, seat = attempt.match.game, attempt.state, attempt.puzzle.seat
    tries = [load_bot(game, level).choose(state, seat, ()) for level in ("easy", "normal")]
    misses = sum(not (move and attempt.judge([move]).right) for move in tries)
    return 10 * round(100 + 20 * misses - 15 * log2(lead / 0.1))


def checked(puzzle: Puzzle) -> Puzzle | None:
    """With its playouts and its rating, if today's coach and the playouts both bear out its answer."""
    attempt = Attempt(puzzle.model_copy(update={"playouts": {}}))
    if not (rival := rival_of(attempt)):
        return None
    moves = (attempt.answer, rival, attempt.obvious)
    playouts = {move: Playouts(puzzle.record, puzzle.seat, move, horizon=HORIZON) for move in moves}
    answer, *rivals = playouts.values()
    if not all(holds(answer, other, LEAST_LEADS.get(puzzle.skill, LEAST_LEAD)) for other in rivals):
        return None
    lead = min(answer.lead_over(other, len(other.wins)).mean for other in rivals)
    found = {str(move): (len(it.wins), round(fmean(it.wins), 3)) for move, it in playouts.items()}
    return puzzle.model_copy(update={"playouts": found, "rating": rating_of(attempt, lead)})


def mine(game: AnyGame, seed: int, wanted: Collection[Kind]) -> Iterator[Puzzle]:
    """From one game, at most one for each skill, so that no two are alike."""
    rng, left = Random(seed), set(wanted)
    levels = rng.choices(LEVELS[game.name], k=rng.choice([2, 3, 3, 4]))
    match = Match.new(game, cpus(levels), OPTIONS.get(game.name), seed=seed)
    match.run()
    for _try, tempting in zip(range(TRIES_A_GAME), temptations(match, left, rng), strict=False):
        if puzzle := checked(tempting):
            left -= {kind for kind in left if kind[0] == puzzle.skill}
            yield puzzle


def lacking(game: AnyGame, puzzles: list[Puzzle]) -> Counter[Kind]:
    quotas = {(skill, verb): n for skill, verbs in QUOTAS[game.name].items() for verb, n in verbs.items()}
    return Counter(quotas) - Counter((it.skill, game.parse(str(it.answer)).verb) for it in puzzles)


def write(path: Path, puzzles: list[Puzzle], before: PuzzleSet) -> None:
    lines = [it.model_dump_json(exclude_defaults=True) for it in sorted(puzzles, key=lambda it: it.rating)]
    retired = sorted({*before.retired, *(it.id for it in before.puzzles)} - {it.id for it in puzzles})
    write_atomically(
        path, f'{{"retired": {json.dumps(retired)}, "puzzles": [\n' + ",\n".join(lines) + "\n]}\n"
    )


@click.command()
@click.argument("name", type=click.Choice(list(QUOTAS), case_sensitive=False))
@click.option("--recheck", is_flag=True, help="First retire the puzzles that no longer hold.")
def main(name: str, recheck: bool) -> None:
    """Add to the game's puzzles until each kind of answer has its share. It saves each as it is found."""
    game, path = load_game(name), puzzles_path(name)
    puzzles = (before := read_puzzles(path)).puzzles
    seeds = count(1 + max((puzzle.source or 0 for puzzle in puzzles), default=FIRST_SEED))
    if recheck:
        write(path, puzzles := [*filter(None, map(checked, puzzles))], before)
    while wanted := lacking(game, puzzles):
        for puzzle in mine(game, next(seeds), wanted):
            write(path, puzzles := [*puzzles, puzzle], before)
            click.echo(f"{len(puzzles)}. game {puzzle.source}, {puzzle.skill}: {puzzle.playouts}")


if __name__ == "__main__":
    main()
