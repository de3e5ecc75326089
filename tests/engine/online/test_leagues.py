"""Leagues run by themselves, over weeks or in an evening."""

import sqlite3
from contextlib import closing

import pytest

from engine.match import Match
from engine.online.server.cpu_pool import CpuPool
from engine.online.wire import news, requests
from engine.online.wire.limits import DAY, Limits
from engine.record_file import record_from_data
from tests.engine.online.rig import refusal, until
from tests.engine.online.test_compatibility import ADA, restore_sample
from tests.engine.online.test_days import skip

SHORT = {"game": "metropolis", "options": {"max_rounds": 2}}
WAIT = Limits().no_show_seconds


@pytest.fixture(autouse=True)
def cpus_in_process(monkeypatch):
    async def answer(_pool, match, poll):
        must_move = match.state.to_act in dict(poll.bots) and not poll.offers_only
        return match.game.fallback(match.state) if must_move else None

    monkeypatch.setattr(CpuPool, "_answer", answer)


async def gather(rig, people, cpus=0, rounds=2, size=None, seats=4, **setup):
    clients = [await rig.client(f"P{chr(97 + number)}") for number in range(people)]
    terms = requests.Setup(seats=seats, **SHORT, **setup)
    await clients[0].ask(requests.OpenLeague(setup=terms, rounds=rounds, size=size))
    code = clients[0].league.summary.code
    for client in clients[1:]:
        await client.ask(requests.Enter(code=code.upper()))
        await client.ask(requests.Enrol(code=code))
    for _ in range(cpus):
        await clients[0].ask(requests.EnrolCpu(code=code, who=requests.Who(name="CPU"), level="easy"))
    for client in clients:
        await client.sync()
    return code, clients


async def sit_down(*clients):
    for client in clients:
        await client.sync()
        if client.league.table:
            await client.ask(requests.Enter(code=client.league.table))


def play(*clients):
    def respond(client):
        game = client.game
        if client.connection and game and game.seat is not None and game.status.asked == game.seat:
            move = game.match.game.fallback(game.match.state)
            client.send(requests.Play(at=len(game.match.history), moves=[str(move)]))

    for client in clients:
        client.listeners.append(
            lambda told, c=client: isinstance(told, news.Update | news.GameSoFar) and respond(c)
        )
        respond(client)


def row(league, name):
    return next(each for each in league.standings if each.player.name == name)


def games_of(league, name):
    return [game for game in league.games if name in game.names]


async def crash(rig):
    """The next server finds only what was on the disk while this one ran."""
    left = rig.data.with_name("left.sqlite")
    with closing(sqlite3.connect(rig.data)) as file, closing(sqlite3.connect(left)) as copy:
        file.backup(copy)
    await rig.kill()
    rig.data = left


async def test_a_league_of_thirteen_over_days(rig):
    await rig.serve(loaded_seconds=0)
    code, people = await gather(rig, 10, cpus=3, rounds=3, size=13, days_per_move=2)
    organiser, absent, quitter, *others = people
    watcher = others[0]
    assert sorted(len(game.names) for game in watcher.league.games) == [3, 3, 3, 4]
    for client in (organiser, absent):
        await rig.vanish(client)
    await sit_down(quitter, *others)
    before = watcher.league.games

    await crash(rig)
    rig.skipped += 30 * DAY
    await rig.serve(loaded_seconds=0)
    organiser = await rig.client("Pa", secret=organiser.secret)
    await organiser.ask(requests.FollowLeague(code=code))
    await rig.server.lobby.sweep()
    await until(lambda: all(client.connection for client in (quitter, *others)))
    await sit_down(organiser, quitter, *others)
    assert organiser.league.games == before, "The outage has made nobody a no-show."

    playing = [organiser, quitter, *others]
    play(*playing)
    for number in (1, 2, 3):
        await until(lambda: watcher.league.summary.round == number)  # noqa: B023
        if number == 2:
            await quitter.ask(requests.DropOut(code=code))
            playing.remove(quitter)
        await sit_down(*playing)
        for game in games_of(watcher.league, "Pb")[number - 1 :]:
            await until(lambda: waits_only_for(rig, watcher.league, game, "Pb"))  # noqa: B023
            await skip(rig, 2 * DAY + 60)
    await until(lambda: watcher.league.summary.stage == "over")

    league = watcher.league
    assert [(row(league, name).games, row(league, name).dropped) for name in ("Pb", "Pc")] == [(2, True)] * 2
    assert sorted(each.games for each in league.standings) == [2, 2] + [3] * 11
    for game in games_of(league, "Pb"):
        seat = game.names.index("Pb")
        assert (game.no_shows, game.places[seat], game.points[seat]) == ([seat], len(game.names), 0)
    assert {game.names[seat] for game in league.games for seat in game.no_shows} == {"Pb"}
    for each in league.standings:
        name = each.player.name
        assert each.points == sum(game.points[game.names.index(name)] for game in games_of(league, name))
    stranger = await rig.client("Sam")
    for game in league.games:
        await stranger.ask(requests.RecallLeagueGame(code=code, record=game.record))
        match = Match(record_from_data(stranger.league_record.record))
        assert match.over
        assert [player.name for player in match.players] == game.names


