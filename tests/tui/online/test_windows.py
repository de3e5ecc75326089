"""One player has many windows and devices, and a second person is somebody who was asked for."""

import asyncio
import json

import pytest

from engine.online.wire import requests
from tests.tui.driver import running
from tests.tui.online.friends import caught_up, client_of, online, reaches
from tests.tui.online.test_days import QUIET, begin, own_client, turns
from tui.cli import main
from tui.online.forms import OnlineForm
from tui.online.lobby import LobbyPage
from tui.play.online import seat_secrets
from tui.play.online.joining import Destination, JoinForm
from tui.players import profiles
from tui.table.page import Table

__all__ = ["turns"]

DAYS = requests.Create(setup=requests.Setup(game="metropolis", seats=2, days_per_move=2))


def window(rig, code=None):
    return running(OnlineForm(JoinForm(Destination(rig.address, code))))


def own_tables(user):
    return {row.code for row in user.page.draft.rows if row.seat is not None}


async def in_lobby(user):
    await reaches(user, LobbyPage)
    await caught_up(user)
    if client_of(user).table:
        user.app.pages[-1].close()
    await caught_up(user)


async def test_a_game_taken_in_a_second_window_is_in_the_first_and_in_turns(rig, turns):
    ada = await rig.client()
    await ada.ask(DAYS)
    async with window(rig) as first:
        await in_lobby(first)
        async with window(rig, ada.table.code) as second:
            await second.sees("I am ready")
            await second.press("enter")
            await caught_up(second)
        await first.until(lambda: [row.seat for row in first.page.draft.rows] == [1])
    assert ada.table.code in (await turns())[1]


@pytest.fixture
async def extra(rig):
    """A file in which a second window plays the first window's player, and is to move. Gives the code."""
    rig.stage({}, [QUIET] * 4)
    ben = await rig.client("Ben")
    code = await begin(rig, ben)
    await rig.vanish(ben)
    data = json.loads(seat_secrets.servers_file().read_text())
    data["secrets"].insert(0, data["secrets"][0] | {"secret": ben.secret, "window": 2})
    seat_secrets.servers_file().write_text(json.dumps(data))
    return code


async def test_join_leads_to_the_seat_that_turns_says_is_to_move(rig, extra, turns):
    first, second = (await turns())[1].splitlines()
    assert "your move" in first and first.endswith("as Ben") and second.endswith("as Player 1")
    async with window(rig, extra) as user:
        await reaches(user, Table)
        assert client_of(user).game.seat == 0
    assert (await own_client(rig)).secret == seat_secrets.recall().secrets[0].secret
    assert [held.window for held in seat_secrets.recall().secrets] == [1, 2]


async def test_the_lobby_lists_an_extra_players_seat_and_leads_to_it(rig, extra):
    async with window(rig) as user:
        await user.until(lambda: len(user.app.pages) > 1)
        await caught_up(user)
        if isinstance(user.page, Table):
            user.page.close()
        await user.sees("as Ben")
        await user.press(">")
        await reaches(user, Table)
        assert client_of(user).game.seat == 0


async def test_a_second_person_is_asked_for_on_the_form(rig):
    await rig.serve()
    own = await own_client(rig)
    seat_secrets.remember(str(rig.address), "")
    async with running(OnlineForm(JoinForm())) as user:
        await user.click("Play as somebody else")
        await user.press(*"Ben", "enter")
        await user.click("Connect", 0)
        await reaches(user, LobbyPage)
        assert client_of(user).secret != own.secret and client_of(user).who.name == "Ben"
    assert [it.name for it in profiles.load()] == ["Player 1", "Ben"] and profiles.current().id == "first"


async def test_a_second_person_is_asked_for_on_the_command_line(rig, turns, monkeypatch):
    monkeypatch.setattr("tui.cli.online.run_app", (opened := []).append)
    code = await begin(rig, await rig.client())

    def join(name):
        with pytest.raises(SystemExit) as end:
            main(["join", str(rig.address), "--as", name])
        assert not end.value.code

    for name in ("Ben", "ben"):
        await asyncio.to_thread(join, name)
    assert [page.draft.person.profile.name for page in opened] == ["Ben", "Ben"]
    assert {held.profile for held in seat_secrets.recall().secrets} == {
        "first",
        opened[0].draft.person.profile.id,
    }
    assert code in (await turns())[1] and await turns("--as", "BEN") == (0, "", "")
    assert 'no profile called "Cleo"' in (await turns("--as", "Cleo"))[2]


async def test_one_code_carries_every_game_and_the_device_keeps_its_own(rig):
    ada = await rig.client()
    codes = {await begin(rig, ada), await begin(rig, ada)}
    async with online(rig) as home, online(rig, "Phone") as phone:
        await client_of(phone).ask(DAYS)
        own = client_of(phone).table.code
        await phone.press("escape")
        await home.press("d", "enter")
        await caught_up(home, phone)
        await phone.press("c")
        await phone.type(client_of(home).personal_code)
        await phone.press("enter")
        await phone.sees("are here too")
        await caught_up(phone)
        await phone.until(lambda: own_tables(phone) == {*codes, own})

        await phone.press("d", "x")
        await caught_up(phone)
        await phone.until(lambda: own_tables(phone) == {own})


async def test_turns_the_title_and_the_lobby_say_that_the_file_is_damaged(rig, turns):
    code = await begin(rig, await rig.client())
    seat_secrets.servers_file().write_text("{oops")
    status, out, said = await turns()
    assert status == 0 and code in out and "online.json" in said and "spare copy" in said
    for app in (running(), window(rig)):
        async with app as user:
            await user.sees("spare copy")


async def test_a_deleted_profiles_seats_stay_in_reach(rig, turns):
    code = await begin(rig, await rig.client())
    profiles.create("Ben")
    profiles.delete("first")
    assert code in (await turns())[1]
    async with window(rig, code) as user:
        await reaches(user, Table)
        assert client_of(user).game.seat == 1
