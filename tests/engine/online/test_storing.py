"""Nothing is told before the disk has it, and nothing that a player would miss is deleted."""

import asyncio
import sqlite3
import threading
from functools import partial

import pytest

from engine.core.errors import GameError
from engine.match import Match
from engine.online.server import database
from engine.online.wire import news, requests
from engine.record_file import record_from_data
from tests.engine.online.rig import refusal, until
from tests.engine.online.test_compatibility import ADA, restore_sample


async def test_nobody_hears_of_a_move_until_it_is_synced_and_tables_share_a_commit(rig):
    tables = [await rig.start(position={}, dice=["4 6"]) for _ in range(3)]
    store, disk, commits = rig.server.lobby.store, threading.Event(), []

    def slow_commit(sql):
        if sql == "COMMIT":
            commits.append(threading.current_thread())
            disk.wait(60)

    assert store._writer.execute("PRAGMA synchronous").fetchone() == (2,)
    store._writer.set_trace_callback(slow_commit)
    answers = [ada.send(requests.Play(at=0, moves=["0 roll"])) for ada, _ in tables]
    await until(lambda: commits and all(table.referee.match.history for table in rig.tables.values()))
    await asyncio.sleep(0.05)
    heard = [client.moves for table in tables for client in table]
    disk.set()

    assert heard == [[]] * 6
    assert await asyncio.gather(*answers) == [None] * 3
    assert len(commits) <= 2 and threading.main_thread() not in commits


async def test_play_waits_for_a_full_disk_and_then_goes_on(rig, monkeypatch):
    monkeypatch.setattr(database, "RETRY_SECONDS", 0.01)
    ada, ben = await rig.start(position={}, dice=["4 6"], minutes=5)
    store, referee = rig.server.lobby.store, rig.tables[ada.table.code].referee
    store._writer.execute("PRAGMA query_only = ON")
    rolled = ada.send(requests.Play(at=0, moves=["0 roll"]))
    await until(lambda: ben.latest(news.Refusal))
    clock = referee.status().clock

    assert ben.latest(news.Refusal).code == await refusal(rig.client("Late")) == "cannot-store"
    assert await refusal(ben.ask(requests.Resign())) == "not-stored"
    assert ada.moves == ben.moves == [] and referee.status().clock == clock
    store._thread.submit(store._writer.execute, "PRAGMA query_only = OFF")
    assert await rolled is None
    await ben.play("1 roll")


async def test_an_abandoned_game_is_owed_to_each_player_and_can_be_played_on(rig):
    players = await rig.start(position={}, dice=["4 6"])
    await players[0].play("0 roll")
    for player in players:
        await rig.vanish(player)
    await until(lambda: not rig.server.lobby.guests)
    rig.skipped = 49 * 3600
    await until(lambda: not len(rig.server.lobby.tables))
    await rig.kill()
    rig.skipped = 400 * 86_400

    for seat, player in enumerate(players):
        again = await rig.client(secret=player.secret)
        await again.sync()
        owed = again.latest(news.Finished)
        match = Match(record_from_data(owed.record))
        assert (owed.seat, match.record().moves, match.what_next()) == (seat, players[0].moves, (1,))


async def test_the_time_that_a_server_is_stopped_does_not_count_against_an_empty_table(rig):
    (ada,) = await rig.start(people=1, cpus=["easy"], position={})
    await rig.vanish(ada)
    await rig.kill()
    rig.skipped = 7 * 86_400
    await rig.serve()
    await rig.server.lobby.sweep()
    assert (await rig.come_back(ada)).game.seat == 0


async def test_every_record_that_is_owed_comes_a_few_at_a_time(rig):
    ada = await rig.client()
    for _ in range(6):
        await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
        await ada.ask(requests.AddCpu(who=ada.who, level="easy"))
        await ada.ask(requests.Start())
        await ada.ask(requests.Resign())
    again = await rig.client(secret=ada.secret)

    def records():
        return [message.record["id"] for message in again.heard if isinstance(message, news.Finished)]

    await again.sync()
    assert len(records()) == 4
    for record in records():
        await again.ask(requests.Kept(record=record))
    assert len(set(records())) == len(records()) == 6


