import pytest

from tests.tui import monkey
from tests.tui.driver import local_table, running
from tests.tui.metropolis.positions import crowded, ruinous, table
from tui.prefs.settings import settings


async def test_random_input_through_a_new_game():
    game = local_table("metropolis", ["human", "cpu:easy", "human"], options={"max_rounds": 8})
    async with running(game) as user:
        assert {"roll", "buy", "bid"} <= await monkey.play(user, seed=1)


@pytest.mark.parametrize(("language", "seed"), [("en", 2), ("ja", 3)])
async def test_random_input_through_debts(language, seed):
    settings.override(language=language)
    async with running(table(ruinous(), "0 roll", "* dice 2 3", options={"max_rounds": 17})) as user:
        assert "appeal" in await monkey.play(user, seed)


async def test_random_input_at_a_crowded_table():
    settings.override(currency="CHF", banners=True, play_forced_moves=True)
    async with running(table(crowded(), options={"max_rounds": 142})) as user:
        assert "roll" in await monkey.play(user, seed=4)
