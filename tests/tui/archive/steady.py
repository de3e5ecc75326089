"""Keeps the archive's pictures apart from the clock's zone and from the tuning of the bots."""

import time
from contextlib import contextmanager
from math import exp

import pytest

from engine import game_names, load_game
from tui.prefs.settings import settings

LOOKS = [{"language": "en"}, {"language": "ja"}, {"language": "en", "ascii": True}]


def _by_score(game, state):
    scores = game.scores(state)
    spread = 4 if game.name == "zooloretto" else 200
    odds = [exp((score - max(scores)) / spread) for score in scores]
    return [share / sum(odds) for share in odds]


@contextmanager
def steady():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        patch.setattr("engine.coach.turn_adviser.LEVEL", "random")
        for name in game_names():
            patch.setattr(type(load_game(name)), "win_chances", _by_score)
            patch.setattr(type(load_game(name)), "adviser", lambda game: None)
        getattr(time, "tzset", lambda: None)()
        yield
    getattr(time, "tzset", lambda: None)()


async def read(user):
    """Wait until the page has read the saved games and, in the browser, the chosen one's preview."""
    page = user.page
    await user.until(lambda: not page.draft.loading)
    user.app.paint()
    if (entry := getattr(page, "chosen", None)) and not entry.fault:
        await user.until(lambda: page.preview and page.preview.entry is entry)


def assert_fits(user):
    """In both languages and in ASCII mode, and with no control character on the screen."""
    for look in LOOKS:
        settings.override(**look)
        assert user.sheet.overflow == [], user.text
        assert user.text.replace("\n", "").replace("\u3000", "").isprintable()
    settings.override(language="en", ascii=False)
