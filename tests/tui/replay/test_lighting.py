"""The board lights up what the coach's reason names."""

import pytest

from metropolis import COLOURS
from tests.engine.blunders import BLUNDERS
from tests.tui.driver import running
from tests.tui.replay.viewer import replay_table
from tui.metropolis.play.lighting import named_squares
from tui.zooloretto.play.targets import named_targets


@pytest.fixture(autouse=True)
def steady_pictures():
    """These tests want the real estimate."""


@pytest.mark.parametrize("blunder", [BLUNDERS[0], BLUNDERS[-2]], ids=["metropolis", "zooloretto"])
async def test_the_analysis_lights_what_the_selected_reason_names(blunder):
    async with running(replay_table(blunder.match(), review=True), (120, 40)) as user:
        await user.until(lambda: user.page.review.done)
        await user.press("enter")
        await user.sees("[played]")
        session = user.page.session
        if session.match.game.name == "metropolis":
            assert named_squares(session) == set(COLOURS["orange"])
        else:
            assert named_targets(session, 0)
        await user.press("f5")
        lit = user.app.export_screenshot()
        session.reason_shown = lambda: None
        await user.press("f5")
        assert user.app.export_screenshot() != lit
        del session.reason_shown
        await user.press("a")
        assert session.reason_shown() is None
