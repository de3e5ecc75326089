import threading

import pytest

from engine.coach.review import Review
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played
from tests.tui.archive.steady import assert_fits
from tests.tui.driver import SIZES, running
from tui.kit.chart import spread
from tui.kit.text import Line
from tui.replay import replay_table
from tui.replay.review_words import luck_and_choice

GAMES = ["metropolis", "zooloretto"]


async def reviewed(user):
    await user.until(lambda: user.page.review.done)
    return user.page.review


@pytest.mark.parametrize(("game", "size"), zip(GAMES, SIZES, strict=True))
async def test_the_review(game, size, snapshot):
    async with running(replay_table(played(game, stop=90), review=True), size) as user:
        await reviewed(user)
        assert user.picture() == snapshot
        await user.press("tab")
        assert user.picture() == snapshot


async def test_the_empty_review(snapshot):
    async with running(replay_table(played(stop=0), review=True)) as user:
        await reviewed(user)
        await user.press("enter", "down", "tab")
        assert user.picture() == snapshot
        assert_fits(user)


async def test_progress_is_shown_and_the_viewer_works_meanwhile(monkeypatch, snapshot):
    go_on, work = threading.Event(), Review.work

    def slow(review):
        while not go_on.wait(0.01):
            yield 0.4
        yield from work(review)

    monkeypatch.setattr(Review, "work", slow)
    async with running(replay_table(played(stop=30), review=True)) as user:
        await user.sees("working: 40%")
        assert user.picture() == snapshot
        assert_fits(user)
        await user.press("escape", "end")
        assert "Move 30 of 30" in user.text
        go_on.set()
        await user.press("r")
        await user.sees("Turning points")


async def test_an_item_leads_to_its_moment_on_the_board():
    async with running(replay_table(played(stop=120), review=True)) as user:
        review = await reviewed(user)
        await user.press("down", "enter")
        assert user.page.state is review.match.state_at(review.turning_points[1].start)
        await user.press("r")
        await user.click("Costliest decisions")
        await user.click("A Round")
        assert user.page.state is review.match.state_at(review.decisions[0].at)


@pytest.mark.parametrize("game", GAMES)
async def test_names_are_plain_text_and_every_item_fits(game):
    names = (*AWKWARD_NAMES, "W" * 100, "Finn")[: 6 if game == "metropolis" else 5]
    async with running(replay_table(played(game, names, stop=100), review=True)) as user:
        await reviewed(user)
        assert all(name in user.text for name in AS_SHOWN)
        for key in [*["down"] * 5, "tab", *["down"] * 8]:
            assert_fits(user)
            await user.press(key)


def test_letters_under_the_chart_never_hide_each_other():
    assert spread([9, 3, 3, 9, 0], 10) == [8, 3, 4, 9, 0]


def test_rounded_luck_and_choice_add_up_to_the_rounded_change():
    assert str(Line.join(" ", luck_and_choice(0.104, 0.054, 0.054))) == "+5 +6"
    assert str(Line.join(" ", luck_and_choice(0.104, 0.054, 0))) == "+6 0"
