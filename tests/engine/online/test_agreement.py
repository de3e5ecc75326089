"""Ending on time online: finishing the round, and what needs everyone's yes."""

import pytest

from engine.online.wire.requests import Propose, Resign
from tests.engine.online.rig import refusal, until

QUIET = "4 6"
STOP, LAST_ROUND = Propose(what="stop"), Propose(what="last-round")


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_stop_and_count_needs_everyone_even_one_who_is_away(rig, game):
    ada, ben, cleo = await rig.start(game, 3, ["easy"], position={} if game == "metropolis" else None)
    await rig.vanish(cleo)
    await ada.ask(STOP)
    await ben.ask(STOP)
    assert ben.game.status.proposal.agreed == [0, 1] and not ben.game.finished
    await rig.kill()
    cleo = await rig.come_back(cleo)
    await cleo.ask(STOP)
    assert cleo.game.finished and cleo.record["last_round"] == 0


async def test_one_who_has_resigned_has_no_say(rig):
    ada, ben, cleo = await rig.start(people=3, position={})
    await cleo.ask(Resign())
    assert await refusal(cleo.ask(Propose(what="stop", on=False))) == "out-of-game"
    await ada.ask(STOP)
    await ben.ask(STOP)
    assert ben.game.finished


async def test_a_no_another_proposal_or_the_next_rounds_end_takes_a_yes_back(rig):
    ada, ben = await rig.start(position={}, dice=[QUIET] * 4)
    await ada.ask(STOP)
    await ben.ask(Propose(what="stop", on=False))
    assert ben.game.status.proposal is None
    await ada.ask(STOP)
    await ben.ask(LAST_ROUND)
    assert ben.game.status.proposal.agreed == [1]
    for player in (ada, ben, ada, ben):
        assert ben.game.status.proposal
        await player.play(f"{player.game.seat} roll")
    assert ben.game.status.proposal is None


@pytest.mark.parametrize("way", ["agreed", "clock"])
async def test_the_last_round_is_played_to_its_end(rig, way):
    timed = {"minutes": 0.0001, "finish_round": True} if way == "clock" else {}
    ada, ben = await rig.start(position={}, dice=[QUIET] * 2, **timed)
    for player in (ada, ben) if way == "agreed" else ():
        await player.ask(LAST_ROUND)
    await until(lambda: ada.match.header.last_round == 1)
    await ada.play("0 roll")
    await ben.play("1 roll")
    assert ben.game.finished and ben.moves[-1] == "* time"


async def test_added_time_reaches_every_client_and_outlasts_a_kill(rig):
    await rig.serve_in_process()
    ada, ben = await rig.start(minutes=5)
    for player in (ada, ben):
        await player.ask(Propose(what="add-time", minutes=10))
    assert ben.match.header.clock.limit == 900
    await rig.vanish(ada)
    await rig.kill()
    assert (await rig.come_back(ada)).match.header.clock.limit == 900


async def test_time_cannot_be_added_where_there_is_no_clock(rig):
    ada, _ = await rig.start("zooloretto")
    assert await refusal(ada.ask(Propose(what="add-time", minutes=5))) == "no-clock"
    ada, _ = await rig.start(days_per_move=1)
    assert await refusal(ada.ask(Propose(what="add-time", minutes=5))) == "over-days"
