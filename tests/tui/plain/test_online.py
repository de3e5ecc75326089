"""A listener shares a table with a full screen."""

import asyncio
import io
import os
import sys
from contextlib import asynccontextmanager

import pytest

from engine import load_game
from engine.online.wire import requests
from tests.engine.online.rig import rig, until
from tests.tui.online.friends import client_of, online
from tui.plain.console import Console
from tui.plain.game import PlainFront
from tui.play.online.joining import Destination, JoinForm
from tui.play.online.people import Person
from tui.play.online.seat_secrets import remember
from tui.play.setup.rule_sets import change_sets, remember_rules
from tui.players import profiles
from tui.players.profiles import Profile
from tui.prefs.viewer import Viewer

__all__ = ["rig"]


class Listener:
    def __init__(self, keyboard):
        self.said, self.type, self._read = io.StringIO(), keyboard.write, 0

    async def hears(self, words, after=None):
        """Words that come later than the last that were waited for."""
        if after is not None:
            self.type(f"{after}\n")
        try:
            await until(lambda: words in self.said.getvalue()[self._read :])
        except AssertionError:
            raise AssertionError(self.said.getvalue()) from None
        self._read = self.said.getvalue().index(words, self._read) + len(words)


@asynccontextmanager
async def listening(rig, code=None):
    reading, writing = os.pipe()
    with open(reading) as source, open(writing, "w", buffering=1) as keyboard:  # noqa: PTH123
        ben = Listener(keyboard)
        console = Console(source, ben.said)
        form = JoinForm(Destination(rig.address, code, profile=Profile("ben", "Ben")))
        visiting = asyncio.create_task(PlainFront(console).run(form))
        yield ben
        ben.type("quit\n" * (not visiting.done()))
        await visiting


async def test_from_the_lobby_to_the_record(rig, home):
    async with online(rig) as ada:
        client = client_of(ada)
        await client.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
        async with listening(rig) as ben:
            await ben.hears("1 Zooloretto, ")
            ben.type("1\n\n")
            await until(lambda: all(client.table.chairs) and client.table.chairs[1].ready)
            await client.ask(requests.Start())
            await ben.hears("round 1: Ada and Ben")
            await ben.hears("at most 200 characters", after="say " + "x" * 900 + "\nsay good luck")
            await ada.sees("good luck")
            await client.ask(requests.Say(text="[b]thanks"))
            await ben.hears("Ada: [b]thanks")
            ben.type("\n" * 500)
            while not client.game.match.over:
                await ada.until(lambda: ada.page.acting is not None or client.game.match.over)
                await ada.press("enter")
    await ben.hears("Result")
    assert "Saved as" in ben.said.getvalue() and len([*home.glob("games/zooloretto-online-*.json")]) == 1


async def seat_of(rig, client):
    """Its personal code, after it has gone."""
    await client.ask(requests.Share())
    await rig.vanish(client)
    return client.personal_code


async def test_a_game_over_days_tells_what_was_missed_and_takes_a_highest_bid(rig):
    ada, absent = await rig.start(position={}, dice=["1 2"], days_per_move=2)
    code = await seat_of(rig, absent)
    await ada.play("0 roll")
    await ada.ask(requests.Propose(what="last-round"))
    async with listening(rig, code) as ben:
        await ben.hears("is the last. Type agree or refuse.")
        await ben.hears("Ada rolled 1 and 2")
        await ben.hears("Ada has 2d 0h to move.")
        await ben.hears("No auction is under way.", after="limit 90")
        await ada.play("0 auction")
        await ben.hears("type limit and a sum")
        await ben.hears("You have no highest bid", after="limit 500\nlimit")
        await ben.hears("Your highest bid: $90", after="limit 90")
        await ben.hears("Everyone has agreed.", after="agree")
        await ada.play("0 bid 50")
        assert ada.moves[-1] == "1 bid 60" and ada.match.header.last_round == 1
        await ben.hears("Ada has 2d 0h to move. Your highest bid: $90")
        await ben.hears("(Ada, 2d 0h)", after="lobby")


async def test_an_offer_is_withdrawn_and_each_vote_is_told(rig):
    position = {"turn": 1, "deeds": {"1": {"owner": 0}}, "players": [{}, {}, {}]}
    ada, absent, cleo = await rig.start(people=3, position=position, minutes=30)
    async with listening(rig, await seat_of(rig, absent)) as ben:
        await ben.hears("No offer of yours", after="withdraw")
        await ben.hears("Type withdraw", after="offer 0 give cash:60 get 1")
        await ben.hears("The offer was withdrawn.", after="withdraw")
        await ben.hears("No proposal is waiting", after="agree")
        for minutes in (5, 10):
            await ada.ask(requests.Propose(what="add-time", minutes=minutes))
            await ben.hears(f"Ada proposes to add {minutes} minutes.")
        await ben.hears("Not everyone agreed", after="refuse")
        await ben.hears("So far: Ben.", after="minutes 7")
        await ada.ask(requests.Propose(what="add-time", minutes=7))
        await ben.hears("So far: Ben and Ada.")
        await cleo.ask(requests.Propose(what="add-time", minutes=7))
        await ben.hears("Everyone has agreed.")
        assert cleo.match.header.clock.limit == 37 * 60


