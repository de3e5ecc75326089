"""Who may move, the floor, pauses, rest and the clocks."""

import asyncio

import pytest

from engine import worker
from engine.online.server import pacing
from engine.online.wire import requests
from engine.online.wire.limits import Rate
from tests.engine.online.rig import finish, refusal, until

DEEDS = {"deeds": {"1": {"owner": 1}, "3": {"owner": 1}, "5": {"owner": 0}}}


@pytest.mark.parametrize(
    ("seat", "moves", "code"),
    [
        (1, ["0 roll"], "not-your-seat"),
        (0, ["* dice 6 6"], "not-your-seat"),
        (0, ["0 roll", "* dice 6 6"], "not-your-seat"),
        (0, ["0 offer 1 give cash:100 get 1", "1 accept"], "not-your-seat"),
        (1, ["1 roll"], "not-asked"),
        (1, ["1 build 1"], "not-asked"),
        (0, ["0 buy"], "bad-move"),
        (0, ["0 dance"], "bad-move"),
        (0, ["0 mortgage 5", "0 mortgage 5"], "bad-move"),
    ],
)
async def test_a_refused_decision_changes_nothing(rig, seat, moves, code):
    players = await rig.start(position=DEEDS)
    assert await refusal(players[seat].play(*moves)) == code
    assert rig.tables[players[0].table.code].referee.match.history == []


async def test_a_spectator_cannot_move_or_pause(rig):
    ada, _ = await rig.start(position={})
    sam = await rig.spectator(ada)
    assert await refusal(sam.play("0 roll")) == await refusal(sam.ask(requests.Pause())) == "not-seated"


async def test_a_repeated_move_is_played_once(rig):
    ada, _ = await rig.start(position=DEEDS)
    twice = requests.Play(at=0, moves=["0 mortgage 5", "0 unmortgage 5"])
    await ada.ask(twice)
    assert await refusal(ada.ask(twice)) == "stale"
    assert ada.moves == twice.moves


async def test_the_roll_waits_for_whoever_has_the_floor(rig):
    ada, ben = await rig.start(position=DEEDS)
    await ben.ask(requests.Floor())
    assert await refusal(ada.play("0 roll")) == "floor-held"
    await ben.play("1 build 1", "1 build 3")
    await ben.ask(requests.Floor(on=False))
    await ada.play("0 roll")
    assert ada.moves[:3] == ["1 build 1", "1 build 3", "0 roll"]


async def test_the_roller_cannot_skip_those_who_wait_behind_them(rig):
    ada, ben = await rig.start(position=DEEDS)
    await ada.ask(requests.Floor())
    await ben.ask(requests.Floor())
    assert await refusal(ada.play("0 roll")) == "floor-held"
    assert ada.asked == 1


async def test_a_counter_offer_is_one_decision(rig):
    ada, ben = await rig.start(position=DEEDS)
    await ada.play("0 offer 1 give cash:40 get 1")
    await ben.play("1 decline", "1 offer 0 give 1 get cash:300")
    await ada.play("0 accept")
    assert ada.match.state.cash == (1200, 1800)


async def test_a_cpus_roll_waits_for_a_person_who_asked_for_the_floor(rig, monkeypatch):
    monkeypatch.setattr(pacing, "GAP_SECONDS", 10**4)
    await rig.serve(pace=1)
    position = {"turn": 1, "deeds": {"1": {"owner": 0}, "3": {"owner": 0}}}
    (ada,) = await rig.start(people=1, cpus=["easy"], position=position)
    await ada.ask(requests.Floor())
    await ada.play("0 build 1")
    assert (ada.moves, ada.asked) == (["0 build 1"], 0)
    monkeypatch.setattr(pacing, "GAP_SECONDS", 0)
    await ada.ask(requests.Floor(on=False))
    await until(lambda: "1 roll" in ada.moves)


def test_cpus_wait_longer_after_more_events_and_between_turns(monkeypatch):
    monkeypatch.setattr(pacing, "monotonic", lambda: 0)
    pace = pacing.Pacing(1)
    pace.played(2)
    assert (pace.wait(False), pace.wait(True)) == pytest.approx((1.7, 2.4))
    pace.played(100)
    assert pace.behind() == pacing.MOST_BEHIND


async def test_the_floor_cannot_be_held_for_ever(rig):
    await rig.serve(floor_seconds=0.05)
    ada, ben = await rig.start(position=DEEDS, dice=["4 6"])
    await ben.ask(requests.Floor())
    await until(lambda: ben.asked == 0)
    assert await refusal(ben.ask(requests.Floor())) == "floor-limit"
    await ada.play("0 roll")
    await ben.ask(requests.Floor())


