"""Only time in which a player could have moved counts, and one who vanishes holds nobody up."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from random import Random
from time import time

import pytest

from engine import load_game
from engine.match import Match
from engine.online.server import database, uptime
from engine.online.server.cpu_pool import CpuPool
from engine.online.wire import news, requests
from engine.online.wire.limits import DAY, Limits
from engine.polling import Poll
from engine.record import Player
from tests.engine.online.rig import refusal, until
from tests.engine.online.test_compatibility import ADA, BEN, restore_sample
from tests.engine.online.test_days import DEEDS, HOUR, OFFER, QUIET, own_table, skip

STOP = requests.Propose(what="stop")
SLACK = 200
"""Real seconds that a busy machine may add."""


async def serve_watchfully(rig, **limits):
    """A server that takes a leap of its calendar for sleep."""
    await rig.serve(unchecked_seconds=Limits().unchecked_seconds, **limits)


async def stop(rig, seconds, **limits):
    await rig.kill()
    rig.skipped += seconds
    await serve_watchfully(rig, **limits)
    await rig.server.lobby.sweep()


async def sleep(rig, seconds, **_limits):
    await skip(rig, seconds)


async def fail_to_write(rig, seconds, **_limits):
    store = rig.server.lobby.store
    rig.monkeypatch.setattr(database, "RETRY_SECONDS", 0.01)
    store._thread.submit(store._writer.execute, "PRAGMA query_only = ON")
    store.delivered("nobody", "nothing")
    await until(lambda: store.failing)
    clock = rig.server.lobby.tables._context.now
    began = clock()
    for _ in range(3):
        rig.skipped += seconds / 3
        await asyncio.sleep(uptime.CHECK_SECONDS)
    assert clock() - began < 1.01, "The server is awake, and its clock still stands."
    store._thread.submit(store._writer.execute, "PRAGMA query_only = OFF")
    await rig.server.lobby.sweep()


async def seconds_listed(rig, player):
    return (await own_table(rig, player)).due - time() - rig.skipped


@pytest.mark.parametrize("outage", [stop, sleep, fail_to_write])
@pytest.mark.parametrize("loaded_seconds", [0, 10**9])
@pytest.mark.parametrize(("moves", "wait"), [([], 2 * DAY), ([OFFER], DAY)])
async def test_an_outage_costs_a_table_of_days_nothing(rig, outage, loaded_seconds, moves, wait):
    await serve_watchfully(rig, loaded_seconds=loaded_seconds)
    players = await rig.start(position=DEEDS, days_per_move=2)
    for move in moves:
        await players[0].play(move)
    for player in players:
        await rig.vanish(player)
    await until(lambda: loaded_seconds or not rig.tables)
    await outage(rig, 70 * DAY, loaded_seconds=loaded_seconds)

    assert await seconds_listed(rig, players[0]) == pytest.approx(wait, abs=SLACK)
    ada = await rig.come_back(players[0])
    assert (ada.moves, ada.absences) == (moves, [])
    assert ada.game.seconds_to_decide() == pytest.approx(wait, abs=SLACK)


async def test_time_before_a_kill_counts_and_time_after_it_does_not(rig):
    ada, _ = await rig.start(position={}, days_per_move=2)
    store = rig.server.lobby.store
    await skip(rig, 30 * HOUR)
    await until(lambda: store.uptime() > time() + 29 * HOUR)
    with closing(sqlite3.connect(rig.data)) as file, closing(sqlite3.connect(f"{rig.data}.left")) as left:
        file.backup(left)
    await rig.kill()
    shutil.copy(f"{rig.data}.left", rig.data)
    await stop(rig, 9 * DAY)
    assert await seconds_listed(rig, ada) == pytest.approx(18 * HOUR, abs=SLACK)


async def test_a_file_of_version_2_loses_no_time_before_its_upgrade(rig):
    restore_sample(rig.data, 2)
    await stop(rig, 1_800_000_000 + 100 * DAY - time())
    ada, ben = await rig.client("Ada", secret=ADA), await rig.client("Ben", secret=BEN)
    assert await seconds_listed(rig, ada) == pytest.approx(3 * DAY, abs=SLACK)
    await ben.ask(requests.Enter(code="panda-4827"))
    assert (ben.absences, ben.moves[-1]) == ([], "0 bid 10")


@pytest.mark.parametrize("outage", [sleep, fail_to_write])
async def test_an_outage_uses_no_decision_grace_or_clock_and_screens_are_put_right(rig, outage):
    await serve_watchfully(rig, grace_seconds=HOUR)
    ada, ben = await rig.start(position={}, minutes=60, decision_seconds=HOUR)
    await rig.vanish(ben)
    await until(lambda: not ada.table.chairs[1].present)
    await ada.sync()
    before = ada.latest(news.Update)
    await outage(rig, DAY)
    await until(lambda: ada.latest(news.Update) is not before)
    status = ada.game.status
    assert ada.absences == [] and status.clock < SLACK and status.seconds > HOUR - SLACK


@pytest.mark.parametrize("outage", [sleep, fail_to_write])
async def test_an_outage_removes_no_empty_table(rig, outage):
    await serve_watchfully(rig)
    (ada,) = await rig.start(people=1, cpus=["easy"], position={})
    await rig.vanish(ada)
    await until(lambda: not rig.server.lobby.guests)
    await outage(rig, 7 * DAY)
    assert (await rig.come_back(ada)).game.seat == 0


async def test_a_calendar_that_is_set_back_lengthens_no_deadline(rig):
    ada, _ = await rig.start(position={}, days_per_move=2)
    await skip(rig, -9 * DAY)
    assert await seconds_listed(rig, ada) == pytest.approx(2 * DAY, abs=SLACK)


async def test_a_cpu_that_was_suspended_with_the_server_may_think_on(monkeypatch, caplog):
    match = Match.new(load_game("zooloretto"), [Player(name=name, kind="cpu:easy") for name in "AB"], seed=1)
    while not isinstance(step := match.what_next(), Poll):
        match.play(step.move)
    loop = asyncio.get_running_loop()
    with closing(CpuPool(DAY)) as pool:
        thought, awake = asyncio.create_task(pool.answer(match, step, urgent=True)), loop.time
        await asyncio.sleep(0)
        monkeypatch.setattr(loop, "time", lambda: awake() + 2 * DAY)
        assert match.state.is_legal(await thought) and not caplog.records


# No choice


async def test_a_table_of_days_passes_for_one_who_cannot_bid(rig):
    ada, _ = await rig.start(position={"players": [{}, {"cash": 5}]}, dice=["1 2"], days_per_move=1)
    for move in ("0 roll", "0 auction", "0 bid 10"):
        await ada.play(move)
    assert "1 pass" in ada.moves and ada.match.state.cash == (1490, 5) and ada.absences == []
    assert ada.asked == 1, "Before a roll there may be trading."


async def test_a_table_of_days_rolls_again_after_doubles(rig):
    ada, _ = await rig.start(position={}, dice=["5 5", QUIET], days_per_move=1)
    await ada.play("0 roll")
    assert ada.moves == ["0 roll", "* dice 5 5", "0 roll", "* dice 4 6"]


def test_no_move_is_forced_where_anyone_could_do_something_else():
    game, rng, forced, unlisted_only = load_game("metropolis"), Random(1), set(), set()
    for seed in range(8):
        players = [Player(name=name, kind="cpu:random") for name in "ABC"]
        match = Match.new(game, players, seed=seed, position={"players": [{"cash": 300}] * 3})
        match.run(600)
        for state, played in match.history:
            if len(state.legal_moves()) == 1:
                tried = (game.unlisted_move(state, rng) for _ in range(20))
                others = [move for seat in range(3) for move in state.legal_moves(seat) if move != played]
                others += [move for move in tried if move and state.is_legal(move)]
                if move := game.forced_move(state):
                    assert (move, others) == (played, [])
                    forced.add(state.phase)
                elif others:
                    unlisted_only.add(state.phase)
    assert forced >= {"again", "auction", "buy"} and unlisted_only >= {"turn", "debt"}


# Vanishing


async def ada_misses(rig, times, *others):
    """The others take their turns in between. Every throw leads to Just Visiting or Free Parking."""
    for _ in range(times):
        rolls = others[0].moves.count("0 roll")
        await skip(rig, DAY)
        await until(lambda rolls=rolls: others[0].moves.count("0 roll") > rolls)
        for player in others:
            await player.play_when_asked(f"{player.game.seat} roll")
        await others[0].sync()


@pytest.fixture
def idle_turns(monkeypatch):
    """CPUs only roll, and a throw leads to a square on which nothing is asked."""

    async def answer(_pool, match, poll, urgent):
        return None if match.state.to_act in match.people else match.game.fallback(match.state)

    def dice(match):
        throw = {0: "4 6", 10: "4 6", 20: "2 3", 25: "1 2", 28: "1 3", 32: "3 5"}
        return match.game.parse(f"* dice {throw[match.state.at[match.state.turn]]}")

    async def start(rig, people, **setup):
        deeds = {str(square): {"owner": 0, "mortgaged": True} for square in (25, 28, 32)}
        players = await rig.start(people=people, position={"deeds": deeds}, **setup)
        monkeypatch.setattr(Match, "chance_move", dice)
        return players

    monkeypatch.setattr(CpuPool, "answer", answer)
    return start


async def test_after_three_misses_a_cpu_keeps_the_seat_until_its_player_returns(rig, idle_turns):
    ada, ben = await idle_turns(rig, 2, days_per_move=1)
    await rig.vanish(ada)
    for _ in range(3):
        await ada_misses(rig, 1, ben)
        await rig.vanish(ben)
        await rig.kill()
        ben = await rig.come_back(ben)
    await until(lambda: ben.moves.count("0 roll") == 4)
    assert [why for _, why in ben.absences] == ["slow", "back", "slow", "back", "slow"]

    ada = await rig.come_back(ada)
    await ben.play_when_asked("1 roll")
    await until(lambda: ada.asked == 0)
    assert ada.game.seconds_to_decide() == pytest.approx(DAY, abs=SLACK)


async def test_only_misses_in_a_row_count(rig, idle_turns):
    ada, ben = await idle_turns(rig, 2, days_per_move=1)
    await ada_misses(rig, 2, ben)
    await ada.play_when_asked("0 roll")
    await ben.play_when_asked("1 roll")
    await ada_misses(rig, 1, ben)
    assert ben.absences == [(0, "slow"), (0, "back")] * 3


async def test_a_vanished_creator_blocks_no_vote_and_has_an_heir(rig, idle_turns):
    ada, ben, cleo = await idle_turns(rig, 3, days_per_move=1)
    await rig.vanish(ada)
    await ada_misses(rig, 2, ben, cleo)
    assert await refusal(ben.ask(requests.Remove(seat=0))) == "not-creator"
    await ada_misses(rig, 1, ben, cleo)
    await until(lambda: ben.table.creator)
    await ben.ask(STOP)
    assert not ben.game.finished
    await cleo.ask(STOP)
    await until(lambda: ben.game.finished)


@pytest.mark.parametrize(
    ("days", "way", "wait"),
    [(None, requests.Leave(), 600), (None, requests.Resign(), 600), (1, requests.Rest(), 3 * DAY)],
)
async def test_one_who_left_the_seat_to_a_cpu_vanishes_too(rig, idle_turns, days, way, wait):
    ada, ben, _ = await idle_turns(rig, 3, days_per_move=days)
    await ada.ask(way)
    await rig.vanish(ada)
    await until(lambda: ben.asked == 1 and not ben.table.chairs[0].present)
    await skip(rig, wait / 2)
    assert await refusal(ben.ask(requests.Remove(seat=2))) == "not-creator"
    await skip(rig, wait / 2)
    await until(lambda: ben.table.creator)
    await ben.ask(requests.Remove(seat=2))
    await ben.ask(STOP)
    await until(lambda: ben.game.finished)


async def test_cpus_do_not_finish_a_game_whose_last_person_has_vanished(rig, idle_turns):
    (ada,) = await idle_turns(rig, 1, cpus=["easy"], days_per_move=1)
    for rolls in (1, 2):
        await skip(rig, DAY)
        await until(lambda rolls=rolls: ada.moves.count("1 roll") == rolls and ada.asked == 0)
    await rig.vanish(ada)
    await until(lambda: not rig.server.lobby.guests)
    await skip(rig, DAY)
    await skip(rig, 30 * DAY)
    await until(lambda: not rig.tables)
    again = await rig.come_back(ada)
    await until(lambda: again.asked == 0)
    assert again.moves == ada.moves
    assert again.game.seconds_to_decide() == pytest.approx(DAY, abs=SLACK)
