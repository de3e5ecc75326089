"""Games over days and proposals, as a player sees them."""

import asyncio
import json

import pytest

from engine.online.server.certificate import own_tls
from engine.online.wire import requests
from engine.online.wire.address import Address
from engine.online.wire.limits import DAY
from tests.engine.online.rig import closed_port, until
from tests.tui.driver import running
from tests.tui.online.friends import at_table, caught_up, client_of, online, played
from tui.cli import main
from tui.online.lobby import LobbyPage
from tui.play.online.joining import Destination
from tui.play.online.seat_secrets import SeatSecrets
from tui.players import profiles
from tui.table.page import Table

QUIET = "4 6"
DEEDS = {"deeds": {"1": {"owner": 1}, "5": {"owner": 0}}}
OFFER = "0 offer 1 give cash:40 get 1"


async def own_client(rig, address=None):
    """This machine's player, without a screen."""
    profile, address = profiles.current(), address or rig.address
    client = Destination(address).client(profile, SeatSecrets(profile.id))
    await client.connect()
    client.running = asyncio.create_task(client.run())
    return client


async def begin(rig, ada, days=2, address=None):
    """Ada's game against this machine's player, who sits second and then goes away."""
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2, days_per_move=days)))
    own = await own_client(rig, address)
    for request in (requests.Enter(code=ada.table.code), requests.Sit(), requests.Ready()):
        await own.ask(request)
    await rig.vanish(own)
    await ada.ask(requests.Start())
    return ada.table.code


@pytest.fixture
def turns(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["turns", *arguments])
        return (int(end.value.code), *capsys.readouterr())

    return lambda *arguments: asyncio.to_thread(run, *arguments)


async def test_continue_leads_to_what_was_missed_and_one_key_to_the_next_game(rig):
    rig.stage({}, [QUIET] * 9)
    ada, codes = await rig.client(), []
    for days in (3, 1, 2):
        codes.append(await begin(rig, ada, days))
        if days != 2:
            await ada.play("0 roll")
            await ada.ask(requests.Say(text=f"{days} to go"))
    async with running() as user:
        await user.sees("2 online games wait for you.")
        await user.press("enter")
        await user.sees("your move, 1d 0h")
        assert "Ada, 2d 0h" in user.text
        await user.press("enter")
        await user.sees("While you were away")
        assert client_of(user).table.code == codes[1]
        assert "Ada: 1 to go" in user.text and "Ada rolled" in user.text
        await user.press("enter", "enter")
        await caught_up(user)
        await user.press(">")
        await user.sees("Ada: 3 to go")
        await user.press("enter", "enter")
        await caught_up(user)
        await user.press(">")
        await user.sees("No game waits for you.")
        assert isinstance(user.page, LobbyPage) and len(user.page.draft.rows) == 3
        assert ada.absences == []


async def test_turns_asks_over_tls_and_disturbs_no_open_window(rig, turns):
    assert await turns() == (0, "", "")
    rig.stage({}, [QUIET])
    await rig.serve(tls=own_tls(rig.data))
    address = Address.read(f"127.0.0.1:{rig.port}")
    ada = await rig.client(address=address)
    code = await begin(rig, ada, address=address)
    window = await own_client(rig, address)
    assert (await turns())[1].split() == ["Ada,", "2d", "0h", "Metropolis", code, f"localhost:{rig.port}"]
    await ada.play("0 roll")
    (game,) = json.loads((await turns("--json"))[1])["games"]
    assert game["your_move"] and game["seconds_left"] == pytest.approx(2 * DAY, abs=200)
    assert not window.running.done()
    await rig.vanish(window)

    await rig.kill()
    status, _out, fault = await turns()
    assert status == 1 and "Nothing answers at" in fault


async def test_turns_tells_no_secret_to_another_server_at_the_same_address(rig, turns, tmp_path):
    await begin(rig, await rig.client())
    await rig.kill()
    rig.data = tmp_path / "another.sqlite"
    await rig.serve()
    greeted = []
    rig.monkeypatch.setattr("engine.online.server.server.person_id", greeted.append)
    for task in rig._tasks:
        task.cancel()
    assert await turns() == (0, "", "") and greeted == []


async def test_a_server_that_is_long_gone_is_no_fault(rig, turns):
    await rig.serve()
    await rig.vanish(await own_client(rig))
    await rig.kill()
    rig.port = closed_port()
    code = await begin(rig, await rig.client())
    status, out, fault = await turns()
    assert (status, fault) == (0, "") and code in out