@pytest.mark.parametrize(("people", "cpus"), [(1, ["easy", "easy"]), (2, [])])
async def test_one_who_resigns_and_leaves_has_a_loss_and_the_record_at_once(rig, people, cpus):
    players = await rig.start("zooloretto", people, cpus)
    ada = players[0]
    for player in players:
        player.play_on()
    await until(lambda: len(ada.moves) > 12)
    await rig.vanish(ada)
    again = await rig.come_back(ada)
    await again.ask(requests.Resign())
    await again.ask(requests.Leave())
    await again.ask(requests.AskRanking(game="zooloretto"))

    result = again.latest(news.Finished).record["result"]
    assert (result["reason"], result["places"][0]) == ("forfeit", people + len(cpus))
    (own,) = [standing for standing in again.latest(news.Ranking).standings if standing.you]
    assert (own.games, own.wins) == (1, 0)


async def test_a_game_in_which_nobody_moved_is_not_ranked(rig):
    ada, ben = await rig.start()
    await ben.ask(requests.Resign())
    await ada.ask(requests.AskRanking(game="metropolis"))
    assert ada.game.finished and ada.latest(news.Ranking).standings == ada.latest(news.Ranking).ranked == []


async def test_a_game_of_version_1_that_went_on_after_a_resignation_still_opens(rig):
    restore_sample(rig.data)
    with sqlite3.connect(rig.data) as file:
        file.execute("""UPDATE journal SET entry = '{"seat": 1, "why": "resign"}' WHERE number = 4""")
    file.close()
    ada = await rig.client(secret=ADA)
    await ada.ask(requests.Enter(code="panda-4827"))
    assert ada.moves[-1] == "0 auction" and ada.match.resigned() == [1]


async def test_the_latest_chat_outlasts_a_restart(rig, monkeypatch):
    monkeypatch.setattr("engine.online.server.chat.CHAT_LINES", 2)
    ada, _ = await rig.gather()
    sam = await rig.client("Sam")
    for client, text in [(ada, "one"), (ada, "two"), (ada, "three"), (sam, "hello?")]:
        await client.ask(requests.Say(text=text))
    await rig.kill()
    late = await rig.spectator(ada)
    assert [line.text for line in late.chat] == ["two", "three"] and late.latest(news.Chat).earlier
    late.go_to_lobby()
    await until(lambda: [line.text for line in late.chat] == ["hello?"])
    assert rig.server.lobby.store.read("SELECT count(*) FROM chat") == [(3,)]


async def test_a_players_latest_kept_games_and_all_that_are_owed_can_be_recalled(rig, monkeypatch):
    monkeypatch.setattr("engine.online.server.store.KEPT_GAMES", 2)
    ada, ben, ids = await rig.client("Ada"), await rig.client("Ben"), []
    for number in range(4):
        await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
        await ada.ask(requests.AddCpu(who=ada.who, level="easy"))
        await ada.ask(requests.Start())
        await ada.ask(requests.Resign())
        ids.append(ada.latest(news.Finished).record["id"])
        if number:
            await ada.ask(requests.Kept(record=ids[-1]))
    again = await rig.client(secret=ada.secret)
    await again.ask(requests.AskHistory())

    assert [it.record["id"] for it in again.heard if isinstance(it, news.Finished)] == ids[:1]
    games = again.latest(news.History).games
    assert {game.id for game in games} == {ids[0], *ids[2:]}
    assert (games[0].seat, games[0].result.winners, games[0].players[0].name) == (0, [1], "Ada")
    await again.ask(requests.Recall(record=ids[3]))
    assert again.latest(news.Finished).record == ada.latest(news.Finished).record
    assert await refusal(again.ask(requests.Recall(record=ids[1]))) == "no-such-record"
    assert await refusal(ben.ask(requests.Recall(record=ids[3]))) == "no-such-record"


async def test_an_invitation_names_its_host_and_a_wrong_code_counts_as_a_guess(rig):
    ada, _ben = await rig.gather()
    invite = partial(rig.server.lobby.invite, "203.0.113.7")
    assert (invite(ada.table.code.upper()).host, invite(ada.table.code).table.names) == (
        "Ada",
        ["Ada", "Ben"],
    )
    for number in range(rig.server.limits.wrong_codes.most):
        with pytest.raises(GameError, match="no table with the code"):
            invite(f"wrong-{number}")
    assert invite(ada.table.code) is None
