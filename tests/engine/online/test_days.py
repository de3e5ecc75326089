"""Games over days, on a server whose calendar the tests turn."""

import json

import pytest

from engine.online.wire import news, requests
from engine.online.wire.codes import new_code
from engine.online.wire.limits import DAY
from engine.online.wire.requests import Enter, LeaveBid, Share, Withdraw
from tests.engine.online.rig import finish, refusal, until

HOUR = 3600
DEEDS = {"deeds": {"1": {"owner": 1}, "5": {"owner": 0}}}
OFFER = "0 offer 1 give cash:40 get 1"
QUIET = "4 6"
"""From GO to Just Visiting, and from there to Free Parking."""


async def own_table(rig, player):
    """As the lobby lists it, which loads no table and ends no connection."""
    connection = await rig.raw(hello=False)
    hello = {"type": "hello", "version": 1, "who": {"name": "?"}, "secret": player.secret, "glance": True}
    await connection.send(json.dumps(hello))
    _welcome, lobby = [news.read_news(text) async for text in connection]
    return next(iter(lobby.yours), None)


async def skip(rig, seconds):
    rig.skipped += seconds
    await rig.server.lobby.sweep()


async def test_a_game_goes_on_over_days_through_restarts_and_a_missed_deadline(rig):
    await rig.serve(grace_seconds=0, loaded_seconds=0)
    setup = {"position": {}, "dice": [QUIET] * 6, "options": {"max_rounds": 3}, "days_per_move": 2}
    ada, ben = await rig.start(cpus=["easy"], **setup)
    code = ada.table.code
    await ben.ask(requests.Leave())
    await rig.vanish(ben)
    await ada.play_when_asked("0 roll")
    await ada.ask(requests.Say(text="your move"))
    await rig.vanish(ada)
    await until(lambda: not rig.tables)

    await rig.kill()
    await rig.serve(grace_seconds=0, loaded_seconds=0)
    await skip(rig, 2 * DAY - HOUR)
    assert (await own_table(rig, ben)).waits_for_reader and not rig.tables
    ben = await rig.client("Ben", secret=ben.secret)
    await ben.ask(Enter(code=code))
    await until(lambda: ben.asked == 1)
    assert (ben.game.seen, ben.absences, ben.game.seconds_to_decide()) == (0, [], pytest.approx(HOUR, abs=99))
    assert [line.text for line in ben.chat if line.number > ben.game.heard] == ["your move"]
    await ben.play_when_asked("1 roll")
    await rig.vanish(ben)
    await until(lambda: not rig.tables)
    assert (await own_table(rig, ada)).waits_for_reader, "The CPU has moved, with nobody there."

    await rig.kill()
    await rig.serve(grace_seconds=0, loaded_seconds=0)
    await skip(rig, 9 * DAY)
    await until(lambda: not rig.tables)
    assert (await own_table(rig, ben)).waits_for_reader, "One deadline was missed, and no more."
    ada, ben = await rig.come_back(ada), await rig.come_back(ben)
    assert ada.absences == [(0, "slow"), (0, "back")]
    assert ada.moves[ada.game.seen :: 2] == ["1 roll", "2 roll", "0 roll"]
    assert (await finish(ada, ben))["result"]


async def test_a_cpus_whole_auction_is_one_decision(rig):
    ada, ben = await rig.start(position={}, dice=["1 2"], days_per_move=1)
    await ada.play("0 roll")
    await ada.play("0 auction")
    await ada.ask(LeaveBid(lot=3, most=900))
    await skip(rig, DAY)
    await until(lambda: len(ben.absences) == 2)
    assert ben.absences == [(1, "slow"), (1, "back")] and ben.moves[-1] == "1 pass" and ben.asked == 1


async def test_business_between_turns_buys_no_time(rig):
    ada, _ = await rig.start(position=DEEDS, days_per_move=1)
    await skip(rig, 20 * HOUR)
    await ada.play("0 mortgage 5")
    assert ada.game.seconds_to_decide() < 4 * HOUR
    assert await refusal(ada.ask(requests.Pause())) == "over-days"


async def test_highest_bids_are_sealed_and_cost_each_player_one_visit(rig):
    players = ada, ben, cleo = await rig.start(people=3, position={}, dice=["1 2"], days_per_move=3)
    await ada.play("0 roll")
    await ada.play("0 auction")
    await ada.ask(LeaveBid(lot=3, most=1230))
    await ben.ask(LeaveBid(lot=3, most=95))
    for player in players:
        await rig.vanish(player)
    await rig.kill()
    back = [await rig.come_back(player) for player in players]

    assert [player.game.highest_bid for player in back] == [1230, 95, None]
    assert not any("=1230" in repr(player.heard) for player in (ben, cleo, *back[1:]))
    await back[2].ask(LeaveBid(lot=3, most=0))
    await back[0].sync()
    assert back[0].match.state.cash == (1410, 1500, 1500) and back[0].game.highest_bid is None
    assert await refusal(back[0].ask(LeaveBid(lot=3, most=10))) == "no-auction"