async def test_the_form_makes_a_table_of_days_with_no_other_clock(rig):
    async with online(rig) as user:
        await user.press("n")
        user.page.draft.time.seconds, user.page.draft.choices.minutes = 30, 20
        await user.click("Days per move")
        await user.press("left")
        assert "14 days" in user.text and "Timed game" not in user.text
        await user.press("enter")
        await user.sees("Waiting room")
        assert client_of(user).table.setup.days_per_move == 14


async def test_a_highest_bid_is_left_out_of_turn_and_staying_out_lasts(rig):
    async with at_table(rig, position={}, dice=["1 2"], bare=["Cleo"], days_per_move=1) as (ada, ben, cleo):
        await ada.press("enter")
        await caught_up(ada)
        await ada.press("a")
        await caught_up(ada, ben)
        await ada.click("Leave a highest bid")
        await ada.type("1,200")
        await ada.press("enter")
        await caught_up(ada, ben)
        assert "Your highest bid: $1,200" in ada.text and "1,200" not in ben.text
        await ben.press("q")
        await cleo.play_when_asked("2 bid 100")
        assert cleo.moves[-4:] == ["1 pass", "2 bid 100", "0 bid 110", "1 pass"]


async def test_an_offer_is_withdrawn_and_one_that_ran_out_is_not_told_as_declined(rig):
    async with at_table(rig, position=DEEDS, days_per_move=1) as (ada, ben):
        await client_of(ada).ask(requests.Play(at=0, moves=[OFFER]))
        await caught_up(ada, ben)
        await ada.click("Withdraw the offer")
        await ben.sees("The offer was withdrawn.")
        await client_of(ada).ask(requests.Play(at=2, moves=[OFFER]))
        code = client_of(ada).table.code
        client_of(ada).go_to_lobby()
        await caught_up(ada)
        rig.skipped += DAY
        await until(lambda: len(played(ben)) == 4)
        await caught_up(ada)
        await ada.click(code)
        await ada.press("enter")
        await ada.sees("While you were away")
        assert "The offer ran out." in ada.text and "declined" not in ada.text


async def test_a_proposal_is_refused_and_another_is_carried(rig):
    async with at_table(rig, position={}, minutes=30) as (ada, ben):
        await ada.press("escape")
        await ada.click("End or extend")
        await ada.click("Last round")
        await ben.sees("Ada proposes that this round is the last. Press ! to answer.")
        await ben.press("!", "n")
        await ada.sees("Not everyone agreed")
        await ben.press("escape")
        await ben.click("End or extend")
        await ben.click("Add time")
        await ben.sees("10 minutes")
        await ben.press("enter")
        await ada.sees("Ben proposes to add 10 minutes.")
        await ada.press("!", "y")
        await ben.sees("Everyone has agreed.")
        assert ben.page.match.header.clock.limit == 2400 and isinstance(ben.page, Table)


@pytest.mark.parametrize("text", ["hi", "a long line " * 12])
async def test_a_chat_line_leaves_the_clock_in_view(rig, text):
    async with at_table(rig, position={}, minutes=30) as (ada, ben):
        await client_of(ada).ask(requests.Say(text=text))
        await caught_up(ben)
        top = ben.text.splitlines()[:2]
        assert " left" in top[0] and f"Ada: {text[:20]}" in "".join(top)


async def test_the_ranking_opens_on_a_game_that_has_results(rig):
    ada, ben = await rig.start("zooloretto")
    await ada.play("0 draw")
    await ada.play(str(ada.match.state.legal_moves()[0]))
    await ben.play("1 draw")
    await ben.ask(requests.Resign())
    async with online(rig, "Cleo") as user:
        await user.press("r")
        await user.sees("Rating")
        assert user.page.dialogs[-1].draft.game == "zooloretto"


@pytest.mark.parametrize("setup", [{}, {"days_per_move": 1}])
async def test_the_server_passes_for_whoever_cannot_bid(rig, setup):
    position = {"players": [{}, {}, {"cash": 50}]}
    async with at_table(rig, position=position, dice=["1 2"], bare=["Cleo"], **setup) as (ada, ben, cleo):
        for user, key in ((ada, "enter"), (ada, "a"), (ada, "d"), (ben, "a")):
            await user.press(key)
            await caught_up(ada, ben)
        await ada.until(lambda: cleo.moves[-3:] == ["0 bid 100", "1 bid 110", "2 pass"])
