"""Whole games, and what happens when a client or the server is lost in the middle of one."""

import asyncio
import sqlite3

import pytest

from engine import worker
from engine.match import Match
from engine.online.server import cpu_pool as thinking
from engine.online.wire import news, requests
from engine.record_file import record_from_data
from tests.engine.online.rig import finish, refusal, until

SHORT = {"max_rounds": 3}


@pytest.mark.parametrize(("game", "options"), [("metropolis", {"max_rounds": 12}), ("zooloretto", {})])
async def test_people_a_cpu_and_a_spectator_all_end_with_one_record(rig, game, options):
    players = await rig.start(game, 3, ["normal"], options=options)
    spectator = await rig.spectator(players[0])
    record = await finish(*players, spectator)

    replayed = Match(record_from_data(record))
    assert replayed.over and replayed.result.winners == record["result"]["winners"]
    assert {move.seat for _, move in replayed.history} == {0, 1, 2, 3, "*"}
    assert "seed" not in record and not any(player.secret in str(record) for player in players)
    assert [client.latest(news.Finished).seat for client in (*players, spectator)] == [0, 1, 2, None]


OWNERS = {"deeds": {"1": {"owner": 0}, "5": {"owner": 1}, "6": {"owner": 0}, "15": {"owner": 2}}}
MOMENTS = {
    "auction": (OWNERS, ["1 2"], ["0 roll", "0 auction"], "bid 30"),
    "offer": (OWNERS, [], [], "offer 1 give 1 get cash:90"),
    "debt": (OWNERS | {"players": [{"cash": 0}, {}, {}]}, ["2 3"], ["0 roll"], "mortgage 1"),
}


@pytest.mark.parametrize("loss", ["clients", "server"])
@pytest.mark.parametrize("phase", MOMENTS)
async def test_play_goes_on_from_the_middle_of_a_deal(rig, phase, loss):
    position, dice, opening, last = MOMENTS[phase]
    players = await rig.start(people=3, position=position, dice=dice, options=SHORT)
    for move in opening:
        await players[0].play(move)

    async def all_return(lose):
        for player in players:
            player.heard.clear()
        await lose()
        await until(lambda: all(player.latest(news.GameSoFar) for player in players))

    async def kill_and_restart():
        await rig.kill()
        await rig.serve_in_process()

    async def cut_connections():
        for player in players:
            player.connection.close()

    if loss == "server":
        await all_return(kill_and_restart)
    seat = players[0].asked
    await players[seat].play(f"{seat} {last}")
    announced = players[seat].moves
    await all_return(kill_and_restart if loss == "server" else cut_connections)

    assert [player.latest(news.GameSoFar).record["moves"] for player in players] == [announced] * 3
    assert players[0].match.state.phase == phase
    assert (await finish(*players))["moves"][: len(announced)] == announced


async def test_a_restart_keeps_every_table_with_its_clock_pause_and_absences(rig):
    ada, ben = await rig.start(position={}, minutes=30)
    (waiting,) = await rig.gather("zooloretto", 1, ["hard"], private=True)
    await until(lambda: ada.game.seconds_of_game() < 1799.9)
    await ada.play("0 roll")
    await ben.ask(requests.Rest())
    await ada.ask(requests.Pause())
    before = waiting.table
    await rig.kill()
    ada.heard.clear(), waiting.heard.clear()
    await rig.serve()
    await until(lambda: ada.latest(news.GameSoFar) and waiting.latest(news.TableNews))

    assert waiting.table == before
    assert ada.game.status.paused and ada.game.status.clock > 0.05
    assert ada.absences == [(1, "rest")]


async def test_a_cpu_takes_over_after_the_grace_and_the_player_returns_to_the_whole_game(rig):
    await rig.serve(grace_seconds=0.05)
    ada, ben = await rig.start(position={})
    await rig.vanish(ada)
    await until(lambda: "0 roll" in ben.moves and ben.asked == 1)
    again = await rig.come_back(ada)
    await ben.sync()

    assert again.game.seat == 0 and again.moves == ben.moves
    assert again.absences == ben.absences == [(0, "dropped"), (0, "back")]


