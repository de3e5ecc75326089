"""Who solves the puzzles, their rating, and which comes next."""

import os

import pytest

from tests.engine.blunders import scripted
from tests.engine.games import saved
from tests.tui.driver import running
from tests.tui.plain.listener import heard_from
from tui.play.replay.puzzles import Collection, Puzzles
from tui.players import profiles, progress
from tui.prefs.folders import games_folder
from tui.puzzles.page import PuzzlesPage


def play_as(profile, second):
    file = games_folder() / f"{second}.json"
    saved(file, scripted({}, "0 roll", names=(f"{profile.name}@{profile.id}", "cpu:hard")))
    os.utime(file, (second, second))


async def test_they_open_as_the_profile_that_last_played_and_it_can_be_changed():
    ada, ben = profiles.create("Ada"), profiles.create("Ben")
    assert Collection("zooloretto").profile == profiles.current()
    play_as(ben, 1000)
    play_as(ada, 2000)
    (games_folder() / "damaged.json").write_text("{")
    async with running(PuzzlesPage(Puzzles())) as user:
        await user.sees("Ada has solved 0")
        await user.press("p")
        await user.click("Ben")
        await user.sees("Ben has solved 0")
        await user.press("enter", "i")
        await user.sees("Your rating: 9")
    assert [id for id, learner in progress.load()[0].profiles.items() if learner.missed] == [ben.id]
    said = await heard_from(Puzzles("metropolis"), "Profile", "2", "quit")
    assert "Ada has solved 0" in said.partition("Ben has solved 0")[2]


@pytest.mark.parametrize("solved", [True, False])
def test_a_first_try_moves_the_rating_and_the_next_puzzle_follows_it(solved):
    ratings = []
    for _ in range(8):
        own = Collection("zooloretto")
        puzzle = own.puzzles[own.suited]
        before, after = progress.note_try("first", puzzle, solved)
        assert after > before if solved else after < before
        assert progress.note_try("first", puzzle, False) == (after, after)
        ratings.append(puzzle.rating)
    assert abs(ratings[0] - progress.FIRST_RATING) <= 50
    assert ratings[-1] > ratings[0] + 100 if solved else ratings[-1] < ratings[0] - 100
    assert Collection("metropolis").learner.rating("metropolis") == progress.FIRST_RATING
