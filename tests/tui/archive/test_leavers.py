"""How a game reads in which a stand-in won for someone who had left."""

import pytest

from engine.record import Handover
from tests.engine.games import saved, won_by
from tests.tui.archive.steady import read
from tests.tui.driver import running
from tui.archive.browser import SavedGamesPage
from tui.play.archive.saved import SavedGames
from tui.play.local import LocalSession
from tui.prefs.folders import games_folder
from tui.table.page import Table

GONE = [Handover(move=30, seat=1, why="dropped")]


async def test_the_saved_games_show_who_left():
    saved(games_folder() / "game.json", won_by(1, handovers=GONE))
    async with running(SavedGamesPage(SavedGames()), size=(120, 40)) as user:
        await read(user)
        assert any("2." in line and "Ben" in line and "left early" in line for line in user.text.splitlines())


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_the_result_says_who_is_rated_last(game):
    async with running(Table(LocalSession(won_by(1, game=game, handovers=GONE), None))) as user:
        assert "Rated last for leaving" in user.text