async def test_a_highest_bid_stays_within_what_the_player_can_pay(rig):
    ada, ben = await rig.start(position={"players": [{"cash": 25}, {}]}, dice=["1 2"], days_per_move=3)
    await ada.play("0 roll")
    for player in (ada, ben):
        await player.ask(LeaveBid(lot=3, most=500))
    assert ben.moves[-3:] == ["0 bid 10", "1 bid 20", "0 pass"]


async def test_an_offer_is_withdrawn_only_by_its_maker(rig):
    ada, ben = await rig.start(position=DEEDS, days_per_move=3)
    assert await refusal(ada.ask(Withdraw(at=0))) == "no-offer"
    await ada.play(OFFER)
    assert await refusal(ben.ask(Withdraw(at=1))) == "no-offer"
    await ada.ask(Withdraw(at=1))
    assert (ada.moves, ada.latest(news.Update).lapse, ada.asked) == ([OFFER, "1 decline"], "withdrawn", 0)


async def test_each_offer_waits_a_day_and_there_are_only_three(rig):
    ada, ben = await rig.start(position=DEEDS, days_per_move=1)
    await ada.play(OFFER)
    await skip(rig, 23 * HOUR)
    await ben.play("1 decline")
    for _ in range(2):
        await ada.play(OFFER)
        assert ada.game.seconds_to_decide() == pytest.approx(DAY, abs=99)
        await skip(rig, DAY)
        await ada.sync()
        assert (ada.moves[-1], ada.latest(news.Update).lapse, ada.absences) == ("1 decline", "expired", [])
    assert ada.game.seconds_to_decide() == pytest.approx(DAY, abs=99)
    assert await refusal(ada.play(OFFER)) == "offer-limit"


async def test_a_table_of_days_keeps_the_seats_of_those_who_are_ready_and_calls_its_creator(rig):
    await rig.serve(grace_seconds=0)
    ada, ben = await rig.gather(days_per_move=7)
    await ben.ask(requests.Ready(on=False))
    await ada.ask(requests.Leave())
    assert not (await own_table(rig, ada)).waits_for_reader
    await ben.ask(requests.Ready())
    await ben.ask(requests.Leave())
    await skip(rig, 5 * DAY)
    listed = await own_table(rig, ada)
    assert listed.waits_for_reader and listed.names == ["Ada", "Ben"]
    await ada.ask(Enter(code=listed.code))
    await ada.ask(requests.Start())


async def test_a_game_that_nobody_visits_is_not_played_by_cpus_for_ever(rig):
    players = await rig.start(days_per_move=14)
    for player in players:
        await player.ask(requests.Leave())
    await skip(rig, 61 * DAY)
    await until(lambda: all(player.latest(news.Finished) for player in players))
    assert await own_table(rig, players[0]) is None


async def test_a_personal_code_carries_a_seat_until_it_is_revoked(rig):
    ada, ben = await rig.start(position={}, dice=[QUIET], days_per_move=3, private=True)
    await ada.ask(Share())
    code = ada.latest(news.PersonalCode).code
    phone = await rig.client("Phone")
    assert await refusal(phone.ask(Enter(code=code[:-1]))) == "bad-personal-code"
    assert await refusal(ben.ask(Enter(code=code))) == "seated-already"
    await phone.ask(Enter(code=code.upper().replace("-", " ")))
    await phone.play("0 roll")

    assert phone.table.creator and (await own_table(rig, phone)).seat == 0
    assert code[-9:] not in repr(ben.heard) + str(rig.server.lobby.store.read("SELECT * FROM tables"))
    assert await refusal(phone.ask(Share(on=False))) == "not-owner"
    await ada.ask(Share(on=False))
    assert await refusal(phone.ask(Enter(code=code))) == "bad-personal-code"
    assert phone.latest(news.Left).revoked and await own_table(rig, phone) is None


async def test_each_device_of_a_seat_gets_the_record_and_there_are_only_so_many(rig):
    await rig.serve(devices=1)
    ada, ben = await rig.start()
    await ada.ask(Share())
    phone, tablet = await rig.client("Phone"), await rig.client("Tablet")
    await phone.ask(enter := Enter(code=ada.latest(news.PersonalCode).code))
    assert await refusal(tablet.ask(enter)) == "too-many-devices"
    await ada.ask(requests.Leave())
    assert ben.absences == []
    await ben.ask(requests.Resign())
    await until(lambda: all(device.latest(news.Finished) for device in (ada, phone)))


def test_a_fuller_server_gives_longer_codes():
    assert [len(new_code(range(tables)).split("-")[1]) for tables in (0, 250, 2000, 20_000)] == [4, 4, 5, 6]
