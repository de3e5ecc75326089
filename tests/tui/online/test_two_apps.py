"""Two real apps play each other through a real server."""

import re

import pytest

from engine.online.wire import news, requests
from engine.record_file import read_record, record_data
from tests.engine.online.rig import until
from tests.tui.driver import running
from tests.tui.metropolis.positions import deeds
from tests.tui.online.friends import (
    answer,
    at_table,
    caught_up,
    client_of,
    online,
    play_out,
    played,
    reaches,
)
from tui.online.forms import OnlineForm
from tui.online.lobby import LobbyPage
from tui.play.online.joining import Destination, JoinForm
from tui.prefs.folders import games_folder
from tui.table.page import Table

OWNERS = {"deeds": {**deeds(0, 5, 6), **deeds(1, 1, 3, 15)}}
SHORT = {"max_rounds": 2}


def the_one_record(*users):
    first, *others = [record_data(user.page.match.record()) for user in users]
    (file,) = games_folder().glob("*.json")
    saved = record_data(read_record(file))
    assert others == [first] * len(others) and first["result"]
    assert (saved["moves"], saved["result"]) == (first["moves"], first["result"])
    return first


async def test_zooloretto_from_the_lobby_to_the_ranking_and_a_rematch(rig):
    async with online(rig) as ada, online(rig, "Ben", size=(120, 40)) as ben:
        await ada.press("n", "right", "enter")
        await ben.sees("2 free seats")
        await ben.press("enter")
        await ben.sees("I am ready")
        await ben.press("enter")
        await ada.sees("✓ ready")
        await ada.press("c", "home", "enter")
        await ada.sees("Everyone is ready.")
        await ada.press("enter")
        for user in (ada, ben):
            await reaches(user, Table)
        await play_out(ada, ben)
        record = the_one_record(ada, ben)
        assert record["game"] == "zooloretto" and ada.page.match.result.reason == "rules"
        assert {move.split()[0] for move in record["moves"]} == {"0", "1", "2", "*"}

        await ben.press("m")
        await ada.sees("1 wants a rematch")
        await ada.press("m")
        await ada.sees("Everyone is ready.")
        await ada.press("enter")
        await reaches(ben, Table)
        assert ben.page.match.header.id != record["id"]

        ben.page.close()
        await ben.press("r")
        await ben.sees("Ben (you)")
        assert "Ada" in ben.text and "CPU easy" in ben.text


async def test_metropolis_with_a_third_client_and_a_spectator(rig):
    async with at_table(rig, bare=["Cleo"], options={"max_rounds": 8}) as (ada, ben, cleo):
        sam = await rig.spectator(cleo)
        cleo.play_on()
        await play_out(ada, ben)
        await until(lambda: cleo.game.finished and sam.game.finished)
        record = the_one_record(ada, ben)
        assert record == cleo.record == sam.record
        assert {"0 roll", "1 roll", "2 roll"} <= set(record["moves"])
        assert "Rematch" in ada.text and "Rematch" in ben.text


async def test_an_offer_from_the_floor_is_countered_and_accepted(rig):
    async with at_table(rig, position=OWNERS) as (ada, ben):
        await ben.press("f")
        await ada.sees("Ben has the floor")
        await answer(ben, "t", "space", "m", "enter")
        await answer(ada, "c", "+", "enter")
        await answer(ben, "y")
        await caught_up(ben, ada)
        assert [move.split()[:2] for move in played(ada)] == [
            ["1", "offer"],
            ["0", "decline"],
            ["0", "offer"],
            ["1", "accept"],
        ]
        assert ada.position == ben.position and ada.position["deeds"]["6"]["owner"] == 1


async def test_a_rescue_is_pledged_in_one_app_and_taken_in_the_other(rig):
    position = {
        "players": [{"cash": 0, "at": 34}, {}, {}],
        "deeds": {**deeds(0, 5), **deeds(2, 37, 39, houses=1)},
    }
    async with at_table(rig, position=position, dice=["1 2"], bare=["Cleo"]) as (ada, ben, _cleo):
        await answer(ada, "enter", "a")
        await answer(ben, "t", "space", "2", "0", "0", "enter")
        await answer(ada, "enter")
        await caught_up(ada, ben)
        assert "1 pledge give cash:200 get 5" in played(ada)
        assert ada.position == ben.position and ben.position["deeds"]["5"]["owner"] == 1


MOMENTS = {
    "auction": (OWNERS, ["3 5"], ["enter", "a"]),
    "offer": (OWNERS, [], ["t", "space", "m", "enter"]),
    "debt": (OWNERS | {"players": [{"cash": 0}, {}]}, ["1 2"], ["enter"]),
}


