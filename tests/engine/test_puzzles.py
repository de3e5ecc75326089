"""The shipped puzzles, and the script that mines them."""

from itertools import islice

import pytest

from engine import load_game
from engine.coach.puzzles import Attempt, PuzzleSet, puzzles_path, read_puzzles
from engine.core.adviser import RatedHigher, RatedLower
from training import puzzles as miner

GAMES = ["metropolis", "zooloretto"]


@pytest.mark.parametrize("game", GAMES)
def test_the_puzzles_have_answers_of_every_kind_from_easy_to_hard(game):
    shipped = read_puzzles(puzzles_path(game))
    ids, ratings = {it.id for it in shipped.puzzles}, [it.rating for it in shipped.puzzles]
    assert len(ids) == len(ratings) == 100 and ids.isdisjoint(shipped.retired)
    assert not miner.lacking(load_game(game), shipped.puzzles)
    assert ratings == sorted(ratings) and 0 < ratings[0] < 900 and ratings[-1] > 1400


@pytest.mark.parametrize("game", GAMES)
def test_the_coach_agrees_with_the_playouts_and_accepts_no_move_below_one_that_it_rejects(game):
    for puzzle in read_puzzles(puzzles_path(game)).puzzles:
        (games, chance), *others = puzzle.playouts.values()
        attempt = Attempt(puzzle)
        assert games >= miner.LEAST_GAMES and all(chance > other for _games, other in others)
        assert attempt.judge([attempt.answer]).right, puzzle.source
        verdict = attempt.judge([attempt.obvious])
        assert not verdict.right and not isinstance(verdict.reason, RatedHigher | RatedLower), puzzle.source
        legal = attempt.state.legal_moves(puzzle.seat)
        moves = {*legal[:: 1 + len(legal) // 8], *(each.move for each in attempt.ranking)}
        verdicts = [attempt.judge([move]) for move in moves]
        accepted, rejected = (
            [it.tried.chance for it in verdicts if it.right == way] for way in (True, False)
        )
        assert min(accepted) > max(rejected), puzzle.source


def test_a_puzzle_is_mined_written_and_solved(tmp_path):
    game, path = load_game("zooloretto"), tmp_path / "puzzles.json"
    mined = (it for seed in range(20) for it in miner.mine(game, seed, {("When to take", "take")}))
    old, new = islice(mined, 2)
    miner.write(path, [new], PuzzleSet(puzzles=[old, new]))
    (puzzle,) = read_puzzles(path).puzzles
    assert read_puzzles(path).retired == [old.id]
    attempt = Attempt(puzzle)
    assert attempt.answer.verb == "take" and attempt.judge([attempt.answer]).right
    assert not attempt.judge([attempt.obvious]).right
    playouts = (
        miner.Playouts(puzzle.record, puzzle.seat, move, horizon=miner.HORIZON)
        for move in (attempt.obvious, attempt.answer)
    )
    assert not miner.holds(*playouts, miner.LEAST_LEAD)
