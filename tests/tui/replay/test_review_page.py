import threading

import pytest

from engine.coach.review import Review
from engine.coach.swings import Change
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played
from tests.tui.archive.steady import assert_fits
from tests.tui.driver import SIZES, running
from tests.tui.replay.viewer import replay_table
from tui.play.replay.review_words import parts
from tui.words.line import Line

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
        await user.press("left", "down", "enter")
        assert user.page.state is review.match.state_at(review.turning_points[1].start)
        await user.press("r")
        await user.click("Slips")
        await user.click("Round")
        assert user.page.state is review.match.state_at(review.slips[0].at)


@pytest.mark.parametrize("game", GAMES)
async def test_names_are_plain_text_and_every_item_fits(game):
    names = (*AWKWARD_NAMES, "W" * 100, "Finn")[: 6 if game == "metropolis" else 5]
    async with running(replay_table(played(game, names, stop=70), review=True)) as user:
        await reviewed(user)
        assert all(name in user.text for name in AS_SHOWN)
        for key in [*["down"] * 4, "tab", "tab", *["down"] * 3]:
            assert_fits(user)
            await user.press(key)


def test_rounded_luck_and_choice_add_up_to_the_rounded_change():
    assert str(Line.join(" ", parts(Change(0, 1, 0, 0.104, 0.054, 0.054, 0)))) == "+5 +6 0"
    assert str(Line.join(" ", parts(Change(0, 1, 0, 0.104, 0.054, 0, 0.2)))) == "+6 0 +20"