@pytest.mark.parametrize("phase", MOMENTS)
async def test_the_apps_outlive_the_server_in_the_middle_of_a_deal(rig, phase):
    position, dice, keys = MOMENTS[phase]
    async with at_table(rig, position=position, dice=dice, options=SHORT) as (ada, ben):
        await answer(ada, *keys)
        await caught_up(ada, ben)
        before = played(ada)
        assert ben.page.state.phase == phase
        await rig.kill()
        for user in (ada, ben):
            await user.sees("reconnecting…")
        await rig.serve()
        await play_out_when_back(ada, ben)
        assert the_one_record(ada, ben)["moves"][: len(before)] == before


async def play_out_when_back(*users):
    await until(lambda: all(client_of(user).connection for user in users))
    await caught_up(*users)
    await play_out(*users)


async def test_a_half_written_offer_survives_a_lost_connection(rig):
    async with at_table(rig, position=OWNERS) as (ada, _ben):
        await answer(ada, "t", "space", "9", "9")
        client, heard = client_of(ada), []
        client.listeners.append(heard.append)
        client.connection.close()
        await until(lambda: any(isinstance(message, news.GameSoFar) for message in heard))
        await answer(ada, "enter")
        assert played(ada) == ["0 offer 1 give cash:99 get 1"]


async def test_a_new_app_is_led_back_to_its_seat(rig):
    rig.stage({})
    (ada,) = await rig.gather(people=1, cpus=["easy"])
    await ada.ask(requests.Remove(seat=1))
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("enter")
        await caught_up(ben)
        await ada.ask(requests.Start())
        await reaches(ben, Table)
    await ada.play("0 roll")
    async with running(OnlineForm(JoinForm(Destination(rig.address)))) as ben:
        await reaches(ben, Table)
        assert ben.page.session.own_seats == [1] and played(ben) == ada.moves


async def test_a_throw_cannot_be_taken_back_and_there_is_no_hint(rig):
    async with at_table(rig, position={}, dice=["1 2"]) as (ada, _ben):
        await answer(ada, "enter", "u", "i")
        assert played(ada) == ["0 roll", "* dice 1 2"] and not ada.page.dialogs
        assert not {"table.undo", "table.hint"} & {action.key.id for action in ada.page.live_actions()}


async def test_a_purchase_is_taken_back_when_the_other_agrees(rig):
    async with at_table(rig, position={}, dice=["1 2"]) as (ada, ben):
        await answer(ada, "enter")
        await client_of(ada).ask(requests.Play(at=2, moves=["0 buy"]))
        await caught_up(ada, ben)
        await ada.press("u", "y")
        await ben.sees("asks to take back")
        await ben.press("!", "y")
        await ada.until(lambda: len(played(ada)) == 2 and ada.page.acting == 0)
        await ben.sees("A decision was taken back.")


async def test_a_pause_needs_both_and_chat_goes_on_in_it(rig):
    async with at_table(rig, position={}) as (ada, ben):
        await ada.press("p")
        await ben.sees("Ada asks for a pause. Press p to agree.")
        assert "Paused" not in ada.text
        await ben.press("p")
        await ada.sees("Paused")
        await ada.press("/")
        await ada.type("[b]tea{0}")
        await ada.press("enter", "escape")
        await ben.sees("Ada: [b]tea{0}")
        await ben.press("enter")
        await ada.sees("your move")


async def test_a_cpu_plays_for_one_who_rests_until_any_key(rig):
    async with at_table(rig, position={}, dice=["4 6"]) as (ada, ben):
        await ada.press("z")
        await ben.sees("Ben: your move")
        assert "Ada is resting" in ben.text
        await caught_up(ada)
        await ada.press("space")
        await ben.sees("Ada is back.")
        assert "While you were away" in ada.text


async def test_both_clocks_are_shown(rig):
    async with at_table(rig, position={}, minutes=29.9, decision_seconds=3599) as (_ada, ben):
        assert re.search(r"●\s5\d:\d\d +2\d:\d\d left", ben.text)


async def test_the_server_calls_time_for_everyone(rig):
    async with at_table(rig, position={}, minutes=0.001) as (ada, ben):
        await ben.until(lambda: "* time" in played(ben))
        await play_out(ada, ben)
        assert the_one_record(ada, ben)["clock"]["used"] >= 0.06


async def test_the_creator_removes_a_player_in_the_middle_of_a_game(rig):
    async with at_table(rig, dice=["6 5", "2 1"]) as (ada, ben):
        await ada.press("escape")
        await ada.click("Chat and people")
        await ada.click("Who is here")
        await ada.click("Remove")
        await ada.press("y")
        await reaches(ben, LobbyPage)
        assert "has removed you" in ben.text
        await ada.sees("Ben was removed, and a CPU plays for them.")


async def test_one_who_leaves_finds_the_table_in_the_lobby_and_returns(rig):
    async with at_table(rig, dice=["6 5", "2 1"], private=True) as (ada, ben):
        await ben.press("escape")
        await ben.click("Leave the table")
        await ben.sees("your seat")
        await ben.press("enter")
        await ada.sees("Ben is back.")
        await reaches(ben, Table)
