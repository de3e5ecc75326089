"""The shipped puzzles, and the script that mines them."""

from collections import Counter

import pytest

from engine import load_game
from engine.coach.puzzles import Attempt, puzzles_path, read_puzzles
from engine.core.adviser import RatedHigher, RatedLower
from training import puzzles as miner

GAMES = ["metropolis", "zooloretto"]


@pytest.mark.parametrize("game", GAMES)
def test_the_puzzles_cover_the_skills_from_easy_to_hard(game):
    puzzles = read_puzzles(puzzles_path(game))
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 39
    skills = Counter(puzzle.skill for puzzle in puzzles)
    assert set(skills) == set(miner.QUOTAS[game]) and min(skills.values()) >= 3
    grades = [puzzle.difficulty for puzzle in puzzles]
    assert grades == sorted(grades) and set(grades) == {1, 2, 3}


@pytest.mark.parametrize("game", GAMES)
def test_the_coach_of_today_agrees_with_each_puzzles_playouts(game):
    for puzzle in read_puzzles(puzzles_path(game)):
        (games, won), *others = puzzle.playouts.values()
        assert games >= miner.LEAST_GAMES and all(won > share for _games, share in others)
        attempt = Attempt(puzzle)
        verdict = attempt.judge([attempt.obvious])
        assert not verdict.right and verdict.answer.chance > verdict.tried.chance, puzzle.source
        assert not isinstance(verdict.reason, RatedHigher | RatedLower), puzzle.source


def test_a_puzzle_is_mined_written_and_solved(monkeypatch, tmp_path):
    monkeypatch.setattr(miner, "BATCHES", (10,))
    monkeypatch.setattr(miner, "LEAST_GAMES", 10)
    monkeypatch.setattr(miner, "CLEAR", 1)
    mined = (miner.mine(load_game("zooloretto"), seed, {("When to take", "take")}) for seed in range(20))
    miner.write(tmp_path / "puzzles.json", [next(filter(None, mined))])
    (puzzle,) = read_puzzles(tmp_path / "puzzles.json")
    attempt = Attempt(puzzle)
    assert attempt.answer.verb == "take" and attempt.judge([attempt.answer]).right
    assert not attempt.judge([attempt.obvious]).right
