import pytest

from tests.tui import monkey
from tests.tui.driver import local_table, running
from tui.prefs.settings import settings


@pytest.mark.parametrize(
    ("seed", "seats", "options", "looks"),
    [
        (1, ["human", "human"], {"boxed": True}, {}),
        (2, ["human", "cpu:easy", "human", "cpu:random", "cpu:easy"], {}, {"language": "ja"}),
        (
            3,
            ["cpu:easy", "human", "cpu:random"],
            {},
            {"ascii": True, "banners": True, "play_forced_moves": True},
        ),
    ],
)
async def test_random_keys_clicks_and_resizes_raise_nothing_over_a_whole_game(seed, seats, options, looks):
    settings.override(**looks)
    async with running(local_table("zooloretto", seats, options=options, seed=seed)) as user:
        assert await monkey.play(user, seed) > {"draw", "load", "take", "place"}