def waits_only_for(rig, league, game, name):
    """Then days may pass without making anybody else late."""
    if any(each.table not in (None, game.table) for each in league.games):
        return False
    table = rig.server.lobby.tables.get(game.table or "")
    return not (table and table.referee) or table.referee.asked == game.names.index(name)


async def test_an_evenings_tables_wait_for_their_people_and_then_no_longer(rig):
    code, (ada, ben, cleo) = await gather(rig, 3, size=3)
    assert ada.league.setup.decision_seconds == 120
    await sit_down(ada, ben)
    assert (ada.table.league, ada.table.playing, ada.table.creator) == (code, False, False)
    assert await refusal(ada.ask(requests.Stand())) == "league-table"
    await ben.ask(requests.Leave())
    await sit_down(ben, cleo)
    await until(lambda: ada.game)
    assert await refusal(ada.ask(requests.Pause())) == "league-table"
    first = ada.table.code
    play(ada, ben, cleo)
    await until(lambda: ada.league.summary.round == 2)
    await cleo.ask(requests.Leave())
    await sit_down(ada, ben)
    await until(lambda: first not in rig.tables)
    await skip(rig, WAIT)
    await until(lambda: ada.league.summary.stage == "over")
    last = ada.league.games[1]
    assert [last.names[seat] for seat in last.no_shows] == ["Pc"]


async def test_an_evening_that_everyone_leaves_ends_by_itself_after_a_restart(rig):
    await rig.serve(grace_seconds=0)
    code, (ada,) = await gather(rig, 1, cpus=4, rounds=5, size=5, seats=2)
    await sit_down(ada)
    await rig.vanish(ada)
    await crash(rig)
    await rig.serve(grace_seconds=0, no_show_seconds=0)
    sam = await rig.client("Sam")
    await sam.ask(requests.Enter(code=code))
    await until(lambda: sam.league.summary.stage == "over")
    assert (sam.league.summary.round, row(sam.league, "Pa").dropped) == (3, True)
    await until(lambda: not rig.tables)
    await skip(rig, Limits().idle_league_seconds + 1)
    assert await refusal(sam.ask(requests.FollowLeague(code=code))) == "no-such-league"


async def test_a_game_of_days_that_everyone_stops_playing_ends(rig):
    await rig.serve(timeouts=1)
    _, people = await gather(rig, 3, rounds=1, size=3, days_per_move=1)
    await sit_down(*people)
    for client in people:
        await client.ask(requests.Leave())
    league = rig.server.lobby.leagues.get(people[0].league.summary.code)

    def days_pass():
        rig.skipped += DAY / 4
        return league.stage == "over"

    await until(days_pass)
    assert (sorted(league.fixtures[0].places), league.fixtures[0].no_shows) == ([1, 2, 3], [])


