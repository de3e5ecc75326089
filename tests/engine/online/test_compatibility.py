"""What each version of the protocol and of the server's file promised. The samples are never rewritten."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from time import time
from typing import get_args

import pytest

from engine.core.errors import BadFile
from engine.online.server import tables
from engine.online.server.store import VERSION, Store
from engine.online.wire import news, requests
from engine.online.wire.limits import DAY
from engine.online.wire.refusals import TEMPLATES
from tests.engine.online.rig import PATIENCE, finish

SAMPLES = Path(__file__).with_name("samples")
DOCS = Path(__file__).parents[3] / "docs"
ADA, BEN = "a" * 32, "b" * 32
DICE = ["6 5", "2 1", "4 6", "4 6"]
VARYING = {"record", "started", "updated", "number", "seconds", "rating"}


def conversation():
    return [json.loads(line) for line in (SAMPLES / "protocol-1.jsonl").read_text("utf-8").splitlines()]


def keeps(promised, given, key=""):
    """Whether `given` has all that was promised. It may have more keys."""
    if isinstance(promised, dict):
        return all(name in given and keeps(value, given[name], name) for name, value in promised.items())
    if isinstance(promised, list):
        return len(promised) == len(given) and all(map(keeps, promised, given))
    varies = key in VARYING or (key == "id" and isinstance(promised, str))
    return type(promised) is type(given) if varies else promised == given


def test_a_changed_or_missing_key_breaks_the_promise():
    promised = {"at": 1, "status": {"floor": [0]}}
    assert keeps(promised, promised | {"new": 1})
    assert not keeps(promised, {"at": 1}) and not keeps(promised, {"at": 1, "status": {"floor": [1]}})


async def test_a_client_of_version_1_has_the_same_conversation(rig, monkeypatch):
    monkeypatch.setattr(tables, "new_code", lambda taken: "panda-4827")
    rig.stage(dice=DICE)
    await rig.serve()
    ends = {name: await rig.raw(hello=False) for name in ("Ada", "Ben")}
    for line in conversation():
        if "from" in line:
            await ends[line["from"]].send(json.dumps(line["message"]))
        else:
            given = json.loads(await asyncio.wait_for(ends[line["to"]].recv(), PATIENCE))
            assert keeps(line["message"], given), (line, given)


def test_this_client_reads_all_that_a_server_of_version_1_says():
    said = [line["message"] for line in conversation() if "to" in line]
    assert [news.read_news(json.dumps(message)).type for message in said] == [each["type"] for each in said]


def test_the_protocols_page_names_every_message_and_refusal():
    kinds = (*get_args(requests.AnyRequest), *get_args(news.AnyNews))
    names = {kind.model_fields["type"].default for kind in kinds}
    names |= {
        key for kind in (*kinds, requests.Setup, requests.Who, news.Status) for key in kind.model_fields
    }
    page = (DOCS / "protocol.md").read_text("utf-8")
    assert {*names, *TEMPLATES} - set(re.findall(r"`([a-z_-]+)\??`", page)) == set()


def restore_sample(path, version=1):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / f"server-{version}.sql").read_text("utf-8"))


async def test_a_file_of_version_1_opens_with_its_tables_ranking_and_records(rig):
    restore_sample(rig.data)
    await rig.serve()
    ada, ben = await rig.client("Ada", secret=ADA), await rig.client("Ben", secret=BEN)
    for client in (ada, ben):
        await client.ask(requests.Enter(code="panda-4827"))
    await ada.ask(requests.AskRanking(game="metropolis"))

    assert ada.moves[-3:] == ["0 roll", "* dice 1 2", "0 auction"] and ben.game.seat == 1
    assert ada.game.status.paused and ada.game.status.clock > 0
    assert ada.absences == [(1, "rest"), (1, "back")]
    assert {(row.name, row.games) for row in ada.latest(news.Ranking).standings} == {("Ada", 1), ("Ben", 1)}
    assert ben.latest(news.Finished).record["result"]["winners"] == [0]
    await ben.ask(requests.AskHistory())
    assert [(game.seat, game.result.winners) for game in ben.latest(news.History).games] == [(1, [0])]
    waiting = rig.server.lobby.tables.get("tiger-1234").seating
    assert waiting.setup.private and [each.player.kind for each in waiting.seats] == ["human", "cpu:hard"]
    await ada.ask(requests.Pause(on=False))
    await finish(ada, ben)


async def test_a_file_of_version_2_opens_with_all_that_waits_at_a_table_of_days(rig):
    restore_sample(rig.data, 2)
    rig.skipped = 1_800_000_000 + DAY - time()
    ada, phone = await rig.client("Ada", secret=ADA), await rig.client("Phone")
    await ada.ask(requests.Enter(code="panda-4827"))
    await phone.ask(requests.Enter(code="panda-4827-abcd-efgh-jkmn-pqrs"))

    game = phone.game
    assert (game.seat, game.seen, game.lapses, ada.game.highest_bid) == (1, 0, {1: "withdrawn"}, 120)
    assert game.seconds_to_decide() == pytest.approx(3 * DAY, abs=200) and game.status.proposal.agreed == [0]
    assert [line.text for line in phone.chat] == ["your bid"]
    await finish(ada, phone)


def newer(path):
    restore_sample(path)
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")


def foreign(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def cut_short(path):
    restore_sample(path)
    path.write_bytes(path.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (newer, "A newer Meeple wrote this file"),
        (foreign, "not a Meeple server's file"),
        (cut_short, "it is damaged"),
        (lambda path: path.write_text("a shopping list\n" * 20), "not a Meeple server's file"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, make, words):
    make(path := tmp_path / "server.sqlite3")
    before = path.read_bytes()
    with pytest.raises(BadFile, match=words) as caught:
        Store(path)
    assert path.name in str(caught.value) and path.read_bytes() == before


async def test_two_servers_cannot_share_a_file(rig):
    await rig.serve()
    with pytest.raises(BadFile, match="Another server is using this file"):
        Store(rig.data)
