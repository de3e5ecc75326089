"""A tab as a front, without a browser."""

import json
import re

import pytest

from engine import load_game
from engine.match import Match
from engine.online.wire import requests
from engine.record import Player
from tests.engine.online.rig import until
from tests.pig.install import pig_installed
from tests.tui.web.wire import INSTANT, tab, web
from tui.play.online.terms import Terms
from tui.play.session import Session
from tui.players import profiles
from tui.prefs.settings import settings
from tui.web.markup import spans
from tui.web.story import LINES, Story

__all__ = ["tab", "web"]


@pytest.fixture
def pig():
    with pig_installed():
        yield


async def seated(site, tab, game="zooloretto", cookie="c", **hello):
    """Ada, a bare client, and Ben's tab, at a game that has begun."""
    ada = await site.rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game=game, seats=2)))
    page = await tab(cookie, table=ada.table.code, name="Ben", **hello)
    await page.choose("submit")
    await until(lambda: ada.table.chairs[1])
    await ada.sync()
    if not ada.table.chairs[1].ready:
        await page.choose("ready")
    await until(lambda: ada.table.chairs[1].ready)
    await ada.ask(requests.Start())
    await page.until(lambda: "ask" in page.parts)
    return ada, page


async def test_a_dead_invitation_says_so_before_a_name_is_typed(site, tab):
    page = await tab(table="ZZZZZZ")
    assert 'no table with the code "ZZZZZZ"' in page.text("main")
    await page.change("typed_name", "Ben")
    await page.choose("submit")
    await page.sees("My games")
    assert page.text("notices").strip() == ""


async def test_the_lobby_follows_a_table_that_changes(site, tab):
    ada, page = await site.rig.client(), await tab(name="Ben")
    await ada.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=3)))
    await page.choose("lobby")
    await page.sees("2 free seats")
    await (await tab("d", table=ada.table.code, name="Cy")).choose("submit")
    await page.sees("1 free seat")
    await page.choose(f"table-{ada.table.code}-None")
    await until(lambda: ada.table.chairs[2])


async def asked(page):
    return (await page.until(lambda: page.choices("ask")))[0]


async def test_a_game_without_a_board_is_played_to_its_download(pig, site, tab):
    ada, page = await seated(site, tab, "pig")
    await ada.ask(requests.Rest(on=True))
    await asked(page)
    while "download" not in [id for _serial, id in page.choices()]:
        await ada.sync()
        serial, id = page.choices("ask")[-1 if ada.match.state.pot >= 8 else 0]
        await page.send("choose", serial, id)
        await page.until(lambda old=serial: page.choices("ask") and page.choices("ask")[0][0] != old)
    await ada.sync()
    await page.choose("download")
    ((_kind, name, text),) = [it for it in page.others if it[0] == "download"]
    assert name == "pig-online.json" and json.loads(text)["moves"] == ada.record["moves"]


async def test_an_answer_to_an_earlier_question_is_dropped(site, tab):
    ada, page = await seated(site, tab)
    ada.play_on()
    old = await asked(page)
    await page.send("choose", *old)
    await page.until(lambda: page.choices("ask") and page.choices("ask")[0][0] != old[0])
    await ada.sync()
    moves, before = len(ada.match.history), page.html()
    for _serial, id in page.choices("ask"):
        await page.send("choose", old[0], id)
    await ada.sync()
    assert (len(ada.match.history), page.html()) == (moves, before)


async def test_a_double_tap_does_not_answer_the_next_question(site, tab):
    await site.start(double_tap_seconds=10**4)
    page = await tab(name="Ben")
    await page.choose("online.new-table")
    await page.choose("submit", "sheet")
    assert isinstance(site.hosting.site.tabs[0].drafts[-1], Terms) and not site.rig.tables


async def test_a_reload_keeps_the_drafts_and_a_copy_of_the_tab_takes_its_place(site, tab):
    _ada, page = await seated(site, tab)
    await page.choose("say")
    await page.change("text", "good <b>lu")
    again = await tab(**page.hello)
    assert await page.end() == "moved"
    assert 'value="good &lt;b&gt;lu"' in again.html("sheet") and len(site.hosting.site.tabs) == 1


async def test_another_browser_cannot_take_a_tab(site, tab):
    _ada, page = await seated(site, tab)
    other = await tab("d", **page.hello)
    assert "ask" not in other.parts and len(site.hosting.site.tabs) == 2


async def test_a_tab_without_its_page_is_away_and_comes_back(site, tab):
    await site.start(away_seconds=0)
    ada, page = await seated(site, tab)
    await page.socket.close()
    await until(lambda: not ada.table.chairs[1].present)
    await tab(**page.hello)
    await until(lambda: ada.table.chairs[1].present)


async def test_a_tab_is_forgotten_in_the_end(site, tab):
    await site.start(away_seconds=0, tab_seconds=0)
    await (await tab(name="Ben")).socket.close()
    await until(lambda: not site.hosting.site.tabs and not site.rig.server.lobby.guests)


async def test_after_a_restart_a_tab_is_back_at_its_game_with_its_line(site, tab):
    _ada, page = await seated(site, tab)
    await page.choose("say")
    await page.change("text", "good lu")
    await site.start()
    again = await tab(**page.hello | page.memory)
    await again.until(lambda: "ask" in again.parts and 'value="good lu"' in again.html())


