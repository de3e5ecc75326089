"""No panel or banner loses a word, with the longest names, in any language or window."""

import re

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from tests.tui.driver import running
from tests.tui.sentences import LONG_NAMES, SIZES, lost_words
from tests.tui.zooloretto.positions import FIVE, PAIR, last_turn, zoo
from tui.play.local import LocalSession
from tui.prefs.settings import settings
from tui.table.page import Table

pytestmark = [
    pytest.mark.parametrize("language", ["en", "ja"]),
    pytest.mark.parametrize("size", SIZES, ids=str),
]
FLOWS = ["", "v", "n", "t", "t down", "t enter", "b", "b enter", "s", "s enter", "m", "f", "c", "e", "d"]


def table(start, first=0):
    players = [Player(name=name) for name in LONG_NAMES[first:][: len(start["zoos"])]]
    match = Match.new(load_game("zooloretto"), players, {"boxed": True}, seed=1, position=start)
    return Table(LocalSession.begin(match))


@pytest.mark.parametrize(("start", "first"), [(PAIR, 1), (FIVE, 0)], ids=["two", "five"])
async def test_panels(start, first, size, language):
    settings.override(language=language)
    async with running(table(start, first), size) as user:
        lost = lost_words(user)
        await user.press("enter")
        for keys in FLOWS:
            await user.press(*keys.split())
            lost += lost_words(user)
            await user.press(*["escape"] * len(user.page.panels))
        assert not lost, "\n".join(dict.fromkeys(lost))


async def test_banners_and_the_result(size, language, monkeypatch):
    settings.override(language=language, banners=True)
    monkeypatch.setattr("tui.table.tabletop.BANNER_SECONDS", 1000)
    start = last_turn(zoo("flamingo flamingo flamingo:m"), zoo()) | {"trucks": [[], None, ["flamingo:f"]]}
    async with running(table(start), size) as user:
        banners, announce = [], user.page.announce
        user.page.announce = lambda *banner, **brief: banners.append((banner, brief))
        await user.press("enter", "t", "a")
        assert user.page.match.over and len(banners) >= 2
        lost = lost_words(user)
        for banner, brief in banners:
            announce(*banner, **brief)
            lost += lost_words(user)
        assert not lost, "\n".join(dict.fromkeys(lost))


async def test_the_viewers_zoo_says_you(size, language):
    settings.override(language=language)
    players = [
        Player(name=name, kind="cpu:easy" if seat else "human") for seat, name in enumerate(LONG_NAMES[:5])
    ]
    match = Match.new(load_game("zooloretto"), players, seed=1, position=FIVE)
    async with running(Table(LocalSession.begin(match)), size) as user:
        you = str(user.page.session.you_mark(0)).strip()
        for key in ("enter", "2"):
            await user.press(key)
            shape = user.page.cast.shape(0)
            assert you and re.search(rf"{shape} ?(Max\S* ?\S* )?{you}(?!\w*の)", user.text), user.text
            assert user.sheet.overflow == []
