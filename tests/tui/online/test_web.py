"""The browser front, without a browser: its page, its refusals and what a visitor can reach."""

import hmac
import re
from pathlib import Path

import aiohttp
import pytest
from yarl import URL

from engine.online.wire.requests import Create, Setup
from tests.engine.online.rig import PATIENCE, until
from tests.tui.driver import running
from tests.tui.front.inspector import Inspector
from tests.tui.online.friends import caught_up, reaches
from tui.app.visitor import VisitorApp
from tui.online.lobby import LobbyPage
from tui.online.web import process
from tui.online.web.visit import INPUT, Visit
from tui.players import profiles
from tui.prefs.viewer import OWNER
from tui.table.page import Table

SILENT_APP = [process.COMMAND[0], "-S", "-c", "import sys; sys.stdin.buffer.read()"]


@pytest.fixture
async def web():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def silent_apps(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", SILENT_APP)


def folder(hosting):
    return f"{hosting.links[0]}{hosting.server.lobby.store.server_id()}/"


async def terminal(web, hosting, cookie="c", start=None, **headers):
    headers |= {"Cookie": f"meeple-seats={cookie * 32}"} if cookie else {}
    connection = await web.ws_connect(f"{folder(hosting)}ws", headers=headers)
    await connection.send_json(start or {})
    return connection


async def sees(connection, words):
    """Wait for a frame that draws these words, and return all that came up to it."""
    shown = ""
    while words not in shown:
        kind, *values = await connection.receive_json(timeout=PATIENCE)
        for runs in values[0]["rows"].values() if kind == "frame" else ():
            shown += "".join(cell for run in runs for cell in run[0]) + "\n"
    return shown


async def closing(connection):
    kind, why = await connection.receive_json(timeout=PATIENCE)
    assert kind == "end" and (await connection.receive(PATIENCE)).type is aiohttp.WSMsgType.CLOSE
    return why


async def test_the_page_and_all_that_it_names_come_from_the_host(host, web):
    (link,) = (await host()).links
    page = await web.get(link, headers={"Accept-Language": "fr, ja-JP;q=0.8"})
    text = await page.text()
    named = set(re.findall(r'(?:src=|href=|url\()"([^"]+)"', text)) - {"data:,"}
    assert len(named) == 1 and not any("//" in path for path in named)
    assert {(await web.get(link + path)).status for path in named} == {200}
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "起動しています" in text


async def test_a_cookie_goes_only_to_its_own_server(host, rig):
    hosting = await host()
    async with aiohttp.ClientSession(cookie_jar=(jar := aiohttp.CookieJar(unsafe=True))) as web:
        script = await web.get(f"{folder(hosting)}page.js")
        assert script.cookies["meeple-seats"]["httponly"] and jar.filter_cookies(script.url.with_name("ws"))
        hosting.stop()
        rig.data = rig.data.with_name("another")
        other = await host()
        for url in (other.links[0], f"{folder(other)}ws"):
            assert not jar.filter_cookies(URL(url))


async def test_a_cookie_of_the_first_release_keeps_its_seat_with_its_issuer_alone(host, rig, web):
    hosting, mine, foreign = await host(), "m" * 32, "f" * 32
    ada = await rig.client(secret=hmac.new(mine.encode(), b"1", "sha256").hexdigest())
    await ada.ask(Create(setup=Setup(game="zooloretto", seats=2)))
    for old in (mine, foreign):
        given = (await web.get(f"{folder(hosting)}page.js", headers={"Cookie": f"meeple={old}"})).cookies
        assert (given["meeple-seats"].value == old) == ("meeple" in given) == (old == mine)


async def test_a_stream_that_stops_answering_ends_its_visit(host, web, silent_apps, monkeypatch):
    hosting, own = await host(), {"Cookie": f"meeple-seats={'c' * 32}"}
    async with web.get(url := f"{folder(hosting)}stream/1", headers=own) as stream:
        assert (await web.post(url, data="{}")).status == 404
        await web.post(url, data="{}", headers=own)
        await until(lambda: hosting.front.visitors)
        monkeypatch.setattr("tui.online.web.channels.HEARTBEAT_SECONDS", 0.4)
        await web.post(url, data="", headers=own)
        assert (await stream.read()).strip() == b'["end", "lost"]'
    assert not hosting.front.visitors


@pytest.mark.parametrize("path", ["server.sqlite3", "front.py", "..%2fhosting.py", "page.html"])
async def test_no_other_file_is_served(host, web, path):
    hosting = await host()
    assert {(await web.get(place + path)).status for place in (hosting.links[0], folder(hosting))} == {404}


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Host": "elsewhere.example"}]
)
async def test_a_foreign_page_is_refused(host, web, headers):
    hosting = await host()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await terminal(web, hosting, **headers)
    assert not hosting.front.visitors