async def test_a_table_of_days_is_made_line_by_line(rig):
    await rig.serve()
    async with listening(rig) as ben:
        await ben.hears("Days per move: 3", after="0\n2 1\n4 4\ncreate")
        await ben.hears("Type help for the commands.", after="2\n\n")
        await ben.hears("Ben: ")
        await ben.hears("Ben has 3d 0h to move.", after="time")
    assert "While you were away" not in ben.said.getvalue()


async def test_the_lobbys_list_is_current_after_a_removal_and_after_a_restart(rig):
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
    async with listening(rig, ada.table.code) as ben:
        await ben.hears("Ben (not ready)")
        await ada.ask(requests.Remove(seat=1))
        await ben.hears(f"1 Zooloretto, {ada.table.code}: Ada (1 free seat)")
        await rig.kill()
        await rig.serve()
        await ben.hears("Connected again.")
        cleo = await rig.client("Cleo")
        await cleo.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2)))
        await ben.hears(f"{cleo.table.code}: Cleo")


async def test_a_private_table_with_house_rules_and_a_personal_code_is_made_line_by_line(rig):
    await rig.serve()
    async with listening(rig) as ben:
        await ben.hears("Rules: family", after="0\n3 2\n9 3\n")
        await ben.hears("Who can join: only with the code")
        await ben.hears("In the lobby, by its code:", after="device\n")
        await ben.hears("the table closes", after="back\nback")
        assert len(rig.server.lobby.tables) == 1


async def test_a_visit_reads_and_writes_no_file_of_a_viewer_who_is_not_at_home(rig, home):
    await rig.serve()
    before, said = set(home.rglob("*")), io.StringIO()
    lines = io.StringIO("looks\n1 Bo\nback\n0\n\nsay hello\nagain\n")
    with Viewer().looking(), pytest.raises(EOFError):
        lobby = await Destination(rig.address).lobby(Person(Profile("ben", "Ben")))
        await PlainFront(Console(lines, said)).run(lobby)
    assert "Bo (creator)" in said.getvalue() and set(home.rglob("*")) == before


async def test_the_hosts_rule_sets_and_servers_are_read_only_at_home(rig, home):
    await rig.serve()
    change_sets(game := load_game("metropolis"), "Ours", {"auctions": False})
    remember_rules(game, {"auctions": False})
    remember("127.0.0.1:1", "")
    profiles.create("Host")
    opened = []
    sys.addaudithook(lambda event, args: event == "open" and opened is not None and opened.append(args[0]))

    async def visit():
        opened.clear()
        said, form = io.StringIO(), JoinForm(Destination(rig.address, profile=Profile("ben", "Ben")))
        with pytest.raises(EOFError):
            await PlainFront(Console(io.StringIO("0\ncreate\noptions\n"), said)).run(form)
        assert "Ben (creator)" in said.getvalue()
        return "Ours" in said.getvalue(), any(str(home) in str(path) for path in opened)

    try:
        with Viewer().looking():
            assert await visit() == (False, False)
        assert await visit() == (True, True)
    finally:
        opened = None


async def test_a_refusal_for_good_in_mid_visit_goes_to_standard_error_with_status_1(rig):
    await rig.serve()
    command = ["-c", "from tui.cli import main; main()", "join", str(rig.address), "--plain"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(sys.executable, *command, **pipes)
    try:
        await asyncio.wait_for(process.stdout.readuntil(b"There are no tables yet."), 60)
        await rig.kill()
        await rig.serve(password="sesame")
        assert await asyncio.wait_for(process.wait(), 60) == 1
    finally:
        process.stdin.close()
    errors = (await process.stderr.read()).decode()
    assert "password" in errors and len(errors.splitlines()) == 1
    assert b"password" not in await process.stdout.read()


async def staged_table(rig, **terms):
    rig.stage({})
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2, **terms)))
    return ada


async def start_with(ada, ben):
    await ben.hears("Ben (not ready)")
    await ben.hears("Ben (ready)", after="1")
    await until(lambda: ada.table.chairs[1].ready)
    await ada.ask(requests.Start())


async def test_the_banks_are_said_unasked_and_on_request(rig):
    ada = await staged_table(rig, bank_seconds=600)
    async with listening(rig, ada.table.code) as ben:
        await start_with(ada, ben)
        await ben.hears("Ben has 10:00 in the time bank.")
        await ben.hears("Ben has 10:00 in the time bank.", after="time")


async def test_days_off_are_typed(rig):
    ada = await staged_table(rig, days_per_move=1)
    async with listening(rig, ada.table.code) as ben:
        await start_with(ada, ben)
        await ben.hears("Ada has 1d 0h to move.")
        await ben.hears("Ben has days off until", after="vacation 3")
        await ada.sync()
        assert ada.game.status.days_off[1].left == 11