async def test_what_is_past_a_limit_is_refused(rig):
    await rig.serve(leagues_per_player=1, leagues=2)
    code, (ada, ben) = await gather(rig, 2, size=4)
    sam, setup = await rig.client("Pb"), requests.Setup(seats=4, private=True, **SHORT)
    cpu = requests.EnrolCpu(code=code, who=requests.Who(name="CPU"), level="easy")
    for client, request, expected in [
        (sam, requests.OpenLeague(setup=setup, rounds=13), "bad-rounds"),
        (sam, requests.OpenLeague(setup=setup, rounds=1, size=33), "league-size"),
        (sam, requests.OpenLeague(setup=setup.model_copy(update={"seats": 9}), rounds=1), "bad-setup"),
        (ben, requests.OpenLeague(setup=setup, rounds=1), "in-many-leagues"),
        (ada, requests.StartLeague(code=code), "league-size"),
        (ada, cpu.model_copy(update={"level": "bot.py"}), "no-such-level"),
        (ben, cpu, "not-organiser"),
        (ben, requests.DropOut(code=code, name="Pa"), "not-organiser"),
        (sam, requests.DropOut(code=code), "not-entrant"),
        (sam, requests.RecallLeagueGame(code=code, record="none"), "no-such-record"),
    ]:
        assert await refusal(client.ask(request)) == expected
    await sam.ask(requests.Enrol(code=code))
    await ada.ask(requests.DropOut(code=code, name="pb"))
    assert [each.player.name for each in ada.league.standings] == ["Pa", "Pb 2"]
    assert await refusal(ben.ask(requests.Enrol(code=code))) == "league-removed"
    await ben.ask(requests.OpenLeague(setup=setup, rounds=1))
    await ada.ask(cpu)
    await ada.ask(requests.StartLeague(code=code))
    dai = await rig.client("Dai")
    assert await refusal(dai.ask(requests.Enrol(code=code))) == "league-started"
    assert await refusal(dai.ask(requests.OpenLeague(setup=setup, rounds=1))) == "too-many-leagues"
    for client, listed in ((dai, [(code, False)]), (ben, [(ben.league.summary.code, True), (code, False)])):
        await client.ask(requests.Browse())
        assert [(each.code, each.yours) for each in client.tables.leagues] == listed
    assert rig.server.lobby.invite("local", code).table.names == ["Pa", "Pb 2", "CPU"]


@pytest.mark.parametrize("table", ["leagues", "tables"])
async def test_a_damaged_row_stops_neither_the_server_nor_more_than_it_must(rig, table):
    code, (ada, *_) = await gather(rig, 3, size=3)
    lost = ada.league.table
    await rig.kill()
    with closing(sqlite3.connect(rig.data)) as file, file:
        file.execute(f"UPDATE {table} SET data = replace(data, 'setup', 'setvp')")
    await rig.serve()
    await rig.server.lobby.sweep()
    ada = await rig.client("Pa", secret=ada.secret)
    if table == "leagues":
        assert await refusal(ada.ask(requests.FollowLeague(code=code))) == "no-such-league"
    else:
        await ada.ask(requests.FollowLeague(code=code))
        await sit_down(ada)
        assert ada.table.code != lost
        assert ada.table.seat is not None


async def test_cancelling_leagues_lets_no_address_fill_the_server(rig):
    await rig.serve(leagues_per_address=1)
    ada = await rig.client(dial=lambda: rig.server.connect("192.0.2.1"))
    request = requests.OpenLeague(setup=requests.Setup(seats=4, **SHORT), rounds=1)
    await ada.ask(request)
    await ada.ask(requests.CancelLeague(code=ada.league.summary.code))
    assert await refusal(ada.ask(request)) == "too-many-leagues"
    await skip(rig, Limits().empty_table_seconds + 1)
    await ada.ask(request)


async def test_a_stored_league_opens_whole(rig):
    restore_sample(rig.data, 3)
    ada = await rig.client(secret=ADA)
    await ada.ask(requests.FollowLeague(code="tulip-1234"))
    standings = [(each.player.name, each.points, each.you) for each in ada.league.standings]
    assert standings == [("Ben", 12, False), ("Ada", 6, True), ("CPU", 0, False)]


async def test_an_entrant_needs_no_password_between_games(rig):
    await rig.serve("sesame")
    ada = await rig.client(password="sesame")
    await ada.ask(requests.OpenLeague(setup=requests.Setup(seats=4, **SHORT), rounds=1))
    again = await rig.client(secret=ada.secret)
    await again.ask(requests.DropOut(code=ada.league.summary.code))
    assert await refusal(rig.client(secret=ada.secret)) == "password-needed"