async def test_the_floor_cannot_be_asked_for_without_end(rig):
    await rig.serve(floor_requests=2)
    _, ben = await rig.start(position={})
    for on in (True, False, True, False):
        await ben.ask(requests.Floor(on=on))
    assert await refusal(ben.ask(requests.Floor())) == "floor-limit"


async def test_offers_are_not_endless(rig):
    await rig.serve(offers=2)
    ada, ben = await rig.start(position=DEEDS)
    for _ in range(2):
        await ada.play("0 offer 1 give cash:40 get 1")
        await ben.play("1 decline")
    assert await refusal(ada.play("0 offer 1 give cash:41 get 1")) == "offer-limit"
    await ada.play("0 roll")


async def test_moves_between_turns_are_not_endless(rig):
    ada, _ = await rig.start(position=DEEDS)
    await ada.play(*["0 mortgage 5", "0 unmortgage 5"] * 100)
    assert await refusal(ada.play("0 mortgage 5")) == "floor-limit"
    await ada.play("0 roll")


async def test_a_pause_needs_everyone_and_stops_the_clock_until_anyone_goes_on(rig):
    ada, ben = await rig.start(position={}, minutes=5)
    await ada.ask(requests.Pause())
    assert (ada.game.status.pausing, ada.game.status.paused) == ([0], False)
    await ben.ask(requests.Pause())
    assert await refusal(ada.play("0 roll")) == "paused"
    stopped = ada.game.status.clock
    await asyncio.sleep(0.05)
    assert rig.tables[ada.table.code].referee.status().clock == stopped
    await ben.ask(requests.Pause(on=False))
    await ada.play("0 roll")


async def test_a_cpu_plays_for_a_resting_player_until_they_are_back(rig):
    await rig.serve(rests=Rate(1, 10**6))
    ada, _ = await rig.start(position={}, dice=["4 6"])
    await ada.ask(requests.Rest())
    await until(lambda: ada.asked == 1)
    await ada.ask(requests.Rest(on=False))
    assert ada.moves == ["0 roll", "* dice 4 6"] and ada.absences == [(0, "rest"), (0, "back")]
    assert await refusal(ada.ask(requests.Rest())) == "too-fast"


async def test_a_resignation_is_for_good(rig):
    _, ben, _ = await rig.start(people=3, position={})
    await ben.ask(requests.Resign())
    assert await refusal(ben.ask(requests.Rest(on=False))) == "resigned"


async def test_a_cpu_moves_for_a_slow_player_and_keeps_the_seat_the_third_time(rig):
    (ada,) = await rig.start(people=1, cpus=["easy"], options={"max_rounds": 4}, decision_seconds=0.02)
    await until(lambda: ada.game.finished)
    assert [why for _, why in ada.absences] == ["slow", "back", "slow", "back", "slow"]


async def test_a_slow_player_gets_the_seat_back_after_a_restart(rig):
    ada, _ben = await rig.start(position={})
    rig.tables[ada.table.code].referee.match.hand_over(0, "slow")
    await rig.kill()
    await rig.serve()
    await until(lambda: ada.absences == [(0, "slow"), (0, "back")])
    assert ada.moves


async def test_the_server_calls_time(rig):
    players = await rig.start(position={}, minutes=0.001)
    await until(lambda: "* time" in players[0].moves)
    record = await finish(*players)
    assert record["clock"]["used"] >= record["clock"]["limit"]


EAGER_TRADER = """
from engine import load_game
game = load_game("metropolis")
make_bot = type(game).make_bot

def eager(*given):
    bot = make_bot(*given)
    move = lambda: game.parse("1 roll" if 0 in bot.silenced else "1 offer 0 give cash:300 get 5")
    bot.choose = lambda state, seat, _: move() if state.to_act == seat else None
    return bot

type(game).make_bot = eager
"""


@pytest.mark.parametrize("welcome", [True, False])
async def test_cpus_make_offers_only_to_those_who_want_them(rig, monkeypatch, welcome):
    monkeypatch.setattr(worker, "START", EAGER_TRADER + worker.START)
    rig.stage(DEEDS | {"turn": 1}, ["4 6"])
    (ada,) = await rig.gather(people=1, cpus=["hard"])
    await ada.ask(requests.Introduce(who=requests.Who(name="Ada", cpu_offers=welcome)))
    await ada.ask(requests.Start())
    await until(lambda: ada.moves)
    assert ada.moves[0] == ("1 offer 0 give cash:300 get 5" if welcome else "1 roll")
