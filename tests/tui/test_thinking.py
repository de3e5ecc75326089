"""A visitor's thinking happens in the server's worker, and comes out as it does at home."""

import asyncio
import os
from contextlib import closing

import pytest

from engine import load_game
from engine.coach.analysis import analyse
from engine.coach.review import Review, review
from engine.match import Match
from engine.online.server import coach_pool
from engine.online.server.coach_pool import CoachFailed, CoachPool
from engine.polling import Poll
from tui.play.advice import hint
from tui.play.replay.branch import TrialSession
from tui.play.thinking import answer, think, work_out
from tui.players.seating import seat_players
from tui.prefs.viewer import Viewer


@pytest.fixture
def pool():
    with closing(CoachPool(600)) as pool:
        yield pool


def begun(game, moves=40):
    match = Match.new(load_game(game), seat_players(["cpu:easy", "cpu:easy"]), seed=1)
    while len(match.history) < moves or not isinstance(match.what_next(), Poll):
        match.play(match.next_move())
    return match


def process_id(_match):
    return os.getpid()


def crash(_match):
    os._exit(1)


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_a_visitor_gets_what_the_owner_gets(pool, game):
    match = begun(game)
    theirs, own, at = Review(match), review(match), len(match.history)
    trial = TrialSession(match, at)
    with Viewer(pool=pool).looking():
        shares = [share async for share in work_out(theirs)]
        assert await think(analyse, match, at) == analyse(match, at)
        assert match.state.is_legal(await answer(match, match.what_next()))
        assert (await hint(trial.match, trial.seat, trial.narrator))[0]
    assert shares[-1] == 1 and theirs.done and theirs.findings() == own.findings()


async def test_only_a_visitors_thinking_leaves_the_process_and_a_crash_costs_one_answer(pool):
    match = begun("zooloretto", 1)
    assert await think(process_id, match) == os.getpid()
    with Viewer(pool=pool).looking():
        first = await think(process_id, match)
        with pytest.raises(CoachFailed):
            await think(crash, match)
        assert len({os.getpid(), first, await think(process_id, match)}) == 3


async def test_reviews_take_turns_and_one_that_is_left_makes_room(pool):
    match = begun("zooloretto", 10)
    reviews, order = [Review(match) for _ in range(coach_pool.MOST_REVIEWS + 1)], []

    async def work(one):
        order.extend([share async for share in pool.review(one)])

    *running, last = [asyncio.create_task(work(one)) for one in reviews]
    await asyncio.sleep(0)
    assert next(pool._numbers) == coach_pool.MOST_REVIEWS
    for task in running:
        task.cancel()
    await last
    assert [one.done for one in reviews] == [False] * coach_pool.MOST_REVIEWS + [True]