async def test_two_tabs_are_one_player_at_two_games(site, tab):
    first, one = await seated(site, tab)
    second, two = await seated(site, tab, "metropolis")
    assert (one.page["table"], two.page["table"]) == (first.table.code, second.table.code)
    await two.send("go", None)
    await two.until(lambda: first.table.code in two.html() and second.table.code in two.html())
    assert site.rig.server.lobby.head_count == 3


async def test_a_personal_link_brings_the_seat_to_another_browser(site, tab):
    await site.start()
    ada, _page = await seated(site, tab)
    client = site.hosting.site.tabs[0].lobby.client
    await client.ask(requests.Share())
    other = await tab("d", table=client.personal_code)
    await other.until(lambda: "ask" in other.parts and other.page["table"] == ada.table.code)
    assert other.memory["name"] == "Ben" and site.hosting.site.tabs[1].lobby.client.game.seat == 1


async def test_the_key_of_a_personal_link_stays_out_of_the_address(site, tab):
    await site.start(password="sesame")
    page = await tab(table="panda-4827-abcd-efgh-jkmn-pqrs")
    assert page.page["table"] == "panda-4827" and "abcd" not in json.dumps(page.memory)


async def test_a_tab_that_idles_in_the_lobby_is_drawn_again_at_its_next_tap(site, tab):
    await site.start(lobby_frame_seconds=10**4)
    page = await tab(name="Ben")
    await page.until(lambda: "online.new-table" in page.html())
    (own,) = site.hosting.site.tabs
    own.last_input -= 10**5
    own.notice("Held back")
    await (await site.rig.client()).sync()
    assert own._stale
    await page.send("back")
    assert "Held back" in page.text()


async def test_a_password_is_asked_for_once_in_a_browser(site, tab):
    await site.start(password="sesame")
    page = await tab(name="Ben")
    for password in ("wrong", "sesame"):
        assert not site.rig.server.lobby.guests
        await page.change("password", password)
        await page.choose("submit")
    for each in (page, await tab(name="Ben")):
        await each.until(lambda each=each: "online.new-table" in each.html())


async def test_each_browser_hears_the_server_in_its_own_language(site, tab):
    ada, english = await seated(site, tab)
    japanese = await tab("d", {"Accept-Language": "ja"}, table=ada.table.code, name="Cleo")
    await japanese.choose("submit")
    await japanese.until(lambda: "ask" in japanese.parts)
    ada.play_on()
    await english.send("choose", *await asked(english))
    for page in (english, japanese):
        await page.sees("Ben", "log")
    kana = [any("ぁ" <= letter <= "ん" for letter in page.text("log")) for page in (english, japanese)]
    assert kana == [False, True]


async def test_a_change_of_settings_reaches_the_browsers_other_tabs_alone(site, tab):
    one, two, other = await tab(name="Ben"), await tab(name="Ben"), await tab("d", name="Cleo")
    await one.choose("me")
    await one.choose("settings")
    await one.change("theme", 1)
    await two.until(lambda: two.page["theme"] == two.memory["settings"].get("theme") == "light")
    await other.send("back")
    assert other.page["theme"] == "dark" and two.memory["settings"] == INSTANT | {"theme": "light"}
    assert not settings.path.exists() and not profiles.path().exists()


async def test_damaged_settings_are_left_out(tab):
    page = await tab(settings={"theme": 5, "language": "ja", "nothing": 1, "keys": [], "volume": "x"})
    assert page.memory["settings"] == {"language": "ja"}


async def test_no_menu_leads_a_visitor_to_the_hosts_files(site, tab):
    _ada, page = await seated(site, tab)
    ids = set()
    await page.choose("menu")
    for _serial, group in page.choices("sheet"):
        if " " in group:
            await page.choose(group)
            ids |= {id for _serial, id in page.choices("sheet")}
            await page.send("back")
            if not page.html("sheet"):
                await page.choose("menu")
    assert "settings" in ids
    assert ids.isdisjoint({"ranking", "statistics", "profiles", "online", "saved", "save"})


@pytest.mark.parametrize("failing", ["__init__", "question"])
async def test_one_tabs_fault_ends_no_other(site, tab, monkeypatch, caplog, failing):
    page, other = await tab(name="Ben"), await tab(name="Ben")
    monkeypatch.setattr(Terms, failing, lambda *_arguments: 1 / 0)
    await page.choose("online.new-table")
    assert await page.end() == "fault" and "ZeroDivisionError" in caplog.text
    caplog.clear()
    await other.choose("me")
    assert other.page["depth"] == 1 and len(site.hosting.site.tabs) == 1


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_the_log_that_grows_move_by_move_is_the_logbooks_story(game):
    players = [Player(name=name, kind="cpu:easy") for name in "AB"]
    (match := Match.new(load_game(game), players, seed=1)).run()
    story = Story(book := Session(match).logbook)
    for moves in range(min(len(match.history), 400)):
        told = re.findall(r"<p [^>]*>(.*?)</p>", story.markup(moves))
        assert told == [spans(it.line) for it in book.story(moves, most=LINES)]
