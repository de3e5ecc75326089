"""Tables, seats, chat and cleaning up."""

import pytest

from engine.online.wire import news, requests
from engine.online.wire.codes import new_code, read_code
from engine.online.wire.limits import Rate
from engine.online.wire.requests import AddCpu, Configure, Create, Enter, Remove, Setup, Sit, Start, Who
from tests.engine.online.rig import refusal, until

FOR_TWO = Setup(game="metropolis", seats=2)


def names(client):
    return [chair and chair.player.name for chair in client.table.chairs]


async def test_the_lobby_lists_public_tables_and_a_private_one_only_to_its_players(rig):
    ada, _ = await rig.start("zooloretto")
    (host,) = await rig.gather(people=1, cpus=["easy"], private=True)
    code = host.table.code
    sam = await rig.client("Sam")
    sam.go_to_lobby()
    await until(lambda: sam.tables.tables)
    assert [(row.game, row.names, row.playing) for row in sam.tables.tables] == [
        ("zooloretto", ["Ada", "Ben"], True)
    ]
    assert code not in str(sam.heard)

    ada.go_to_lobby()
    await until(lambda: ada.tables.yours)
    await sam.ask(Enter(code=code.upper().replace("-", " ")))
    assert sam.table.code == code and sam.table.seat is None


@pytest.mark.parametrize("typed", ["panda-4827", " PANDA 4827 ", "panda4827", "ｐａｎｄａー４８２７"])
def test_a_code_may_be_typed_loosely(typed):
    assert read_code(typed) == "panda-4827"


def test_a_new_code_reads_as_itself():
    assert all(read_code(code) == code for code in (new_code(()) for _ in range(300)))


async def test_a_seat_carries_its_players_looks_and_a_name_of_its_own(rig):
    ada, twin = await rig.client(), await rig.client()
    await ada.ask(Create(setup=Setup(game="metropolis", seats=3)))
    await twin.ask(requests.Introduce(who=Who(name="ada", character="fox", token="star")))
    await twin.ask(Enter(code=ada.table.code))
    assert await refusal(twin.ask(Sit(seat=0))) == await refusal(twin.ask(Sit(seat=9))) == "seat-taken"
    await twin.ask(Sit(seat=2))
    player = twin.table.chairs[2].player
    assert names(twin) == ["Ada", None, "ada 2"] and (player.character, player.token) == ("fox", "star")


async def test_only_the_creator_arranges_and_starts_the_table(rig):
    _, ben = await rig.gather()
    for request in (
        Start(),
        Remove(seat=0),
        Configure(setup=FOR_TWO),
        AddCpu(who=Who(name="X"), level="easy"),
    ):
        assert await refusal(ben.ask(request)) == "not-creator"


async def test_a_game_starts_with_full_seats_and_everyone_ready_for_these_terms(rig):
    ada, ben = await rig.gather()
    await ada.ask(Configure(setup=Setup(game="zooloretto", seats=3)))
    assert await refusal(ada.ask(Start())) == "empty-seats"
    await ada.ask(AddCpu(who=Who(name="CPU"), level="easy"))
    assert await refusal(ada.ask(Configure(setup=FOR_TWO))) == "too-few-seats"
    assert await refusal(ada.ask(Start())) == "not-ready"
    await ben.ask(requests.Ready())
    await ada.ask(Start())
    assert await refusal(ada.ask(Start())) == await refusal(ben.ask(requests.Stand())) == "started"


async def test_a_random_first_player_keeps_each_client_in_its_own_seat(rig, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda count: 1)
    players = await rig.start(people=3, random_first=True)
    assert [player.game.seat for player in players] == [2, 0, 1]
    assert [player.name for player in players[0].match.players] == ["Ben", "Cleo", "Ada"]


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"game": "chess"}, "no-such-game"),
        ({"seats": 9}, "bad-setup"),
        ({"options": {"max_rounds": "many"}}, "bad-setup"),
        ({"game": "zooloretto", "minutes": 5}, "bad-setup"),
    ],
)
async def test_a_bad_table_is_not_made(rig, setup, code):
    ada = await rig.client()
    assert await refusal(ada.ask(Create(setup=Setup(**dict(FOR_TWO) | setup)))) == code
    assert not rig.tables


@pytest.mark.parametrize("level", ["my/bot.py", "my.bot", "genius"])
async def test_only_a_games_own_levels_play(rig, level):
    ada = await rig.client()
    await ada.ask(Create(setup=FOR_TWO))
    assert await refusal(ada.ask(AddCpu(who=Who(name="X"), level=level))) == "no-such-level"


async def test_a_removed_player_cannot_come_back(rig):
    ada, ben = await rig.gather()
    await ada.ask(Remove(seat=1))
    assert await refusal(ben.ask(Enter(code=ada.table.code))) == "removed"
    assert ben.latest(news.Left).removed and names(ada) == ["Ada", None]


async def test_a_cpu_plays_on_for_a_player_removed_from_a_game(rig):
    ada, ben = await rig.start(position={"turn": 1})
    await ada.ask(Remove(seat=1))
    await until(lambda: "1 roll" in ada.moves)
    assert await refusal(ben.ask(requests.Rest(on=False))) == "not-at-table"


async def test_one_who_leaves_a_game_hands_over_at_once_and_may_return(rig):
    ada, ben = await rig.start(position={})
    await ben.ask(requests.Leave())
    await until(lambda: ada.absences == [(1, "dropped")])
    again = await rig.client("Ben", secret=ben.secret)
    assert again.welcome.table is None
    await again.ask(Enter(code=ada.table.code))
    assert again.game.seat == 1 and again.match.people == {0, 1}