async def test_a_seat_waits_during_the_grace_and_shows_who_is_away(rig):
    ada, ben = await rig.start(position={})
    await rig.vanish(ada)
    await until(lambda: not ben.table.chairs[0].present)
    assert (ben.asked, ben.absences) == (0, [])


async def test_a_game_with_nobody_at_it_stands_still(rig):
    await rig.serve(grace_seconds=0.01)
    (ada,) = await rig.start(people=1, cpus=["easy"], position={}, minutes=1)
    table = rig.tables[ada.table.code]
    await rig.vanish(ada)
    await until(lambda: not table.guests)
    clock = table.referee.status().clock
    await asyncio.sleep(0.1)
    assert table.referee.status().clock == clock and table.referee.match.people == {0}


async def test_a_player_who_missed_the_end_gets_the_record_until_it_is_kept(rig):
    await rig.serve(grace_seconds=0.01)
    ada, ben = await rig.start(options={"max_rounds": 1})
    await rig.vanish(ben)
    record = await finish(ada)
    await rig.kill()

    for expected in (record, None):
        again = await rig.client("Ben", secret=ben.secret)
        await again.ask(requests.Kept(record=record["id"]))
        assert getattr(again.latest(news.Finished), "record", None) == expected
        await rig.vanish(again)


async def test_the_ranking_counts_finished_games_and_outlives_a_restart(rig):
    ada, ben = await rig.start(cpus=["easy"], options={"max_rounds": 1})
    await ben.ask(requests.Resign())
    record = await finish(ada, ben)
    await ada.ask(requests.AskRanking(game="metropolis"))
    standings = ada.latest(news.Ranking).standings

    assert record["result"]["places"][1] == 3
    assert {(row.name, row.cpu, row.you, row.games) for row in standings} == {
        ("Ada", False, True, 1),
        ("Ben", False, False, 1),
        ("easy", True, False, 1),
    }
    assert standings[-1].name == "Ben" and sum(row.wins for row in standings) == 1
    await rig.vanish(ada)
    await rig.kill()
    again = await rig.client(secret=ada.secret)
    await again.ask(requests.AskRanking(game="metropolis"))
    assert again.latest(news.Ranking).standings == standings
    await rig.kill()
    assert not any(ada.secret in line for line in sqlite3.connect(rig.data).iterdump())


async def test_a_rematch_is_a_new_game_for_the_same_seats(rig):
    ada, ben = await rig.start(options={"max_rounds": 1})
    first = await finish(ada, ben)
    assert await refusal(ada.ask(requests.Start())) == "not-ready"
    await ben.ask(requests.Ready())
    await ada.ask(requests.Start())
    await until(lambda: all(player.game.id != first["id"] and player.game.finished for player in (ada, ben)))
    assert ada.record == ben.record and ada.record["players"] == first["players"]


async def test_a_game_that_reaches_the_limit_of_moves_ends_by_score(rig):
    await rig.serve(moves_per_game=20)
    assert (await finish(*await rig.start()))["result"]["reason"] == "move-cap"


ENDLESS_EXPERT = """
from engine import load_game
game = type(load_game("zooloretto"))
make_bot = game.make_bot

class Endless:
    def choose(self, state, seat, history):
        while True:
            pass

game.make_bot = lambda self, level, *rest: Endless() if level == "expert" else make_bot(self, level, *rest)
"""


async def test_an_expert_that_never_stops_thinking_delays_no_other_table(rig, monkeypatch):
    monkeypatch.setattr(worker, "START", ENDLESS_EXPERT + worker.START)
    monkeypatch.setattr(thinking, "MOST_PROCESSES", 1)
    await rig.serve(thinking_seconds=10**4)
    (stuck,) = await rig.start("zooloretto", 1, ["expert"])
    stuck.play_on()
    await until(lambda: stuck.match.state.to_act == 1)

    record = await finish(*await rig.start(people=1, cpus=["easy"], options={"max_rounds": 2}))
    assert "1 roll" in record["moves"] and stuck.match.state.to_act == 1


async def test_play_goes_on_when_the_cpus_process_dies(rig, monkeypatch, caplog):
    monkeypatch.setattr(worker, "START", "pass")
    record = await finish(*await rig.start(people=1, cpus=["easy"], options={"max_rounds": 1}))
    assert "1 roll" in record["moves"] and "A CPU failed" in caplog.text
    caplog.clear()
