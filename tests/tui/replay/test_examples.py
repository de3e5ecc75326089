"""The games that the docs tell a newcomer to replay."""

from pathlib import Path

import pytest

from engine.record_file import open_match
from tests.tui.driver import running
from tests.tui.replay.viewer import replay_table

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_an_example_is_a_whole_game_with_every_kind_of_highlight(game):
    match = open_match(EXAMPLES / f"{game}.json")
    assert match.game.name == game and match.state.to_act is None
    async with running(replay_table(match)) as user:
        assert all(user.page.session.timeline.landmarks.values())
        await user.press("end", "enter")
        assert match.players[match.result.winners[0]].name in user.text and user.sheet.overflow == []
