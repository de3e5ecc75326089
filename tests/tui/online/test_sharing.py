"""Links and their QR codes, and what is being typed when a page changes."""

import pytest
import segno

from engine.online.wire import requests
from engine.online.wire.codes import read_code
from tests.tui.online.friends import at_table, caught_up, client_of, online, played, reaches
from tui.kit.qr import with_qr
from tui.kit.text import width_of
from tui.online.lobby import LobbyPage
from tui.play.online.sharing import code_in
from tui.prefs.settings import settings
from tui.table.page import Table

PAGE = "https://192.168.1.20:7655/"


def shows_code_of(link, text):
    """Whether the text holds every dark and light module, with a light border."""
    dark = [[*row] for row in segno.make_qr(link, error="L").matrix_iter(border=2)]
    pairs = [zip(upper, lower, strict=True) for upper, lower in zip(dark[::2], dark[1::2], strict=False)]
    return all("".join("█▀▄ "[2 * top + bottom] for top, bottom in row) in text for row in pairs)


@pytest.mark.parametrize("width", [30, 38, 74])
def test_a_code_is_whole_or_left_out(width):
    rows = with_qr(link := f"{PAGE}?table=panda-4827", ["Scan it."], width)
    text = "\n".join(map(str, rows))
    assert shows_code_of(link, text) == ("█" in text) == (width >= 33)
    assert "Scan it." in text and max(width_of(row) for row in rows) <= width


def test_ascii_has_no_code():
    settings.override(ascii=True)
    assert [*map(str, with_qr(PAGE, ["Scan it."], 74))] == ["Scan it."]


async def test_a_table_has_a_link_of_its_own(rig):
    await rig.serve()
    rig.server.web_link = PAGE
    (ada,) = await rig.gather(people=1, cpus=["easy"])
    await ada.ask(requests.Remove(seat=1))
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("i", "c")
        assert ben.app.clipboard == f"{PAGE}?table={ada.table.code}"
        assert shows_code_of(ben.app.clipboard, ben.text) and ben.sheet.overflow == []


async def test_a_personal_code_carries_the_seat_until_it_is_revoked(rig):
    async with at_table(rig, position={}) as (ada, _ben), online(rig, "Phone") as phone:
        await ada.press("escape")
        await ada.click("Chat and people")
        await ada.click("My games on another device")
        await ada.press("enter")
        await ada.sees(code := client_of(ada).table.code)
        await caught_up(ada)
        await phone.press("c")
        await phone.type(personal := client_of(ada).personal_code)
        await phone.press("enter")
        await reaches(phone, Table)
        assert personal in ada.text and personal != code and client_of(phone).game.seat == 0

        await ada.press("x")
        await reaches(phone, LobbyPage)
        assert "has been revoked" in phone.text


async def test_a_line_that_is_being_typed_outlasts_the_start_of_the_game(rig):
    rig.stage({"turn": 1})
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
    async with online(rig, "Ben", ada.table.code) as ben:
        await ben.press("enter", "/")
        await ben.type("good luck, ")
        await caught_up(ben)
        await ada.ask(requests.Start())
        await reaches(ben, Table)
        await ben.until(lambda: ben.page.acting == 1)
        await ben.type("dude")
        await ben.press("enter")
        await ben.until(lambda: ada.chat)
        assert ada.chat[0].text == "good luck, dude" and played(ben) == []


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Panda 4827", "panda-4827"),
        (" https://example.org/play/?table=panda-4827\r\n", "panda-4827"),
        ("Come! http://10.0.0.2:8080/?x=1&TABLE=panda-4827&from=chat です", "panda-4827"),
        ("https://example.org/?table=me-0#abcd-efgh-jkmn-pqrs", "me-0-abcd-efgh-jkmn-pqrs"),
        ("meeple join 10.0.0.2:7654 panda-4827", "panda-4827"),
    ],
)
def test_a_code_is_found_in_whatever_a_friend_passed_on(typed, code):
    assert read_code(code_in(typed)) == code
