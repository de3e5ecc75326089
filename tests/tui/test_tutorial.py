import pytest

from tests.tui.driver import SIZES, running
from tui.play.guided import GuidedSession
from tui.prefs.settings import settings
from tui.table.page import Table

KEYS = {
    "metropolis": [
        "enter",
        "enter",
        "enter",
        "y",
        f"b {'right ' * 9} enter",
        "enter",
        "b down down down m enter",
        "enter",
    ],
    "zooloretto": [
        "d",
        "right right enter",
        "t enter enter",
        "m enter enter",
        "c enter",
        "t enter enter enter",
    ],
}


@pytest.mark.parametrize("game", KEYS)
@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "en"), (SIZES[0], "ja"), (SIZES[1], "en")])
async def test_following_the_guide_wins_the_game(game, size, language, home):
    settings.override(language=language)
    table = Table(GuidedSession(game))
    async with running(table, size) as user:
        for done, keys in enumerate([*KEYS[game], ""]):
            coach = table.panel
            assert coach.question.id == "guide", user.text
            assert (table.session.done, user.sheet.overflow) == (done, [])
            assert coach.scroller.count <= coach.scroller.height, user.text
            await user.press("enter", *keys.split())
        assert table.match.result.winners == [0]
        await user.press("enter")
        assert type(user.page).__name__ == "SetupPage"
    assert not list(home.glob("games/*"))


async def test_another_move_is_turned_down_and_the_guide_can_be_read_again():
    table = Table(GuidedSession("zooloretto"))
    async with running(table) as user:
        await user.press("enter", "c", "enter")
        assert "follow the guide: Draw a tile" in user.text
        assert table.match.history == []
        await user.press("i")
        assert "This is your zoo" in user.text
