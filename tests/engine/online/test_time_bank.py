"""Time banks and days off, on a server whose calendar the tests turn."""

import pytest

from engine.online.server.allowances import Allowances
from engine.online.server.timekeeping import Timekeeping
from engine.online.wire.limits import DAY, Limits
from engine.online.wire.requests import Create, Pause, Setup, TakeDaysOff
from tests.engine.online.rig import refusal, until
from tests.engine.online.test_days import DEEDS, HOUR, OFFER, QUIET, skip

BANK = {"position": DEEDS, "dice": [QUIET] * 4, "bank_seconds": 10 * HOUR, "increment_seconds": HOUR}


def near(seconds):
    return pytest.approx(seconds, abs=200)


def allowances(**terms):
    return Allowances(Limits(), Timekeeping.of(Setup(game="metropolis", seats=2, **terms)), {})


async def test_only_the_one_who_is_waited_for_pays_and_a_kill_or_a_pause_costs_nothing(rig):
    ada, ben = await rig.start(**BANK)
    await skip(rig, 3 * HOUR)
    await ada.play_when_asked("0 roll")
    await until(lambda: ben.asked == 1)
    assert ben.game.status.banks == [near(8 * HOUR), near(10 * HOUR)]
    for player in (ada, ben):
        await player.ask(Pause())
    await skip(rig, 5 * HOUR)
    await ben.ask(Pause(on=False))
    await rig.kill()
    await rig.serve()
    ben = await rig.come_back(ben)
    assert ben.game.banks() == {0: near(8 * HOUR), 1: near(10 * HOUR)}


async def test_an_offer_earns_no_time_and_its_answer_does(rig):
    ada, ben = await rig.start(**BANK)
    await ada.play_when_asked(OFFER)
    await skip(rig, 2 * HOUR)
    await ben.play_when_asked("1 decline")
    assert ben.game.status.banks == [near(10 * HOUR), near(9 * HOUR)]


async def test_a_cpu_decides_for_an_empty_bank_which_then_has_just_the_added_seconds(rig):
    ada, ben = await rig.start(**BANK)
    await until(lambda: ada.asked == 0)
    await skip(rig, 11 * HOUR)
    rig.tables[ada.table.code].referee.tick()
    ben.play_on()
    await until(lambda: (0, "back") in ada.absences and ada.asked == 0)
    assert ada.absences == [(0, "slow"), (0, "back")]
    assert (ada.game.status.banks[0], ada.game.status.seconds) == (0, near(HOUR))


def test_animations_are_free_and_five_seconds_are_assured():
    left = allowances(bank_seconds=60, increment_seconds=2)
    left.new_decision(4)
    for bank in (60, 58):
        left.charge(3, 0, None, ())
        assert (left.bank(0), left.bank(1)) == (bank, 60)
    left.charge(58, 0, None, ())
    assert left.decision(0) == 0
    left.add_increment(0)
    left.new_decision(1)
    assert (left.bank(0), left.decision(0)) == (0, 6)
    assert allowances(bank_seconds=60, decision_seconds=15).decision(0) == 15


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"bank_seconds": 59}, "bad-bank"),
        ({"bank_seconds": 0}, "bad-bank"),
        ({"increment_seconds": 5}, "bad-bank"),
        ({"bank_seconds": 60, "increment_seconds": -1}, "bad-bank"),
        ({"bank_seconds": 60, "days_per_move": 1}, "over-days"),
    ],
)
async def test_a_bank_past_its_limits_is_refused(rig, terms, code):
    ada = await rig.client()
    assert await refusal(ada.ask(Create(setup=Setup(game="metropolis", seats=2, **terms)))) == code


async def test_days_off_stop_only_ones_own_deadline_and_outlast_a_kill(rig):
    ada, ben = await rig.start(position={}, dice=[QUIET] * 4, days_per_move=2)
    await ben.ask(TakeDaysOff(days=5))
    await until(ada.game.seconds_off)
    assert (ada.game.seconds_off(), ada.game.status.seconds) == ({1: near(5 * DAY)}, near(2 * DAY))
    await skip(rig, DAY)
    await ada.play_when_asked("0 roll")
    await rig.kill()
    await rig.serve()
    await skip(rig, 5 * DAY)
    ada = await rig.come_back(ada)
    assert (ada.asked, ada.absences, ada.game.seconds_off()) == (1, [], {})
    assert ada.game.status.seconds == near(DAY)
    await skip(rig, DAY + HOUR)
    await until(lambda: (1, "slow") in ada.absences)


async def test_coming_back_early_keeps_the_days_not_begun(rig):
    ada, _ben = await rig.start(position={}, days_per_move=1)
    await skip(rig, 4 * HOUR)
    for days in (10, 4):
        await ada.ask(TakeDaysOff(days=days))
    assert await refusal(ada.ask(TakeDaysOff(days=1))) == "days-off-limit"
    assert ada.game.status.seconds == near(14 * DAY + 20 * HOUR)
    await skip(rig, 2.5 * DAY)
    await ada.ask(TakeDaysOff(days=0))
    assert [off.left for off in ada.game.status.days_off] == [11, 14]
    assert ada.game.status.seconds == near(20 * HOUR)


async def test_a_game_in_one_sitting_has_no_days_off(rig):
    ada, _ben = await rig.start()
    assert await refusal(ada.ask(TakeDaysOff(days=1))) == "no-days-off"
