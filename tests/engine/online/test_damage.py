"""One damaged row of the server's file costs as little as it can, is kept, and is named to the host."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from engine.online.server import salvage, seating
from engine.online.server.ranking import Outcome, Place
from engine.online.server.table import HostedTable
from engine.online.wire import news, requests
from engine.online.wire.proof import person_id
from tests.engine.online.rig import until

COLUMNS = {
    "results": ["data"],
    "listings": ["code", "summary", "section", "made_from", "visited", "patience", "due"],
    "seats": ["person", "code", "seat", "has_left"],
    "chat": ["line", "aside"],
    "owed": ["person", "id", "seat", "record"],
    "tables": ["code", "data"],
    "journal": ["number"],
    "server": ["id", "uptime"],
}
NOT_UTF8 = "CAST(x'7bff22' AS TEXT)"
MOVES = ["0 roll", "* dice 4 6", "1 roll", "* dice 4 6"]


def execute(rig, sql, *values):
    with closing(sqlite3.connect(rig.data)) as file, file:
        file.text_factory = bytes
        return file.execute(sql, values).fetchall()


def damage(rig, table, column, value, which="1"):
    """Returns the row as it now is."""
    key = {"seats": "person", "chat": "number", "journal": "number"}.get(table, "rowid")
    first = f"(SELECT min({key}) FROM {table} WHERE {which})"
    before = execute(rig, f"SELECT * FROM {table}")
    execute(rig, f"UPDATE {table} SET {column} = {value} WHERE {key} = {first}")
    (row,) = {*execute(rig, f"SELECT * FROM {table}")} - {*before}
    return row


async def stopped_server(rig, folded=True):
    """Ada and Ben are owed a game that has ended, and are in the middle of another."""
    ada, ben = await rig.start(position={}, dice=["4 6"] * 4, days_per_move=3)
    for request in (requests.Resign(), None):
        await ada.play("0 roll")
        await ben.play_when_asked("1 roll")
        await until(lambda: ben.moves == MOVES)
        if request:
            for client, each in [(ben, request), (ben, requests.Ready()), (ada, requests.Start())]:
                await client.ask(each)
    for client in (ada, ben):
        await client.ask(requests.Say(text="hello"))
    for client in (ada, ben):
        await rig.vanish(client)
    with pytest.MonkeyPatch.context() as patch:
        if not folded:
            patch.setattr(HostedTable, "fold", lambda _table: None)
        await rig.kill()
    places = [Place(who=name, name=name, place=1, won=0.5) for name in ("Ada", "Ben")]
    execute(
        rig, "UPDATE results SET data = ?", Outcome(game="metropolis", id="", places=places).model_dump_json()
    )
    return ada, ben


async def visit(rig, player):
    """By way of the lobby and the ranking, to the table."""
    again = await rig.client(player.who.name, secret=player.secret)
    await again.ask(requests.Browse())
    await again.ask(requests.AskRanking(game="metropolis"))
    for own in again.tables.yours:
        await again.ask(requests.Enter(code=own.code))
    return again


def found(rig):
    return {line.split()[0] for line in rig.server.lobby.store.damage.found}


@pytest.mark.parametrize("value", ["'{\"Torn'", NOT_UTF8, "-7"])
@pytest.mark.parametrize(("table", "column"), [(table, each) for table in COLUMNS for each in COLUMNS[table]])
async def test_the_game_goes_on_whole_whichever_value_is_damaged(rig, table, column, value):
    players = await stopped_server(rig)
    row = damage(rig, table, column, value)
    ada, ben = [await visit(rig, player) for player in players]

    assert (ada.game.seat, ben.game.seat, ada.moves) == (0, 1, MOVES)
    assert ada.table.setup.days_per_move == 3 and len(ada.chat) == 2 - (table == "chat")
    assert bool(ada.latest(news.Ranking).standings) == (table != "results")
    records = [player.latest(news.Finished) for player in (ada, ben)]
    assert sum(map(bool, records)) == 2 - (table == "owed" and column in ("person", "seat"))
    assert found(rig) == {table} and execute(rig, f"SELECT * FROM damaged_{table}") == [row]
    await ada.play("0 roll")

    for player in (ada, ben):
        await rig.vanish(player)
    await rig.kill()
    assert (await visit(rig, ben)).moves[4] == "0 roll" and not found(rig)


@pytest.mark.parametrize("table", ["devices", "personal_codes"])
async def test_a_damaged_device_or_personal_code_costs_no_seat(rig, table):
    ada, _ = await stopped_server(rig)
    execute(rig, f"INSERT INTO {table} VALUES (?, {NOT_UTF8})", person_id(ada.secret))
    assert (await visit(rig, ada)).moves == MOVES and found(rig) == {table}


async def test_a_sound_file_has_nothing_set_aside(rig):
    ada, _ = await stopped_server(rig, folded=False)
    assert (await visit(rig, ada)).moves == MOVES and not found(rig)


@pytest.mark.parametrize("folded", [True, False])
@pytest.mark.parametrize(
    ("value", "kept"),
    [
        ("'x' || entry", 4),
        ("""replace(entry, '"1 roll"', '"1 rol"')""", 2),
        ("""substr(entry, 1, instr(entry, '"1 roll"') + 3)""", 2),
    ],
)
async def test_a_game_goes_on_from_its_last_readable_move(rig, folded, value, kept):
    players = await stopped_server(rig, folded)
    row = damage(rig, "journal", "entry", value, "instr(entry, '1 roll')")
    clients = [await visit(rig, player) for player in players]
    assert clients[0].moves == MOVES[:kept] and found(rig) == {"journal"}
    assert row in execute(rig, "SELECT * FROM damaged_journal")
    seat = kept // 2 % 2
    await clients[seat].play(f"{seat} roll")


@pytest.mark.parametrize(
    ("key", "folded"), [("players", False), ("header", True), ("person", True), ("seats", True)]
)
async def test_a_table_that_lacks_a_part_is_rebuilt(rig, monkeypatch, key, folded):
    ada, _ = await stopped_server(rig, folded)
    monkeypatch.setattr(salvage, "new_match", seating.new_match)  # The rig's, with its position.
    damage(rig, "tables", "data", f"""replace(data, '"{key}"', '"torn"')""")
    assert (await visit(rig, ada)).moves == MOVES and found(rig) == {"tables"}


async def test_a_table_that_cannot_be_rebuilt_is_set_aside_whole_and_the_others_go_on(rig):
    ada, _ = await stopped_server(rig)
    (cleo,) = await rig.gather(people=1, cpus=["easy"])
    await rig.vanish(cleo)
    await rig.kill()
    damage(rig, "tables", "data", "'[]'", f"code = '{cleo.table.code}'")
    again = await visit(rig, ada)
    assert again.moves == MOVES and [table.code for table in again.tables.tables] == [ada.table.code]
    assert found(rig) == {"tables", "listings", "seats"}


async def test_a_game_that_is_not_installed_is_left_as_it_is(rig):
    ada, _ = await stopped_server(rig)
    for table, column in [("tables", "data"), ("journal", "entry")]:
        damage(rig, table, column, f"replace({column}, 'metropolis', 'checkers')")
    await rig.serve()
    assert rig.server.lobby.tables.get(ada.table.code) is None and not found(rig)


async def test_a_missing_value_is_only_its_rows_fault(rig):
    ada, _ = await stopped_server(rig)
    with closing(sqlite3.connect(rig.data)) as file:
        schema = "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, {})"
        schema += " WHERE name = 'results';"
        file.executescript(schema.format("'TEXT NOT NULL', 'TEXT  '"))
        file.executescript("PRAGMA writable_schema = RESET; UPDATE results SET data = NULL;")
        file.executescript(schema.format("'TEXT  ', 'TEXT NOT NULL'"))
    assert (await visit(rig, ada)).moves == MOVES and found(rig) == {"results"}


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("tables", "data"),
        ("journal", "entry"),
        ("listings", "summary"),
        ("results", "data"),
        ("owed", "record"),
    ],
)
async def test_no_changed_character_breaks_the_lobby(rig, table, column):
    ada, _ = await stopped_server(rig)
    sound, random = rig.data.read_bytes(), Random(1)
    for _ in range(12):
        rig.data.write_bytes(sound)
        at = f"CAST(length({column}) * {random.random()} AS INT)"
        letter = repr(random.choice("~!{]:"))
        damage(rig, table, column, f"substr({column}, 1, {at}) || {letter} || substr({column}, {at} + 1)")
        again = await visit(rig, ada)
        assert [each.code for each in again.tables.tables] == [ada.table.code]
        await rig.vanish(again)
        await rig.kill()
