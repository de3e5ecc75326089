"""A narrow screen, used by taps alone. `test_every_screen` reads all its pages for what is cut off."""

from itertools import takewhile

import pytest

from tests.tui.driver import UPRIGHT, local_table, running, small_targets
from tests.tui.metropolis import positions as city
from tests.tui.zooloretto import positions as zoo
from tui.kit.canvas import Canvas, Sheet
from tui.prefs.settings import settings

PHONE = (44, 42)


async def tap(user, *labels):
    """On the lower row of each, where a finger that is a little off would land."""
    for label in labels:
        x, y = user.find(label, -1)
        await user.click((x, y + (label != "⏎")))
        assert (user.sheet.overflow, small_targets(user.sheet)) == ([], []) or user.page.notices, user.text


def test_a_target_of_one_row_is_found():
    sheet = Sheet(9, 4)
    sheet.upright = True
    for y in (0, 1):
        Canvas(sheet).put(0, y, "word", click=print)
    assert small_targets(sheet) == [(0, 0, 4, 2)]


async def test_a_game_of_metropolis_with_a_trade_an_auction_and_a_debt():
    position = city.ruinous(300)
    position["players"][0]["at"] = 18  # Her first roll will take her to a hotel.
    table = city.table(position, options={"max_rounds": 14})
    async with running(table, PHONE) as user:
        await tap(user, "Trade", "North Line", "Cedar Hill", "Send offer", "Accept")
        assert city.played(user) == ["0 offer 1 give 25 get 31", "1 accept"]
        answers = {
            "Put up for auction": "Put up for auction",
            "No bid yet": "$100",
            "Stay out": "Stay out",
            "You would leave the game": "Go bankrupt",
            "⏎": "⏎",
        }
        for _tap in takewhile(lambda _tap: not table.match.over, range(150)):
            text = user.text
            await tap(user, next(label for seen, label in answers.items() if seen in text))
        verbs = {move.split()[1] for move in city.played(user)}
        assert {"auction", "bid"} <= verbs and verbs & {"pay", "bankrupt"} and "Rematch" in user.text, (
            user.text
        )


async def test_a_game_of_zooloretto_from_the_title_screen(monkeypatch):
    monkeypatch.setattr("tui.play.setup.new_game.new_seed", lambda: 1)
    monkeypatch.setattr("tui.play.setup.new_game.randbelow", lambda count: 0)
    async with running(size=UPRIGHT) as user:
        await tap(user, "Zooloretto", "Start the game", "Open the gates")
        match = user.page.match
        for _tap in takewhile(lambda _tap: not match.over, range(400)):
            may_draw = "Draw a tile" in user.text and not user.page.panel.question["draw"].why_not
            await tap(user, "Draw a tile" if may_draw else "⏎" if "⏎" in user.text else "Take a truck")
        assert "Rematch" in user.text


async def test_turning_the_phone_keeps_what_was_chosen():
    async with running(city.table(), PHONE) as user:
        await tap(user, "Trade", "North Line")
        await user.resize(96, 24)
        assert "[x] ▮ North Line" in user.text and not user.sheet.upright
        await user.resize(43, 40)
        assert "80x24 or 44x32" in " ".join(user.text.split())


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("scene", ["buying", "loading"])
async def test_picture(scene, language, snapshot):
    settings.override(language=language)
    table = city.table(None, *city.TO_ORANGE)
    if scene == "loading":
        table = local_table("zooloretto", ["human"] * 5, position=zoo.FIVE, moves=["0 draw", "* tile panda"])
    async with running(table, PHONE) as user:
        assert user.picture() == snapshot
