"""Taking back a decision, with the other people's yes."""

import asyncio

from engine.online.server.referee import TAKE_BACK_SECONDS
from engine.online.wire import news
from engine.online.wire.requests import Play, Propose
from tests.engine.online.rig import refusal, until

ASK, AGREE = Propose(what="take-back"), Propose(what="take-back", at=2)
GAME = {"position": {}, "dice": ["1 2", "4 6", "4 6"]}
THROWN = ["0 roll", "* dice 1 2"]


async def buy(ada):
    await ada.play_when_asked("0 roll")
    await ada.play("0 buy")


async def test_it_needs_everyone_and_outlasts_restarts(rig):
    ada, ben, cleo = await rig.start(people=3, **GAME)
    await buy(ada)
    await ada.ask(ASK)
    await ben.ask(AGREE)
    assert ben.game.status.take_back.agreed == [0, 1] and ben.moves == [*THROWN, "0 buy"]
    assert ben.game.status.proposal is None, "A released client could not read it there."
    for player in (ada, ben, cleo):
        await rig.vanish(player)
    await rig.kill()
    cleo = await rig.come_back(cleo)
    cleo.heard.clear()
    await cleo.ask(AGREE)
    assert cleo.latest(news.GameSoFar).record["moves"] == cleo.moves == THROWN
    await rig.vanish(cleo)
    await rig.kill()
    ada = await rig.come_back(ada)
    assert (ada.moves, ada.asked, ada.game.seen, ada.game.status.take_back) == (THROWN, 0, 2, None)
    assert await refusal(ada.ask(ASK)) == "no-take-back"
    await ada.play("0 buy")


async def test_a_no_or_a_throw_ends_it(rig):
    ada, ben = await rig.start(**GAME)
    await buy(ada)
    assert await refusal(ben.ask(ASK)) == "no-take-back"
    assert await refusal(ben.ask(AGREE)) == "stale"
    assert ada.game.status.may_take_back == [0]
    await ada.ask(ASK)
    await ben.ask(Propose(what="take-back", on=False))
    assert ben.game.status.take_back is None
    await ada.ask(ASK)
    await ben.play_when_asked("1 roll")
    assert ben.game.status.take_back is None and len(ben.moves) == 5
    assert await refusal(ben.ask(AGREE)) == "stale"
    assert await refusal(ada.ask(ASK)) == "no-take-back"


async def test_the_cpus_wait_a_while_for_the_answer_and_then_follow_the_new_game(rig):
    ada, ben = await rig.start(cpus=["easy"], position={}, dice=["4 6", "1 2", "4 6"])
    await ada.play_when_asked("0 roll")
    await ben.play_when_asked("1 roll")
    for agreed in (True, False):
        await until(lambda: ben.asked == 1)
        ben.send(Play(at=len(ben.moves), moves=["1 buy"]))
        await ben.ask(ASK)
        await asyncio.sleep(0.3)
        assert ben.moves[-1] == "1 buy"
        if agreed:
            await ada.ask(Propose(what="take-back", at=4))
    rig.skipped += TAKE_BACK_SECONDS
    await until(lambda: "2 roll" in ben.moves)
    assert ben.game.status.take_back is None