async def test_the_public_url_is_let_in_through_a_proxy(host, web, silent_apps):
    hosting = await host(public_url="https://games.example/meeple/")
    assert hosting.invitation()[1][1] == ["https://games.example/meeple/"]
    hosting.links = [f"http://127.0.0.1:{hosting.front._listener._bound.getsockname()[1]}/"]
    async with await terminal(web, hosting, Origin="https://games.example", Host="games.example"):
        await until(lambda: hosting.front.visitors)


async def test_visitors_are_limited_in_all_and_by_address(host, web, silent_apps):
    hosting = await host(visitors=2, visitors_per_address=1)
    afar = {"X-Forwarded-For": "192.0.2.7"}
    async with await terminal(web, hosting, "a", **afar):
        assert await closing(await terminal(web, hosting, "b", **afar)) == "full"
        async with await terminal(web, hosting, "c"):
            assert await closing(await terminal(web, hosting, "d")) == "full"
    await until(lambda: not hosting.front.visitors)


async def test_a_visitor_needs_the_cookie(host, web):
    assert await closing(await terminal(web, await host(), cookie=None)) == "cookie"


@pytest.mark.parametrize("message", ["hello", '["quit"]', '["key", 5]'])
async def test_a_page_may_send_only_keys_and_sizes(host, web, silent_apps, message):
    connection = await terminal(web, await host())
    await connection.send_str(message)
    assert await closing(connection) == "input"


async def test_an_idle_visit_ends_when_its_room_is_needed(host, web, silent_apps):
    hosting = await host(visitors=2, idle_visitor_seconds=0)
    async with await terminal(web, hosting, "a") as busy, await terminal(web, hosting, "b") as idle:
        await until(lambda: len(hosting.front.visitors) == 2)
        first, second = (visitor.process for visitor in hosting.front.visitors)
        await busy.send_json(["key", "down", None])
        await until(lambda: first.last_input > second.last_input)
        async with await terminal(web, hosting, "c"):
            assert await closing(idle) == "ended"
            assert [visitor.cookie[0] for visitor in hosting.front.visitors] == ["a", "c"]


def test_a_window_has_bounds():
    assert INPUT.validate_json('["size", 99999, 0]') == ("size", 300, 1)


async def test_a_visitor_gives_the_password_and_has_nothing_of_the_hosts(host, web, home, monkeypatch):
    monkeypatch.setenv("MEEPLE_PASSWORD", "sesame")
    profiles.rename(profiles.current().id, "Hostess")
    hosting = await host(password="sesame")
    async with await terminal(web, hosting) as connection:
        shown = await sees(connection, "Password")
        for text, answer in (("Ben", "needs a password"), ("sesame", "There are no tables yet.")):
            await connection.send_json(["paste", text])
            await connection.send_json(["key", "enter", None])
            shown += await sees(connection, answer)
        app = hosting.front.visitors[0].process
        assert "sesame" not in str(app.environment) and str(home) not in str(app.environment)
    assert "Hostess" not in shown
    await until(lambda: not Path(app.home).exists() and app.process.returncode is not None)


async def test_a_visitor_does_not_outlive_a_killed_host(host, web):
    """All that a killed host does is to close its pipes."""
    hosting = await host()
    async with await terminal(web, hosting) as connection:
        await sees(connection, "Welcome to Meeple")
        app = hosting.front.visitors[0].process
        app.process.stdin.close()
        assert await app.process.wait() == 0 and not Path(app.home).exists()


async def test_no_menu_leads_a_visitor_to_files_profiles_or_other_servers(rig, home, monkeypatch):
    monkeypatch.setattr(OWNER, "at_home", True)  # To be put back afterwards.
    monkeypatch.setattr("tui.app.app.MeepleApp.exit", lambda *args, **kwargs: None)
    monkeypatch.setenv("LANGUAGE", "en")
    await rig.start(position={})
    place = {"port": rig.port, "address": "127.0.0.1"}
    app = VisitorApp(Visit(**place, secret="s" * 32, language="en", has_password=False), lambda *sent: None)
    async with running(app=app) as user:
        await user.type("Sam")
        await user.press("enter")
        await reaches(user, LobbyPage)
        await caught_up(user)
        await user.press("enter")
        await reaches(user, Table)
        await user.press("escape")
        rows = {row.id for row in user.page.dialogs[-1].draft.rows()}
        assert not {"ranking", "statistics", "profiles", "online", "sound"} & rows
        await user.click("Settings and effects")
        await user.click("Settings", -1)
        assert "kept in this browser" in user.text
        inspector = Inspector("ascii")
        await inspector.tour(user)
    pages = {page.__name__ for page, _top, _title in inspector.toured}
    assert pages == {"SettingsPage", "EffectsPage", "SkinPage", "KeymapPage"}
    assert [file for file in home.rglob("*") if file.is_file() and "cache" not in file.parts] == []
