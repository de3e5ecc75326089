"""Connecting, hosting, the lobby and the waiting room, as a person uses them."""

from engine.online.server.listening import listening_socket
from engine.online.wire import requests
from metropolis.options import SETS
from tests.engine.online.rig import closed_port, until
from tests.tui.driver import running
from tests.tui.front.test_house_rules import go_to
from tests.tui.online.friends import caught_up, client_of, online, reaches
from tui.online.forms import OnlineForm
from tui.online.host_page import HostingPage
from tui.online.lobby import LobbyPage
from tui.online.waiting_room import WaitingRoomPage
from tui.play.online.host_form import HostForm
from tui.play.online.joining import JoinForm
from tui.players import profiles
from tui.prefs.settings import settings
from tui.table.page import Table
from tui.table.playback import SPEED_FACTORS


async def open_table(rig, **setup):
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(**{"game": "metropolis", "seats": 2} | setup)))
    return ada


async def test_the_hosts_whole_line_leads_from_the_title_to_a_seat(rig):
    profiles.dress(profiles.current().id, "fox", "gem")
    ada = await open_table(rig, private=True)
    async with running() as user:
        await user.click("Online play")
        await user.type(f"meeple join {rig.address} {ada.table.code.upper()}")
        await user.press("enter")
        await user.sees("I am ready")
        await until(lambda: ada.table.chairs[1])
        assert ada.table.chairs[1].player.character == "fox"
    assert JoinForm().address == str(rig.address)


async def test_the_form_says_what_is_wrong_and_keeps_what_was_typed():
    address = f"127.0.0.1:{closed_port()}"
    async with running(OnlineForm(JoinForm())) as user:
        await user.press("enter")
        assert "Type the address" in user.text
        await user.type(address)
        await user.press("enter")
        await user.sees(f"Nothing answers at {address}")
        assert user.page.draft.address == address


async def test_a_password_is_asked_for_and_never_shown(rig):
    await rig.serve(password="sesame")
    async with running(OnlineForm(JoinForm())) as user:
        await user.type(str(rig.address))
        await user.press("enter")
        await user.sees("needs a password")
        await user.type("barley")
        assert "barley" not in user.text
        await user.press("enter")
        await user.sees("That password is wrong")
        await user.type("sesame")
        await user.press("enter")
        await reaches(user, LobbyPage)


async def test_a_private_table_is_reached_only_by_its_code(rig):
    ada = await open_table(rig, private=True)
    async with online(rig, "Ben") as ben:
        assert "There are no tables yet." in ben.text
        for code, words in (("owl 1", 'no table with the code "owl 1"'), (ada.table.code, "I am ready")):
            await ben.press("c")
            await ben.type(code)
            await ben.press("enter")
            await ben.sees(words)


async def test_the_form_makes_the_table_and_changes_its_terms(rig):
    async with online(rig) as ada:
        await ada.press("n", "down", "left", "down", "right", *["down"] * 3, "right", "down", "right")
        await ada.press("enter")
        await reaches(ada, WaitingRoomPage)
        setup = client_of(ada).table.setup
        assert (setup.seats, setup.private, setup.decision_seconds, setup.pace) == (2, True, 15, "fast")
        await ada.press("o", "right", "enter")
        await ada.sees("ZOOLORETTO  Waiting room")
        assert client_of(ada).table.setup.decision_seconds == 15


async def test_the_creator_is_told_what_the_start_waits_for_and_can_remove_anyone(rig):
    async with online(rig) as ada:
        await ada.press("n", "enter")
        await reaches(ada, WaitingRoomPage)
        await ada.press("enter")
        assert "Every seat needs a player or a CPU" in ada.text
        ben = await rig.client("Ben")
        await ben.ask(requests.Enter(code=client_of(ada).table.code))
        await ben.ask(requests.Sit())
        await ada.press("c", "enter")
        await ada.sees("Waiting for Ben to be ready.")
        await ada.press("right", "x", "y", "right", "x")
        await caught_up(ada)
        await until(lambda: ben.table is None)
        assert ada.text.count("free seat") == 2


async def test_a_player_changes_name_stands_up_and_sits_again(rig):
    ada = await open_table(rig)
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("m", "enter", *["backspace"] * 3, *"Bo", "enter", "escape")
        await until(lambda: ada.table.chairs[1].player.name == "Bo")
        await ben.press("w")
        await until(lambda: ada.table.spectators == ["Bo"])
        await ben.sees("Take a seat")
        await ben.press("enter")
        await until(lambda: ada.table.chairs[1])


async def test_a_running_game_is_watched_from_the_lobby(rig):
    ada, _ = await rig.start(position={}, dice=["1 2"])
    async with online(rig, "Sam") as sam:
        await sam.click("Watch")
        await sam.sees("watching")
        await ada.play("0 roll")
        await sam.sees("Ada rolled")
        assert sam.page.acting is None


async def test_a_screen_that_lags_behind_the_server_speeds_up(rig):
    ada, _ = await rig.start(position={"deeds": {"5": {"owner": 0}}})
    async with online(rig, "Sam") as sam:
        await sam.press("enter")
        await reaches(sam, Table)
        await caught_up(sam)
        settings.override(cpu_speed="slow", auto_speed="slow")
        session = sam.page.session
        assert session.speed() is None
        sam.page.playback.wake = lambda: None  # The screen stays where it is.
        await ada.play(*["0 mortgage 5", "0 unmortgage 5"] * 2)
        await sam.until(lambda: session.length == 4)
        assert session.speed() == SPEED_FACTORS["fast"]
        settings.override(cpu_speed="instant")
        assert session.speed() == 0


async def test_hosting_from_the_title_lets_a_friend_in_until_it_is_stopped(rig):
    async with running(OnlineForm(HostForm())) as user:
        user.page.question["port"].change("0")
        await user.press("enter")
        await reaches(user, HostingPage)
        hosting = user.page.draft.hosting
        rig.server, rig.port = hosting.server, hosting.addresses[0].port
        assert f"meeple join 127.0.0.1:{rig.port}" in user.text
        ben = await rig.client("Ben")
        await user.press("enter")
        await user.sees("2 people online")
        await user.press("escape", "escape")
        assert "Everyone is disconnected" in user.text and ben.connection
        await user.press("y")
        await until(lambda: ben.connection is None)


async def test_the_host_form_names_a_taken_port_and_a_missing_certificate():
    with listening_socket("127.0.0.1", 0) as taken:
        async with running(OnlineForm(HostForm())) as user:
            user.page.question["port"].change(port := str(taken.getsockname()[1]))
            await user.press("enter")
            await user.sees(f"Port {port} is already in use")
            await user.press(*["down"] * 4, "right", "enter")
            assert "Name the certificate's file" in user.text


async def test_the_lobby_offers_the_sets_and_the_waiting_room_lists_what_differs(rig):
    async with online(rig) as user:
        await user.press("n")
        await go_to(user, "Timed game")
        await user.press("right")
        await go_to(user, "Rules")
        await user.press("right", "right", "enter")
        await reaches(user, WaitingRoomPage)
        setup = client_of(user).table.setup
        assert (setup.options, setup.finish_round) == (SETS["family"], True)
        assert "Rules: family" in user.text and "no auctions" in user.text
        await user.press("?")
        assert "This game's rules" in user.text