@pytest.mark.parametrize("way", ["leaves", "vanishes"])
async def test_another_player_takes_over_from_a_creator_who_goes(rig, way):
    await rig.serve(empty_table_seconds=0.05)
    ada, ben = await rig.gather()
    await (ada.ask(requests.Leave()) if way == "leaves" else rig.vanish(ada))
    await until(lambda: ben.table.creator)
    assert names(ben) == [None, "Ben"]


async def test_abandoned_tables_are_cleaned_up(rig):
    await rig.serve(empty_table_seconds=0.05, empty_game_seconds=0.05)
    kept = await rig.gather()
    for client in [*await rig.start(), *await rig.gather()]:
        await rig.vanish(client)
    await until(lambda: len(rig.tables) == 1)
    await kept[0].sync()
    assert rig.server.lobby.store.read("SELECT code FROM tables") == [(kept[0].table.code,)]


async def test_chat_stays_at_its_table_and_is_only_text(rig):
    ada, ben = await rig.gather()
    outsider = await rig.client("Out")
    outsider.go_to_lobby()
    await ben.ask(requests.Say(text="\x1b[2J[bold]{hi} やあ"))
    await outsider.ask(requests.Say(text="anyone?"))
    late = await rig.spectator(ada)
    await ada.sync()
    for client in (ada, late):
        assert [(line.name, line.seat, line.text) for line in client.chat] == [
            ("Ben", 1, "�[2J[bold]{hi} やあ")
        ]
    assert [line.text for line in outsider.chat] == ["anyone?"]


async def test_chat_has_a_rate(rig):
    await rig.serve(chat=Rate(1, 10**6))
    ada = await rig.client()
    await ada.ask(requests.Say(text="one"))
    assert await refusal(ada.ask(requests.Say(text="two"))) == "too-fast"


async def test_tables_and_spectators_are_limited(rig):
    await rig.serve(tables=2, tables_per_player=1, tables_per_address=1, spectators=1)
    ada, _ = await rig.start()
    assert await refusal(ada.ask(Create(setup=FOR_TWO))) == "too-many-seats"
    await rig.spectator(ada)
    assert await refusal(rig.spectator(ada)) == "too-many-spectators"
    await rig.gather()
    assert await refusal(rig.gather()) == "too-many-tables"


async def test_one_address_cannot_take_every_table(rig):
    await rig.serve(tables_per_address=1)
    first, second = [await rig.client(headers={"X-Forwarded-For": "192.0.2.7"}) for _ in range(2)]
    await first.ask(Create(setup=FOR_TWO))
    assert await refusal(second.ask(Create(setup=FOR_TWO))) == "too-many-tables"


async def test_codes_cannot_be_guessed_at_leisure(rig):
    await rig.serve(wrong_codes=Rate(2, 10**6))
    ada, _ = await rig.gather(private=True)
    guesser = await rig.client("Eve")
    codes = [await refusal(guesser.ask(Enter(code=code))) for code in ("owl-1", "owl-2", ada.table.code)]
    assert codes == ["no-such-table", "no-such-table", "too-many-tries"]
    await ada.ask(Enter(code=ada.table.code))


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"minutes": 0.0001}, "A timed game lasts 1 to 1440 minutes"),
        ({"decision_seconds": 0.001}, "at least 5 seconds"),
        ({"options": {"max_round": 3}}, "max_round"),
        ({"days_per_move": 0}, "1 to 14 days"),
        ({"days_per_move": 15}, "1 to 14 days"),
        ({"days_per_move": 3, "minutes": 30}, "has no clock"),
    ],
)
async def test_a_set_up_is_refused_with_its_reason(rig, setup, words):
    (ada,) = await rig.gather(people=1, cpus=["easy"])
    for request in (Create, Configure):
        assert words in str(await ada.send(request(setup=Setup(**dict(FOR_TWO) | setup))))


async def test_spectators_are_not_heard_by_the_players_during_a_game(rig):
    ada, ben = await rig.start()
    sam, other = await rig.spectator(ada), await rig.spectator(ada)
    await sam.ask(requests.Say(text="buy it!"))
    await ada.ask(requests.Say(text="hello"))
    again = await rig.come_back(ben)
    await other.sync()
    heard = [[line.text for line in client.chat] for client in (ada, again, other)]
    assert heard == [["hello"], ["hello"], ["buy it!", "hello"]]


async def test_reconnecting_renews_no_rate(rig):
    slow = 10**6
    await rig.serve(
        chat=Rate(1, slow), chat_per_address=Rate(2, slow), messages=Rate(2, slow), greetings=Rate(5, slow)
    )
    afar, say = {"headers": {"X-Forwarded-For": "192.0.2.7"}}, requests.Say(text="spam")
    first = await rig.client(**afar)
    await first.ask(say)
    for request in (say, requests.Leave()):
        assert await refusal((await rig.client(secret=first.secret, **afar)).ask(request)) == "too-fast"
    await (await rig.client("New", **afar)).ask(say)
    assert await refusal((await rig.client("Newer", **afar)).ask(say)) == "too-fast"
    assert await refusal(rig.client(**afar)) == "too-many-tries"


async def test_an_address_has_used_its_tables_after_a_restart_too(rig):
    for expected in (None, "too-many-tables"):
        await rig.kill()
        await rig.serve(tables_per_address=1)
        client = await rig.client(headers={"X-Forwarded-For": "192.0.2.7"})
        assert getattr(await client.send(Create(setup=FOR_TWO)), "code", None) == expected
