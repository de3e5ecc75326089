"""What leaving a game does to the server's ranking."""

import pytest

from engine.online.wire import news, requests
from tests.engine.online.rig import finish


@pytest.mark.parametrize("way", [[], [requests.Leave()], [requests.Rest(on=True), requests.Leave()]])
async def test_whoever_walks_away_is_ranked_last_and_the_other_wins(rig, way):
    await rig.serve(grace_seconds=0.05)
    ada, ben = await rig.start(options={"max_rounds": 3})
    for request in way:
        await ben.ask(request)
    await rig.vanish(ben)
    await finish(ada)
    await ada.ask(requests.AskRanking(game="metropolis"))

    standings = ada.latest(news.Ranking).standings
    assert [(row.name, row.games, row.wins) for row in standings] == [("Ada", 1, 1), ("Ben", 1, 0)]
